package gaze_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/gaze"
)

func TestTheHeadAndThenTheTorsoJoin(t *testing.T) {
	settled := func(yaw, pitch float64) *actor.Actor {
		a := lookingAhead(t, rooted())
		look(a, around(yaw, pitch))
		a.Run(3) // The last quarter of a degree is made up slowly, between lulls.
		return a
	}

	assert.InDelta(t, 0, settled(11.5, 0).Facing(anim.Head).Yaw(), 0.01)
	assert.Greater(t, settled(14, 0).Facing(anim.Head).Yaw(), 1.0)
	assert.InDelta(t, 0, settled(34.5, 0).Facing(anim.Chest).Yaw(), 0.01)
	assert.Greater(t, settled(40, 0).Facing(anim.Chest).Yaw(), 1.0)

	for _, side := range []float64{1, -1} {
		a := settled(140*side, 0)
		assert.InDelta(t, 22*side, a.Facing(anim.Chest).Yaw(), 0.1)
		assert.InDelta(t, 55*side, a.FacingFrom(anim.Chest, anim.Head).Yaw(), 0.1)
		assert.InDelta(t, 0.35*55*side, a.FacingFrom(anim.Chest, anim.Neck).Yaw(), 0.5)
		assert.InDelta(t, 0, a.Facing(anim.Hips).Yaw(), 0.01)
		assert.InDelta(t, 32*side, settled(0, 80*side).Facing(anim.Head).Pitch(), 0.1)
	}

	a := settled(50, 25)
	ears := actor.Direction(a.Turn(anim.Head).Rotate(mgl32.Vec3{1, 0, 0}))
	assert.InDelta(t, 0, ears.Pitch(), 0.1, "a head that is turned and raised does not roll")
}

func TestTheHeadKeepsToItsSpeedAndDoesNotOvershoot(t *testing.T) {
	a := lookingAhead(t, rooted())
	look(a, around(-90, -20))
	a.Run(2)

	head := newSpeedometer(a, anim.Head)
	look(a, around(90, 20))
	furthest := 0.0
	a.Run(2, head.read, func() { furthest = max(furthest, a.Facing(anim.Head).Yaw()) })
	assert.InDelta(t, 235, head.fastest, 5)
	assert.InDelta(t, a.Facing(anim.Head).Yaw(), furthest, 0.2)
}

func TestItStepsRoundToWhatIsLeftOver(t *testing.T) {
	// The head and the torso make 77°.
	near := lookingAhead(t, still())
	look(near, around(77+24, 0))
	near.Run(3)
	assert.Zero(t, near.Root().Yaw)

	for _, bearing := range []float64{77 + 26, -130, 175} {
		a := lookingAhead(t, still())
		head := newSpeedometer(a, anim.Head)
		look(a, around(bearing, 0))
		a.Run(0.12+0.23, head.read)
		assert.Zero(t, a.Root().Yaw, "it waits")

		past := 0.0
		a.Run(3, head.read, func() {
			for _, e := range a.Events() {
				require.Equal(t, layers.EventFootstep, e.Type, "nothing of the host's has ended")
			}
			beyond := math.Remainder(a.Facing(anim.Head).Yaw()-bearing, 360)
			past = max(past, beyond*math.Copysign(1, bearing))
		})
		assert.InDelta(t, bearing, mgl32.RadToDeg(a.Root().Yaw), 0.5)
		assert.Less(t, eyesMiss(a, around(bearing, 0)), 0.1)
		assert.Less(t, past, 6.0, "the head does not swing past %v°", bearing)
		assert.Less(t, head.fastest, 290.0, "the turn's clip adds little to its own 240, to %v°", bearing)
	}
}

