package golden

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// comparePoses compares the joints in model space, and keeps the poses that are worth drawing.
func (x *comparison) comparePoses(m *moment, want, got *state) {
	expected := place(x.camera.joints, want.pose)
	worst, worstIndex, count := x.worstJoint(expected, want, got)
	if count == 0 {
		if x.wantsMatchingShot() {
			x.first = x.shoot(m, want, expected)
		}
		return
	}

	source := x.sourceOf(worstIndex, want, got)
	worst.Source = x.camera.joints[source].name
	x.Poses++
	x.differ(kindJoints, "%d of %d joints are off; the worst is %v", count, len(x.compared), &worst)

	worstYet := x.Worst == nil || worst.size(x.unit) > x.Worst.size(x.unit)
	if !worstYet {
		return
	}
	x.worst = x.shoot(m, want, expected)
	x.worst.mark(x.camera.to[worstIndex], &worst)
	if x.Worst == nil {
		x.first = x.worst
	}
	x.Worst = &worst
	if m.character != nil {
		explanation, _ := m.character.Explain(x.camera.to[source]) // The joint is its skeleton's.
		x.Explanation = explanation.String()
	}
}

// wantsMatchingShot reports whether a pose that matches is the best to draw so far. Until
// a pose differs, that is the first at or after any other difference, or else the latest.
func (x *comparison) wantsMatchingShot() bool {
	if x.Worst != nil {
		return false
	}
	return x.first == nil || len(x.Differences) == 0 || x.first.tick < x.Differences[0].Tick
}

// worstJoint counts the joints that are beyond the limit, and returns the furthest off, with its index.
func (x *comparison) worstJoint(expected []frame, want, got *state) (worst JointDifference, index, count int) {
	joints := x.camera.joints
	actual := place(joints, got.pose)
	for _, i := range x.compared {
		d := JointDifference{Name: joints[i].name, Tick: got.tick, Time: got.time}
		d.measure(expected[i], actual[i], &want.pose[i], &got.pose[i])
		if !d.over(x.limit) {
			continue
		}

		count++
		if count == 1 || d.size(x.unit) > worst.size(x.unit) {
			worst = d
			index = i
		}
	}
	return worst, index, count
}

// sourceOf returns which of a joint and its ancestors has changed most in its own
// parent. Of those that tie, it is the highest.
func (x *comparison) sourceOf(index int, want, got *state) int {
	source := index
	most := 0.0
	for i := index; i >= 0; i = x.camera.joints[i].parent {
		expected, actual := &want.pose[i], &got.pose[i]
		var own JointDifference
		own.measure(expected.inParent(), actual.inParent(), expected, actual)
		if own.size(x.unit) < most {
			continue
		}
		source = i
		most = own.size(x.unit)
	}
	return source
}

func (l *local) inParent() frame { return frame{at: vector(l.at), turn: l.rotation()} }

// measure sets how far apart two frames are, and the scales and morph weights of two joints.
func (d *JointDifference) measure(want, got frame, a, b *local) {
	d.Millimetres = got.at.Sub(want.at).Len()
	if got.turn != want.turn {
		d.Degrees = exact.Degrees(want.turn.Angle(got.turn))
	}

	for k := range a.scale {
		d.Scale = max(d.Scale, ratio(a.scale[k], b.scale[k]))
	}
	for k := range max(len(a.morphs), len(b.morphs)) {
		off := 1.0 // For one that has come or gone.
		if k < min(len(a.morphs), len(b.morphs)) {
			off = math.Abs(a.morphs[k] - b.morphs[k])
		}
		d.Morph = max(d.Morph, off)
	}

	for _, x := range []*float64{&d.Millimetres, &d.Degrees, &d.Scale, &d.Morph} {
		if !exact.Finite(*x) {
			*x = math.MaxFloat32 // JSON has no NaN.
		}
	}
}

func (d *JointDifference) over(t Tolerance) bool {
	return over(d.Millimetres, t.Millimetres) ||
		over(d.Degrees, t.Degrees) ||
		over(d.Scale, t.Weight) ||
		over(d.Morph, t.Weight)
}

// size is a sum, so that of joints that are turned alike, the furthest off is the worst.
func (d *JointDifference) size(t Tolerance) float64 {
	return d.Millimetres/t.Millimetres + d.Degrees/t.Degrees + (d.Scale+d.Morph)/t.Weight
}
