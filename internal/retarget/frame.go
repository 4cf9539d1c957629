package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// frame is a joint's place in some space. Its scale has one sign on all three
// axes: any other reflection is that one and a half turn.
type frame struct {
	at    exact.Vec
	turn  exact.Quat
	scale exact.Vec
}

var unmoved = frame{turn: exact.Identity, scale: uniform(1)}

func uniform(x float64) exact.Vec { return exact.Vec{X: x, Y: x, Z: x} }

// splitScale returns the half turn, or none, that makes a scale's signs agree.
func splitScale(v mgl32.Vec3) (half exact.Quat, scale exact.Vec) {
	x := v[0] < 0
	y := v[1] < 0
	z := v[2] < 0
	scale = exact.Vec{X: math.Abs(float64(v[0])), Y: math.Abs(float64(v[1])), Z: math.Abs(float64(v[2]))}
	if mirrored := (x != y) != z; mirrored { // An odd number are negative.
		scale = scale.Scale(-1)
	}

	// The half turn is about the axis whose sign differs from the other two.
	switch {
	case x == y && y == z:
		return exact.Identity, scale
	case y == z:
		return exact.Quat{X: 1}, scale
	case x == z:
		return exact.Quat{Y: 1}, scale
	}
	return exact.Quat{Z: 1}, scale
}

func frameOf(t anim.Transform) frame {
	half, scale := splitScale(t.Scale)
	return frame{at: exact.V(t.Translation), turn: exact.Q(t.Rotation).Mul(half).Unit(), scale: scale}
}

// then returns the frame of a child. Shear is dropped.
func (f frame) then(child frame) frame {
	return frame{at: f.at.Add(f.out(child.at)), turn: f.turn.Mul(child.turn), scale: f.scale.Times(child.scale)}
}

// out takes a displacement out of the frame.
func (f frame) out(v exact.Vec) exact.Vec { return f.turn.Rotate(v.Times(f.scale)) }

// in takes a displacement into the frame. An axis of no length gets none of it.
func (f frame) in(v exact.Vec) exact.Vec {
	v = f.turn.Inverse().Rotate(v)
	return exact.Vec{X: ratio(v.X, f.scale.X), Y: ratio(v.Y, f.scale.Y), Z: ratio(v.Z, f.scale.Z)}
}

// ratio returns a ÷ b, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// frames holds a frame for each joint of a skeleton, and last that of its scene.
type frames []frame

func (f frames) of(j anim.Joint) frame {
	if j == anim.NoJoint {
		return f[len(f)-1]
	}
	return f[j]
}

func restFrames(s *anim.Skeleton, scene frame) frames {
	all := make(frames, s.Len()+1)
	all[s.Len()] = scene
	for j := range anim.Joint(s.Len()) {
		all[j] = all.of(s.Parent(j)).then(frameOf(s.Rest(j)))
	}
	return all
}

// swing turns a joint and all below it about that joint.
func (f frames) swing(s *anim.Skeleton, top anim.Joint, q exact.Quat) {
	pivot := f[top].at
	for j := top; s.Contains(top, j); j++ {
		f[j].at = pivot.Add(q.Rotate(f[j].at.Sub(pivot)))
		f[j].turn = q.Mul(f[j].turn)
	}
}

// raise lifts a joint and all below it.
func (f frames) raise(s *anim.Skeleton, top anim.Joint, height float64) {
	for j := top; s.Contains(top, j); j++ {
		f[j].at.Y += height
	}
}

// between returns the joints below from, down to and including to.
func between(s *anim.Skeleton, from, to anim.Joint) (path []anim.Joint) {
	for j := to; j > from; j = s.Parent(j) {
		path = append(path, j)
	}
	slices.Reverse(path)
	return path
}

// withAncestors lists the marked joints and those above them, parents first. It
// marks the latter too.
func withAncestors(s *anim.Skeleton, marked []bool) (all []anim.Joint) {
	for j := anim.Joint(s.Len()) - 1; j >= 0; j-- {
		if !marked[j] {
			continue
		}
		all = append(all, j)
		if s.Parent(j) != anim.NoJoint {
			marked[s.Parent(j)] = true
		}
	}
	slices.Reverse(all)
	return all
}
