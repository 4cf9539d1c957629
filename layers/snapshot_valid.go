package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/snapshot"
)

// fastestVoice is well above any speed that a command or a gait gives.
const fastestVoice = 1e4

// sound reports whether a state from outside is safe to tick, command and pose:
// whether its numbers are in the definition's tables, and it has the voices that
// its phases rely on. It need not be a state that any calls could have led to.
func (s *Stack) valid() bool {
	b := &s.body
	sets := max(len(b.def.sets), 1)
	return snapshot.Within(b.set, sets) && snapshot.Within(b.nextSet, sets) && b.now >= 0 && b.now <= exact.MaxDuration &&
		snapshot.Within(b.dialogue, len(dialogueNames)) && b.scale > 0 && (b.config == &b.def.config || b.config.Validate() == nil) && s.validPlan() &&
		(!s.hasSix || s.locomotion.valid() && s.action.valid() && s.talk.valid() && voices(s.beat.voices[:]).valid(b) && s.point.valid())
}

// validPlan asks no more than a port does, since a user's layer may give any time,
// target or tip, and a pose limits or ignores those that are out of range.
func (s *Stack) validPlan() bool {
	plan := s.body.arbiter.Plan()
	rig := s.body.def.rig
	ports := len(s.Ports())
	sound := true
	for i := range plan.Entries {
		e := &plan.Entries[i]
		sound = sound && e.Weight >= 0 && e.Weight <= anim.MaxAdditiveWeight && snapshot.Within(e.Port, ports) && rig.Mask(e.Mask) != nil &&
			(rig.Clip(e.Source) != nil || e.Source < 0 && e.Source > anim.SlotSource(len(plan.Slots)))
	}
	for i := range plan.Goals {
		g := &plan.Goals[i]
		sound = sound && snapshot.Within(g.Port, ports) && snapshot.Within(g.Joint, rig.Skeleton().Len())
	}
	return sound
}

func (v *voice) valid(b *body) bool {
	if !snapshot.Within(v.clip, len(b.def.clips)) {
		return false
	}
	p := &b.def.clips[v.clip]
	from, to := v.Range()
	return v.Valid(b.now, p.cues, fastestVoice) && (!v.Repeats() || from == 0 && to == p.length)
}

func (vs voices) valid(b *body) bool {
	used := len(vs.used())
	for i := range vs {
		if !vs[i].valid(b) || i >= used && vs[i].clip != 0 {
			return false
		}
	}
	return true
}

// stays reports whether the newest voice is one that will not fade away by itself.
func (vs voices) stays() bool { return vs[0].clip != 0 && !vs.newest().leaving }

func (l *locomotion) valid() bool {
	b := l.body
	m := &l.mover
	g := &l.gait
	mv := &l.maneuver
	idles := voices(l.idle.voices[:])
	maneuvers := voices(mv.voices[:])
	if !idles.valid(b) || !idles.stays() || !maneuvers.valid(b) || !snapshot.Within(g.lead, len(b.def.clips)) {
		return false
	}
	for _, v := range idles.all() {
		// The next variant needs the room of one that is leaving.
		if b.def.legs != nil && b.def.clips[v.clip].feet == nil || v != idles.newest() && (!v.gone(l.idle.change) || v.Live()) {
			return false
		}
	}
	for _, v := range maneuvers.all() {
		if p := &b.def.clips[v.clip]; p.path == nil || b.def.legs != nil && p.feet == nil {
			return false
		}
	}
	_, cycle := g.clock.Range()
	return 0 <= m.next && m.next <= m.count && m.count <= maxWaypoints &&
		0 <= l.from && l.from <= b.now && l.from <= l.to && l.to <= controlAfter(l.from) &&
		g.clock.Valid(b.now, b.def.clips[g.lead].cues, fastestVoice) && (cycle == time.Second || !g.clock.Live()) &&
		snapshot.Within(g.way, strideCount) && g.previous.valid(b) && g.next.valid(b) &&
		mv.kind <= pivoting && (mv.stride == standing || snapshot.Within(mv.stride, strideCount)) && (mv.kind == noManeuver || maneuvers.stays())
}

func (m *gaitMix) valid(b *body) bool {
	for i, share := range m.shares {
		if share < 0 || share > 1 || share > 0 && m.amount > 0 && b.content().strides[i].clip == 0 {
			return false
		}
	}
	return m.amount >= 0 && m.amount <= 1
}

func (a *action) valid() bool {
	run := &a.run
	vs := voices(a.voices[:])
	switch {
	case !vs.valid(a.body):
		return false
	case run.phase == PhaseOver:
		return *run == actionRun{}
	case !snapshot.Within(run.index, len(a.body.content().actions)) || run.speed < -fastestVoice || run.speed > fastestVoice:
		return false
	case run.phase == PhaseApproach || run.phase == PhaseFade:
		return !run.waiting
	}
	def := a.def()
	return (run.phase == PhaseMain || run.phase == PhaseIntro && def.intro != 0 || run.phase == PhaseOutro && def.outro != 0) && (run.waiting || vs.stays())
}

func (t *talk) valid() bool {
	for i := range t.players {
		p := &t.players[i]
		vs := voices(t.players[i].voices[:])
		if int(p.pool) != i || p.stage > frozen || !vs.valid(t.body) || p.stage == silent && vs[0].clip != 0 || p.stage != silent && !vs.stays() {
			return false
		}
		// Only one that is fading out may have been left without a pool by a change of set.
		if gestures := len(t.body.content().pools[i].gestures); p.stage != silent && (gestures > 0 || p.active()) && !snapshot.Within(p.gesture, gestures) {
			return false
		}
	}
	return t.pool <= noPool
}

func (p *point) valid() bool {
	run := &p.run
	pointers := len(p.body.content().pointers)
	if slices.ContainsFunc(p.arms[:], func(a pointingArm) bool {
		return !a.valid(p.body) || a.clip != 0 && !snapshot.Within(a.pointer, pointers)
	}) {
		return false
	}
	return *run == pointRun{} || run.phase >= PhaseIntro && run.phase <= PhaseFade && snapshot.Within(run.pointer, pointers) &&
		(snapshot.Within(run.arm, len(p.arms)) || run.arm == -1 && run.phase != PhaseMain)
}
