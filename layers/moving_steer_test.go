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
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/layers"
)

// observed measures the motion through whatever a function plays.
func (s *sim) observed(play func()) motion.Report {
	o := motion.New(s.Character, nil)
	s.after = o.Observe
	play()
	s.after = nil
	return o.Report()
}

// circle steers round at a speed and a rate in radians a second, with a new order for every tick.
func (s *sim) circle(speed float32, rate, span float64) {
	from := s.Now()
	yaw := float64(s.Root().Yaw)
	for s.Now() < from+seconds(span) {
		sin, cos := math.Sincos(yaw + rate*(s.Now()-from).Seconds())
		s.steer(speed*float32(sin), speed*float32(cos)).tick()
	}
}

func TestAStickSessionKeepsTheFeetOnTheGround(t *testing.T) {
	onPlayers(t, func(t *testing.T, def *poise.Definition) {
		for _, hosted := range []bool{false, true} {
			s := start(t, def, 240)
			if hosted {
				s.host()
			}
			walk := s.GaitSpeed("walk")
			jog := s.GaitSpeed("jog")

			report := s.observed(func() {
				s.steer(0, walk).wait(1.5).steer(0, jog).wait(1.5).steer(0, s.GaitSpeed("sprint")).wait(1.5)
				s.steer(0, -jog).wait(2.5).circle(jog, 1.5, 2)
				s.circle(walk, -2, 2)
				s.steer(-walk, 0).wait(1).stance("crouch").wait(1.5).steer(walk, 0).wait(1.5).stance("stand")
				s.steer(jog, 0).wait(1.2).ok(s.Jump(4.5))
				s.wait(2).steer(0, 0).wait(1.5).ok(s.Jump(3))
				s.wait(2)
			})
			t.Logf("hosted %v: slide %.4f, penetration %.4f, jump %.4f", hosted, report.Slide.Value, report.Penetration.Value, report.Jump.Value)
			assert.Less(t, report.Slide.Value, 0.02, "%+v", report.Slide)
			assert.Less(t, report.Penetration.Value, 0.02, "%+v", report.Penetration)
			assert.Less(t, report.Jump.Value, 0.02, "%+v", report.Jump)
		}
	})
}

func TestSteeringRespondsWithinATenthOfASecond(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		s := start(t, def, 60)
		walk, jog := s.Speeds()
		for i, wanted := range []mgl32.Vec3{
			{0, 0, walk}, {}, {0, 0, jog}, {}, {0, 0, -walk}, {0, 0, -jog}, {0, 0, jog}, {jog, 0, 0}, {walk, 0, 0}, {},
		} {
			before := s.velocity()
			yaw := s.Root().Yaw
			s.ok(s.Steer(wanted))
			s.wait(0.1)

			gained := s.velocity().Sub(before).Dot(wanted.Sub(before).Normalize())
			turned := math.Abs(wrapped(s.Root().Yaw - yaw))
			assert.True(t, gained > 0.1 || turned > 5, "order %d: %g m/s and %g°", i, gained, turned)

			s.wait(2.5)
			assert.InDelta(t, 0, s.velocity().Sub(wanted).Len(), 1e-3, "order %d", i)
			if wanted.Len() > 0 {
				assert.InDelta(t, 0, wrapped(s.Root().Yaw-float32(math.Atan2(float64(wanted[0]), float64(wanted[2])))), 0.01)
			}
		}
	})
}

// clipsThrough returns every clip that locomotion plays in the next seconds.
func (s *sim) clipsThrough(span float64) (all []string) {
	s.after = func() { all = append(all, s.clips(locomotion)...) }
	s.wait(span).after = nil
	return all
}

func TestSteeringUsesStartsStopsPivotsAndTurns(t *testing.T) {
	s := start(t, poise.Mannequin(), 60)
	walk, jog := s.Speeds()
	assert.Contains(t, s.steer(0, jog).clipsThrough(2), "JogStart")
	assert.Contains(t, s.steer(0, -jog).clipsThrough(2), "JogStartLeft180")

	stops := 0
	for i := range 8 {
		s.steer(0, -walk).wait(2.5+float64(i)/8).steer(0, 0).wait(0.1)
		if s.legsPlay("Stop") {
			stops++
		}
		assert.Zero(t, s.wait(2).speed())
	}
	assert.GreaterOrEqual(t, stops, 6, "a stop begins at nearly any phase")

	s.ok(s.SetFacing(math.Pi / 2))
	assert.Contains(t, s.clipsThrough(2), "TurnRight90")
	assert.InDelta(t, 90, wrapped(s.Root().Yaw), 0.6)
	assert.Empty(t, s.story(locomotion), "none of it sends an event")
}

