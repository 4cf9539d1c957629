package conversation

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

// Layer returns the conversation as a layer for [layers.NewStack], which ticks,
// saves and restores it. It must join one new stack, and no other.
func (c *Conversation) Layer() layers.SlotOwner { return layer{c} }

type layer struct{ *Conversation }

func (l layer) Ports() ([]string, arbiter.Capacity) {
	if l.stream == nil {
		return nil, arbiter.Capacity{}
	}
	return []string{PortStream}, arbiter.Capacity{Requests: 1}
}

func (l layer) Slots() []anim.Slot {
	if l.stream == nil {
		return nil
	}
	return l.stream.slots
}

func (l layer) Due(now time.Duration) time.Duration {
	if l.unsettled {
		return now
	}

	due := layers.Never
	if l.stream != nil {
		due = l.stream.due()
	}
	if l.driver != nil {
		due = min(due, l.driver.machine.due())
	}
	if l.lifecycle != nil {
		due = min(due, l.lifecycle.machine.due())
	}
	return due
}

// Advance first passes time in the stream and the driver, so that the lifecycle
// meets them as they are at the step's end. The driver then decides on the signals
// that all this has given it.
func (l layer) Advance(s *layers.Step) {
	for _, n := range l.notices {
		s.EmitAt(s.From, n.event())
	}
	l.notices = l.notices[:0]
	l.unsettled = false

	if l.stream != nil {
		l.stream.advance(s.Now)
	}
	if l.driver != nil {
		l.driver.advance(s)
	}

	if l.lifecycle != nil {
		l.lifecycle.advance(s)
		// The host may replace an action that is waited for, between two ticks.
		l.unsettled = s.Last && l.lifecycle.acting(s)
	} else if l.stream != nil {
		l.stream.settle(s)
	}

	if l.driver != nil {
		l.driver.decide(s)
	}
	if l.stream != nil && s.Last {
		backstage.Of(s).FillLater(l.stream)
	}
}

func (l layer) Request(_ *layers.Step, ports []*arbiter.Port) {
	if l.stream != nil {
		ports[0].Request(arbiter.Request{
			Source: anim.SlotSource(0),
			Mask:   l.def.format.mask,
			Weight: l.stream.weight(),
			Rank:   arbiter.RankStream,
		})
	}
}
