package controller

import (
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/poise/poise/internal/plain"
)

// Hook is Go code that runs each tick while a state is active. The zero value
// does nothing.
type Hook struct {
	run   func(Tick, []uint64)
	words int // When its state was entered, then its data.
	err   error
}

// Tick is what a hook is told.
type Tick struct {
	_ struct{}

	Controller *Controller // Calls on it are deferred, as a listener's are.
	Machine    int
	Delta      time.Duration // How much of the tick was spent in the state.
	Elapsed    time.Duration // Since the state was entered.
}

// EachTick returns a hook that calls f at the end of each tick, parents before
// children. Each controller has its own data, which is zero on entering the state
// and is saved with the rest, so T must hold no pointers, slices or strings. For
// a restored controller to go on alike, f must keep nothing anywhere else.
func EachTick[T any](f func(t Tick, data *T)) Hook {
	if f == nil {
		return Hook{err: errors.New("the hook has no function")}
	}
	if t := reflect.TypeFor[T](); !plain.Is(t) {
		return Hook{err: fmt.Errorf("a hook's data must hold no pointers, and %v does", t)}
	}

	type aligned struct {
		_    [0]uint64 // Rounds the size up to whole words.
		data T
	}
	packer := plain.NewPacker[aligned]()
	run := func(t Tick, words []uint64) {
		a := (*aligned)(unsafe.Pointer(&words[0]))
		f(t, &a.data)
		packer.Scrub(a) // So that equal states give equal snapshots.
	}

	// Data of no size gets a word too, so that there is one to point at.
	const wordSize = 8
	dataWords := max(1, int(unsafe.Sizeof(aligned{})+wordSize-1)/wordSize)
	return Hook{run: run, words: 1 + dataWords}
}

// beginHook clears the hook data of a state that is being entered, and of any
// below it. A hook's first word is the time of entering.
func (v *visit) beginHook(s *stateDef) {
	clear(v.hookData[s.hookAt:])
	if s.hook.run != nil {
		v.hookData[s.hookAt] = uint64(v.m.c.now)
	}
}

// hookWords returns the data of the active states' hooks.
func (v *visit) hookWords() []uint64 {
	if v.state == none {
		return nil
	}
	leaf := &v.m.def.states[v.state]
	return v.hookData[:leaf.hookAt+leaf.hook.words]
}

// runHooks calls the hooks of every active state, parents before children.
func (c *Controller) runHooks() {
	if !c.def.hooked {
		return
	}

	for i := range c.machines {
		m := &c.machines[i]
		for _, index := range m.def.lineage(m.visit.state) {
			s := &m.def.states[index]
			if s.hook.run == nil {
				continue
			}
			words := m.visit.hookData[s.hookAt:]
			elapsed := c.now - time.Duration(words[0])
			tick := Tick{
				Controller: c,
				Machine:    i,
				Delta:      min(elapsed, c.now-c.tickStart),
				Elapsed:    elapsed,
			}
			s.hook.run(tick, words[1:])
		}
	}
}
