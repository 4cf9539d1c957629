package layers_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/layers"
)

// watch measures the motion from now until a time.
func (s *sim) watch(until float64, ground motion.Ground) motion.Report {
	o := motion.New(s.Character, ground)
	s.after = o.Observe
	s.until(until).after = nil
	return o.Report()
}

// cruise sets the character going at a speed, by either mover.
func (s *sim) cruise(velocity mgl32.Vec3, hosted bool) {
	if hosted {
		s.host().velocity = velocity
		return
	}
	s.got(s.MoveTo([]mgl32.Vec3{velocity.Mul(1000)}, layers.MoveOptions{Speed: velocity.Len()}))
}

func TestPlantedFeetStayPlantedAtAnySteadySpeed(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		walk, jog := def.New(0).Speeds()
		var slide, sink float64
		for i := range 12 {
			speed := walk / 2 * float32(math.Pow(float64(2*jog/walk), float64(i)/11))
			for _, hosted := range []bool{false, true} {
				s := start(t, def, 240)
				s.cruise(mgl32.Vec3{0, 0, speed}, hosted)
				s.until(3).events = nil
				r := s.watch(7, nil)
				where := fmt.Sprintf("%.2f m/s, hosted %v\n%v", speed, hosted, r)
				require.True(t, r.WorstSlide.Measured(), where)
				assert.InDelta(t, len(s.times(locomotion, layers.EventFootstep)), r.Contacts[0]+r.Contacts[1], 2, "every step has one contact: "+where)
				assert.Less(t, r.WorstSlide.Value, 0.1, where)
				assert.Less(t, r.Penetration.Value, 0.01, where)
				slide, sink = max(slide, r.WorstSlide.Value), max(sink, r.Penetration.Value)
			}
		}
		t.Logf("worst slide %.2f%%, worst sinking %.1f mm", 100*slide, 1000*sink)
	})
}

func TestWithoutFootIKFeetSlide(t *testing.T) {
	s := start(t, define(t, func(_ *layers.Set, c *layers.Config, _ *poise.Spec) { c.Locomotion.FootIK = false }), 240)
	s.cruise(mgl32.Vec3{0, 0, 2}, false)
	assert.Greater(t, s.until(3).watch(7, nil).Slide.Value, 0.01)
	assert.Empty(t, s.Plan().Goals)
}

func TestFeetHoldInEveryDirection(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		walk, _ := def.New(0).Speeds()
		for yaw := 45.0; yaw < 360; yaw += 45 {
			s := start(t, def, 240)
			s.cruise(mgl32.Vec3{float32(math.Sin(yaw * degree)), 0, float32(math.Cos(yaw * degree))}.Mul(0.8*walk), true)
			r := s.until(2).watch(6, nil)
			require.True(t, r.WorstSlide.Measured())
			assert.Less(t, r.WorstSlide.Value, 0.1, "yaw %g\n%v", yaw, r)
		}
	})
}

func TestFeetHoldThroughStartsStopsAndTurns(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for name, order := range map[string]func(s *sim){
			"a walk":         func(s *sim) { s.goTo(0, 3, layers.MoveOptions{}) },
			"a jog":          func(s *sim) { s.goTo(0, 12, layers.MoveOptions{}) },
			"a walk behind":  func(s *sim) { s.goTo(0.5, -3, layers.MoveOptions{}) },
			"a quarter turn": func(s *sim) { s.got(s.Face(-90 * degree)) },
			"a half turn":    func(s *sim) { s.got(s.Face(179 * degree)) },
		} {
			s := start(t, def, 240)
			order(s.until(0.5))
			r := s.watch(9, nil)
			t.Logf("%s: slip %.1f mm at tick %d, sinking %.1f mm", name, 1000*r.Slip.Value, r.Slip.Tick, 1000*r.Penetration.Value)
			assert.Less(t, r.Slip.Value, 0.03, "%s\n%v", name, r)
			assert.Less(t, r.Penetration.Value, 0.01, "%s\n%v", name, r)
			assert.Empty(t, s.Plan().Goals, "%s: the feet settle into the idle's stance", name)
		}
	})
}

// slope returns ground that climbs along +Z.
func slope(degrees float64) (motion.Ground, layers.GroundFunc) {
	rise := math.Tan(degrees * degree)
	return func(_, z float64) float64 { return z * rise }, func(at mgl32.Vec3) (layers.Ground, bool) {
		return layers.Ground{Height: at[2] * float32(rise), Normal: mgl32.Vec3{0, 1, float32(-rise)}}, true
	}
}

func TestFeetFollowASlope(t *testing.T) {
	height, ground := slope(15)
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		walk, jog := def.New(0).Speeds()
		worst := 0.0
		for _, velocity := range []mgl32.Vec3{{}, {0, 0, walk}, {0, 0, -walk}, {walk, 0, 0}, {0, 0, jog}, {0, 0, -jog}} {
			for _, hosted := range []bool{false, true} {
				s := start(t, def, 240)
				if hosted { // It gives the ground at the probes, after each tick.
					host := s.host()
					host.Yaw, host.velocity = float32(math.Atan2(float64(velocity[0]), float64(velocity[2]))), velocity
					host.velocity[1] = float32(height(0, float64(velocity[2])))
					s.between = func() {
						left, _ := ground(s.Probes()[0])
						right, _ := ground(s.Probes()[1])
						s.ok(s.SetGround(left, right))
					}
				} else if s.SetGroundFunc(ground); velocity.Len() > 0 {
					s.cruise(velocity, false)
				}
				r := s.until(3).watch(6, height)
				where := fmt.Sprintf("%v, hosted %v\n%v", velocity, hosted, r)
				require.True(t, r.Hover.Measured(), where)
				assert.Less(t, max(r.Hover.Value, r.Penetration.Value), 0.02, where)
				assert.Less(t, r.Slide.Value, 0.1, where)
				worst = max(worst, r.Hover.Value, r.Penetration.Value)
			}
		}
		t.Logf("planted feet within %.1f mm", 1000*worst)
	})
}

