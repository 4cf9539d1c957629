package clips

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// assimp writes the translation and pre-rotation of an FBX joint as nodes above it, its
// pivots. Some versions, 5.2 among them, then key the joint with its whole transform, so
// that played as written it gets the pivots twice. This file takes them out of such keys.

// pivots is the transform that a joint's pivots make together, at rest.
type pivots struct {
	translation, scale exact.Vec
	rotation           exact.Quat
}

// takeOutPivots corrects the channels whose keys repeat their joint's pivots.
func takeOutPivots(s *anim.Skeleton, channels []anim.Channel) {
	keyed := map[anim.Joint]bool{}
	for _, ch := range channels {
		keyed[ch.Joint] = true
	}

	// The translations show which way a clip is keyed: they lie near the pivots' or near zero.
	pivoted := map[int]pivots{} // By channel.
	repeats := 0
	for i, ch := range channels {
		p, found := stillPivots(s, ch.Joint, keyed)
		if !found || ch.Property == anim.Weights || ch.Interpolation == anim.CubicSpline {
			continue
		}
		pivoted[i] = p
		if ch.Property != anim.Translation || p.translation.Len() == 0 {
			continue
		}
		if first := exact.V(mgl32.Vec3(ch.Values)); first.Sub(p.translation).Len() < first.Len() {
			repeats++
		} else {
			repeats--
		}
	}

	for i := range channels {
		if p, found := pivoted[i]; found && repeats > 0 {
			p.takeOutOf(&channels[i])
		}
	}
}

// stillPivots returns a joint's pivots, and whether it has some of which none is keyed.
func stillPivots(s *anim.Skeleton, j anim.Joint, keyed map[anim.Joint]bool) (p pivots, found bool) {
	if roles.Pivot(s.Name(j)) {
		return p, false
	}

	p = pivots{scale: exact.Vec{X: 1, Y: 1, Z: 1}, rotation: exact.Identity}
	top := roles.AbovePivots(s, j)
	for pivot := s.Parent(j); pivot != top; pivot = s.Parent(pivot) {
		rest := s.Rest(pivot)
		if keyed[pivot] || slices.Contains(rest.Scale[:], 0) {
			return p, false
		}
		turn := exact.Q(rest.Rotation)
		p.translation = turn.Rotate(p.translation.Times(exact.V(rest.Scale))).Add(exact.V(rest.Translation))
		p.rotation = turn.Mul(p.rotation)
		p.scale = p.scale.Times(exact.V(rest.Scale))
	}
	return p, top != s.Parent(j)
}

// takeOutOf makes a channel's keys relative to the pivots.
func (p pivots) takeOutOf(ch *anim.Channel) {
	undo := p.rotation.Inverse()
	if ch.Property == anim.Rotation {
		for v := range slices.Chunk(ch.Values, 4) {
			q := undo.Mul(exact.Q(mgl32.Quat{V: mgl32.Vec3(v), W: v[3]})).Quat32()
			copy(v, q.V[:])
			v[3] = q.W
		}
		return
	}

	shrink := exact.Vec{X: 1 / p.scale.X, Y: 1 / p.scale.Y, Z: 1 / p.scale.Z}
	for v := range slices.Chunk(ch.Values, 3) {
		value := exact.V(mgl32.Vec3(v))
		if ch.Property == anim.Translation {
			value = undo.Rotate(value.Sub(p.translation))
		}
		value.Times(shrink).Store((*mgl32.Vec3)(v))
	}
}
