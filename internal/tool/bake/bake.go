// Package bake writes new animations into a model's own glTF document, so that
// everything else in that is kept: meshes, morph targets, materials, textures and
// extensions.
//
// To write a run, make an [Animation], add each tick to it, and call [Animation.Encode]. To
// write clips, call [Convert].
package bake

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Animation is the keys of a run.
type Animation struct {
	character *poise.Character
	facing    exact.Quat // From the file's space to model space.
	origin    exact.Vec  // The character's at the first key. Later shifts are undone.
	times     []float32
	tracks    []track
	numbers   int // In all the tracks.
}

// track is one property of a joint, or for [anim.NoJoint], of the root.
type track struct {
	joint    anim.Joint
	property anim.Property
	width    int       // The numbers in one key.
	values   []float32 // One key until it first changes, and then one for each time.
}

// mostNumbers keeps the keys within 2 GiB, and so a file within GLB's 4.
const mostNumbers = 1 << 29

// NewAnimation returns an empty animation of a character.
func NewAnimation(c *poise.Character) *Animation {
	s := c.Definition().Rig().Skeleton()

	// With its own transform gone, the top joint shows only how loading turned the model.
	pose := anim.NewPose(s)
	pose.SetLocal(0, anim.Identity())
	a := &Animation{character: c, facing: exact.Q(pose.Orientation(0))}

	a.addTransformTracks(anim.NoJoint)
	for j := range anim.Joint(s.Len()) {
		a.addTransformTracks(j)
		if morphs := len(s.Morphs(j)); morphs > 0 {
			a.tracks = append(a.tracks, track{joint: j, property: anim.Weights, width: morphs})
		}
	}
	return a
}

func (a *Animation) addTransformTracks(j anim.Joint) {
	a.tracks = append(a.tracks,
		track{joint: j, property: anim.Translation, width: 3},
		track{joint: j, property: anim.Rotation, width: 4},
		track{joint: j, property: anim.Scale, width: 3},
	)
}

// Add takes in the character's last tick, which ended so long into the run, with the
// pose that a presenter gave for it. The first also stands for time 0, since commands
// given before it, such as a warp, belong to the start.
func (a *Animation) Add(elapsed time.Duration, pose *anim.Pose) error {
	if a.times == nil {
		a.origin = exact.FromArray(a.character.Origin())
		if err := a.add(0, pose); err != nil {
			return err
		}
	}
	return a.add(elapsed, pose)
}

func (a *Animation) add(now time.Duration, pose *anim.Pose) error {
	key := float32(exact.Seconds(now))
	if n := len(a.times); n > 0 && key <= a.times[n-1] {
		return nil // glTF's times cannot tell this tick from the last.
	}

	root := a.character.Root()
	scale := root.Scale * pose.Skeleton().Base().At(1, 1)
	back := a.origin.Sub(exact.FromArray(a.character.Origin()))
	carrier := anim.Transform{
		Translation: exact.V(root.Position).Sub(back).Vec3(),
		Rotation:    exact.AxisAngle(exact.Up, float64(root.Yaw)).Mul(a.facing).Unit().Quat32(),
		Scale:       [3]float32{scale, scale, scale},
	}

	for i := range a.tracks {
		k := &a.tracks[i]
		value := k.value(pose, carrier)
		if !exact.Finite(value...) {
			return fmt.Errorf("the pose is not finite at %g s", key)
		}

		a.numbers -= len(k.values)
		k.add(value, len(a.times))
		a.numbers += len(k.values)
		if a.numbers > mostNumbers {
			return errors.New("the keys would pass 2 GiB; bake a shorter run, or at a lower rate")
		}
	}
	a.times = append(a.times, key)
	return nil
}

// value returns the track's key for a pose and a root.
func (k *track) value(p *anim.Pose, root anim.Transform) []float32 {
	local := root
	if k.joint != anim.NoJoint {
		local = p.Local(k.joint)
	}
	switch k.property {
	case anim.Translation:
		return local.Translation[:]
	case anim.Rotation:
		return append(local.Rotation.V[:], local.Rotation.W)
	case anim.Scale:
		return local.Scale[:]
	}
	weights := make([]float32, k.width)
	for m := range weights {
		weights[m] = p.Morph(k.joint, m)
	}
	return weights
}

// add appends the key that has so many before it.
func (k *track) add(value []float32, before int) {
	if before == 0 {
		k.values = value
		return
	}

	last := k.values[len(k.values)-k.width:]
	if k.property == anim.Rotation && quat(value).Dot(quat(last)) < 0 {
		for i := range value { // Some players take the long way round otherwise.
			value[i] = -value[i]
		}
	}

	if k.constant() {
		if near(value, last) {
			return
		}
		k.values = slices.Repeat(last, before)
	}
	k.values = append(k.values, value...)
}

// constant reports whether the track has only its first key.
func (k *track) constant() bool { return len(k.values) == k.width }

// near allows for the rounding of a blend, which is the last bits of the largest component.
func near(a, b []float32) bool {
	var largest, furthest float64
	for i := range a {
		largest = max(largest, math.Abs(float64(a[i])))
		furthest = max(furthest, math.Abs(float64(a[i]-b[i])))
	}
	return furthest <= largest/(1<<22)
}

func quat(v []float32) exact.Quat {
	return exact.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}
}
