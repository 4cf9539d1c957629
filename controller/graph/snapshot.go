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
	dst = snapshot.Append(snapshot.Append(snapshot.AppendPart(dst, g.stored), &g.command), &g.pinned)
	for side := range g.runs {
		if r := &g.runs[side]; r.coded() {
			data, start := snapshot.BeginBytes(snapshot.Append(dst, &r.updated))
			dst = r.frame.store(snapshot.End(r.state.code.save(data, r.data), start))
		}
	}
	if g.driver.Status().Staged() {
		dst = g.held.store(dst)
	}
	if g.pinned {
		dst = g.shown.store(dst)
	}
	for i, value := range g.slots {
		if value != 0 || g.seen[i] != 0 {
			dst = snapshot.Append(dst, &savedSlot{index: int32(i), value: value, seen: g.seen[i]})
		}
	}
	return dst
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
	return appendGains(appendGains(dst, f.gains.Kp), f.gains.Kd)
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
	} else if r.Foreign && !g.handoverIsSound() {
		return snapshot.ErrDamaged
	}
	snapshot.Read(&r, &g.command)
	snapshot.Read(&r, &g.pinned)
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
	clear(g.slots)
	clear(g.seen)
	for r.Len() > 0 {
		var s savedSlot
		snapshot.Read(&r, &s)
		if r.Require(snapshot.Within(s.index, len(g.slots))) {
			g.slots[s.index] = s.value
			g.seen[s.index] = s.seen
		}
	}
	g.moved = !slices.Equal(g.slots, g.seen)
	err := r.Close()
	if err == nil && !g.pinned {
		g.compose()
	}
	return err
}

// handoverIsSound checks what the controller cannot: that a delay or transition
// is somewhere in one of the system's plans.
func (g *Graph) handoverIsSound() bool {
	status := g.driver.Status()
	plans := g.def.system.plans
	if status.State == none {
		return true
	}
	left := status.End - g.controller.Now()
	if g.driver.State() == none || !snapshot.Within(status.Plan, len(plans)) || left < 0 {
		return false
	}
	steps := plans[status.Plan].steps
	return status.Stage == none || snapshot.Within(status.Stage, len(steps)) && left <= steps[status.Stage].duration
}

func (g *Graph) loadRun(from *snapshot.Reader, side handover.Side, state int32) {
	r := &g.runs[side]
	r.state = &g.def.states[state]
	if r.coded() {
		snapshot.Read(from, &r.updated)
		from.Require(r.updated >= none && r.state.code.restore(r.data, from.Bytes()))
		r.frame.load(from, g.def.rig)
	}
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
		r.Require(rig.Clip(f.clips[i].Source) != nil && rig.Mask(f.clips[i].Mask) != nil && validWeight(c.weight))
	}
	snapshot.Read(r, &f.weight)
	if r.Require(validWeight(f.weight)) && f.weight > 0 {
		r.Require(f.pose.Restore(r.Take(f.pose.Size())) == nil)
	}
	readGains(r, f.gains.Kp)
	readGains(r, f.gains.Kd)
}

// validWeight allows for a clip of a held frame that has taken over those of others.
func validWeight(w float32) bool { return w >= 0 && w <= mostPlaybacks }

func readGains(r *snapshot.Reader, gains []float32) {
	read := snapshot.List(r, gains)
	r.Require(len(read) > 0 && (!r.Foreign || validGains(read...)))
	for i := max(len(read), 1); i < len(gains); i++ {
		gains[i] = gains[i-1]
	}
}
