package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
)

// mainFlow owns the branches of the main flow. A side flow's belong to the
// response that started it, which has at most one.
const mainFlow = none

// branch is a place in a flow's steps. It needs no link to the branch that
// forked it, which waits at the fork whose span of ops it is in.
type branch struct {
	wake   time.Duration // On the visit's clock; never while the op at pc blocks it.
	used   uint64        // The crossings of this instant that have satisfied its waits.
	flow   uint32        // The flow's serial number.
	owner  int32
	pc     int32
	latest uint32 // Its latest playback.
	target uint32 // The playback that it is blocked on.
	_      [4]byte
}

// blockOn makes a branch wait for the playback with a serial number.
func (b *branch) blockOn(serial uint32) {
	b.wake = never
	b.target = serial
}

// resume frees a blocked branch to go on at an op.
func (b *branch) resume(pc int32) {
	b.pc = pc
	b.wake = 0
	b.target = 0
}

// start runs a new flow until it blocks. The entry is nil unless the flow opens a visit.
func (v *visit) start(pc, owner int32, e *entry) {
	v.branches = append(v.branches, branch{flow: v.m.c.nextSerial(), owner: owner, pc: pc})
	v.completed = false
	v.run(owner, e)
}

// respond starts a response's steps, beside the main flow or in its place.
func (v *visit) respond(r *responseDef) {
	owner := int32(mainFlow)
	if r.keep {
		owner = r.index
	}
	v.branches = slices.DeleteFunc(v.branches, func(b branch) bool { return b.owner == owner })

	if !r.keep {
		v.queue = v.queue[:0]
		fadeOut := max(r.fadeOut, 0) // None means at once.
		for i := range v.plays {
			if p := &v.plays[i]; p.main {
				v.dismiss(p, fadeOut, anim.EaseLinear)
			}
		}
	}

	v.start(r.steps, owner, nil)
}

// sideFlowsBut counts the side flows of other responses than one.
func (v *visit) sideFlowsBut(owner int32) (n int) {
	for i := range v.branches {
		b := &v.branches[i]
		if b.owner == mainFlow || b.owner == owner {
			continue
		}
		if v.m.c.def.forkOf(b.pc) == none {
			n++ // Each flow has one branch that no fork made.
		}
	}
	return n
}

// runQueued starts the steps at the head of the queue, if their turn has come.
func (v *visit) runQueued() bool {
	r := v.queued()
	if r == nil || r.action != actSteps {
		return false
	}
	v.queue = slices.Delete(v.queue, 0, 1)
	v.start(r.steps, mainFlow, nil)
	return true
}

// runAny runs one flow that can go on: the main one, or else the oldest.
func (v *visit) runAny() bool {
	if v.run(mainFlow, nil) || v.runQueued() {
		return true
	}

	var oldest *branch
	for i := range v.branches {
		b := &v.branches[i]
		if b.wake > v.clock() {
			continue
		}
		if oldest == nil || b.flow < oldest.flow {
			oldest = b
		}
	}
	if oldest == nil {
		return false
	}
	return v.run(oldest.owner, nil)
}

// run runs a flow until all its branches block, and reports whether any could go
// on. Taking the one with the lowest op first keeps them in the order written.
func (v *visit) run(owner int32, e *entry) (ran bool) {
	for {
		first := none
		for i := range v.branches {
			b := &v.branches[i]
			if b.owner != owner || b.wake > v.clock() {
				continue
			}
			if first == none || b.pc < v.branches[first].pc {
				first = i
			}
		}
		if first == none {
			return ran
		}

		v.step(first, e)
		ran = true
	}
}

// step does the op that a branch is at. A branch that waits for a time moves on
// and sleeps; one that waits for anything else stays at the op that blocks it.
func (v *visit) step(i int, e *entry) {
	b := &v.branches[i]
	def := v.m.c.def
	switch o := &def.ops[b.pc]; o.kind {
	case opEnd:
		v.end(i, o.index)
		return
	case opFork:
		b.wake = never
		child := branch{flow: b.flow, owner: b.owner, latest: b.latest}
		for _, pc := range o.branches {
			child.pc = pc
			v.branches = append(v.branches, child)
		}
		return
	case opWaitEvent:
		b.wake = never
		return
	case opWaitMarker:
		v.waitFor(b, o)
		return
	case opPlay:
		b.latest = v.play(o.index, b, e)
		if b.latest != 0 && def.plays[o.index].wait {
			b.blockOn(b.latest)
			return
		}
	case opStop:
		for k := range v.plays {
			if p := &v.plays[k]; o.index == none || def.plays[p.def].id == o.index {
				v.dismiss(p, o.time, anim.EaseLinear)
			}
		}
	case opWait:
		b.wake = v.clock() + o.time
	default:
		if v == v.m.incoming() {
			v.m.staging.effect(b.pc)
		} else {
			v.m.effect(b.pc)
		}
	}
	b.pc++
}