func TestAFastTurnWithNoClipDoesNotWhipTheHead(t *testing.T) {
	spec := actor.StillSpec(gaze.New(gaze.DefaultConfig()))
	spec.Set = &layers.Set{Idle: spec.Set.Idle}
	a := lookingAhead(t, testtools.Must(poise.Define(spec)))
	head := newSpeedometer(a, anim.Head)
	look(a, around(120, 0))
	a.Run(2, head.read)
	assert.InDelta(t, 120, mgl32.RadToDeg(a.Root().Yaw), 0.5)
	assert.Less(t, head.fastest, 290.0)
}

func TestItNeverStepsRoundWhileSeatedOrActing(t *testing.T) {
	for _, action := range []string{"sit", "stretch", "wave"} {
		a := lookingAhead(t, still())
		handle := a.Act(action)
		look(a, around(150, 0))
		a.Run(4, func() {
			if a.Action() == handle {
				require.Zero(t, a.Root().Yaw, action)
			}
		})

		a.Stop(handle)
		a.Run(5)
		assert.InDelta(t, 150, mgl32.RadToDeg(a.Root().Yaw), 0.5, "it does after %s", action)
	}
}

func TestAHostIsAskedToTurnOnce(t *testing.T) {
	a := lookingAhead(t, still())
	look(a, around(150, 0))

	locks := 0
	locked := false
	report := func() { require.NoError(t, a.Report(layers.Host{})) }
	report()
	a.Run(10, report, func() {
		if a.Motion().Locked && !locked {
			locks++
		}
		locked = a.Motion().Locked
	})
	assert.Equal(t, 1, locks)
	assert.False(t, locked)
}

// glancing returns a character whose idle clip turns a joint 10° to the left at 1 s, and 8° down at 3 s.
func glancing(t *testing.T, role anim.Role) *actor.Actor {
	spec := actor.StillSpec(gaze.New(gaze.DefaultConfig()))
	turns := []mgl32.Quat{
		mgl32.QuatIdent(),
		mgl32.QuatRotate(mgl32.DegToRad(10), mgl32.Vec3{0, 1, 0}),
		mgl32.QuatIdent(),
		mgl32.QuatRotate(mgl32.DegToRad(8), mgl32.Vec3{1, 0, 0}),
		mgl32.QuatIdent(),
	}
	var keys []anim.Key[mgl32.Quat]
	for i, turn := range turns {
		keys = append(keys, anim.Key[mgl32.Quat]{Time: time.Duration(i) * time.Second, Value: turn})
	}

	channel := anim.RotationKeys(spec.Model.Humanoid.Joint(role), keys)
	clip := testtools.Must(anim.Bake(spec.Model.Skeleton, anim.Animation{Name: "Glance", Channels: []anim.Channel{channel}}))
	spec.Clips = append(spec.Clips, clip)
	spec.Set.Idle = []layers.Variant{{Clip: "Glance"}}
	return actor.New(t, testtools.Must(poise.Define(spec)), 1)
}

func TestAClipsHeadMotionIsKeptOnTop(t *testing.T) {
	sweep := func(a *actor.Actor) (least, most, lowest float64) {
		look(a, around(30, 0))
		a.Run(2)
		least = math.Inf(1)
		a.Run(4, func() {
			facing := a.Facing(anim.Head)
			least = min(least, facing.Yaw())
			most = max(most, facing.Yaw())
			lowest = min(lowest, facing.Pitch())
			require.Less(t, eyesMiss(a, around(30, 0)), 0.1)
		})
		return least, most, lowest
	}

	least, most, lowest := sweep(glancing(t, anim.Head))
	assert.InDeltaSlice(t, []float64{0.85 * 30, 0.85*30 + 10, -8}, []float64{least, most, lowest}, 0.3)

	least, most, _ = sweep(glancing(t, anim.Spine))
	assert.InDelta(t, least, most, 0.3, "a twist of the torso does not take the head with it")
}

