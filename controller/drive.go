package controller

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/drive"
	"github.com/poise/poise/internal/snapshot"
)

// driven is a controller as [drive.Controller].
type driven struct{ c *Controller }

func init() {
	drive.Of = func(c any) drive.Controller { return driven{c.(*Controller)} }
	drive.IdentityOf = func(d any) snapshot.Identity { return d.(*Definition).identity }
}

func (d driven) Advance(to time.Duration, endsTick bool) error { return d.c.advance(to, endsTick) }

func (d driven) Own() { d.c.owned = true }

func (d driven) Due() time.Duration { return d.c.due }

func (d driven) Motion(machine int) (anim.Motion, anim.Rank) {
	m := &d.c.machines[machine]
	return motionOf(m.motion), m.def.rank
}

func (d driven) Request(ports []*arbiter.Port) { d.c.request(ports) }

func (d driven) Busy() bool { return d.c.busy }

func (d driven) ForgetListeners() { d.c.listeners = nil }
