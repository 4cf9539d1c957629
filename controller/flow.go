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

// resume frees a blocked branch to go on at an op.
func (b *branch) resume(pc int32) {
	b.pc = pc
	b.wake = 0
	b.target = 0
}

// start runs a new flow until it blocks.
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
		for i := range v.plays {
			if p := &v.plays[i]; p.main {
				v.dismiss(p, max(r.fadeOut, 0), anim.EaseLinear)
			}
		}
	}
	v.start(r.steps, owner, nil)
}

// sideFlowsBut counts the side flows of other responses than one.
func (v *visit) sideFlowsBut(owner int32) (n int) {
	for i := range v.branches {
		b := &v.branches[i]
		if ops := v.m.c.def.ops; b.owner != mainFlow && b.owner != owner && ops[ops[b.pc].end].index == none {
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
		if b := &v.branches[i]; b.wake <= v.clock() && (oldest == nil || b.flow < oldest.flow) {
			oldest = b
		}
	}
	return oldest != nil && v.run(oldest.owner, nil)
}

// run runs a flow until all its branches block, and reports whether any could go
// on. Taking the one with the lowest op first keeps them in the order written.
func (v *visit) run(owner int32, e *entry) (ran bool) {
	for {
		first := none
		for i := range v.branches {
			if b := &v.branches[i]; b.owner == owner && b.wake <= v.clock() && (first == none || b.pc < v.branches[first].pc) {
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

// step does the op that a branch is at.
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
		for _, child.pc = range o.branches {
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
			b.wake = never
			b.target = b.latest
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
	v.branches[slices.IndexFunc(v.branches, func(b branch) bool { return b.owner == owner && b.pc == fork })].resume(o.join)
}

// waitFor passes a marker wait, blocks on it, or skips the rest of the branch.
func (v *visit) waitFor(b *branch, o *op) {
	def := v.m.c.def
	var target *play
	for i := range v.plays {
		if p := &v.plays[i]; o.index == none && p.serial == b.latest || def.plays[p.def].id == o.index {
			target = p
		}
	}
	for i, x := range v.crossings {
		aimed := o.index == none && x.play == b.latest || x.id == o.index && (target == nil || x.play == target.serial)
		if aimed && b.used&(1<<i) == 0 && def.clips[x.clip].markers[x.marker].answers(o) {
			b.used |= 1 << i
			b.pc++
			return
		}
	}
	if target != nil && target.Live() {
		b.wake = never
		b.target = target.serial
	} else {
		b.pc = o.end
	}
}

// cross frees the branches that wait for a crossing, and remembers it for others.
func (v *visit) cross(x crossing) {
	def := v.m.c.def
	bit := uint64(1) << len(v.crossings)
	if len(v.crossings) < maxCrossings {
		v.crossings = append(v.crossings, x)
	}
	for i := range v.branches {
		b := &v.branches[i]
		if o := &def.ops[b.pc]; b.target == x.play && o.kind == opWaitMarker && def.clips[x.clip].markers[x.marker].answers(o) {
			b.used |= bit
			b.resume(b.pc + 1)
		}
	}
}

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
		switch o := &v.m.c.def.ops[b.pc]; {
		case b.target != serial:
		case o.kind == opPlay:
			b.resume(b.pc + 1)
		default:
			b.resume(o.end)
		}
	}
}

func (v *visit) waiting(b *branch, event int32) bool {
	o := &v.m.c.def.ops[b.pc]
	return b.wake == never && o.kind == opWaitEvent && o.index == event
}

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
