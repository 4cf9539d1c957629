package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"strings"
	"sync/atomic"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/talker"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/prefetch"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

var characters = table[character]{kind: 'C'}

// character is a character with what the library keeps for it.
type character struct {
	*poise.Character
	stack     *layers.Stack // For a group.
	presenter *poise.Presenter
	def       *definition
	use       atomic.Uint32
	speech    atomic.Pointer[talker.Speech] // Nil until the host uses it.
	pages     prefetch.Pages

	names      map[string]string // See name.
	eventText  arena             // For poise_get_events.
	statusText arena             // For poise_conversation_get_status.
	graphText  arena             // For poise_graph_get_state.
	snapshot   *snapshotScratch
	recording  *poise.Recording
	reader     *socketReader       // Nil until the host uses it.
	grounds    []layers.Ground     // For poise_set_leg_ground.
	samples    []controller.Sample // For poise_controller_get_samples.
	features   featureScratch
	listener   listener

	crowd  *crowd // Nil unless it is a member.
	member poise.Member
}

// What character.use may be.
const (
	vacant = iota
	taken
	broken // A panic left it half way through a call.
)

// take returns a character that no other call has. Give it back with release.
func take(h cCharacter) (*character, error) {
	c := characters.find(uint64(h))
	switch {
	case c == nil:
		return nil, stale("character", characters.kind, uint64(h))
	case c.use.CompareAndSwap(vacant, taken):
		return c, nil
	case c.use.Load() == broken:
		return nil, errBroken
	}
	return nil, errInUse
}

// takeEvenIfBroken is take for a character that is to be freed.
func takeEvenIfBroken(h cCharacter) (*character, error) {
	c := characters.find(uint64(h))
	if c != nil && c.use.CompareAndSwap(broken, taken) {
		return c, nil
	}
	return take(h)
}

var (
	errBroken = fault.Errorf(fault.Internal, "a fault in poise has damaged the character, which can only be freed")
	errInUse  = fault.Errorf(fault.InUse, "the character is inside another call, or is listed twice in this one")
)

// release ends a call. *finished is false if that panicked.
func (c *character) release(finished *bool) {
	if *finished {
		c.use.Store(vacant)
	} else {
		c.use.Store(broken)
	}
}

// with runs the body of an export on a character, which that character's listener may call too.
func with(h cCharacter, body func(*character) error) cStatus {
	return guard(func() error {
		c, err := take(h)
		if errors.Is(err, errInUse) && C.bridge_hearing() == h {
			return body(characters.find(uint64(h)))
		}
		if err != nil {
			return err
		}
		return c.run(body)
	})
}

// withAlone is with for an export that no listener may call.
func withAlone(h cCharacter, body func(*character) error) cStatus {
	return guard(func() error {
		c, err := take(h)
		if err != nil {
			return err
		}
		return c.run(body)
	})
}

// run runs a body on a character that has been taken, and releases it.
func (c *character) run(body func(*character) error) error {
	finished := false
	defer c.release(&finished)
	err := body(c)
	finished = true
	return err
}

// mostNames bounds what a host that makes names up can have a character keep.
const mostNames = 1024

// name returns a caller's string as one that the character may keep, as its
// events and mail do. It allocates only the first time that it meets one.
func (c *character) name(what string, s *cChar) (string, error) {
	borrowed, err := borrow(what, s)
	if err != nil {
		return "", err
	}
	if kept, ok := c.names[borrowed]; ok {
		return kept, nil
	}
	if c.names == nil || len(c.names) == mostNames {
		c.names = map[string]string{}
	}
	kept := strings.Clone(borrowed)
	c.names[kept] = kept
	return kept, nil
}

//export poise_character_new
func poise_character_new(h C.poise_definition, seed C.uint64_t, out *C.poise_character) C.poise_status {
	return withDefinition(h, definitions.find, func(d *definition) error {
		if out == nil {
			return null("character")
		}
		return admit(newCharacter(d, d.New(uint64(seed))), out)
	})
}

func newCharacter(d *definition, c *poise.Character) *entry[character] {
	e := &entry[character]{value: character{
		Character: c,
		stack:     backstage.Of(c).Stack(),
		presenter: poise.NewPresenter(c),
		def:       d,
	}}
	backstage.Of(c).AddPages(&e.value.pages)
	return e
}

// admit gives the caller a handle for a new character.
func admit(e *entry[character], out *cCharacter) error {
	handle := characters.add(e)
	if handle == 0 {
		return tooMany("characters")
	}
	*out = cCharacter(handle)
	return nil
}

//export poise_character_free
func poise_character_free(h C.poise_character) C.poise_status {
	return guard(func() error {
		// It stays taken, in case another thread has just found it.
		c, err := takeEvenIfBroken(h)
		if err != nil {
			return err
		}

		if c.crowd != nil {
			if err := c.crowd.leave(c.member); err != nil {
				c.use.Store(vacant)
				return err
			}
		}
		discard(h)
		return nil
	})
}

// discard frees a character that has been taken.
func discard(h cCharacter) {
	c := characters.remove(uint64(h))
	c.dropSpeech()
	c.eventText.free()
	c.statusText.free()
	c.graphText.free()
	c.listener.text.free()
}

// dropSpeech drops a character's lines, so that whatever is writing to one hears of it.
func (c *character) dropSpeech() {
	if speech := c.speech.Swap(nil); speech != nil {
		speech.Interrupt()
	}
}

//export poise_reset
func poise_reset(h C.poise_character, seed C.uint64_t) C.poise_status {
	return withAlone(h, func(c *character) error {
		if err := c.Reset(uint64(seed)); err != nil {
			return err
		}

		c.dropSpeech()
		c.listener.stop = nil // The character has forgotten it.
		c.reader = nil
		return nil
	})
}

//export poise_command
func poise_command(h C.poise_character, text *C.in_char) C.poise_status {
	return with(h, func(c *character) error {
		borrowed, err := borrow("text", text)
		if err != nil {
			return err
		}
		return scenario.Command(c.Character, []byte(borrowed))
	})
}

// lacks returns the error for a call on a part that a character does not have.
func lacks(part string) error { return backstage.OfType((*poise.Definition)(nil)).Lacks(part) }
