package springs_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/springs"
)

var sideways = mgl32.Vec3{1, 0, 0}

// At a steady speed, a step's drag is made up by the part of its pull that lies across the bone.
func TestABoneTrailsByTheAngleThatItsTuningGives(t *testing.T) {
	const drag, pull, speed = 0.2, 0.5 + 0.3, 1.0
	s := standingScene(t, hanging(t), springs.Config{})
	s.slide(sideways, 300)

	bone := s.shown("middle").Sub(s.shown("rope"))
	assert.InDelta(t, drag*speed/pull, bone.X/bone.Y, 0.002)

	s.slide(mgl32.Vec3{}, 300)
	assert.Less(t, s.swing("end"), 1e-4, "it settles")
}

func TestCollidersHoldTheTips(t *testing.T) {
	s := standingScene(t, hanging(t), springs.Config{})
	s.slide(mgl32.Vec3{0, 0, -3}, 30)
	assert.InDelta(t, 0.05+0.02, s.shown("middle").Level().Len(), 0.003, "against the post")

	s.slide(mgl32.Vec3{0, 0, 5}, 120)
	assert.InDelta(t, -0.3+0.02, s.shown("end").Z, 0.003, "against the plane")
}

func TestACentresOwnMotionSetsNothingSwinging(t *testing.T) {
	for _, center := range []string{"0", "1"} { // The post, and the rope's own first joint.
		s := standingScene(t, hanging(t, `"colliderGroups": [0]`, `"center": `+center), springs.Config{})
		s.slide(sideways, 30, func() { require.Less(t, s.swing("end"), 1e-6) })
	}
}

// swings returns where the guide's ponytail ends every sixth of a second, while it
// ticks at 60 Hz and is drawn at a rate.
func swings(t *testing.T, def *poise.Definition, rate int) (ends []exact.Vec, furthest float64) {
	s := newScene(t, def)
	end := s.joint("ponytail6")
	_, err := s.MoveTo([]mgl32.Vec3{{0, 0, 3}, {3, 0, 4}}, layers.MoveOptions{Gait: layers.GaitJog})
	require.NoError(t, err)
	s.presenter.Capture()

	stepper := poise.Stepper{Rate: 60}
	for n := 1; n <= 4*rate; n++ {
		now := time.Duration(n) * time.Second / time.Duration(rate)
		for s.Now() < now {
			require.NoError(t, s.Tick(stepper.Next()))
			s.presenter.Capture()
		}
		pose, _ := s.presenter.At(now)
		if n%(rate/6) == 0 {
			ends = append(ends, exact.V(pose.Position(end)))
			furthest = max(furthest, ends[len(ends)-1].Sub(exact.V(s.Pose().Position(end))).Len())
		}
	}
	return ends, furthest
}

func TestFrameRatesLookAlike(t *testing.T) {
	def := guide(t)
	want, swing := swings(t, def, 60)
	require.Greater(t, swing, 0.15)

	for _, rate := range []int{30, 48, 90, 144, 240} {
		got, _ := swings(t, def, rate)
		worst := 0.0
		for i := range want {
			worst = max(worst, got[i].Sub(want[i]).Len())
		}
		t.Logf("at %d Hz the end is within %.1f mm, in a swing of %.0f mm", rate, 1000*worst, 1000*swing)
		assert.Less(t, worst, swing/20, "%d Hz", rate)
	}
}

// Without a preview of the next step, the end would stand still on some frames and leap on others.
func TestFramesBetweenStepsAreSmooth(t *testing.T) {
	s := standingScene(t, hanging(t), springs.Config{})
	s.slide(sideways, 60)

	var moves []float64
	for range 24 {
		before := s.shown("end")
		require.NoError(t, s.Tick(time.Second/240))
		moves = append(moves, s.shown("end").Sub(before).Len())
	}
	for i := 1; i < len(moves); i++ {
		assert.InEpsilon(t, moves[i-1], moves[i], 0.3, "frame %d", i)
	}
}

func TestALongFrameEndsAsShortOnesWould(t *testing.T) {
	short := standingScene(t, hanging(t), springs.Config{})
	short.slide(sideways, 300)

	long := standingScene(t, hanging(t), springs.Config{})
	long.slide(sideways, 120)
	require.NoError(t, long.SetRoot(mgl32.Vec3{5, 0, 0}, 0))
	require.NoError(t, long.Tick(3*time.Second))
	assert.Less(t, long.shown("end").Sub(short.shown("end")).Len(), short.swing("end")/2)

	require.NoError(t, long.Tick(time.Hour))
	assert.Less(t, long.swing("end"), short.swing("end"))
}

