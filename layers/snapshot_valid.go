package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/snapshot"
)

// fastestVoice is well above any speed that a command or a gait gives.
const fastestVoice = 1e4

// valid reports whether a state from outside is safe to tick, command and pose:
// whether its numbers are in the definition's tables, and it has the voices that
// its phases rely on. It need not be a state that any calls could have led to.
//
// Each check here may index by what an earlier one has passed.
func (s *Stack) valid() bool {
	if !s.body.valid() || !s.validPlan(s.body.arbiter.Plan()) || !s.validInertia() {
		return false
	}
	if !s.hasSix {
		return true
	}
	return s.locomotion.valid() && s.action.valid() && s.talk.valid() && s.beat.valid() && s.point.valid()
}

func (b *body) valid() bool {
	sets := max(len(b.def.sets), 1)
	validSets := snapshot.Within(b.set, sets) && snapshot.Within(b.nextSet, sets)
	validClock := b.now >= 0 && b.now <= exact.MaxDuration
	validDialogue := snapshot.Within(b.dialogue, len(dialogueNames))
	validConfig := b.config == &b.def.config || b.config.Validate() == nil
	return validSets && validClock && validDialogue && validConfig && b.scale > 0
}

// validPlan asks no more than a port does, since a user's layer may give any time,
// target or tip, and a pose limits or ignores those that are out of range.
func (s *Stack) validPlan(plan *anim.Plan) bool {
	rig := s.body.def.rig
	ports := len(s.Ports())

	for i := range plan.Entries {
		e := &plan.Entries[i]
		validWeight := e.Weight >= 0 && e.Weight <= anim.MaxAdditiveWeight
		slot, isSlot := e.Source.Slot()
		validSource := isSlot && slot < len(plan.Slots) || rig.Clip(e.Source) != nil
		if !validWeight || !validSource || !snapshot.Within(e.Port, ports) || rig.Mask(e.Mask) == nil {
			return false
		}
	}

	for i := range plan.Goals {
		g := &plan.Goals[i]
		if !snapshot.Within(g.Port, ports) || !snapshot.Within(g.Joint, rig.Skeleton().Len()) {
			return false
		}
	}
	return true
}

func (v *voice) valid(b *body) bool {
	if !snapshot.Within(v.clip, len(b.def.clips)) {
		return false
	}

	clip := &b.def.clips[v.clip]
	from, to := v.Range()
	whole := from == 0 && to == clip.length
	return v.Valid(b.now, clip.cues, fastestVoice) && (whole || !v.Repeats())
}

func (vs voices) valid(b *body) bool {
	used := len(vs.used())
	for i := range vs {
		afterGap := i >= used && vs[i].clip != 0
		if afterGap || !vs[i].valid(b) {
			return false
		}
	}
	return true
}

// stays reports whether the newest voice is one that will not fade away by itself.
func (vs voices) stays() bool { return vs[0].clip != 0 && !vs.newest().leaving }

func (t *talk) valid() bool {
	for i := range t.players {
		if p := &t.players[i]; int(p.pool) != i || !p.valid(t.body) {
			return false
		}
	}
	return t.pool <= noPool
}

func (p *player) valid(b *body) bool {
	vs := voices(p.voices[:])
	switch {
	case p.stage > frozen || !vs.valid(b):
		return false
	case p.stage == silent:
		return vs[0].clip == 0
	case !vs.stays():
		return false
	}

	// Only one that is fading out may have been left without a pool by a change of set.
	gestures := len(b.content().pools[p.pool].gestures)
	if gestures == 0 {
		return !p.active()
	}
	return snapshot.Within(p.gesture, gestures)
}

func (l *beat) valid() bool { return voices(l.voices[:]).valid(l.body) }

func (p *point) valid() bool {
	pointers := len(p.body.content().pointers)
	for i := range p.arms {
		a := &p.arms[i]
		if !a.valid(p.body) || a.clip != 0 && !snapshot.Within(a.pointer, pointers) {
			return false
		}
	}

	run := &p.run
	switch {
	case run.phase == PhaseOver:
		return *run == pointRun{}
	case run.phase < PhaseIntro || run.phase > PhaseFade || !snapshot.Within(run.pointer, pointers):
		return false
	case run.arm == -1:
		return run.phase != PhaseMain
	}
	return snapshot.Within(run.arm, len(p.arms))
}
