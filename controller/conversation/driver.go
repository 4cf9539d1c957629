package conversation

import (
	"fmt"
	"time"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/layers"
)

// Signal is an input of the driver: a level, which holds until it is changed, or
// a pulse, which is used once.
type Signal uint8

// The signals. The first three are levels, and the next four pulses.
const (
	Ready             Signal = iota // On at first. Without it the character is idle.
	UserSpeaking                    // By itself it never interrupts.
	CharacterSpeaking               // After Interrupt, it counts as off until it has been turned off.
	Attend                          // Someone has come to talk.
	Commit                          // The user has finished a turn.
	Interrupt
	React
)

var signalNames = []string{"ready", "userSpeaking", "characterSpeaking", "attend", "commit", "interrupt", "react"}

// String returns the signal's name in files.
func (s Signal) String() string { return names.Of(s, signalNames) }

// MarshalText returns what UnmarshalText reads.
func (s Signal) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a signal's name.
func (s *Signal) UnmarshalText(text []byte) error { return names.Parse(s, "signal", text, signalNames) }

// isLevel reports whether a signal is a level, and not a pulse.
func (s Signal) isLevel() bool { return s < Attend }

// checkSignal returns why a host may not give a signal.
func (d *Definition) checkSignal(s Signal) error {
	switch {
	case d.driver == nil:
		return errNoDriver
	case s > React:
		return fmt.Errorf("conversation: there is no signal %d", s)
	case d.lifecycle != nil && s != Attend && s != React:
		return fmt.Errorf("conversation: the lifecycle gives the signal %q; a host may add only attend and react", s)
	}
	return nil
}

// DriverReading is where the driver stands.
type DriverReading struct {
	_ struct{}

	State, Previous layers.Dialogue
	// Elapsed is the state's timer. A pulse that selects the state again restarts
	// it, and Reacting pauses it.
	Elapsed time.Duration
	Blend   float32 // Rises from 0 to 1 after each change, for a face or a gaze to follow.
	// Energy is the character's speech energy in Speaking and Reacting, or 0.6 if
	// it has been given none. In the other states it is 0.
	Energy float32
}

const defaultEnergy = 0.6

// driver reads the dialogue state off the driver's controller.
type driver struct {
	driverState
	machine machine
}

type driverState struct {
	changed         time.Duration // When the state last did.
	underFor        time.Duration // The timers of the state under any reaction, and of the reaction.
	reactingFor     time.Duration
	energy          float32
	state, previous layers.Dialogue
	under           layers.Dialogue // The state, leaving any reaction aside.
	reacting        bool
	levels          [Attend]bool // As they were given.
	signalled       bool         // Since the last decision.
	_               [4]byte
}

func newDriver(def *Definition) *driver {
	d := &driver{machine: newMachine(def.driver)}
	d.changed = -longest // So that the reading's Blend starts at 1.
	d.energy = defaultEnergy
	d.machine.On(controller.KindStateChange, d.hear)
	_ = d.machine.Start()
	_ = d.machine.Tick(0) // Lets go of the notifications.

	d.signal(Ready, def.lifecycle == nil) // A lifecycle gives this once it has started up.
	return d
}

// hear follows the controller's changes of state, each of which restarts a timer.
func (d *driver) hear(n controller.Notification) {
	switch n.Machine {
	case PortDialogue:
		d.under = dialogueNamed(n.Name)
		d.underFor = 0
	case machineReaction:
		d.reacting = n.Name == layers.Reacting.String()
		d.reactingFor = 0
		_ = d.machine.Freeze(dialogueIndex, d.reacting)
	}
}

// dialogueNamed returns the dialogue state of a name, which must be that of one.
func dialogueNamed(name string) layers.Dialogue {
	d := layers.Idle
	for d.String() != name {
		d++
	}
	return d
}

// signal sets a level or gives a pulse, and reports whether that changed anything.
func (d *driver) signal(s Signal, on bool) bool {
	switch {
	case s.isLevel():
		if d.levels[s] == on {
			return false
		}
		d.levels[s] = on
	case !on:
		return false
	case s == Interrupt:
		_ = d.machine.SetBool(CharacterSpeaking.String(), false) // Until the level next rises.
	}

	d.set(s, on)
	return true
}

// advance passes time, up to what is due.
func (d *driver) advance(s *layers.Step) {
	if d.reacting {
		d.reactingFor += s.Now - s.From
	} else {
		d.underFor += s.Now - s.From
	}
	if energy, given := s.Energy(); given {
		d.energy = energy
	}
	if s.From < s.Now {
		d.machine.advance(s.Now)
	}
}

// followLips counts the character as speaking for as long as its lips are, whatever the level.
func (d *driver) followLips(s *layers.Step) {
	stack := backstage.Of(s).Stack()
	speaking, stopped := backstage.Of(s).Speaker()
	switch {
	case speaking:
		if !d.isSet(CharacterSpeaking) && !d.isSet(Interrupt) && s.Dialogue() != layers.Interrupted {
			d.set(CharacterSpeaking, true)
		}
	case !stopped:
	case s.Dialogue() == layers.Interrupted:
		if d.state != layers.Interrupted {
			d.signal(Interrupt, true)
		}
	default:
		d.set(CharacterSpeaking, d.levels[CharacterSpeaking] && d.isSet(CharacterSpeaking))
		if s.Dialogue() == layers.Idle { // The lips left it so, but it is the driver's to say.
			_ = stack.SetDialogue(d.state)
		}
	}
}

func (d *driver) isSet(s Signal) bool {
	value, _ := d.machine.Parameter(s.String()) // Each signal is a parameter.
	return value != 0
}

func (d *driver) set(s Signal, on bool) {
	d.signalled = true
	_ = d.machine.SetBool(s.String(), on)
}

// decide applies the signals, and passes on a change of state.
func (d *driver) decide(s *layers.Step) {
	d.followLips(s)
	if d.signalled {
		d.signalled = false
		_, _ = d.machine.Dispatch(eventDecide)
		d.machine.advance(s.Now) // Lets go of the notifications.
	}

	state := d.under
	if d.reacting {
		state = layers.Reacting
	}
	if state == d.state {
		return
	}

	d.previous = d.state
	d.state = state
	d.changed = s.Now
	_ = backstage.Of(s).Stack().SetDialogue(state) // It is one of the states.
	s.Emit(layers.Event{
		Type:   EventStateChange,
		Port:   PortDialogue,
		Name:   state.String(),
		Detail: d.previous.String(),
	})
}

func (d *driver) read(blend time.Duration) DriverReading {
	sinceChange := d.machine.Now() - d.changed
	r := DriverReading{
		State:    d.state,
		Previous: d.previous,
		Elapsed:  d.underFor,
		Blend:    float32(exact.Unlerp(0, float64(blend), float64(sinceChange))),
	}
	if d.reacting {
		r.Elapsed = d.reactingFor
	}
	if d.reacting || d.state == layers.Speaking {
		r.Energy = d.energy
	}
	return r
}
