package layers

import (
	"cmp"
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
	var all features
	all.add("idle", true, d.clipNames(set.idles...), "")
	all.addStrides(d, set)
	all.addManeuvers(d, set)
	all.addFooting(d)
	all.addTalk(d, set)
	all.addBeats(d, set)
	all.addActions(d, set)
	all.addPointing(d, set)
	return all
}

type features []Feature

func (all *features) addStrides(d *Definition, set *content) {
	for i, name := range [strideCount]string{"walk", "jog", "backward", "strafeLeft", "strafeRight"} {
		s := &set.strides[i]
		uses := ""
		needs := "locomotion." + name
		switch {
		case s.clip != 0 && set.walks():
			uses = fmt.Sprintf("%s at %.3g m/s", d.clipNames(s.clip), s.speed)
			uses += when(!s.steps, ", with no foot contacts found")
		case i != walkStride && !set.walks():
			needs += " and a walk"
		case i == jogStride:
			needs += " and locomotion.walk; either alone serves as the walk"
		case i >= backStride:
			needs += "; the walk is turned or reversed instead"
		}
		all.add(name, true, uses, needs)
	}
}

func (all *features) addManeuvers(d *Definition, set *content) {
	add := func(name string, clips ...[]maneuverClip) {
		var ids []clipID
		for _, clip := range slices.Concat(clips...) {
			if clip.id != 0 {
				ids = append(ids, clip.id)
			}
		}
		all.add(name, true, d.clipNames(ids...), "locomotion."+name+" and humanoid legs; it blends instead")
	}

	m := &set.maneuvers
	add("walkStarts", m.starts[walkStride][:])
	add("jogStarts", m.starts[jogStride][:])
	add("walkStops", m.stops[walkStride][:], m.slow[:], []maneuverClip{m.abrupt[walkStride]})
	add("jogStops", m.stops[jogStride][:], []maneuverClip{m.abrupt[jogStride]})
	add("walkToJog", m.changes[jogStride][:])
	add("jogToWalk", m.changes[walkStride][:])
	add("turns", m.turns[:])
}

func (all *features) addFooting(d *Definition) {
	all.add("footIK", d.config.Locomotion.FootIK, when(d.legs != nil, "pins planted feet"), "humanoid legs")
	all.add("ground", true, when(d.legs != nil, "follows slopes and steps"), "humanoid legs")
}

func (all *features) addTalk(d *Definition, set *content) {
	c := &d.config
	for i, name := range [noPool]string{"talk", "listen", "think"} {
		var mains []clipID
		for _, g := range set.pools[i].gestures {
			mains = append(mains, g.main)
		}
		needs := "a clip under " + name + when(len(d.twisters) == 0, ", with a mask, as the rig has no humanoid spine")
		all.add(name, c.Talk.Weight*c.Liveliness > 0, d.clipNames(mains...), needs)
	}

	mode := c.WalkingTalk.Mode
	possible := set.walks() && d.arms >= 0 && set.poolsInUse() > 0
	all.add("walkingTalk", mode != WalkingSuppress, when(possible, mode.String()), "talk, a walk and humanoid arms")
}

func (all *features) addBeats(d *Definition, set *content) {
	c := &d.config
	all.add("beat", c.Beat.Enabled && c.Liveliness > 0, d.clipNames(set.beats.clips...), "humanoid arms")

	var tags []string
	for i, tag := range d.tags.names {
		if len(set.cues[int32(i)].clips) > 0 {
			tags = append(tags, tag)
		}
	}
	all.add("cues", true, strings.Join(tags, ", "), "an action tagged with a meaning, such as greeting")
}

func (all *features) addActions(d *Definition, set *content) {
	all.add("actions", true, strings.Join(d.Actions(), ", "), "an entry under actions")

	var ambient []string
	for _, i := range set.ambient {
		ambient = append(ambient, set.actions[i].name)
	}
	all.add("ambient", d.config.Ambient.Enabled, strings.Join(ambient, ", "), "an action tagged ambient")
}

func (all *features) addPointing(d *Definition, set *content) {
	var pointers []string
	for _, p := range set.pointers {
		pointers = append(pointers, d.clipNames(p.clip)+when(!p.procedural, " ("+p.arm.String()+" arm)"))
	}
	all.add("point", d.config.Point.Weight > 0, strings.Join(pointers, ", "), "a humanoid arm")
}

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
		all[i] = cmp.Or(d.clips[id].baked.Name(), "an unnamed clip")
	}
	return strings.Join(all, ", ")
}