func TestALeapStartsThemAtRest(t *testing.T) {
	for name, leap := range map[string]func(*scene){
		"warp":  func(s *scene) { require.NoError(t, s.Warp(mgl32.Vec3{50, 0, 0}, 2)) },
		"cut":   func(s *scene) { s.presenter.Cut() },
		"reset": func(s *scene) { require.NoError(t, s.Reset(1)) },
	} {
		s := standingScene(t, hanging(t), springs.Config{})
		s.slide(sideways, 30)
		require.Greater(t, s.swing("end"), 0.05)

		leap(s)
		s.slide(mgl32.Vec3{}, 5, func() { assert.Less(t, s.swing("end"), 1e-5, name) })
	}
}

func TestAShiftOfTheOriginDoesNotShow(t *testing.T) {
	plain := standingScene(t, hanging(t), springs.Config{})
	shifted := standingScene(t, hanging(t), springs.Config{})
	for range 4 {
		plain.slide(sideways, 7)
		shifted.slide(sideways, 7)
		require.NoError(t, shifted.ShiftOrigin(mgl32.Vec3{8, 0, -4}))

		// A frame of several steps reads the root of the one before.
		require.NoError(t, plain.Tick(3*frame))
		require.NoError(t, shifted.Tick(3*frame))
		assert.Less(t, plain.shown("end").Sub(shifted.shown("end")).Len(), 1e-4)
	}
	assert.Greater(t, shifted.swing("end"), 0.03)
}

func TestAScaledAndTurnedModelSwingsAlike(t *testing.T) {
	plain := standingScene(t, hanging(t), springs.Config{})
	plain.slide(mgl32.Vec3{0.3, 0, -2}, 20)

	m := hanging(t)
	var err error
	m.Skeleton, err = m.Skeleton.Turned(2).Scaled(3)
	require.NoError(t, err)
	giant := standingScene(t, m, springs.Config{})
	giant.slide(mgl32.Vec3{-0.9, 0, 6}, 20)

	assert.Less(t, giant.shown("end").Sub(plain.shown("end").Turned(math.Pi).Scale(3)).Len(), 1e-4)
}

func TestAJointOfNoSizeStaysFinite(t *testing.T) {
	s := standingScene(t, hanging(t, `"name": "rope",`, `"name": "rope", "scale": [0, 0, 0],`), springs.Config{})
	s.slide(sideways, 10)
	assert.Equal(t, mgl32.QuatIdent(), s.presenter.Pose().Local(s.joint("middle")).Rotation)
}

// The limits are the guide's skull and jumper, with room for the thickness of its hair.
func TestTheGuidesPonytailStaysOutOfItsBody(t *testing.T) {
	s := newScene(t, guide(t))
	rest := anim.NewPose(s.Definition().Rig().Skeleton())
	nearest := 1.0
	check := func() {
		pose := s.presenter.Pose()
		for _, name := range []string{"ponytail3", "ponytail4", "ponytail5", "ponytail6"} {
			atRest := func(holder string) exact.Vec {
				j := s.joint(holder)
				return exact.V(pose.ToLocal(j, s.shown(name).Vec3()).Add(rest.Position(j)))
			}
			nearest = min(nearest, atRest("head").Sub(exact.Vec{Y: 1.665}).Len())
			if at := atRest("upperChest"); at.Y < 1.46 && math.Abs(at.X) < 0.15 {
				require.Less(t, at.Z, -0.08, "%s is in the back", name)
			}
		}
	}

	for _, velocity := range []mgl32.Vec3{{0, 0, 5}, {}, {0, 0, -4}, {}, {3, 0, -3}, {-3, 0, -3}, {}} {
		s.slide(velocity, 40, check)
	}
	assert.Greater(t, nearest, 0.115)
	assert.Less(t, nearest, 0.16, "it never came to the head")
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := standingScene(t, hanging(t), springs.Config{})
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		_ = s.Tick(25 * time.Millisecond)
		s.presenter.Pose()
	}))
}

// BenchmarkStage runs a presenter's stage alone, on the guide's ponytail: 5 bones and 4 colliders.
func BenchmarkStage(b *testing.B) {
	def := guide(b)
	for name, dt := range map[string]time.Duration{"30Hz": time.Second / 30, "60Hz": frame, "144Hz": time.Second / 144} {
		b.Run(name, func(b *testing.B) {
			c := def.New(1)
			stage := backstage.OfType((*feature.Feature)(nil)).NewStages(c)[0]
			pose := anim.NewPose(def.Rig().Skeleton())
			root := c.Root()
			var now time.Duration
			for b.Loop() {
				now += dt
				root.Position[2] = float32(math.Abs(math.Mod(now.Seconds(), 2) - 1))
				pose.Reset()
				stage.Present(pose, root, dt)
			}
		})
	}
}