func TestAnIdlesGlanceDoesNotTurnItFromItsPartner(t *testing.T) {
	widest := func(state layers.Dialogue) (yaw float64) {
		spec := actor.StillSpec(gaze.New(gaze.DefaultConfig()))
		spec.Set.Idle = []layers.Variant{{Clip: "IdleShift"}}
		a := actor.New(t, testtools.Must(poise.Define(spec)), 1)
		a.Converse(around(0, 0), state)
		if state == layers.Idle {
			look(a, around(0, 0))
		}
		a.Run(1)
		a.Run(10, func() { yaw = max(yaw, math.Abs(a.Facing(anim.Head).Yaw())) })
		return yaw
	}
	assert.Greater(t, widest(layers.Idle), 18.0)
	assert.InDelta(t, 10.5, widest(layers.Reacting), 1.5)
}

func TestTheNeckIsNotWrungWhenAClipTwistsTheOtherWay(t *testing.T) {
	a := lookingAhead(t, rooted())
	_, err := a.PointAt(around(85, 0), layers.PointOptions{})
	require.NoError(t, err)
	look(a, around(-100, 0))
	a.Run(3, func() { require.Greater(t, a.FacingFrom(anim.Chest, anim.Head).Yaw(), -56.0) })
}

func TestItYieldsToAFullBodyAction(t *testing.T) {
	a := lookingAhead(t, still())
	plain := actor.New(t, actor.Still(), 1)
	plain.Run(1)
	look(a, around(50, 10))
	for _, each := range []*actor.Actor{a, plain} {
		each.Run(1)
		each.Act("stretch")
	}

	head := newSpeedometer(a, anim.Head)
	a.Run(1, head.read)
	plain.Run(1)
	assert.Equal(t, plain.Pose().Matrices(nil), a.Pose().Matrices(nil))

	a.Run(6, head.read)
	assert.Less(t, eyesMiss(a, around(50, 10)), 0.1, "it looks again afterwards")
	assert.Less(t, head.fastest, 400.0, "it goes and comes by the action's fades")
}

func TestItLooksWhileSeated(t *testing.T) {
	a := lookingAhead(t, still())
	a.Act("sit")
	a.Run(3)

	// This is level with the eyes now, and far below where they were.
	target := a.Place(anim.LeftEye).Add(actor.Towards(40, 0).Mul(0.8))
	look(a, target)
	a.Run(1.5)
	assert.Less(t, eyesMiss(a, target), 0.1)
	assert.InDelta(t, 0, a.Facing(anim.Head).Pitch(), 5)
}

func TestATargetThatPassesBehindCausesNoSnap(t *testing.T) {
	paths := map[string]func(seconds float64) mgl32.Vec3{
		"round and round":   func(s float64) mgl32.Vec3 { return around(90*s, 5) },
		"the other way":     func(s float64) mgl32.Vec3 { return around(-90*s, -20) },
		"to and fro behind": func(s float64) mgl32.Vec3 { return around(180+20*math.Sin(3*s), 0) },
		"overhead":          func(s float64) mgl32.Vec3 { return around(0, 40*s) },
		"through the head":  func(s float64) mgl32.Vec3 { return eyeLevel().Add(mgl32.Vec3{0, 0, float32(2 - s/2)}) },
	}
	for name, path := range paths {
		t.Run(name, func(t *testing.T) {
			a := lookingAhead(t, rooted())
			head := newSpeedometer(a, anim.Head)
			eye := newSpeedometer(a, anim.LeftEye)

			crossings := 0
			side := 0.0
			for i := range 9 * 60 {
				look(a, path(float64(i)/60))
				a.Run(1.0/60, head.read, eye.read)
				if yaw := a.Facing(anim.Head).Yaw(); math.Abs(yaw) > 40 {
					if yaw*side < 0 {
						crossings++
					}
					side = yaw
				}
			}

			assert.Less(t, head.fastest, 245.0)
			assert.Less(t, eye.fastest, 1000.0, "no faster than a jump")
			if name == "to and fro behind" {
				assert.Zero(t, crossings, "it keeps to one shoulder")
			}
		})
	}
}
