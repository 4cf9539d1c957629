package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/poise/poise/cmd/internal/fault"
)

const (
	mostIDs     = 1 << 16
	longestName = 1024 // In bytes.
)

// spelling is what an id stands for.
type spelling struct {
	name string
	text *C.char // The same, for the caller.
}

// idTable gives names their ids.
type idTable struct {
	spellings [mostIDs]atomic.Pointer[spelling] // By id. Reading one takes no lock.

	mu     sync.Mutex
	byName map[string]cID
}

var ids = newIDTable()

// newIDTable returns a table in which "" has the id 0.
func newIDTable() *idTable {
	t := &idTable{byName: map[string]cID{}}
	t.add("")
	return t
}

// add gives a new name the next id, of which there must be one.
func (t *idTable) add(name string) cID {
	text := (*C.char)(C.bridge_lasting(cSize(sizeOf(name))))
	terminate(bytesOf(text, uintptr(sizeOf(name))), name)

	id := cID(len(t.byName))
	t.spellings[id].Store(&spelling{name: name, text: text})
	t.byName[name] = id
	return id
}

// idOf returns a name's id. It allocates only the first time that it meets the name.
func idOf(name string) (cID, error) {
	ids.mu.Lock()
	defer ids.mu.Unlock()

	id, known := ids.byName[name]
	switch {
	case known:
		return id, nil
	case len(name) > longestName:
		return 0, fmt.Errorf("the name has %d bytes, and one with an id may have %d", len(name), longestName)
	case len(ids.byName) == mostIDs:
		return 0, fault.Errorf(fault.Full, "%d names have ids already", mostIDs)
	}
	return ids.add(strings.Clone(name)), nil
}

func spellingOf(what string, id cID) (*spelling, error) {
	if id < mostIDs {
		if s := ids.spellings[id].Load(); s != nil {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s is %d, which poise_get_id has not given", what, id)
}

// speller spells out the ids of one call, and keeps the first fault among them.
type speller struct{ err error }

func (sp *speller) spell(what string, id cID) string {
	s, err := spellingOf(what, id)
	if err == nil {
		return s.name
	}
	if sp.err == nil {
		sp.err = err
	}
	return ""
}

// spellAll appends the names of a caller's array of ids.
func spellAll(dst []string, what string, first *C.in_id, count cSize) ([]string, error) {
	given, err := array[cID](what, first, count)
	sp := speller{err: err}
	for _, id := range given {
		dst = append(dst, sp.spell(what, id))
	}
	return dst, sp.err
}

// withName runs the body of an export on a character and a name that is given by its id.
func withName(h cCharacter, what string, id cID, body func(*character, string) error) cStatus {
	return with(h, func(c *character) error {
		s, err := spellingOf(what, id)
		if err != nil {
			return err
		}
		return body(c, s.name)
	})
}

//export poise_get_id
func poise_get_id(name *C.in_char, out *C.poise_id) C.poise_status {
	return guard(func() error {
		borrowed, err := borrow("name", name)
		if err != nil {
			return err
		}
		return answerID("id", out, borrowed)
	})
}

// answerID stores the id of a name that the caller has asked for.
func answerID(what string, out *cID, name string) error {
	id, err := idOf(name)
	if err != nil {
		return err
	}
	return answer(what, out, id)
}

//export poise_get_name
func poise_get_name(id C.poise_id, out **C.in_char) C.poise_status {
	return guard(func() error {
		s, err := spellingOf("id", id)
		if err != nil {
			return err
		}
		return answer("name", out, s.text)
	})
}
