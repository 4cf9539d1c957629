package measure

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// pathOf returns the root motion of a clip that starts at the origin, as its rooting
// asks, or nil if it has none.
func (b *Body) pathOf(c *anim.Clip, a *anim.Animation) (*Path, error) {
	rooting := c.Rooting()
	carrier := b.Pelvis
	var path *Path
	switch {
	case rooting.Follows && (rooting.Joint < 0 || int(rooting.Joint) >= b.Skeleton.Len()):
		return nil, fmt.Errorf("the root is to follow joint %d, which the skeleton lacks", rooting.Joint)
	case rooting.Follows:
		carrier = rooting.Joint
		path = b.follow(c, a, carrier)
	case rooting.Take:
		path = b.takePath(c)
	default:
		carrier, path = b.findCarrier(c, a)
	}

	if rooting.Axes != 0 {
		if path == nil {
			carrier = b.Pelvis
			path = b.follow(c, a, carrier)
		}
		return b.limitTo(rooting.Axes, c, a, carrier, path), nil
	}
	return path.rising(b.climb(c), c.Duration()), nil
}

// limitTo returns a path along only some axes. For Y it follows a joint's height.
func (b *Body) limitTo(axes anim.Axes, c *anim.Clip, a *anim.Animation, j anim.Joint, path *Path) *Path {
	if axes&anim.AxisY != 0 && j == b.Skeleton.Parent(b.Pelvis) && !c.Rooting().Follows && b.rise(c, j) == 0 {
		j = b.Pelvis // The root joint keeps level, and the hips do the climbing.
	}
	limited := &Path{times: distinct(slices.Concat(path.times, b.keyTimes(a, j)))}
	p := anim.NewPose(b.Skeleton)
	p.Sample(c, 0)
	firstHeight := position(p, j).Y

	keep := func(axis anim.Axes, x float64) float64 {
		if axes&axis == 0 {
			return 0
		}
		return x
	}
	for _, t := range limited.times {
		p.Sample(c, t)
		whole := path.At(t)
		limited.places = append(limited.places, exact.Place{
			Position: exact.Vec{
				X: keep(anim.AxisX, whole.Position.X),
				Y: keep(anim.AxisY, position(p, j).Y-firstHeight),
				Z: keep(anim.AxisZ, whole.Position.Z),
			},
			Yaw: keep(anim.AxisYaw, whole.Yaw),
		})
	}
	return limited
}

// ends returns a clip's first and last poses.
func (b *Body) ends(c *anim.Clip) (first, last *anim.Pose) {
	first = anim.NewPose(b.Skeleton)
	first.Sample(c, 0)
	last = anim.NewPose(b.Skeleton)
	last.Sample(c, c.Duration())
	return first, last
}

// rise returns how much higher a joint ends than it began.
func (b *Body) rise(c *anim.Clip, j anim.Joint) float64 {
	first, last := b.ends(c)
	return position(last, j).Y - position(first, j).Y
}

// loops reports whether a clip ends in the pose that it began in, wherever that then is.
func (b *Body) loops(c *anim.Clip) bool {
	const widestSeam = 3 // Centimetres.
	first, last := b.ends(c)
	from := exact.Place{Position: position(first, b.Pelvis)}
	to := exact.Place{Position: position(last, b.Pelvis), Yaw: yawBetween(first, last, b.Pelvis)}

	before := first.Matrices(nil)
	after := last.Matrices(nil)
	for j := b.Pelvis; b.Skeleton.Contains(b.Pelvis, j); j++ {
		if gap := to.Local(exact.Origin(&after[j])).Sub(from.Local(exact.Origin(&before[j]))); gap.Len() > widestSeam*b.Centimetre() {
			return false
		}
	}
	return true
}

// climb returns how far a loop on legs goes up in each pass, as on stairs or a ladder,
// or 0 for any other clip.
func (b *Body) climb(c *anim.Clip) float64 {
	const least = 10 // Centimetres.
	rise := b.rise(c, b.Pelvis)
	if !b.HasToes() || math.Abs(rise) < least*b.Centimetre() || !b.loops(c) {
		return 0
	}
	return rise
}

// rising returns a path, which may be nil, that also goes steadily up by a height.
func (p *Path) rising(height float64, length time.Duration) *Path {
	if height == 0 {
		return p
	}
	if p == nil {
		p = &Path{times: []time.Duration{0, length}, places: make([]exact.Place, 2)}
	}
	for i, t := range p.times {
		p.places[i].Position.Y = exact.Mul(height, float64(t)/float64(length))
	}
	return p
}
