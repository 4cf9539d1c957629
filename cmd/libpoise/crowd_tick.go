package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

//export poise_crowd_tick
func poise_crowd_tick(h C.poise_crowd, dt C.int64_t) C.poise_status {
	return withCrowd(h, func(g *crowd) error {
		return tickMembers(g.members, time.Duration(dt), func() error { return g.Tick(time.Duration(dt)) })
	})
}

//export poise_crowd_tick_range
func poise_crowd_tick_range(h C.poise_crowd, first, end C.size_t, dt C.int64_t) C.poise_status {
	return guard(func() error {
		g := crowds.find(uint64(h))
		if g == nil {
			return stale("crowd", crowds.kind, uint64(h))
		}
		if !g.use.TryRLock() {
			return errCrowdInUse
		}
		defer g.use.RUnlock()

		if g.freed {
			return errCrowdFreed
		}
		if first > end || end > cSize(len(g.members)) {
			return fmt.Errorf("%d to %d is not a range of a crowd of %d", first, end, len(g.members))
		}

		job := g.jobs.Get().(*poise.Job)
		defer g.jobs.Put(job)
		tick := func() error { return job.Tick(int(first), int(end), time.Duration(dt)) }
		return tickMembers(g.members[first:end], time.Duration(dt), tick)
	})
}

// tickMembers takes the members at some places, gives them their speech, and has them ticked.
func tickMembers(members []cCharacter, dt time.Duration, tick func() error) error {
	return withAll(members, func() error {
		for _, h := range members {
			if h == 0 {
				continue
			}
			c := characters.find(uint64(h))
			if err := c.speech.Load().Prepare(c.Character, dt); err != nil {
				return err // Only dt can be at fault, and so this is the first that speaks.
			}
		}
		return tick()
	})
}

// withAll runs a body once it has taken the members at some places.
func withAll(members []cCharacter, body func() error) error {
	if err := takeAll(members, take); err != nil {
		return err
	}

	finished := false
	defer releaseAll(members, &finished)
	err := body()
	finished = true
	return err
}

// takeAll takes the members at some places, or else none of them.
func takeAll(members []cCharacter, take func(cCharacter) (*character, error)) error {
	for i, h := range members {
		if h == 0 {
			continue
		}
		if _, err := take(h); err != nil {
			finished := true
			releaseAll(members[:i], &finished)
			return fmt.Errorf("the member %#x: %w", h, err)
		}
	}
	return nil
}

// releaseAll ends a call on some members. If that panicked, those that it left in mid-tick are broken.
func releaseAll(members []cCharacter, finished *bool) {
	group := groups.Get().(backstage.Group[*layers.Stack])
	defer groups.Put(group)

	for _, h := range members {
		if h != 0 {
			c := characters.find(uint64(h))
			intact := *finished || !group.Damaged(c.stack)
			c.release(&intact)
		}
	}
}
