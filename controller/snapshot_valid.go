package controller

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/snapshot"
)

// valid reports whether a state from outside is safe to run: whether its numbers
// are in the definition's tables, and it has the links that running relies on.
// It need not be a state that any calls could have led to.
func (c *Controller) valid() bool {
	if !isSpan(c.now) {
		return false
	}
	if c.tickStart < 0 || c.tickStart > c.now || c.due < c.now {
		return false
	}
	return every(c.machines, (*machine).valid) && every(c.deferred, c.validCall)
}

func every[T any](list []T, holds func(*T) bool) bool {
	for i := range list {
		if !holds(&list[i]) {
			return false
		}
	}
	return true
}

func isSpan(d time.Duration) bool { return d >= 0 && d <= exact.MaxDuration }

// noneOr reports whether an index is none or within a table of n entries.
func noneOr(index int32, n int) bool { return index == none || snapshot.Within(index, n) }

func (m *machine) valid() bool {
	if !m.visit.valid() || !every(m.outgoing, m.c.validPlay) {
		return false
	}
	for _, point := range m.stack {
		if !snapshot.Within(point.state, len(m.def.states)) {
			return false
		}
	}
	return m.staging == nil || m.staging.valid()
}

func (s *staging) valid() bool {
	status := &s.status
	if status.State == none {
		return s.target.state == none && s.target.valid() && len(s.unsent) == 0
	}

	switch {
	case !s.validOrder(status.State, status.Plan):
		return false
	case !noneOr(status.Stage, len(s.director.Stages(status.Plan))):
		return false
	case status.End < s.m.c.now:
		return false
	case s.target.state != none && s.target.state != status.State:
		return false
	}

	ops := s.m.c.def.ops
	isSend := func(pc *int32) bool { return snapshot.Within(*pc, len(ops)) && ops[*pc].kind == opSend }
	return s.target.valid() && every(s.unsent, isSend)
}

func (s *staging) validOrder(state, plan int32) bool {
	return snapshot.Within(state, len(s.m.def.states)) && snapshot.Within(plan, s.director.Plans())
}

func (v *visit) valid() bool {
	c := v.m.c
	def := v.m.def
	hasWork := v.moveOn || len(v.branches)+len(v.queue)+len(v.plays) > 0
	switch {
	case !noneOr(v.state, len(def.states)):
		return false
	case int(v.blendFrom) > len(def.lineage(v.state)):
		return false
	case v.state == none && hasWork:
		return false
	case v.origin < 0 || v.origin > c.now:
		return false
	case v.frozenAt != none && !isSpan(v.frozenAt):
		return false
	}

	return every(v.branches, v.validBranch) &&
		every(v.plays, c.validPlay) &&
		every(v.queue, v.validQueued) &&
		every(v.crossings, c.validCrossing)
}

// validQueued reports whether a response is the machine's own, and one that queues.
func (v *visit) validQueued(response *int32) bool {
	def := v.m.def
	own := def.firstResponse <= *response && *response < def.endResponse
	return own && v.m.c.def.responses[*response].enqueue
}

func (c *Controller) validCrossing(x *crossing) bool {
	return x.clip != none && c.def.has(origin{clip: x.clip, index: x.marker})
}

// validBranch checks too that the branch that forked it still waits.
func (v *visit) validBranch(b *branch) bool {
	def := v.m.c.def
	if !snapshot.Within(b.pc, len(def.ops)) {
		return false
	}
	if kind := def.ops[b.pc].kind; b.target != 0 && kind != opPlay && kind != opWaitMarker {
		return false // No other op blocks on a playback.
	}

	fork := def.forkOf(b.pc)
	if fork == none {
		return true
	}
	return slices.ContainsFunc(v.branches, func(parent branch) bool {
		return parent.owner == b.owner && parent.pc == fork && parent.wake == never
	})
}

func (c *Controller) validPlay(p *play) bool {
	if !snapshot.Within(p.def, len(c.def.plays)) {
		return false
	}
	def := &c.def.plays[p.def]
	if !snapshot.Within(p.lead, len(def.clips)) || !noneOr(p.speedParameter, len(c.values)) {
		return false
	}
	if !validSpeed(p.speed) || math.Abs(float64(p.haste)) > 1 || p.serial == 0 {
		return false
	}

	// A source is older than its follower, or the two could follow each other.
	// Serial numbers wrap round, so their ages are compared.
	if p.follows != 0 {
		age := c.serial - p.serial
		sourceAge := c.serial - p.follows
		if sourceAge <= age || sourceAge > math.MaxInt32 {
			return false
		}
	}

	if from, to := p.Range(); from != def.from || to-from != c.length(p) {
		return false
	}
	fastest := float64(2 * maxSpeed * len(def.clips)) // A blend's lead may outrun its cycle.
	return p.Valid(c.now, c.lead(p).cues, fastest)
}

// validSpeed reports whether a speed is a number, and within the limit.
func validSpeed(speed float64) bool { return math.Abs(speed) <= maxSpeed }

func (c *Controller) validCall(k *call) bool {
	if !snapshot.Within(k.machine, len(c.machines)) {
		return false
	}
	if k.kind != callSeek && !isSpan(k.time) { // A seek clamps its time.
		return false
	}

	m := &c.machines[k.machine]
	switch k.kind {
	case callDispatch, callPost:
		return true
	case callSet:
		return snapshot.Within(k.index, len(c.values))
	case callHandover:
		return m.staging != nil && m.staging.validOrder(k.change.state, k.change.rule)
	case callChange:
		if !m.def.validChange(&k.change) {
			return false
		}
	}

	// A directed machine takes none of the remaining kinds.
	return m.staging == nil && snapshot.Within(k.kind, int(callHandover)) && validSpeed(k.value)
}

func (m *machineDef) validChange(r *change) bool {
	if !noneOr(r.returnTo, len(m.states)) {
		return false
	}
	if r.rule == none {
		return snapshot.Within(r.state, len(m.states))
	}
	return snapshot.Within(r.rule, len(m.named))
}
