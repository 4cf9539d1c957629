package controller

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/snapshot"
)

// sound reports whether a state from outside is safe to run: whether its numbers
// are in the definition's tables, and it has the links that running relies on.
// It need not be a state that any calls could have led to.
func (c *Controller) sound() bool {
	return isSpan(c.now) && c.tickStart >= 0 && c.tickStart <= c.now && c.due >= c.now &&
		every(c.machines, (*machine).sound) && every(c.deferred, c.soundCall)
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

func noneOr(index int32, n int) bool { return index == none || snapshot.Within(index, n) }

func (m *machine) sound() bool {
	return m.visit.sound() && every(m.outgoing, m.c.soundPlay) &&
		every(m.stack, func(f *frame) bool { return snapshot.Within(f.state, len(m.def.states)) }) &&
		(m.staging == nil || m.staging.sound())
}

func (s *staging) sound() bool {
	status := &s.status
	ops := s.m.c.def.ops
	if status.State == none {
		return s.target.state == none && s.target.sound() && len(s.unsent) == 0
	}
	return s.soundOrder(status.State, status.Plan) && noneOr(status.Stage, len(s.director.Stages(status.Plan))) && status.End >= s.m.c.now &&
		(s.target.state == none || s.target.state == status.State) && s.target.sound() &&
		every(s.unsent, func(pc *int32) bool { return snapshot.Within(*pc, len(ops)) && ops[*pc].kind == opSend })
}

func (s *staging) soundOrder(state, plan int32) bool {
	return snapshot.Within(state, len(s.m.def.states)) && snapshot.Within(plan, s.director.Plans())
}

func (v *visit) sound() bool {
	c := v.m.c
	def := v.m.def
	switch {
	case !noneOr(v.state, len(def.states)) || int(v.blendFrom) > len(def.lineage(v.state)):
		return false
	case v.state == none && (v.moveOn || len(v.branches)+len(v.queue)+len(v.plays) > 0):
		return false
	}
	return v.origin >= 0 && v.origin <= c.now && (v.frozenAt == none || isSpan(v.frozenAt)) &&
		every(v.branches, v.soundBranch) && every(v.plays, c.soundPlay) &&
		every(v.queue, func(r *int32) bool {
			return def.firstResponse <= *r && *r < def.endResponse && c.def.responses[*r].enqueue
		}) &&
		every(v.crossings, func(x *crossing) bool {
			return x.clip != none && c.def.has(origin{
				clip:  x.clip,
				index: x.marker,
			})
		})
}

// soundBranch checks too that the branch that forked it still waits.
func (v *visit) soundBranch(b *branch) bool {
	ops := v.m.c.def.ops
	if !snapshot.Within(b.pc, len(ops)) {
		return false
	}
	o := &ops[b.pc]
	fork := ops[o.end].index
	return (b.target == 0 || o.kind == opPlay || o.kind == opWaitMarker) &&
		(fork == none || slices.ContainsFunc(v.branches, func(p branch) bool { return p.owner == b.owner && p.pc == fork && p.wake == never }))
}

func (c *Controller) soundPlay(p *play) bool {
	if !snapshot.Within(p.def, len(c.def.plays)) {
		return false
	}
	def := &c.def.plays[p.def]
	from, to := p.Range()
	// A source is older than its follower, or the two could follow each other.
	age := c.serial - p.serial
	sourceAge := c.serial - p.follows
	return snapshot.Within(p.lead, len(def.parts)) && noneOr(p.speedParameter, len(c.values)) && math.Abs(p.speed) <= maxSpeed &&
		p.serial != 0 && (p.follows == 0 || age < sourceAge && sourceAge <= math.MaxInt32) &&
		from == def.from && to-from == c.length(p) &&
		p.Valid(c.now, c.lead(p).cues, float64(2*maxSpeed*len(def.parts))) // A blend's lead may outrun its cycle.
}

func (c *Controller) soundCall(k *call) bool {
	if !snapshot.Within(k.machine, len(c.machines)) || k.kind != callSeek && !isSpan(k.time) {
		return false
	}
	m := &c.machines[k.machine]
	r := &k.change
	switch k.kind {
	case callDispatch, callPost:
		return true
	case callSet:
		return snapshot.Within(k.index, len(c.values))
	case callHandover:
		return m.staging != nil && m.staging.soundOrder(r.state, r.rule)
	case callChange:
		if states := len(m.def.states); !noneOr(r.returnTo, states) || !noneOr(r.rule, len(m.def.named)) || r.rule == none && !snapshot.Within(r.state, states) {
			return false
		}
	}
	return m.staging == nil && snapshot.Within(k.kind, int(callHandover)) && math.Abs(k.value) <= maxSpeed
}
