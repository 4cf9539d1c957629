package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/playback"
)

// Config returns the tuning in force.
func (s *Stack) Config() Config { return *s.body.config }

// SetConfig changes the tuning at once. The weights of talk and pointing ease
// to it over 0.2 s. Running fades, actions and beats finish as they began.
func (s *Stack) SetConfig(c Config) error {
	if err := c.Validate(); err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(configCommand{Config: configChanges{written: journal.Changes(*s.body.config, c)}})
	}
	s.retune(&c)
	return nil
}

// tune puts a config in force.
func (s *Stack) tune(c *Config) {
	b := &s.body
	b.config = &b.def.config
	if *c != b.def.config {
		s.tuned = *c
		b.config = &s.tuned
	}
	s.readyFeet()
	s.readyInertia()
}

// retune changes to a config, and has the layers act on what differs.
func (s *Stack) retune(c *Config) {
	b := &s.body
	if *c == *b.config {
		return
	}

	curve := c.Curve
	if !b.retune.Out(b.now) {
		curve = anim.EaseLinear // An ease that a slider starts again on every tick would never get going.
	}
	var present gains
	b.takeGains(&present)
	b.oldGain = present
	b.retune = playback.Steady(1)
	b.retune.To(b.now, 0, retuneTime, curve)

	ambientChanged := c.Ambient != b.config.Ambient
	idlesRepaced := c.Idle != b.config.Idle || c.Calmness != b.config.Calmness
	s.tune(c)
	if !s.hasSix {
		return
	}

	if ambientChanged {
		s.action.nextAmbient = b.now + c.Ambient.Delay
	}
	s.locomotion.retuned(idlesRepaced)
}

// SetProfile changes to one of the definition's other profiles, or with an
// empty name back to its own. The config changes at once. The set changes by
// crossfade at the next moment when the character stands still and no gesture
// is playing; [EventSwapped] says when.
func (s *Stack) SetProfile(name string) error {
	if err := s.needSet(); err != nil {
		return err
	}
	b := &s.body
	i := b.def.profiles.find(name)
	if i < 0 {
		return names.Unknown("profile", name, b.def.profiles.names[1:])
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(profileCommand{Profile: new(name)})
	}

	s.retune(&b.def.sets[i].config)
	b.nextSet = i
	if i != b.set {
		s.swapIfIdle()
	}
	return nil
}

// swapIfIdle changes to the next set, unless that would cut something short.
func (s *Stack) swapIfIdle() {
	if !s.locomotion.atRest() || s.action.busy() || s.point.busy() || s.talk.busy() || s.beat.busy() {
		return
	}

	b := &s.body
	b.set = b.nextSet
	s.beat.last = -1
	s.action.lastAmbient = -1
	s.locomotion.swapped()
	s.talk.swapped()
	b.emit(Event{Time: b.now, Type: EventSwapped, Port: PortLocomotion, Name: b.def.profiles.names[b.set]})
}
