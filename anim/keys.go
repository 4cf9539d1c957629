package anim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// Key is a value at a time. The functions that take keys make linear channels,
// and leave it to [Bake] to report keys that are out of order or not finite.
type Key[T any] struct {
	Time  time.Duration
	Value T
}

func channelOf[T any](j Joint, p Property, keys []Key[T], numbers func(T) []float32) Channel {
	c := Channel{Joint: j, Property: p}
	for _, k := range keys {
		c.Times = append(c.Times, k.Time)
		c.Values = append(c.Values, numbers(k.Value)...)
	}
	return c
}

// TranslationKeys returns the channel that moves a joint in its parent.
func TranslationKeys(j Joint, keys []Key[mgl32.Vec3]) Channel {
	return channelOf(j, Translation, keys, func(v mgl32.Vec3) []float32 { return v[:] })
}

// ScaleKeys returns the channel that scales a joint.
func ScaleKeys(j Joint, keys []Key[mgl32.Vec3]) Channel {
	return channelOf(j, Scale, keys, func(v mgl32.Vec3) []float32 { return v[:] })
}

// RotationKeys returns the channel that turns a joint along the short arc from
// each key to the next.
func RotationKeys(j Joint, keys []Key[mgl32.Quat]) Channel {
	return channelOf(j, Rotation, keys, func(q mgl32.Quat) []float32 { return append(q.V[:], q.W) })
}

// MorphKeys returns the channel of a joint's morph targets. Each key has a
// weight for every target.
func MorphKeys(j Joint, keys []Key[[]float32]) Channel {
	return channelOf(j, Weights, keys, func(weights []float32) []float32 { return weights })
}

// EulerKeys returns the channel that turns a joint by angles in radians about
// its parent's X, then Y, then Z axis. The angles themselves are interpolated,
// so keys of 0 and 2π make a whole turn. An angle that changes by more than
// 2,000 between two keys counts as not finite.
func EulerKeys(j Joint, keys []Key[mgl32.Vec3]) Channel {
	var turns []Key[mgl32.Quat]
	for i, k := range keys {
		turn := Key[mgl32.Quat]{Time: k.Time, Value: fromEuler(exact.V(k.Value))}
		if i > 0 && k.Time > keys[i-1].Time {
			between, ok := turnsBetween(keys[i-1], k)
			if !ok {
				turn.Value.W = float32(math.NaN())
			}
			turns = append(turns, between...)
		}
		turns = append(turns, turn)
	}
	return RotationKeys(j, turns)
}

// turnsBetween returns the rotation keys to put between two keys of angles, so that
// short arcs follow the angles. It reports false if they change too much.
func turnsBetween(a, b Key[mgl32.Vec3]) (turns []Key[mgl32.Quat], ok bool) {
	from := exact.V(a.Value)
	to := exact.V(b.Value)
	pieces, ok := eulerPieces(to.Sub(from))
	for n := 1; n < pieces; n++ {
		u := float64(n) / float64(pieces)
		turns = append(turns, Key[mgl32.Quat]{
			Time:  exact.LerpTime(a.Time, b.Time, u),
			Value: fromEuler(from.Lerp(to, u)),
		})
	}
	return turns, ok
}

// eulerPieces returns how many short arcs follow a change of angles. About one
// axis they are exact; about several, arcs of 0.05 rad stray less than 0.0004.
func eulerPieces(change exact.Vec) (pieces int, ok bool) {
	const greatestChange = 2000
	x := math.Abs(change.X)
	y := math.Abs(change.Y)
	z := math.Abs(change.Z)
	if !(max(x, y, z) <= greatestChange) {
		return 0, false
	}

	arc := 0.05
	if oneAxis := x+y+z == max(x, y, z); oneAxis {
		arc = 1
	}
	return int(math.Ceil((x + y + z) / arc)), true
}

func fromEuler(angles exact.Vec) mgl32.Quat {
	if !angles.Finite() {
		return mgl32.Quat{W: float32(math.NaN())}
	}
	x := exact.AxisAngle(exact.Vec{X: 1}, angles.X)
	y := exact.AxisAngle(exact.Vec{Y: 1}, angles.Y)
	z := exact.AxisAngle(exact.Vec{Z: 1}, angles.Z)
	return z.Mul(y).Mul(x).Quat32()
}
