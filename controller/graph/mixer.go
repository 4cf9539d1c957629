package graph

import (
	"cmp"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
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

// mixer blends and holds frames. It keeps nothing from one use to the next.
type mixer struct {
	rig   *anim.Rig
	alone bool // Only the rest pose lies below the graph.
	pose  *anim.Pose
	plan  anim.Plan
	sides [2]frame // Scratch for the sides of a blend that have to be flattened.
}

func newMixer(d *Definition, pose *anim.Pose) *mixer {
	m := &mixer{rig: d.rig, alone: !d.options.OverLocomotion, pose: pose}
	m.plan = anim.Plan{
		Entries: make([]anim.Entry, 0, d.mostClips()+1), // A frame's clips and its pose.
		Slots:   make([]anim.Slot, len(m.sides)),
	}
	pose.Reserve(cap(m.plan.Entries))
	for i := range m.sides {
		m.sides[i].pose = anim.NewSlots(d.rig.Skeleton(), 1)[0]
	}
	return m
}

// mostClips is how many a frame can have: those of a held one and of a state.
func (d *Definition) mostClips() int { return max(mostHeld, d.mostPlays) + d.mostPlays }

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

// addPose adds a frame's pose, without its clips, to the plan.
func (m *mixer) addPose(slot int, f *frame, weight float32) {
	m.plan.Slots[slot] = f.pose
	m.plan.Entries = append(m.plan.Entries, anim.Entry{Source: anim.SlotSource(slot), Weight: weight})
}

// evaluate sets a frame's pose to the plan's.
func (m *mixer) evaluate(dst *frame) {
	m.pose.Evaluate(m.rig, &m.plan)
	dst.pose.Store(m.pose)
}

// hold copies a frame, within the room that a held one has.
func (m *mixer) hold(dst, src *frame) {
	dst.set(src)
	if len(dst.clips) <= flattenAbove {
		return
	}
	if flattened := m.flatten(dst, dst); flattened {
		return
	}
	for len(dst.clips) > mostHeld {
		dst.dropLightest()
	}
}

// dropLightest removes the clip with the least weight. If the frame has the same
// clip and mask at another time, that one inherits the weight.
func (f *frame) dropLightest() {
	lightest := slices.MinFunc(f.clips, func(a, b arbiter.Request) int { return cmp.Compare(a.Weight, b.Weight) })
	at := slices.Index(f.clips, lightest)
	f.clips = slices.Delete(f.clips, at, at+1)

	heir := slices.IndexFunc(f.clips, func(r arbiter.Request) bool {
		return r.Source == lightest.Source && r.Mask == lightest.Mask
	})
	if heir >= 0 {
		f.clips[heir].Weight += lightest.Weight
	}
}

// even returns a frame whose weights total at most 1 on each joint. One that
// plays clips over each other would otherwise outweigh the other side of a blend.
func (m *mixer) even(f, scratch *frame) *frame {
	// No joint has more than the plain total, which is cheaper to find than the cover.
	total := f.weight
	for i := range f.clips {
		total += f.clips[i].Weight
	}
	if total <= 1+slack {
		return f
	}
	if _, most := m.cover(f); most <= 1+slack {
		return f
	}

	if flattened := m.flatten(scratch, f); !flattened {
		return f
	}
	scratch.gains = f.gains
	return scratch
}

// blend sets dst to the frame at w of the way from a to b.
func (m *mixer) blend(dst, a, b *frame, w float64) {
	if w <= 0 {
		dst.set(a)
		return
	}
	if w >= 1 {
		dst.set(b)
		return
	}

	a = m.even(a, &m.sides[0])
	b = m.even(b, &m.sides[1])
	lerp(dst.gains.Kp, a.gains.Kp, b.gains.Kp, w)
	lerp(dst.gains.Kd, a.gains.Kd, b.gains.Kd, w)

	dst.clips = dst.clips[:0]
	weightA := dst.add(a, 1-w)
	weightB := dst.add(b, w)

	// A frame has only one pose, so two must be mixed now.
	dst.weight = weightA + weightB
	switch {
	case weightA > 0 && weightB > 0:
		m.plan.Entries = m.plan.Entries[:0]
		m.addPose(0, a, weightA/dst.weight)
		m.addPose(1, b, weightB/dst.weight)
		m.evaluate(dst)
	case weightA > 0:
		dst.pose.CopyFrom(&a.pose)
	case weightB > 0:
		dst.pose.CopyFrom(&b.pose)
	}
}

// add appends another frame's clips at a fraction of their weights, and returns
// that fraction of its pose's weight.
func (f *frame) add(src *frame, fraction float64) (poseWeight float32) {
	for _, r := range src.clips {
		r.Weight = float32(float64(r.Weight) * fraction)
		f.clips = append(f.clips, r)
	}
	return float32(float64(src.weight) * fraction)
}
