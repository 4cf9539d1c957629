package layers_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

const point = layers.PortPoint

// toward returns a target 3 m from between the shoulders, at degrees left and up.
func (s *sim) toward(yaw, pitch float64) mgl32.Vec3 {
	height := anim.NewPose(s.Definition().Model().Skeleton).Position(s.joint(anim.LeftUpperArm))[1]
	y, p := yaw*degree, pitch*degree
	local := mgl32.Vec4{float32(3 * math.Sin(y) * math.Cos(p)), height + float32(3*math.Sin(p)), float32(3 * math.Cos(y) * math.Cos(p)), 1}
	return s.Root().Matrix().Mul4x1(local).Vec3()
}

func (s *sim) aimError() float64 {
	target, arm := s.PointingAt()
	shoulder := s.world(anim.LeftUpperArm.On(arm))
	return angleBetween(s.world(anim.LeftHand.On(arm)).Sub(shoulder), target.Sub(shoulder))
}

func (s *sim) pointAt(yaw, pitch float64) layers.Handle {
	return s.got(s.PointAt(s.toward(yaw, pitch), layers.PointOptions{}))
}

func TestPointingIsOnTargetOverItsWholeRange(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		worst := 0.0
		for _, walking := range []bool{false, true} {
			for yaw := -90.0; yaw <= 90; yaw += 30 {
				for pitch := -60.0; pitch <= 60; pitch += 30 {
					s := start(t, def, 30)
					s.say(layers.Speaking)
					if walking {
						s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
					}
					h := s.pointAt(yaw, pitch)
					s.before = func(time.Duration) { s.ok(s.Track(h, s.toward(yaw, pitch))) }
					s.until(1.2).ok(s.Beat(1))
					s.after = func() { worst = max(worst, s.aimError()) }
					require.Equal(t, layers.PhaseMain, s.until(2).Phase(h))
					require.Less(t, worst, 2.0, "yaw %g, pitch %g, walking %v", yaw, pitch, walking)
				}
			}
		}
		t.Logf("worst error %.4f°", worst)
	})
}

func TestArmFollowsAMovingTarget(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for _, byTrack := range []bool{true, false} {
			s := start(t, def, 60)
			h := s.pointAt(60, 0)
			s.until(1.5).before = func(time.Duration) {
				yaw := 60 * math.Cos(s.Now().Seconds()-1.5)
				if byTrack {
					s.ok(s.Track(h, s.toward(yaw, 20*math.Sin(s.Now().Seconds()-1.5))))
				} else {
					s.pointAt(30+yaw/2, 0)
				}
			}
			s.after = func() { require.Less(t, s.aimError(), 2.0, "at %v", s.Now()) }
			s.until(8)
		}
	})
}

func TestElbowBendsForwards(t *testing.T) {
	for _, set := range [][]layers.Pointing{nil, {{Clip: "PointLeft"}}} {
		def := define(t, func(s *layers.Set, _ *layers.Config, _ *poise.Spec) { s.Pointing = set })
		for yaw := -90.0; yaw <= 90; yaw += 45 {
			s := start(t, def, 60)
			s.got(s.PointAt(s.toward(yaw, yaw/2), layers.PointOptions{Hold: 200 * ms}))
			_, arm := s.PointingAt()
			// The forearm's direction in the upper arm's frame, where rest is straight and flexing is +Z.
			s.after = func() {
				bone := s.Pose().Local(s.joint(anim.LeftHand.On(arm))).Translation
				require.Positive(t, s.Pose().Local(s.joint(anim.LeftLowerArm.On(arm))).Rotation.Rotate(bone)[2], "yaw %g at %v", yaw, s.Now())
			}
			s.until(2)
		}
	}
}

func TestClosestClipOrAProceduralArm(t *testing.T) {
	leftOnly := define(t, func(s *layers.Set, _ *layers.Config, _ *poise.Spec) { s.Pointing = s.Pointing[:1] })
	for _, c := range []struct {
		def  *poise.Definition
		yaw  float64
		want string
	}{{basic(t), 10, "PointLeft"}, {basic(t), -10, "PointRight"}, {leftOnly, -10, "PointLeft"}, {leftOnly, -70, "procedural right point"}} {
		s := start(t, c.def, 60)
		s.pointAt(c.yaw, 0)
		assert.Equal(t, []string{c.want}, s.until(1).clips(point))
	}
}

