package poise

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/controllerevent"
	"github.com/poise/poise/layers"
)

// machines is a controller as one of a character's layers.
type machines struct {
	*controller.Controller
	count int
}

func (m machines) Ports() ([]string, arbiter.Capacity) {
	return m.Definition().Ports(), m.Definition().Capacity()
}

// Due is never, since a controller keeps exact time inside a step by itself.
func (machines) Due(time.Duration) time.Duration { return layers.Never }

func (m machines) Advance(s *layers.Step) {
	if m.Controller.Advance(s.Now, s.Last) != nil {
		return // Its clock is ahead, because the host has ticked it directly.
	}
	for i := range m.count {
		if motion := m.MachineMotion(i); motion != (anim.Motion{}) {
			s.Move(motion, m.Definition().Rank(i))
		}
	}
	if !s.Last {
		return
	}
	notifications := m.Notifications()
	for i := range notifications {
		s.Emit(controllerevent.Of(&notifications[i]))
	}
}

func (m machines) Request(_ *layers.Step, ports []*arbiter.Port) { m.RequestOn(ports) }

func (m machines) Save(dst []byte) []byte {
	dst, _ = m.Controller.Save(dst) // It fails only inside a listener, which the character has ruled out.
	return dst
}