func TestHipsDropForAStepAndFeetTiltToASlope(t *testing.T) {
	level, s := start(t, basic(t), 60).until(1), start(t, basic(t), 60)
	s.ok(s.SetGround(layers.Ground{Height: -0.2}, layers.Ground{Normal: mgl32.Vec3{0, 1, -0.3}}))
	s.until(1)
	assert.InDelta(t, -0.2, s.world(anim.LeftToes)[1]-level.world(anim.LeftToes)[1], 0.002)
	assert.InDelta(t, -0.2, s.world(anim.Hips)[1]-level.world(anim.Hips)[1], 0.02)
	sole := func(s *sim) mgl32.Vec3 {
		return s.Pose().Orientation(s.joint(anim.RightFoot)).Rotate(mgl32.Vec3{0, 1, 0})
	}
	assert.Less(t, angleBetween(sole(s), mgl32.Vec3{0, 1, -0.3}), 1.0)

	s.SetGroundFunc(nil)
	assert.Equal(t, level.until(3).Pose().Matrices(nil), s.until(3).Pose().Matrices(nil))
}

func TestFeetAreOnTheGroundFromTheFirstTick(t *testing.T) {
	height, ground := slope(15)
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		s := start(t, def, 60)
		s.SetGroundFunc(ground)
		for i := range 2 {
			r := s.watch(float64(i+1), height)
			assert.Less(t, max(r.Penetration.Value, r.Hover.Value), 0.01, "%v", r)
			s.ok(s.Warp(mgl32.Vec3{0, 0, 9}, 2))
		}
	})
}

func TestFeetClearStairs(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		rise := float64(anim.NewPose(def.Model().Skeleton).Position(def.Model().Humanoid.Joint(anim.Hips))[1]) / 6
		height := func(_, z float64) float64 { return rise * math.Floor(z/(2*rise)) }
		for _, way := range []float32{1, -1} {
			s := start(t, def, 240)
			s.SetGroundFunc(func(at mgl32.Vec3) (layers.Ground, bool) {
				return layers.Ground{Height: float32(height(0, float64(at[2])))}, true
			})
			s.goTo(0, 30*way, layers.MoveOptions{Gait: layers.GaitWalk})
			rest, deep := anim.NewPose(def.Model().Skeleton), 0
			s.until(3).between = func() {
				for _, toe := range []anim.Role{anim.LeftToes, anim.RightToes} {
					if at := s.world(toe); float64(at[1]-rest.Position(s.joint(toe))[1]) < height(0, float64(at[2]))-0.02 {
						deep++
					}
				}
			}
			r := s.watch(13, height)
			// Footfalls are not moved off an edge, so a toe that lands on one clips it for a moment.
			t.Logf("going %+g: a toe is over 2 cm into a step in %.1f%% of ticks", way, float64(deep)/24)
			assert.Less(t, deep, 2400/25)
			assert.Less(t, r.Hover.Value, 0.02, "%v", r)
		}
	})
}

func TestAChangeOfIdleStepsIntoTheNewStance(t *testing.T) {
	model := testassets.Path(t, testassets.Knight)
	const text = "set: {idle: [Idle, Unarmed_Idle]}\nconfig: {idle: {intervalMin: 1.5, intervalMax: 1.5}, locomotion: {footIK: %v}}"
	pinned := start(t, fromFile(t, model, fmt.Sprintf(text, true)), 240).watch(3, nil)
	loose := start(t, fromFile(t, model, fmt.Sprintf(text, false)), 240).watch(3, nil)
	assert.Less(t, pinned.Slip.Value, 0.005)
	assert.Greater(t, loose.Slip.Value, 0.05)
}

func TestProbesAreUnderTheToes(t *testing.T) {
	s := start(t, poise.Mannequin(), 20)
	s.ok(s.Warp(mgl32.Vec3{5, 2, -7}, 2))
	s.got(s.MoveTo([]mgl32.Vec3{{0, 2, 0}}, layers.MoveOptions{}))
	s.after = func() {
		for side, probe := range s.Probes() {
			toe := s.world(anim.LeftToes.On(anim.Side(side)))
			require.Less(t, probe.Sub(mgl32.Vec3{toe[0], 2, toe[2]}).Len(), float32(0.02), "at %v", s.Now())
		}
	}
	s.wait(6)
}

func TestGroundThatIsGivenAfterATickShowsInItsPose(t *testing.T) {
	s := start(t, plain(t), 60)
	s.tick()
	before := s.world(anim.LeftToes)[1]
	s.ok(s.SetGround(layers.Ground{Height: 0.1}, layers.Ground{}))
	assert.InDelta(t, 0.1, s.world(anim.LeftToes)[1]-before, 0.002)
}

func TestASlowWalkDoesNotScuffItsToes(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		walk, _ := def.New(0).Speeds()
		s := start(t, def, 240)
		s.cruise(mgl32.Vec3{0, 0, walk / 4}, false)
		floor := anim.NewPose(def.Model().Skeleton).Position(s.joint(anim.LeftToes))[1]
		last, scuffed := s.wait(2).world(anim.LeftToes), float32(0)
		s.after = func() {
			toe := s.world(anim.LeftToes)
			if toe[1] < floor+0.01 {
				scuffed += toe[2] - last[2]
			}
			last = toe
		}
		s.wait(4)
		assert.Less(t, scuffed/walk, float32(0.05), "the part of its way that the toe is within 1 cm of the ground")
	})
}
