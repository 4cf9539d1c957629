package controller

import (
	"math"
	"strconv"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/command/journal"
)

// keys returns the keys of the scenario item that makes a call again.
func (d *Definition) keys(k call) journal.Keys {
	switch k.kind {
	case callDispatch:
		return journal.Keys{"dispatch", k.message.name, "args", argsOf(k.message.args)}
	case callPost:
		return journal.Keys{"post", k.message.name, "ttl", journal.If(k.time != 0, k.time), "args", argsOf(k.message.args)}
	case callSet:
		return journal.Keys{"set", journal.Keys{d.parameters[k.index].Name, k.value}}
	case callStart:
		return journal.Keys{"startMachines", true}
	case callStop:
		return journal.Keys{"stopMachines", k.time}
	case callChange:
		return journal.Keys{"setState", d.changeKeys(k.machine, k.change)}
	case callPop:
		return journal.Keys{"pop", d.machines[k.machine].name}
	case callFreeze:
		return journal.Keys{pick(k.flag, "freeze", "unfreeze"), d.machines[k.machine].name}
	}
	keys := journal.Keys{"id", d.qualified(k.machine, d.ids.names[k.index])}
	switch k.kind {
	case callPause:
		keys = append(keys, "paused", k.flag)
	case callSeek:
		keys = append(keys, "seek", k.time, "emitEvents", journal.If(k.flag, true))
	case callSpeed:
		keys = append(keys, "speed", k.value)
	case callWeight:
		keys = append(keys, "weight", k.value, "fade", journal.If(k.time != 0, k.time))
	default:
		keys = append(keys, "stop", k.time)
	}
	return journal.Keys{"playback", keys}
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func argsOf(args [4]float64) any {
	n := len(args)
	for n > 0 && math.Float64bits(args[n-1]) == 0 {
		n--
	}
	return journal.If(n > 0, args[:n])
}

func (d *Definition) qualified(machine int32, name string) string {
	return pick(len(d.machines) == 1, name, d.machines[machine].name+"/"+name)
}

func (d *Definition) changeKeys(machine int32, r change) any {
	m := &d.machines[machine]
	keys := journal.Keys{}
	if r.rule != none {
		keys = append(keys, "rule", m.ruleNames.names[r.rule])
	} else {
		keys = append(keys, "targetState", d.qualified(machine, m.states[r.state].name))
	}
	bare := keys.String()
	given := func(t time.Duration) any { return journal.If(t != none, t) }
	keys = append(keys, "transition", given(r.fade.duration), "curve", journal.If(r.fade.curve != none, anim.Ease(r.fade.curve)),
		"force", journal.If(r.force, true), "keepStack", journal.If(r.keepStack, true),
		"returnTo", journal.If(r.pushCurrent, true), "returnTransition", given(r.returnTransition))
	if r.returnTo != none {
		keys = append(keys, "returnTo", literal(m.states[r.returnTo].name))
	}
	if s := r.fade.sync; s.set {
		keys = append(keys, "sync", journal.Keys{"mode", s.mode, "offset", s.offset, "wrap", !s.clamp, "follow", s.follow})
	}
	if r.rule == none && keys.String() == bare {
		return keys[1]
	}
	return keys
}

// literal is a name that is always quoted, since a bare true means something else.
type literal string

func (l literal) String() string { return strconv.Quote(string(l)) }
