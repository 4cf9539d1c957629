package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/record"
)

// sound reports whether a state from outside can be ticked, commanded and posed.
func (s *Stack) sound() bool {
	b := &s.body
	sets := max(len(b.def.sets), 1)
	return record.Within(b.set, sets) && record.Within(b.nextSet, sets) && b.now >= 0 && b.now <= exact.MaxDuration && s.soundPlan()
}

func (s *Stack) soundPlan() bool {
	plan, rig, ports := s.body.arbiter.Plan(), s.body.def.rig, len(s.Ports())
	sound := true
	for i := range plan.Entries {
		e := &plan.Entries[i]
		sound = sound && record.Within(e.Port, ports) && rig.Mask(e.Mask) != nil &&
			(rig.Clip(e.Source) != nil || e.Source < 0 && e.Source > anim.SlotSource(len(plan.Slots)))
	}
	for i := range plan.Goals {
		g, joints := &plan.Goals[i], anim.Joint(rig.Skeleton().Len())
		sound = sound && record.Within(g.Port, ports) && g.Joint >= 0 && min(g.Middle, g.Tip, g.End) >= anim.NoJoint && max(g.Joint, g.Middle, g.Tip, g.End) < joints
	}
	return sound
}
