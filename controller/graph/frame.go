package graph

import (
	"cmp"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

const (
	// A held frame stays a list of clips, so that holding one needs no pose. Each
	// blend that is cut short lengthens the list, and past this it becomes a pose.
	flattenAbove = 8
	// A pose would hide the locomotion that shows through a partial frame, so that
	// is left to grow to this, and then loses its lightest clips.
	mostHeld = 32
	slack    = 1e-3 // How far from 1 a joint's cover still counts as whole.
)

// frame is a pose and its gains. The pose is a weighted sum of clips and at most
// one pose that no clip has.
type frame struct {
	clips  []arbiter.Request
	pose   anim.Slot `state:"-"` // It is saved only while it has weight.
	weight float32
	gains  Gains
}

func newGains(joints int) Gains {
	both := make([]float32, 2*joints)
	return Gains{Kp: both[:joints:joints], Kd: both[joints:]}
}

func newFrame(s *anim.Skeleton, clips int) frame {
	return frame{clips: make([]arbiter.Request, 0, clips), pose: anim.NewSlots(s, 1)[0], gains: newGains(s.Len())}
}

func (g Gains) set(src Gains) {
	copy(g.Kp, src.Kp)
	copy(g.Kd, src.Kd)
}

func (f *frame) set(src *frame) {
	f.clips = append(f.clips[:0], src.clips...)
	f.weight = src.weight
	if src.weight > 0 {
		f.pose.CopyFrom(&src.pose)
	}
	f.gains.set(src.gains)
}

func (f *frame) clear() {
	f.clips = f.clips[:0]
	f.weight = 0
	clear(f.gains.Kp)
	clear(f.gains.Kd)
}

// lerp sets dst to the gains at w of the way from a to b. A nil a is zeros.
func lerp(dst, a, b []float32, w float64) {
	for i, to := range b {
		var from float32
		if a != nil {
			from = a[i]
		}
		dst[i] = float32(exact.Lerp(float64(from), float64(to), w))
	}
}

// canvas is what a state's code draws a frame on.
type canvas struct {
	Frame
	slot  anim.Slot
	bytes []byte
}

func newCanvas(s *anim.Skeleton) *canvas {
	c := &canvas{Frame: Frame{Pose: anim.NewPose(s), Gains: newGains(s.Len())}, slot: anim.NewSlots(s, 1)[0]}
	c.bytes = make([]byte, 0, c.slot.Size())
	return c
}

func (c *canvas) begin(gains Gains) Frame {
	c.Pose.Reset()
	c.set(gains)
	return c.Frame
}

// finish copies what was drawn, unless a number in it could do harm.
func (c *canvas) finish(dst *frame) bool {
	c.slot.Store(c.Pose)
	if !validGains(c.Kp...) || !validGains(c.Kd...) || dst.pose.Restore(c.slot.Save(c.bytes)) != nil {
		return false
	}
	dst.gains.set(c.Gains)
	return true
}

// mixer blends and holds frames. It keeps nothing from one use to the next.
type mixer struct {
	rig   *anim.Rig
	alone bool // Only the rest pose lies below the graph.
	pose  *anim.Pose
	plan  anim.Plan
	sides [2]frame
}

func newMixer(d *Definition, pose *anim.Pose) *mixer {
	m := &mixer{rig: d.rig, alone: !d.options.OverLocomotion, pose: pose}
	m.plan = anim.Plan{Entries: make([]anim.Entry, 0, d.mostClips()+1), Slots: make([]anim.Slot, 2)}
	pose.Reserve(cap(m.plan.Entries))
	for i := range m.sides {
		m.sides[i].pose = anim.NewSlots(d.rig.Skeleton(), 1)[0]
	}
	return m
}

// mostClips is how many a frame can have: those of a held one and of a state.
func (d *Definition) mostClips() int { return max(mostHeld, d.plays) + d.plays }

// cover returns the least and the most that a frame's weights total on any joint.
func (m *mixer) cover(f *frame) (least, most float32) {
	for j := range anim.Joint(m.rig.Skeleton().Len()) {
		sum := f.weight
		for i := range f.clips {
			if r := &f.clips[i]; !m.rig.Additive(r.Source) {
				sum += float32(r.Weight * m.rig.Mask(r.Mask).Weight(j))
			}
		}
		most = max(most, sum)
		if j == 0 || sum < least {
			least = sum
		}
	}
	return least, most
}

// flatten makes dst, which may be src, show src's pose without clips. It does
// nothing and reports false if that would hide something below.
func (m *mixer) flatten(dst, src *frame) bool {
	if !m.alone {
		if least, _ := m.cover(src); least < 1-slack {
			return false
		}
	}
	m.plan.Entries = m.plan.Entries[:0]
	for _, r := range src.clips {
		m.plan.Entries = append(m.plan.Entries, anim.Entry{
			Time:   r.Time,
			Source: r.Source,
			Mask:   r.Mask,
			Weight: r.Weight,
		})
	}
	if src.weight > 0 {
		m.addPose(0, src, src.weight)
	}
	m.evaluate(dst)
	dst.clips = dst.clips[:0]
	dst.weight = 1
	return true
}

func (m *mixer) addPose(slot int, f *frame, weight float32) {
	m.plan.Slots[slot], m.plan.Entries = f.pose, append(m.plan.Entries, anim.Entry{
		Source: anim.SlotSource(slot),
		Weight: weight,
	})
}

func (m *mixer) evaluate(dst *frame) {
	m.pose.Evaluate(m.rig, &m.plan)
	dst.pose.Store(m.pose)
}

// hold copies a frame, within the room that a held one has.
func (m *mixer) hold(dst, src *frame) {
	dst.set(src)
	if len(dst.clips) <= flattenAbove || m.flatten(dst, dst) {
		return
	}
	for len(dst.clips) > mostHeld {
		lightest := slices.MinFunc(dst.clips, func(a, b arbiter.Request) int { return cmp.Compare(a.Weight, b.Weight) })
		at := slices.Index(dst.clips, lightest)
		dst.clips = slices.Delete(dst.clips, at, at+1)
		heir := slices.IndexFunc(dst.clips, func(r arbiter.Request) bool { return r.Source == lightest.Source && r.Mask == lightest.Mask })
		if heir >= 0 {
			dst.clips[heir].Weight += lightest.Weight
		}
	}
}

// even returns a frame whose weights total at most 1 on each joint. One that
// plays clips over each other would otherwise outweigh the other side of a blend.
func (m *mixer) even(f, spare *frame) *frame {
	total := f.weight
	for i := range f.clips {
		total += f.clips[i].Weight
	}
	if total <= 1+slack {
		return f
	}
	if _, most := m.cover(f); most <= 1+slack || !m.flatten(spare, f) {
		return f
	}
	spare.gains = f.gains
	return spare
}

// blend sets dst to the frame at w of the way from a to b.
func (m *mixer) blend(dst, a, b *frame, w float64) {
	if w <= 0 {
		dst.set(a)
		return
	} else if w >= 1 {
		dst.set(b)
		return
	}
	a = m.even(a, &m.sides[0])
	b = m.even(b, &m.sides[1])
	lerp(dst.gains.Kp, a.gains.Kp, b.gains.Kp, w)
	lerp(dst.gains.Kd, a.gains.Kd, b.gains.Kd, w)
	dst.clips = dst.clips[:0]
	wa := dst.add(a, 1-w)
	wb := dst.add(b, w)
	switch dst.weight = wa + wb; {
	case wa > 0 && wb > 0:
		m.plan.Entries = m.plan.Entries[:0]
		m.addPose(0, a, wa/dst.weight)
		m.addPose(1, b, wb/dst.weight)
		m.evaluate(dst)
	case wa > 0:
		dst.pose.CopyFrom(&a.pose)
	case wb > 0:
		dst.pose.CopyFrom(&b.pose)
	}
}

// add appends a share of another frame's clips, and returns that of its pose.
func (f *frame) add(src *frame, share float64) float32 {
	for _, r := range src.clips {
		r.Weight = float32(float64(r.Weight) * share)
		f.clips = append(f.clips, r)
	}
	return float32(float64(src.weight) * share)
}