// end removes a branch, and frees the one that forked it if the join allows.
func (v *visit) end(i int, fork int32) {
	owner := v.branches[i].owner
	v.branches = slices.Delete(v.branches, i, i+1)
	if fork == none {
		return
	}

	o := &v.m.c.def.ops[fork]
	inside := func(b branch) bool { return b.owner == owner && fork < b.pc && b.pc < o.join }
	if !o.early && slices.ContainsFunc(v.branches, inside) {
		return
	}
	v.branches = slices.DeleteFunc(v.branches, inside)

	parent := slices.IndexFunc(v.branches, func(b branch) bool { return b.owner == owner && b.pc == fork })
	v.branches[parent].resume(o.join)
}

// waitFor passes a marker wait, blocks on it, or skips the rest of the branch. A
// crossing earlier in the same instant lets it pass, once for each branch.
func (v *visit) waitFor(b *branch, o *op) {
	target := v.waitTarget(b, o)
	for i, x := range v.crossings {
		ofLatest := o.index == none && x.play == b.latest
		ofNamed := x.id == o.index && (target == nil || x.play == target.serial)
		if !ofLatest && !ofNamed {
			continue
		}
		bit := uint64(1) << i
		if b.used&bit == 0 && v.m.c.def.crossed(x).answers(o) {
			b.used |= bit
			b.pc++
			return
		}
	}

	if target != nil && target.Live() {
		b.blockOn(target.serial)
	} else {
		b.pc = o.end
	}
}

// waitTarget returns the playback that a marker wait is for: the newest with its
// id, or if it names none, the branch's latest. It is nil if that has gone.
func (v *visit) waitTarget(b *branch, o *op) (target *play) {
	for i := range v.plays {
		p := &v.plays[i]
		isLatest := o.index == none && p.serial == b.latest
		if isLatest || v.m.c.def.plays[p.def].id == o.index {
			target = p
		}
	}
	return target
}

// crossed returns the marker of a crossing.
func (d *Definition) crossed(x crossing) *markerDef { return &d.clips[x.clip].markers[x.marker] }

// cross frees the branches that wait for a crossing, and remembers it for others.
func (v *visit) cross(x crossing) {
	bit := uint64(1) << len(v.crossings) // Zero once the list is full.
	if len(v.crossings) < maxCrossings {
		v.crossings = append(v.crossings, x)
	}

	def := v.m.c.def
	for i := range v.branches {
		b := &v.branches[i]
		o := &def.ops[b.pc]
		if b.target == x.play && o.kind == opWaitMarker && def.crossed(x).answers(o) {
			b.used |= bit
			b.resume(b.pc + 1)
		}
	}
}

// forgetCrossings ends the instant in which crossings can satisfy later waits.
func (v *visit) forgetCrossings() {
	if len(v.crossings) > 0 {
		v.crossings = v.crossings[:0]
		for i := range v.branches {
			v.branches[i].used = 0
		}
	}
}

// release frees the branches blocked on a playback that is no longer live. Those
// that wanted a marker skip their remaining steps.
func (v *visit) release(serial uint32) {
	for i := range v.branches {
		b := &v.branches[i]
		if b.target != serial {
			continue
		}
		if o := &v.m.c.def.ops[b.pc]; o.kind == opPlay {
			b.resume(b.pc + 1)
		} else {
			b.resume(o.end)
		}
	}
}

// waiting reports whether a branch is blocked on an event.
func (v *visit) waiting(b *branch, event int32) bool {
	o := &v.m.c.def.ops[b.pc]
	return b.wake == never && o.kind == opWaitEvent && o.index == event
}

// awaits reports whether any branch is blocked on an event.
func (v *visit) awaits(event int32) bool {
	for i := range v.branches {
		if v.waiting(&v.branches[i], event) {
			return true
		}
	}
	return false
}

// deliver frees every branch that waits for an event, and runs them.
func (v *visit) deliver(event int32) {
	for i := range v.branches {
		if b := &v.branches[i]; v.waiting(b, event) {
			b.resume(b.pc + 1)
		}
	}
	for v.runAny() {
		v.m.c.items++
	}
}
