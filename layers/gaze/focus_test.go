package gaze_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers"
)

func TestTheEyesWaitAndThenJump(t *testing.T) {
	for _, degrees := range []float64{5, 15, 30} {
		a := lookingAhead(t, still())
		a.Stepper.Rate = 1000
		start := a.Seconds()
		before := a.Facing(anim.LeftEye)
		look(a, around(degrees, 0))

		var left, arrived, headLeft float64
		a.Run(0.5, func() {
			if a.Facing(anim.LeftEye).Angle(before) < 0.001 {
				left = a.Seconds() - start
			}
			if a.Miss(anim.LeftEye, around(degrees, 0)) > 0.002 {
				arrived = a.Seconds() - start
			}
			if math.Abs(a.Facing(anim.Head).Yaw()) < 0.001 {
				headLeft = a.Seconds() - start
			}
		})

		assert.InDelta(t, 0.12, left, 0.002, "%v°", degrees)
		assert.InDelta(t, 0.03+0.0022*degrees, arrived-left, 0.003, "%v°", degrees)
		if degrees > 12 {
			assert.InDelta(t, 0.12, headLeft-left, 0.02, "the head starts later, at %v°", degrees)
		}
	}
}

func TestTheEyesKeepToTheirLimits(t *testing.T) {
	a := lookingAhead(t, rooted())

	var left, right, up, down float64
	for _, target := range []mgl32.Vec3{around(140, 0), around(-140, 0), around(0, 85), around(0, -85)} {
		look(a, target)
		a.Run(1.5, func() {
			eye := a.FacingFrom(anim.Head, anim.RightEye)
			left = max(left, eye.Yaw())
			right = min(right, eye.Yaw())
			up = max(up, eye.Pitch())
			down = min(down, eye.Pitch())
		})
	}
	assert.InDeltaSlice(t, []float64{35, -35, 22, -28}, []float64{left, right, up, down}, 0.01)
}

func TestTheEyesConverge(t *testing.T) {
	a := lookingAhead(t, still())
	near := eyeLevel().Add(mgl32.Vec3{0, 0, 0.3})
	look(a, near)
	a.Run(1)

	apart := a.Place(anim.LeftEye).Sub(a.Place(anim.RightEye)).Len()
	inwards := math.Atan2(float64(apart)/2, 0.3) * 180 / math.Pi
	assert.InDelta(t, -inwards, a.Facing(anim.LeftEye).Yaw(), 0.1)
	assert.InDelta(t, inwards, a.Facing(anim.RightEye).Yaw(), 0.1)
}

func TestATargetAtTheNoseDoesNotCrossTheEyes(t *testing.T) {
	for _, distance := range []float32{0.05, 0, -0.05} {
		a := lookingAhead(t, rooted())
		look(a, eyeLevel().Add(mgl32.Vec3{0, 0, distance}))
		a.Run(2, func() {
			require.Less(t, a.Facing(anim.LeftEye).Angle(a.Facing(anim.RightEye)), 25.0, "at %v m", distance)
		})
	}
}

func TestTheEyesFollowASlowTargetSmoothly(t *testing.T) {
	const speed = 30
	for _, rate := range []int{30, 60, 144} {
		a := lookingAhead(t, still())
		a.Stepper.Rate = rate
		eye := newSpeedometer(a, anim.LeftEye)
		head := newSpeedometer(a, anim.Head)

		for i := range 2 * rate {
			target := around(speed*float64(i)/float64(rate), 0)
			look(a, target)
			a.Run(1/float64(rate), eye.read, head.read)
			require.Less(t, eyesMiss(a, target), 0.1, "tick %d at %d Hz", i, rate)
		}
		assert.InDelta(t, speed, eye.fastest, 1)
		assert.Less(t, head.fastest, 3.0*speed)
	}
}

func TestTheEyesHoldATargetWhileTheHeadMoves(t *testing.T) {
	target := mgl32.Vec3{2, 1.7, 20}
	for name, move := range map[string]func(*actor.Actor){
		"by the gaze": func(a *actor.Actor) { look(a, around(25, 0)) },
		"by a jog":    func(a *actor.Actor) { a.Go(layers.GaitJog, mgl32.Vec3{0, 0, 10}) },
		"by a turn":   func(a *actor.Actor) { _, _ = a.Face(0.9) },
	} {
		t.Run(name, func(t *testing.T) {
			a := actor.New(t, still(), 1)
			look(a, target)
			a.Run(1)
			move(a)
			a.Run(0.2)

			inSocket := a.FacingFrom(anim.Head, anim.LeftEye)
			countered := 0.0
			a.Run(2, func() {
				require.Less(t, eyesMiss(a, targetOf(a)), 0.1, "at %v", a.Now())
				countered = max(countered, a.FacingFrom(anim.Head, anim.LeftEye).Angle(inSocket))
			})
			assert.Greater(t, countered, 1.0, "the eyes had something to make up for")
		})
	}
}

func TestTheEyesStayOnATargetThatRunsAlongside(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Go(layers.GaitJog, mgl32.Vec3{0, 0, 100})
	follow := func() { look(a, a.Root().Position.Add(mgl32.Vec3{0.6, 1.5, 0.4})) }
	a.Run(2, follow)
	a.Run(2, func() { require.Less(t, eyesMiss(a, targetOf(a)), 0.1, "at %v", a.Now()) }, follow)
}
