package gaze_test

import (
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers/gaze"
)

// still is the guide with nothing to move it but the gaze, and rooted is one that never steps round.
var (
	still  = sync.OnceValue(func() *poise.Definition { return actor.Still(gaze.New(gaze.DefaultConfig())) })
	rooted = sync.OnceValue(func() *poise.Definition {
		config := gaze.DefaultConfig()
		config.Step.Enabled = false
		return actor.Still(gaze.New(config))
	})
)

// around returns the point at a bearing from a new guide's eyes, so far off that both see it alike.
func around(yaw, pitch float64) mgl32.Vec3 { return eyeLevel().Add(actor.Towards(yaw, pitch).Mul(100)) }

var eyeLevel = sync.OnceValue(func() mgl32.Vec3 {
	model := poise.GuideSpec().Model
	eye := anim.NewPose(model.Skeleton).Position(model.Humanoid.Joint(anim.LeftEye))
	return mgl32.Vec3{0, eye.Y(), eye.Z()}
})

// lookingAhead returns a character that has settled on a point straight ahead.
func lookingAhead(t *testing.T, def *poise.Definition) *actor.Actor {
	a := actor.New(t, def, 1)
	look(a, around(0, 0))
	a.Run(1)
	return a
}

func look(a *actor.Actor, at mgl32.Vec3) { actor.Give(a, gaze.At{LookAt: at}) }

func targetOf(a *actor.Actor) mgl32.Vec3 {
	target, _ := actor.Layer[*gaze.Layer](a).Target()
	return target
}

func sourceOf(a *actor.Actor) gaze.Source {
	_, source := actor.Layer[*gaze.Layer](a).Target()
	return source
}

// eyesMiss returns the degrees by which the worse eye misses a point.
func eyesMiss(a *actor.Actor, point mgl32.Vec3) float64 {
	return max(a.Miss(anim.LeftEye, point), a.Miss(anim.RightEye, point))
}

// speedometer finds the greatest speed at which a joint turns in the world, in degrees a second.
type speedometer struct {
	actor   *actor.Actor
	role    anim.Role
	last    actor.Direction
	fastest float64
}

func newSpeedometer(a *actor.Actor, role anim.Role) *speedometer {
	return &speedometer{actor: a, role: role, last: a.Facing(role)}
}

func (s *speedometer) read() {
	now := s.actor.Facing(s.role)
	s.fastest = max(s.fastest, now.Angle(s.last)*float64(s.actor.Stepper.Rate))
	s.last = now
}
