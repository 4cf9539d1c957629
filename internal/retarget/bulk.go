package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Box bounds a skinned mesh, in the space that it was bound in. Joints alone do
// not show how large a cartoon's head and feet are.
type Box struct {
	Skin     int
	Min, Max mgl32.Vec3
}

// reach returns the greatest coordinates, in the neutral pose, of the meshes
// that follow a joint and come below a height. They are -Inf if there are none.
func (f *figure) reach(j anim.Joint, below float64) exact.Vec {
	most := uniform(math.Inf(-1))
	for _, box := range f.Boxes {
		if box.Skin >= len(f.Skins) {
			continue
		}
		skin := &f.Skins[box.Skin]
		i := slices.Index(skin.Joints, j)
		if i < 0 || i >= len(skin.InverseBind) {
			continue
		}
		grown := most
		lowest := math.Inf(1)
		for corner := range 8 {
			local := column(&skin.InverseBind[i], 3)
			for axis := range 3 {
				x := [...]float32{box.Min[axis], box.Max[axis]}[corner>>axis&1]
				local = local.Add(column(&skin.InverseBind[i], axis).Scale(float64(x)))
			}
			p := f.neutral[j].at.Add(f.neutral[j].out(local))
			grown = exact.Vec{X: max(grown.X, p.X), Y: max(grown.Y, p.Y), Z: max(grown.Z, p.Z)}
			lowest = min(lowest, p.Y)
		}
		if lowest < below && grown.Finite() {
			most = grown
		}
	}
	return most
}

func column(m *mgl32.Mat4, n int) exact.Vec { return exact.V(mgl32.Vec3(m[4*n:])) }

// torso returns the length from the hip joints to the head.
func (f *figure) torso() float64 {
	return f.tee[f.joint(anim.Head)].at.Sub(f.middle(f.tee, anim.LeftUpperLeg)).Len()
}

// crown returns how far the head reaches above its joint: as a person's does, or
// by a part from 0 to 1, as the meshes do.
func (f *figure) crown(measured float64) float64 {
	head := f.joint(anim.Head)
	usual := exact.Mul(0.2, f.torso())
	tall := exact.Mul(0.85, f.reach(head, math.Inf(1)).Y-f.neutral[head].at.Y)
	return exact.Lerp(usual, exact.Clamp(tall, usual, 8*usual), measured)
}

// girth estimates the angle at which a hanging arm clears the body, which is
// about twice as wide as the hip joints are apart.
func (f *figure) girth() float64 {
	width := func(r anim.Role) float64 { return f.line(f.tee, r.On(anim.Right), r).Len() }
	return exact.Atan2(width(anim.LeftUpperLeg)-exact.Mul(width(anim.LeftUpperArm), 0.5), f.limb(f.tee, anim.LeftUpperArm))
}

// sole is the underside of a foot in the T-pose.
type sole struct {
	ankle, toes anim.Joint // The ankle twice if there are no toes.
	heel        exact.Vec  // From the ankle.
	ball, tip   exact.Vec  // From the toes.
	ankleHeight float64
	ballHeight  float64
}

// heelPart is how far the heel is behind the ankle, for each unit that the ball is ahead.
const heelPart = 0.4

// sole outlines a foot as a person's, or by a part from 0 to 1, as the meshes do.
func (f *figure) sole(side anim.Side, measured float64) sole {
	s := sole{ankle: f.joint(anim.LeftFoot.On(side)), toes: f.joint(anim.LeftToes.On(side))}
	s.ankleHeight = f.neutral[s.ankle].at.Y
	foot := exact.Forward.Scale(0.16 * f.leg) // From the ankle to the ball.
	if s.toes == anim.NoJoint {
		s.toes, s.ball = s.ankle, foot.Sub(exact.Up.Scale(0.8*s.ankleHeight))
		s.tip = s.ball
		s.ballHeight = exact.Mul(0.2, s.ankleHeight)
	} else {
		ball := f.neutral[s.toes].at
		foot = ball.Sub(f.neutral[s.ankle].at).Level()
		s.ballHeight = ball.Y
		usual := exact.Mul(0.55, foot.Len())
		long := exact.Mul(0.85, f.reach(s.toes, s.ankleHeight/2).Z-ball.Z)
		s.tip = foot.Unit().Scale(exact.Lerp(usual, exact.Clamp(long, usual, 4*usual), measured))
	}
	s.heel = foot.Scale(-heelPart).Sub(exact.Up.Scale(s.ankleHeight))
	return s
}

func (s *sole) length() float64 {
	return s.heel.Level().Len()/heelPart + s.tip.Sub(s.ball).Len()
}