func TestReversingAStrafeDoesNotSlide(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for _, hosted := range []bool{false, true} {
			s := start(t, def, 120)
			walk, _ := s.Speeds()
			order := func(x float32) { s.steer(x, 0) }
			if hosted {
				e := s.host()
				order = func(x float32) { e.velocity[0] = x }
			} else {
				s.ok(s.SetFacing(0))
			}

			order(walk)
			s.wait(1.5)
			report := s.observed(func() {
				for i := range 10 {
					walk = -walk
					order(walk)
					s.wait(1.3 + 0.11*float64(i))
				}
			})
			t.Logf("hosted %v: worstSlide %.3f", hosted, report.WorstSlide.Value)
			assert.Less(t, report.WorstSlide.Value, 0.1, "hosted %v: %+v", hosted, report.WorstSlide)
			assert.Zero(t, s.Root().Yaw)
		}
	})
}

func TestAHostThatReversesAStrafeByDegreesDoesNotSlide(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for _, acceleration := range []float32{4, 10, 25} {
			s := start(t, def, 60)
			wanted, _ := s.Speeds()
			e := s.host()
			e.velocity[0] = wanted
			s.between = func() { e.velocity[0] += mgl32.Clamp(wanted-e.velocity[0], -acceleration/60, acceleration/60) }

			s.wait(1.5)
			report := s.observed(func() {
				for i := range 8 {
					wanted = -wanted
					s.wait(1.6 + 0.13*float64(i))
				}
			})
			// The aim is 0.1. One tap of the mannequin's toe, of four ticks and 3 mm, comes to 0.104.
			assert.Less(t, report.WorstSlide.Value, 0.11, "at %g m/s²: %+v", acceleration, report.WorstSlide)
		}
	})
}

func TestFootstepsAlternateThroughChangesOfSpeed(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for _, by := range []string{"stick", "host", "route"} {
			s := start(t, def, 60)
			walk, jog := s.Speeds()
			order := func(speed float32) { s.steer(0, speed) }
			switch by {
			case "host":
				e := s.host()
				order = func(speed float32) { e.velocity[2] = speed }
			case "route":
				order = func(speed float32) { s.goTo(0, 1000, layers.MoveOptions{Speed: speed}) }
			}

			for i := range 24 {
				order([]float32{walk, jog, walk / 2, (walk + jog) / 2, walk, jog * 1.2}[i%6])
				s.wait(0.7 + 0.05*float64(i))
			}

			last := ""
			for _, e := range s.events {
				if e.Type == layers.EventFootstep {
					assert.NotEqual(t, last, e.Name, "by %s, at %v", by, e.Time)
					last = e.Name
				}
			}
			require.NotEmpty(t, last)
		}
	})
}

// roll returns the mean degrees by which the line from the hips to the head tips to the left, over a second.
func (s *sim) roll(tick func()) (mean float64) {
	for range s.stepper.Rate {
		tick()
		up := s.Pose().Position(s.joint(anim.Head)).Sub(s.Pose().Position(s.joint(anim.Hips)))
		mean += math.Atan2(float64(up.X()), float64(up.Y())) / degree / float64(s.stepper.Rate)
	}
	return mean
}

