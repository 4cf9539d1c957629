package poise

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/controllerevent"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/layers"
)

// machines is a controller as one of a character's layers.
type machines struct {
	controller *controller.Controller
	count      int
}

func (m machines) Ports() ([]string, arbiter.Capacity) {
	backstage.Of(m.controller).Own() // This is when it joins the stack.
	def := m.controller.Definition()
	return def.Ports(), def.Capacity()
}

// Due is never, since a controller keeps exact time inside a step by itself.
func (machines) Due(time.Duration) time.Duration { return layers.Never }

func (m machines) Advance(s *layers.Step) {
	driven := backstage.Of(m.controller)
	_ = driven.Advance(s.Now, s.Last) // It refuses only what the character has already refused.
	for i := range m.count {
		if motion, rank := driven.Motion(i); motion != (anim.Motion{}) {
			s.Move(motion, rank)
		}
	}
	if !s.Last {
		return
	}
	notifications := m.controller.Notifications()
	for i := range notifications {
		s.EmitAt(notifications[i].Time, controllerevent.Of(&notifications[i]))
	}
}

func (m machines) Request(_ *layers.Step, ports []*arbiter.Port) {
	backstage.Of(m.controller).Request(ports)
}

func (m machines) Save(dst []byte) []byte { return snapshot.Save(dst, backstage.Of(m.controller)) }
func (m machines) Restore(saved []byte) error {
	return snapshot.Restore(backstage.Of(m.controller), saved, new([]byte))
}

func (m machines) Identity() snapshot.Identity { return backstage.Of(m.controller).Identity() }
func (m machines) Store(dst []byte) []byte     { return backstage.Of(m.controller).Store(dst) }
func (m machines) Restored()                   { backstage.Of(m.controller).Restored() }

func (m machines) Load(r snapshot.Reader) error {
	if err := backstage.Of(m.controller).Load(r); err != nil {
		return err
	}
	return r.CheckClock(m.controller.Now())
}