func TestPointingRaisesHoldsAndLowers(t *testing.T) {
	s := start(t, define(t, func(s *layers.Set, _ *layers.Config, _ *poise.Spec) {
		s.Pointing = []layers.Pointing{{Clip: "PointLeft", Apex: new(600 * ms)}}
	}), 100)
	s.say(layers.Speaking)
	target := s.toward(30, 0)
	h := s.got(s.PointAt(target, layers.PointOptions{Hold: time.Second}))
	assert.Equal(t, layers.PhaseIntro, s.until(0.15).Phase(h))
	assert.InDelta(t, 0.5, s.weight(point), 1e-6)
	assert.Equal(t, 600*ms, s.until(1.5).playing(point)["PointLeft"].Time)
	assert.InDelta(t, 0.45, s.share(talk, anim.RightHand), 1e-6, "the other arm talks on")
	assert.Zero(t, s.share(talk, anim.LeftHand))
	assert.Equal(t, layers.PhaseOutro, s.until(2).Phase(h))
	assert.InDelta(t, 1, s.playing(point)["PointLeft"].Time.Seconds(), 1e-6)
	assert.Equal(t, []string{"started PointLeft", "glance", "ending PointLeft", "completed PointLeft"}, s.until(3).story(point))
	assert.Equal(t, layers.Event{ID: s.events[1].ID, Type: layers.EventGlance, Port: point, Handle: h, Position: target, Duration: 900 * ms}, s.events[1])
	assert.Empty(t, s.Plan().Goals)
}

func TestNewTargetReaims(t *testing.T) {
	s := start(t, basic(t), 200)
	first := s.pointAt(0.1, 0)
	second := s.until(1).pointAt(40, 0)
	assert.InDelta(t, 20, s.until(1.125).aimError(), 1)
	assert.InDelta(t, 0, s.until(1.25).aimError(), 0.01)
	assert.Equal(t, []layers.Phase{layers.PhaseOver, layers.PhaseMain}, []layers.Phase{s.Phase(first), s.Phase(second)})
	s.tune(func(c *layers.Config) { c.Point.Glance = 0 }).pointAt(50, 0)
	assert.Equal(t, []string{
		"started PointLeft", "glance", "interrupted PointLeft", "started PointLeft", "glance", "interrupted PointLeft", "started PointLeft",
	}, s.wait(0.1).story(point))
}

func TestTargetsOutOfRange(t *testing.T) {
	s := start(t, basic(t), 60)
	s.pointAt(20, 85)
	assert.InDelta(t, 85-64, s.until(1).aimError(), 3, "the aim is clamped")

	s.pointAt(-150, 0)
	assert.InDelta(t, -150, wrapped(s.until(3).Root().Yaw), 1, "a standing character turns")
	assert.Less(t, s.aimError(), 2.0)

	s = start(t, basic(t), 60)
	s.goTo(0, 9, layers.MoveOptions{Gait: layers.GaitWalk})
	s.pointAt(150, 0)
	assert.Zero(t, s.until(3).Root().Yaw, "a walking one keeps its way")

	s = start(t, basic(t), 60)
	s.host().velocity = mgl32.Vec3{0, 0, 1}
	s.wait(1).pointAt(150, 0)
	assert.Zero(t, s.wait(1).Root().Yaw, "also under a host")

	s = start(t, basic(t), 60)
	s.host().defiant = true
	s.pointAt(150, 0)
	assert.Positive(t, s.until(0.3).Motion().Yaw, "a host is asked to turn")
	assert.False(t, s.until(3).Motion().Locked, "and may refuse")
}

func TestAimWeighsWhatTheArmWeighs(t *testing.T) {
	s := start(t, basic(t), 60)
	s.pointAt(45, 0)
	s.until(1).got(s.Play("wave", layers.PlayOptions{Weight: new(0.75)}))
	require.NotEmpty(t, s.until(1.5).Plan().Goals)
	for _, g := range s.Plan().Goals {
		want := s.share(point, anim.LeftHand)
		if g.Kind == anim.Aim {
			want = math.Pow(want, 4) // The last touch comes late in a fade.
		}
		assert.InDelta(t, want, g.Weight, 1e-6)
	}
	assert.InDelta(t, 0.25, s.share(point, anim.LeftHand), 1e-6)
}

