package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// shortestAmbientGap keeps a zero interval from stalling time.
const shortestAmbientGap = 100 * time.Millisecond

// restartAmbient ends an ambient action and begins the wait for the next,
// because the character has been given something else to do.
func (a *action) restartAmbient() {
	if a.run.ambient {
		a.stop(true)
	}
	a.nextAmbient = a.body.now + a.body.config.Ambient.Delay
}

func (a *action) ambientDue() time.Duration {
	b := a.body
	if !b.config.Ambient.Enabled || b.dialogue != Idle || len(b.content().ambient) == 0 {
		return Never
	}
	return a.nextAmbient
}

// playAmbient plays an ambient action if the character is free and alone, and
// sets the time of the next.
func (a *action) playAmbient() {
	b := a.body
	c := &a.body.config.Ambient
	variation := exact.Lerp(0.6, 1.4, a.random.Float())
	gap := max(exact.Scale(c.Interval, variation), shortestAmbientGap)
	a.nextAmbient = b.now + gap

	if b.hasPartner && b.partnerDistance() <= c.Distance {
		return
	}
	if b.claims.locks != 0 || a.busy() || a.point.busy() || a.locomotion.underway() || a.locomotion.walking() {
		return
	}

	set := b.content()
	a.lastAmbient = draw(set.ambientChances, &a.random, a.lastAmbient, -1)
	index := set.ambient[a.lastAmbient]

	o := PlayOptions{End: EndRelease} // No one would release it.
	if set.actions[index].Loop == LoopHold {
		o.Hold = gap / 2 // No one else will stop it.
	}
	a.prepare(index, &o)
	a.run.ambient = true
	a.begin()
}
