package layers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/internal/names"
)

// Status says whether a feature works.
type Status uint8

// The statuses.
const (
	StatusWorking Status = iota
	StatusOff            // The config turns it off.
	StatusLacking        // The set or the rig has nothing for it.
)

// String returns "working", "off" or "lacking".
func (s Status) String() string { return names.Of(s, []string{"working", "off", "lacking"}) }

// Feature is one line of a definition's report.
type Feature struct {
	_      struct{}
	Name   string
	Status Status
	Detail string // What it uses, or what would make it work.
}

// Features reports what the character's own profile can do.
func (d *Definition) Features() []Feature {
	if len(d.sets) == 0 {
		return nil
	}
	set := &d.sets[0]
	c := &d.config
	var all features
	all.add("idle", true, d.clipNames(set.idles...), "")
	for i, name := range [...]string{"walk", "jog", "backward", "strafeLeft", "strafeRight"} {
		detail := ""
		need := "locomotion." + name
		switch s := &set.strides[i]; {
		case s.clip != 0 && set.walks():
			detail = fmt.Sprintf("%s at %.3g m/s", d.clipNames(s.clip), s.speed)
			if !s.steps {
				detail += ", with no foot contacts found"
			}
		case i != walkStride && !set.walks():
			need += " and a walk"
		case i == jogStride:
			need += " and locomotion.walk; either alone serves as the walk"
		case i >= backStride:
			need += "; the walk is turned or reversed instead"
		}
		all.add(name, true, detail, need)
	}
	m := &set.maneuvers
	for _, group := range []struct {
		name  string
		clips [][]maneuverClip
	}{
		{name: "walkStarts", clips: [][]maneuverClip{m.starts[walkStride][:]}},
		{name: "jogStarts", clips: [][]maneuverClip{m.starts[jogStride][:]}},
		{name: "walkStops", clips: [][]maneuverClip{m.stops[walkStride][:], m.slow[:], m.abrupt[:1]}},
		{name: "jogStops", clips: [][]maneuverClip{m.stops[jogStride][:], m.abrupt[1:]}},
		{name: "walkToJog", clips: [][]maneuverClip{m.changes[jogStride][:]}},
		{name: "jogToWalk", clips: [][]maneuverClip{m.changes[walkStride][:]}},
		{name: "turns", clips: [][]maneuverClip{m.turns[:]}},
	} {
		var ids []clipID
		for _, clip := range slices.Concat(group.clips...) {
			if clip.id != 0 {
				ids = append(ids, clip.id)
			}
		}
		all.add(group.name, true, d.clipNames(ids...), "locomotion."+group.name+" and humanoid legs; it blends instead")
	}
	all.add("footIK", c.Locomotion.FootIK, when(d.legs != nil, "pins planted feet"), "humanoid legs")
	all.add("ground", true, when(d.legs != nil, "follows slopes and steps"), "humanoid legs")
	for i, name := range [noPool]string{"talk", "listen", "think"} {
		var mains []clipID
		for _, g := range set.pools[i].gestures {
			mains = append(mains, g.main)
		}
		all.add(name, c.Talk.Weight*c.Liveliness > 0, d.clipNames(mains...), "a clip under "+name+when(len(d.twisters) == 0, ", with a mask, as the rig has no humanoid spine"))
	}
	all.add("walkingTalk", c.WalkingTalk.Mode != WalkingSuppress,
		when(set.walks() && d.arms >= 0 && set.poolsInUse() > 0, c.WalkingTalk.Mode.String()), "talk, a walk and humanoid arms")
	all.add("beat", c.Beat.Enabled && c.Liveliness > 0, d.clipNames(set.beats.clips...), "humanoid arms")
	var tags []string
	for i, tag := range d.tags.names {
		if len(set.cues[int32(i)].clips) > 0 {
			tags = append(tags, tag)
		}
	}
	all.add("cues", true, strings.Join(tags, ", "), "an action tagged with a meaning, such as greeting")
	var ambient []string
	for _, i := range set.ambient {
		ambient = append(ambient, set.actions[i].name)
	}
	all.add("actions", true, strings.Join(d.Actions(), ", "), "an entry under actions")
	all.add("ambient", c.Ambient.Enabled, strings.Join(ambient, ", "), "an action tagged ambient")
	var pointers []string
	for _, p := range set.pointers {
		pointers = append(pointers, d.clipNames(p.clip)+when(!p.procedural, " ("+p.arm.String()+" arm)"))
	}
	all.add("point", c.Point.Weight > 0, strings.Join(pointers, ", "), "a humanoid arm")
	return all
}

type features []Feature

// add reports a feature, which lacks content if it uses nothing.
func (all *features) add(name string, on bool, uses, needs string) {
	switch {
	case !on:
		*all = append(*all, Feature{Name: name, Status: StatusOff, Detail: "turned off in the config"})
	case uses == "":
		*all = append(*all, Feature{Name: name, Status: StatusLacking, Detail: "needs " + needs})
	default:
		*all = append(*all, Feature{Name: name, Status: StatusWorking, Detail: uses})
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (d *Definition) clipNames(ids ...clipID) string {
	all := make([]string, len(ids))
	for i, id := range ids {
		name := d.clips[id].baked.Name()
		all[i] = name + when(name == "", "an unnamed clip")
	}
	return strings.Join(all, ", ")
}