func TestAPointingClipIsMeasuredUnlessTheSetSays(t *testing.T) {
	s := start(t, basic(t), 100)
	h := s.pointAt(-20, 0)
	assert.InDelta(t, 0.72, s.timeUntil(func() bool { return s.Phase(h) == layers.PhaseMain }), 0.21, "the arm is up from 0.52 s to 0.92 s")
	_, arm := s.PointingAt()
	assert.Equal(t, anim.Right, arm)
	for _, g := range s.Plan().Goals {
		assert.Less(t, math.Abs(wrapped(g.Angle)), 3.0, "the clip points 20° out, so there is little to correct")
	}

	s = start(t, only(t, layers.Set{Pointing: []layers.Pointing{
		{Clip: "PointLeft"}, {Clip: "Stretch", Arm: new(anim.Left), Direction: &mgl32.Vec3{1, 0, 0}}, {Clip: "Shrug", Arm: new(anim.Right), Direction: &mgl32.Vec3{-1, 0, 0}},
	}}), 10)
	for _, c := range []struct {
		yaw  float64
		arm  anim.Side
		clip string
	}{{50, anim.Left, "PointLeft"}, {60, anim.Left, "Stretch"}, {-80, anim.Right, "Shrug"}} {
		h = s.pointAt(c.yaw, 0)
		_, arm = s.wait(1).PointingAt()
		assert.Equal(t, []any{c.arm, []string{c.clip}}, []any{arm, s.clips(point)}, "yaw %g", c.yaw)
		s.StopNow(h)
		s.wait(1)
	}
}

func TestWithNoClipEitherArmPoints(t *testing.T) {
	def := only(t, layers.Set{})
	for yaw, want := range map[float64]anim.Side{50: anim.Left, -50: anim.Right} {
		s := start(t, def, 10)
		s.pointAt(yaw, 30)
		_, arm := s.wait(1).PointingAt()
		assert.Equal(t, want, arm)
		assert.Less(t, s.aimError(), 2.0)
	}
}

func TestPointingHasOneArmFeatheredIntoTheSpine(t *testing.T) {
	s := start(t, plain(t), 10)
	s.pointAt(20, 0)
	s.wait(1)
	assert.IsIncreasing(t, []float64{s.share(point, anim.Hips), s.share(point, anim.Spine), s.share(point, anim.UpperChest), s.share(point, anim.LeftShoulder)})
	assert.Zero(t, s.share(point, anim.Hips)+s.share(point, anim.Head)+s.share(point, anim.RightHand))
}

func TestAPointHoldsUntilItIsReleased(t *testing.T) {
	blending := only(t, layers.Set{Pointing: []layers.Pointing{{Clip: "PointLeft", BlendOut: true}}})
	for name, c := range map[string]struct {
		def   *poise.Definition
		stop  func(*poise.Character, layers.Handle)
		phase layers.Phase
		rate  float64
		ends  []string
	}{
		"lowered":     {plain(t), (*poise.Character).Stop, layers.PhaseOutro, 1, []string{"ending PointLeft", "completed PointLeft"}},
		"blended out": {blending, (*poise.Character).Stop, layers.PhaseFade, 0, []string{"ending PointLeft", "completed PointLeft"}},
		"at once":     {plain(t), (*poise.Character).StopNow, layers.PhaseOver, 0, []string{"interrupted PointLeft"}},
	} {
		s := start(t, c.def, 10)
		stale := s.pointAt(20, 0)
		h := s.pointAt(20, 0)
		s.StopNow(stale)
		s.ok(s.Track(stale, s.toward(-70, 0)))
		require.Equal(t, layers.PhaseMain, s.wait(30).Phase(h), name)
		assert.Less(t, angleBetween(s.world(anim.LeftHand).Sub(s.world(anim.LeftUpperArm)), s.toward(20, 0).Sub(s.world(anim.LeftUpperArm))), 2.0, name)
		s.events = nil
		c.stop(s.Character, h)
		assert.InDelta(t, c.rate, s.rateOf(point, "PointLeft"), 1e-6, name)
		assert.Equal(t, c.phase, s.Phase(h), name)
		assert.Equal(t, c.ends, s.wait(2).story(point), name)
		assert.Zero(t, s.weight(point), name)
	}
}

func TestTheArmStaysOnATargetThatTheCharacterPasses(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for _, hosted := range []bool{false, true} {
			s := start(t, def, 30)
			s.cruise(mgl32.Vec3{0, 0, 1}, hosted)
			s.got(s.PointAt(mgl32.Vec3{2, 1.5, 5}, layers.PointOptions{}))
			s.wait(1.5).after = func() { require.Less(t, s.aimError(), 2.0, "at %v, hosted %v", s.Now(), hosted) }
			s.wait(3.4).after = nil
			assert.InDelta(t, 150-95, s.wait(3.6).aimError(), 12, "behind it, the aim is clamped")
		}
	})
}
