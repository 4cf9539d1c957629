package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"sync"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

//export poise_tick_length
func poise_tick_length(rate C.int32_t, ticks C.int64_t) C.int64_t {
	stepper := poise.Stepper{Rate: int(rate), Tick: int64(ticks)}
	return C.int64_t(stepper.Next())
}

//export poise_tick
func poise_tick(h C.poise_character, dt C.int64_t) C.poise_status {
	return withAlone(h, func(c *character) error {
		if err := c.speech.Load().Prepare(c.Character, time.Duration(dt)); err != nil {
			return err
		}
		return c.Tick(time.Duration(dt))
	})
}

//export poise_tick_many
func poise_tick_many(first *C.in_character, count C.size_t, dt C.int64_t, output *C.in_output) C.poise_status {
	return guard(func() error {
		handles, err := array[cCharacter]("characters", first, count)
		if err != nil {
			return err
		}
		return tickMany(handles, time.Duration(dt), output)
	})
}

// tickMany takes every character before it ticks any, so that a bad handle or a
// short buffer changes nothing.
func tickMany(handles []cCharacter, dt time.Duration, output *cOutput) error {
	b := batch{handles: handles, group: groups.Get().(backstage.Group[*layers.Stack])}
	defer b.release()
	defer b.group.Recover() // It runs first, so that the release knows who was damaged.

	needed, err := b.take()
	if err != nil {
		return err
	}
	var w writer
	if output != nil {
		if w, err = newWriter(output, needed); err != nil {
			return err
		}
	}

	for start := 0; start < len(handles) && err == nil; start += backstage.GroupSize {
		err = b.tickGroup(start, dt, &w)
	}
	w.close()
	return err
}

// batch is the characters of one poise_tick_many.
type batch struct {
	handles []cCharacter
	group   backstage.Group[*layers.Stack]
	taken   int        // How many of the handles, from the first, have been taken.
	working *character // The one that is being posed or given its speech, which a panic would damage.
}

// at returns a character that has been taken, and so cannot have been freed.
func (b *batch) at(i int) *character { return characters.find(uint64(b.handles[i])) }

// take takes the characters, and counts what their poses need.
func (b *batch) take() (needed counts, err error) {
	for i, h := range b.handles {
		c, err := take(h)
		if err != nil {
			return needed, fmt.Errorf("characters[%d]: %w", i, err)
		}
		b.taken++
		needed.add(c.def)
	}
	return needed, nil
}

// release gives back the characters and the group. After a panic, only the
// characters that it damaged are left broken.
func (b *batch) release() {
	for i := range b.taken {
		c := b.at(i)
		finished := c != b.working && !b.group.Damaged(c.stack)
		c.release(&finished)
	}
	groups.Put(b.group)
}

// tickGroup ticks a group of characters together, and poses them while they are
// still in the cache. If one cannot tick, those before it are finished all the same.
func (b *batch) tickGroup(start int, dt time.Duration, w *writer) (err error) {
	for i := start + backstage.GroupSize; i < min(start+2*backstage.GroupSize, len(b.handles)); i++ {
		b.at(i).pages.Ask()
	}

	var begun [backstage.GroupSize]*character
	count := 0
	for i := start; i < len(b.handles) && count < len(begun); i++ {
		// The character in the same place of the next group is fetched ahead.
		var later *layers.Stack
		if ahead := i + backstage.GroupSize; ahead < len(b.handles) {
			later = b.at(ahead).stack
		}

		c := b.at(i)
		if err = b.begin(c, later, dt); err != nil {
			err = fmt.Errorf("characters[%d]: %w", i, err) // A bad dt stops at the first.
			break
		}
		begun[count] = c
		count++
	}
	b.group.Finish()

	for _, c := range begun[:count] {
		b.working = c
		w.write(c)
	}
	b.working = nil
	return err
}

// begin gives a character its speech, and adds it to the group.
func (b *batch) begin(c *character, later *layers.Stack, dt time.Duration) error {
	b.working = c
	err := c.speech.Load().Prepare(c.Character, dt)
	b.working = nil
	if err != nil {
		return err
	}
	return b.group.Begin(c.stack, later, dt)
}

// groups keeps idle groups, so that a call allocates none.
var groups = sync.Pool{New: func() any { return backstage.OfType((*layers.Stack)(nil)).NewGroup() }}
