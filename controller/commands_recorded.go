package controller

import (
	"math"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/command/journal"
)

// commandFor returns the command that makes a call again.
func (d *Definition) commandFor(k call) any {
	machine := d.machines[k.machine].name
	switch k.kind {
	case callDispatch:
		return dispatchCommand{Dispatch: k.message.name, Args: argumentsOf(k.message.args)}
	case callPost:
		return postCommand{Post: k.message.name, TTL: k.time, Args: argumentsOf(k.message.args)}
	case callSet:
		return setCommand{Set: map[string]numberOrFlag{d.parameters[k.index].Name: numberOrFlag(k.value)}}
	case callStart:
		return startCommand{StartMachines: true}
	case callStop:
		return stopCommand{StopMachines: k.time}
	case callChange:
		return setStateCommand{SetState: changeValue{written: d.changeKeys(k.machine, k.change)}}
	case callPop:
		return popCommand{Pop: machine}
	case callFreeze:
		if k.flag {
			return freezeCommand{Freeze: machine}
		}
		return unfreezeCommand{Unfreeze: machine}
	}
	return playbackCommand{Playback: d.playbackKeysFor(k)}
}

func (d *Definition) playbackKeysFor(k call) *playbackKeys {
	keys := &playbackKeys{ID: d.qualified(k.machine, d.ids.names[k.index])}
	switch k.kind {
	case callPause:
		keys.Paused = &k.flag
	case callSeek:
		keys.Seek = &k.time
		keys.EmitEvents = k.flag
	case callSpeed:
		keys.Speed = &k.value
	case callWeight:
		keys.Weight = &k.value
		keys.Fade = k.time
	default:
		keys.Stop = &k.time
	}
	return keys
}

// argumentsOf leaves out the zeros at the end.
func argumentsOf(args [4]float64) (given arguments) {
	n := len(args)
	for n > 0 && math.Float64bits(args[n-1]) == 0 {
		n--
	}
	for _, x := range args[:n] {
		given = append(given, numberOrFlag(x))
	}
	return given
}

// qualified puts a machine's name before one of its own, if there are others.
func (d *Definition) qualified(machine int32, name string) string {
	if len(d.machines) == 1 {
		return name
	}
	return d.machines[machine].name + "/" + name
}

// changeKeys returns what readChange would read as a change: the state's name if
// that says it all, or else the keys of a response's target.
func (d *Definition) changeKeys(machine int32, c change) any {
	m := &d.machines[machine]
	given := func(t time.Duration) any { return journal.If(t != none, t) }
	options := journal.Keys{
		"transition", given(c.fade.duration),
		"curve", journal.If(c.fade.curve != none, anim.Ease(c.fade.curve)),
		"inertial", journal.If(c.fade.manner != mannerUnset, c.fade.manner == byInertia),
		"force", journal.If(c.force, true),
		"keepStack", journal.If(c.keepStack, true),
		"returnTo", journal.If(c.pushCurrent, true),
		"returnTransition", given(c.returnTransition),
	}
	if c.returnTo != none {
		options = append(options, "returnTo", journal.Quoted(m.states[c.returnTo].name))
	}
	if s := c.fade.sync; s.set {
		sync := journal.Keys{"mode", s.mode, "offset", s.offset, "wrap", !s.clamp, "follow", s.follow}
		options = append(options, "sync", sync)
	}

	if c.rule != none {
		return append(journal.Keys{"rule", m.ruleNames.names[c.rule]}, options...)
	}
	state := d.qualified(machine, m.states[c.state].name)
	if options.String() == "" {
		return state
	}
	return append(journal.Keys{"targetState", state}, options...)
}
