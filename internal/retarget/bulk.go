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
		for n := range 8 {
			local := exact.Transform(&skin.InverseBind[i], box.corner(n))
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

// corner returns one of the eight corners. Each bit of n picks an axis's greater end.
func (b *Box) corner(n int) mgl32.Vec3 {
	corner := b.Min
	for axis := range corner {
		if n>>axis&1 == 1 {
			corner[axis] = b.Max[axis]
		}
	}
	return corner
}

// flesh is the fraction of the way to a box's side that a rounded head or foot is
// taken to fill.
const flesh = 0.85

// torso returns the length from the hip joints to the head.
func (f *figure) torso() float64 {
	return f.tee[f.joint(anim.Head)].at.Sub(f.middle(f.tee, anim.LeftUpperLeg)).Len()
}

// crown returns how far the head reaches above its joint: as a person's does where
// measured is 0, and as the meshes do where it is 1.
func (f *figure) crown(measured float64) float64 {
	head := f.joint(anim.Head)
	usual := exact.Mul(0.2, f.torso())
	tall := exact.Mul(flesh, f.reach(head, math.Inf(1)).Y-f.neutral[head].at.Y)
	return exact.Lerp(usual, exact.Clamp(tall, usual, 8*usual), measured)
}

// girth estimates the angle at which a hanging arm clears the body, which is
// about twice as wide as the hip joints are apart.
func (f *figure) girth() float64 {
	width := func(r anim.Role) float64 { return f.line(f.tee, r.On(anim.Right), r).Len() }
	beyondShoulder := width(anim.LeftUpperLeg) - exact.Mul(width(anim.LeftUpperArm), 0.5)
	return exact.Atan2(beyondShoulder, f.limb(f.tee, anim.LeftUpperArm))
}
