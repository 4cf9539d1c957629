package layers

import (
	"fmt"
	"slices"
)

func (all *features) addStrides(d *Definition, set *content) {
	for i, name := range [firstStrides]string{"walk", "jog", "backward", "strafeLeft", "strafeRight"} {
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
