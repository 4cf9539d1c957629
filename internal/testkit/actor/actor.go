// Package actor plays a character in a test, and measures where its joints face. It uses
// only the public pose and mgl32's arithmetic, so it is a check on our own.
package actor

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
)

// StillSpec returns the guide with some features. It walks, turns and acts as ever, but
// stands and talks in its rest pose, so whatever moves it then is a feature.
func StillSpec(features ...*feature.Feature) poise.Spec {
	spec := poise.GuideSpec()
	spec.Features = features
	spec.Clips = append(spec.Clips, testtools.Must(anim.Bake(spec.Model.Skeleton, anim.Animation{Name: "Still", Duration: time.Second})))

	set := spec.Set
	set.Idle = []layers.Variant{{Clip: "Still"}}
	set.Talk = nil
	set.Listen = nil
	set.Think = nil
	for name, action := range set.Actions {
		action.Tags = nil
		set.Actions[name] = action
	}
	return spec
}

// Still defines a [StillSpec].
func Still(features ...*feature.Feature) *poise.Definition {
	return testtools.Must(poise.Define(StillSpec(features...)))
}

// Actor is a character whose mistakes fail a test.
type Actor struct {
	*poise.Character
	Stepper poise.Stepper // At 60 Hz, until it is changed.

	t    testing.TB
	rest *anim.Pose
}

// New returns a new character.
func New(t testing.TB, def *poise.Definition, seed uint64) *Actor {
	return &Actor{Character: def.New(seed), Stepper: poise.Stepper{Rate: 60}, t: t, rest: anim.NewPose(def.Rig().Skeleton())}
}

// Give gives a feature's command.
func Give[C any](a *Actor, command C) {
	a.t.Helper()
	require.NoError(a.t, feature.Give(a.Character, command))
}

// Layer returns a feature's layer.
func Layer[L layers.Layer](a *Actor) L {
	layer, found := feature.LayerOf[L](a.Character)
	require.True(a.t, found)
	return layer
}

// Run ticks for some seconds, and calls each function after every tick.
func (a *Actor) Run(seconds float64, after ...func()) {
	for range int(math.Round(seconds * float64(a.Stepper.Rate))) {
		if err := a.Tick(a.Stepper.Next()); err != nil {
			a.t.Fatal(err)
		}
		for _, f := range after {
			f()
		}
	}
}

// Seconds returns the character's time.
func (a *Actor) Seconds() float64 { return a.Now().Seconds() }

// Act starts an action.
func (a *Actor) Act(name string) layers.Handle {
	handle, err := a.Play(name, layers.PlayOptions{})
	require.NoError(a.t, err)
	return handle
}

// Go starts along a route.
func (a *Actor) Go(gait layers.Gait, route ...mgl32.Vec3) {
	_, err := a.MoveTo(route, layers.MoveOptions{Gait: gait})
	require.NoError(a.t, err)
}

// Converse sets the partner and the dialogue state.
func (a *Actor) Converse(partner mgl32.Vec3, state layers.Dialogue) {
	require.NoError(a.t, a.SetPartner(partner))
	require.NoError(a.t, a.SetDialogue(state))
}

// Joint returns the joint that has a role.
func (a *Actor) Joint(role anim.Role) anim.Joint { return a.Definition().Model().Humanoid.Joint(role) }

func (a *Actor) rootTurn() mgl32.Quat { return mgl32.QuatRotate(a.Root().Yaw, mgl32.Vec3{0, 1, 0}) }

// Place returns where a joint is in the world.
func (a *Actor) Place(role anim.Role) mgl32.Vec3 {
	root := a.Root()
	return root.Position.Add(a.rootTurn().Rotate(a.Pose().Position(a.Joint(role)).Mul(root.Scale)))
}

// Turn returns how far a joint is turned in the world from its rest.
func (a *Actor) Turn(role anim.Role) mgl32.Quat {
	j := a.Joint(role)
	return a.rootTurn().Mul(a.Pose().Orientation(j)).Mul(a.rest.Orientation(j).Inverse())
}

// Facing returns where a joint has the direction that was forward at rest, in the world.
func (a *Actor) Facing(role anim.Role) Direction {
	return Direction(a.Turn(role).Rotate(mgl32.Vec3{0, 0, 1}))
}

// FacingFrom is Facing as seen from another joint.
func (a *Actor) FacingFrom(base, role anim.Role) Direction {
	return Direction(a.Turn(base).Inverse().Rotate(mgl32.Vec3(a.Facing(role))))
}

// Miss returns the degrees between a joint's facing and the way from it to a point.
func (a *Actor) Miss(role anim.Role, point mgl32.Vec3) float64 {
	return a.Facing(role).Angle(Direction(point.Sub(a.Place(role))))
}

// Morph returns the weight of the first morph target that has a name.
func (a *Actor) Morph(name string) float64 {
	skeleton := a.rest.Skeleton()
	for j := range anim.Joint(skeleton.Len()) {
		for i, morph := range skeleton.Morphs(j) {
			if morph.Name == name {
				return float64(a.Pose().Morph(j, i))
			}
		}
	}
	a.t.Fatalf("there is no morph target %q", name)
	return 0
}

// Direction is a vector of any length. Its angles are in degrees.
type Direction mgl32.Vec3

const degree = math.Pi / 180

// Towards returns the unit vector that has a yaw and a pitch.
func Towards(yaw, pitch float64) mgl32.Vec3 {
	level := math.Cos(pitch * degree)
	return mgl32.Vec3{float32(level * math.Sin(yaw*degree)), float32(math.Sin(pitch * degree)), float32(level * math.Cos(yaw*degree))}
}

// Yaw is positive to the left.
func (d Direction) Yaw() float64 { return math.Atan2(float64(d[0]), float64(d[2])) / degree }

// Pitch is positive upwards.
func (d Direction) Pitch() float64 {
	return math.Atan2(float64(d[1]), math.Hypot(float64(d[0]), float64(d[2]))) / degree
}

// Angle returns the angle to another direction.
func (d Direction) Angle(to Direction) float64 {
	a, b := mgl32.Vec3(d), mgl32.Vec3(to)
	return math.Atan2(float64(a.Cross(b).Len()), float64(a.Dot(b))) / degree
}
