package main

// #include "bridge.h"
import "C"

import (
	"strings"
	"sync/atomic"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/talker"
	"github.com/poise/poise/internal/backstage"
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

	names      map[string]string // See name.
	eventText  arena             // For poise_get_events.
	statusText arena             // For poise_conversation_get_status.
	graphText  arena             // For poise_graph_get_state.
	snapshot   *snapshotScratch
	recording  *poise.Recording
	reader     *socketReader   // Nil until the host uses it.
	grounds    []layers.Ground // For poise_set_leg_ground.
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

// with runs the body of an export on a character.
func with(h cCharacter, body func(*character) error) cStatus {
	return guard(func() error {
		c, err := take(h)
		if err != nil {
			return err
		}

		finished := false
		defer c.release(&finished)
		err = body(c)
		finished = true
		return err
	})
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

		c := d.New(uint64(seed))
		e := &entry[character]{value: character{
			Character: c,
			stack:     backstage.Of(c).Stack(),
			presenter: poise.NewPresenter(c),
			def:       d,
		}}

		handle := characters.add(e)
		if handle == 0 {
			return fault.Errorf(fault.Full, "there are %d characters already", mostCells)
		}
		*out = cCharacter(handle)
		return nil
	})
}

//export poise_character_free
func poise_character_free(h C.poise_character) C.poise_status {
	return guard(func() error {
		// It stays taken, in case another thread has just found it.
		c, err := takeEvenIfBroken(h)
		if err != nil {
			return err
		}

		characters.remove(uint64(h))
		if speech := c.speech.Load(); speech != nil {
			speech.Interrupt() // So that whatever is writing to a line hears of it.
		}
		c.eventText.free()
		c.statusText.free()
		c.graphText.free()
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
