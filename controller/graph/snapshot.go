package graph

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/snapshot"
)

// savedSlot is a slot that is not, or was not, zero.
type savedSlot struct{ index, value, seen int32 }

// savedClip is a clip of a frame.
type savedClip struct {
	time         time.Duration
	source, mask int32
	weight       float32
	age          int32
}

// Save and Restore serve a layer that wraps this one. A stack takes it as a [snapshot.Part].
func (g layer) Save(dst []byte) []byte { return snapshot.Save(dst, g) }

func (g layer) Restore(saved []byte) error {
	if err := snapshot.Restore(g, saved, &g.undo); err != nil {
		return blame(err)
	}
	return nil
}

func (g layer) Identity() snapshot.Identity { return g.def.identity }

func (g layer) Store(dst []byte) []byte {
	dst = snapshot.AppendPart(dst, g.stored)
	dst = snapshot.Append(dst, &g.command)
	dst = snapshot.Append(dst, &g.pinned)

	for side := range g.runs {
		if r := &g.runs[side]; r.coded() {
			dst = r.store(dst)
		}
	}
	if g.driver.Status().Staged() {
		dst = g.held.store(dst)
	}
	if g.pinned { // Otherwise it follows from the rest.
		dst = g.shown.store(dst)
	}

	// The slots have no count: they run to the end.
	for i, value := range g.slots {
		if value != 0 || g.seen[i] != 0 {
			dst = snapshot.Append(dst, &savedSlot{index: int32(i), value: value, seen: g.seen[i]})
		}
	}
	return dst
}

// store appends the run of a state that has code.
func (r *run) store(dst []byte) []byte {
	dst = snapshot.Append(dst, &r.updated)

	dst, start := snapshot.BeginBytes(dst)
	dst = r.state.code.save(dst, r.data)
	dst = snapshot.End(dst, start)

	return r.frame.store(dst)
}

func (f *frame) store(dst []byte) []byte {
	dst = snapshot.AppendCount(dst, len(f.clips))
	for _, r := range f.clips {
		dst = snapshot.Append(dst, &savedClip{
			time:   r.Time,
			source: int32(r.Source),
			mask:   int32(r.Mask),
			weight: r.Weight,
			age:    r.Age,
		})
	}

	dst = snapshot.Append(dst, &f.weight)
	if f.weight > 0 {
		dst = f.pose.Save(dst)
	}

	dst = appendGains(dst, f.gains.Kp)
	return appendGains(dst, f.gains.Kd)
}

// appendGains leaves out those at the end that only repeat the one before.
func appendGains(dst []byte, gains []float32) []byte {
	n := len(gains)
	for n > 1 && math.Float32bits(gains[n-1]) == math.Float32bits(gains[n-2]) {
		n--
	}
	return snapshot.AppendList(dst, gains[:n])
}

func (g layer) Load(r snapshot.Reader) error {
	if err := g.load(r); err != nil {
		return err
	}
	return r.CheckClock(g.controller.Now())
}

func (g layer) Restored() { g.stored.Restored() }

func (g *Graph) load(r snapshot.Reader) error {
	if err := g.stored.Load(r.Nested()); err != nil {
		return err
	}
	if r.Foreign && !g.validHandover() {
		return snapshot.ErrDamaged
	}
	snapshot.Read(&r, &g.command)
	snapshot.Read(&r, &g.pinned)

	// The controller says which runs and frames were saved.
	g.runs[handover.Source].begin(nil)
	g.release()
	if g.driver.State() != none {
		g.loadRun(&r, handover.Source, g.driver.State())
	}
	if status := g.driver.Status(); status.Staged() {
		g.loadRun(&r, handover.Target, status.State)
		g.held.load(&r, g.def.rig)
	}
	g.shownAt = g.controller.Now()
	if g.pinned {
		g.shown.load(&r, g.def.rig)
	}

	g.loadSlots(&r)
	if err := r.Close(); err != nil {
		return err
	}

	if !g.pinned {
		g.compose()
	}
	return nil
}

func (g *Graph) loadSlots(r *snapshot.Reader) {
	clear(g.slots)
	clear(g.seen)
	for r.Len() > 0 {
		var s savedSlot
		snapshot.Read(r, &s)
		if ok := r.Require(snapshot.Within(s.index, len(g.slots))); ok {
			g.slots[s.index] = s.value
			g.seen[s.index] = s.seen
		}
	}
	g.moved = !slices.Equal(g.slots, g.seen)
}

// validHandover checks what the controller cannot: that a delay or transition
// is somewhere in one of the system's plans.
func (g *Graph) validHandover() bool {
	status := g.driver.Status()
	if status.State == none {
		return true
	}

	plans := g.def.system.plans
	left := status.End - g.controller.Now()
	if g.driver.State() == none || !snapshot.Within(status.Plan, len(plans)) || left < 0 {
		return false
	}
	if status.Stage == none { // It is still in its delay.
		return true
	}

	steps := plans[status.Plan].steps
	return snapshot.Within(status.Stage, len(steps)) && left <= steps[status.Stage].duration
}

func (g *Graph) loadRun(from *snapshot.Reader, side handover.Side, state int32) {
	r := &g.runs[side]
	r.state = &g.def.states[state]
	if !r.coded() {
		return
	}

	snapshot.Read(from, &r.updated)
	from.Require(r.updated >= none)
	whole := r.state.code.restore(r.data, from.Bytes())
	from.Require(whole)
	r.frame.load(from, g.def.rig)
}

func (f *frame) load(r *snapshot.Reader, rig *anim.Rig) {
	f.clips = f.clips[:r.Count(cap(f.clips))]
	for i := range f.clips {
		var c savedClip
		snapshot.Read(r, &c)
		f.clips[i] = arbiter.Request{
			Time:   c.time,
			Source: anim.Source(c.source),
			Mask:   anim.MaskID(c.mask),
			Weight: c.weight,
			Rank:   arbiter.RankController,
			Age:    c.age,
		}
		known := rig.Clip(f.clips[i].Source) != nil && rig.Mask(f.clips[i].Mask) != nil
		r.Require(known && validWeight(c.weight))
	}

	snapshot.Read(r, &f.weight)
	if ok := r.Require(validWeight(f.weight)); ok && f.weight > 0 {
		err := f.pose.Restore(r.Take(f.pose.Size()))
		r.Require(err == nil)
	}
	readGains(r, f.gains.Kp)
	readGains(r, f.gains.Kd)
}

// validWeight allows for a clip of a held frame that has taken over those of others.
func validWeight(w float32) bool { return w >= 0 && w <= mostPlaybacks }

// readGains reads what appendGains wrote, and repeats the last gain to the end.
func readGains(r *snapshot.Reader, gains []float32) {
	read := snapshot.List(r, gains)
	r.Require(len(read) > 0)
	if r.Foreign {
		r.Require(validGains(read...))
	}
	for i := max(len(read), 1); i < len(gains); i++ {
		gains[i] = gains[i-1]
	}
}