func TestTheBodyLeansIntoTurns(t *testing.T) {
	rollOf := func(hosted, lean bool, rate float64) float64 {
		s := start(t, basic(t), 60).tune(func(c *layers.Config) { c.Locomotion.Lean = lean })
		var e *engine
		if hosted {
			e = s.host()
		}
		tick := func() {
			yaw := rate * s.Now().Seconds()
			velocity := mgl32.Vec3{float32(2.6 * math.Sin(yaw)), 0, float32(2.6 * math.Cos(yaw))}
			if hosted {
				e.velocity = velocity
				e.Yaw = float32(yaw)
			} else {
				s.ok(s.Steer(velocity))
			}
			s.tick()
		}
		s.roll(tick)
		return s.roll(tick)
	}

	assert.InDelta(t, 10, rollOf(false, false, 1), 3)
	assert.InDelta(t, -10, rollOf(false, false, -1), 3)
	assert.InDelta(t, 10, rollOf(true, true, 1), 3)
	assert.InDelta(t, 0, rollOf(true, false, 1), 1, "a host has to ask")
	assert.InDelta(t, 0, rollOf(false, false, 0), 1)
}

func TestTheLatestOrderWins(t *testing.T) {
	s := start(t, basic(t), 60)
	route := s.goTo(0, 3, layers.MoveOptions{})
	s.steer(0, 0).wait(0.5)
	assert.Equal(t, layers.PhaseApproach, s.Phase(route), "a stick at rest leaves a route alone")

	s.steer(1, 0).wait(1)
	assert.Equal(t, []string{"cancelled"}, s.story(locomotion))

	s.goTo(0, 0, layers.MoveOptions{})
	s.await(layers.EventArrived)
	assert.InDelta(t, 0, s.wait(1).Root().Position.Len(), 1e-4, "the stick does not take over again")

	s.ok(s.SetFacing(1))
	s.goTo(-3, 0, layers.MoveOptions{})
	s.await(layers.EventArrived)
	assert.InDelta(t, 1, s.Root().Yaw, 0.01, "a route is strafed too")
	assert.InDelta(t, 0, s.Root().Position.Sub(mgl32.Vec3{-3, 0, 0}).Len(), 1e-4)

	s.got(s.Face(-1))
	s.await(layers.EventArrived)
	assert.InDelta(t, -1, s.wait(1).Root().Yaw, 0.01, "a turn ends strafing")
}

func TestSteeringWaitsForAnAction(t *testing.T) {
	s := start(t, basic(t), 60)
	s.steer(0, 1.3).wait(1)
	sit := s.play("sit")
	assert.Zero(t, s.wait(3).speed())
	assert.ErrorIs(t, s.Jump(3), layers.ErrBusy)

	s.Stop(sit)
	assert.InDelta(t, 1.3, s.wait(4).speed(), 1e-3)
}

func TestUnderAHostSteeringIsOutputAndAWallCanBeLeftAtOnce(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 60)
	e := s.host()
	e.wall = 6
	s.steer(0, 5).wait(1)
	assert.True(t, s.Motion().Locked)
	assert.InDelta(t, 5, e.Velocity.Z(), 0.1)

	assert.Equal(t, []string{"Idle_Loop"}, s.wait(2).clips(locomotion), "the legs show what the host did")
	s.ok(s.SetFacing(0))
	s.steer(0, -5).wait(0.2)
	assert.Less(t, e.Velocity.Z(), float32(-0.5))

	s.steer(0, 0).wait(2)
	assert.False(t, s.Motion().Locked)
}

func TestSteeringAndJumpingDoNotDependOnTheTickRate(t *testing.T) {
	run := func(rate int) (layers.Root, []layers.Event) {
		s := start(t, quaterniusPlayer(t), rate)
		s.steer(0, 4).until(1).steer(3, -2).until(1.5).ok(s.Jump(5))
		s.until(3).stance("crouch").steer(-1, 0).until(4)

		var flight []layers.Event
		for _, e := range s.events {
			if e.Type != layers.EventFootstep {
				flight = append(flight, layers.Event{Time: e.Time.Round(time.Microsecond), Type: e.Type, Args: e.Args})
			}
		}
		return s.Root(), flight
	}

	root, events := run(60)
	require.Len(t, events, 2)
	for _, rate := range []int{2, 10, 144, 240} {
		other, otherEvents := run(rate)
		assert.InDelta(t, 0, other.Position.Sub(root.Position).Len(), 1e-4, "at %d Hz", rate)
		assert.InDelta(t, root.Yaw, other.Yaw, 1e-4, "at %d Hz", rate)
		assert.Equal(t, events, otherEvents, "at %d Hz", rate)
	}
}
