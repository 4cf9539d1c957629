package layers_test

import (
	"math"
	"math/cmplx"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

func foxFollower(t testing.TB) *poise.Definition {
	return movingRig(t, testassets.Fox, `
legs: auto
cuts: {RunLoop: {clip: Run, loop: true}}
set:
  idle: Idle
  locomotion: {gaits: [Sneak, Walk, RunLoop]}
`)
}

// quarry is a target that moves along Z, and is given to a follower every so many ticks.
type quarry struct {
	z, speed float32
	handles  map[layers.Handle]bool
}

func (s *sim) chase(every int64) *quarry {
	q := &quarry{z: 2, handles: map[layers.Handle]bool{}}
	s.before = func(dt time.Duration) {
		q.z += q.speed * float32(dt.Seconds())
		if s.stepper.Tick%every == 0 {
			q.handles[s.got(s.Follow(mgl32.Vec3{0, 0, q.z}, layers.FollowOptions{Distance: 2}))] = true
		}
	}
	return q
}

func TestAFollowerMatchesSpeedAndKeepsItsDistance(t *testing.T) {
	for name, def := range map[string]func(testing.TB) *poise.Definition{"fox": foxFollower, "human": quaterniusPlayer} {
		for _, every := range []int64{1, 4} {
			s := start(t, def(t), 60)
			q := s.chase(every)
			for _, speed := range []float32{1, 5, 2.5} {
				q.speed = speed
				s.wait(5)
				for range 60 {
					s.tick()
					require.InEpsilon(t, speed, s.speed(), 0.04, "%s, told every %d ticks", name, every)
					require.InDelta(t, 2, q.z-s.Root().Position.Z(), 0.25, name)
				}
			}

			q.speed = 0
			s.wait(3)
			assert.Zero(t, s.speed(), name)
			assert.InDelta(t, 2, q.z-s.Root().Position.Z(), 0.5, "%s needs room to brake", name)
			assert.Len(t, q.handles, 1)
			assert.Empty(t, s.story(locomotion))
		}
	}
}

func TestAFollowingFoxDoesNotSlide(t *testing.T) {
	s := start(t, foxFollower(t), 240)
	q := s.chase(1)
	report := s.observed(func() {
		for _, speed := range []float32{1, 4, 0} {
			q.speed = speed
			s.wait(4)
		}
	})
	t.Logf("slide %.4f, jump %+v", report.Slide.Value, report.Jump)
	assert.True(t, report.Slide.Measured())
	assert.Less(t, report.Slide.Value, 0.02)
	assert.Less(t, report.Jump.Value, 0.05)
}

func TestAFollowerDoesNotDitherAtTheBoundary(t *testing.T) {
	starts := func(target func(t float64) float64) (n int) {
		s := start(t, basic(t), 60)
		moving := false
		for range 20 * 60 {
			s.got(s.Follow(mgl32.Vec3{0, 0, float32(target(s.Now().Seconds()))}, layers.FollowOptions{Distance: 2}))
			s.tick()
			if s.speed() > 0 && !moving {
				n++
			}
			moving = s.speed() > 0
		}
		return n
	}

	assert.Zero(t, starts(func(t float64) float64 { return 2.05 + 0.1*math.Sin(5*t) }), "a target that fidgets")
	assert.LessOrEqual(t, starts(func(t float64) float64 { return 2 + 0.1*t }), 6, "a target that creeps")
	assert.Equal(t, 1, starts(func(t float64) float64 { return 2 + 0.5*t }), "a target that strolls")
}

func TestFollowingEndsWithItsHandle(t *testing.T) {
	s := start(t, basic(t), 60)
	h := s.got(s.Follow(mgl32.Vec3{0, 0, 50}, layers.FollowOptions{Speed: 1}))
	s.steer(0, 0).wait(2)
	assert.InDelta(t, 1, s.speed(), 1e-3)
	assert.Equal(t, layers.PhaseApproach, s.Phase(h))

	s.Stop(h)
	assert.Equal(t, h, s.await(layers.EventCancelled).Handle)
	assert.Zero(t, s.wait(1).speed())
}

// unison returns how alike some phases are: 1 if they are equal, and near 0 if they are spread.
func unison(phases []float64) float64 {
	var sum complex128
	for _, phase := range phases {
		sum += cmplx.Rect(1, 2*math.Pi*phase)
	}
	return cmplx.Abs(sum) / float64(len(phases))
}

func (s *sim) phaseOf(port string) (phase float64) {
	var heaviest float32
	for _, e := range s.playing(port) {
		if e.Weight > heaviest {
			heaviest = e.Weight
			phase = float64(e.Time) / float64(s.Definition().Rig().Clip(e.Source).Duration())
		}
	}
	return phase
}

func TestARandomStartPhasePutsACrowdOutOfStep(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		for _, random := range []bool{false, true} {
			var idle, talk, gait []float64
			for seed := range uint64(40) {
				s := start(t, def, 30)
				s.ok(s.Reset(seed))
				if random {
					s.tune(func(c *layers.Config) { c.StartPhase = layers.StartPhaseRandom })
				}
				idle = append(idle, s.wait(0.1).phaseOf(locomotion))
				talk = append(talk, s.say(layers.Speaking).wait(1.5).phaseOf(layers.PortTalk))

				s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
				if random && seed < 4 {
					assert.Less(t, s.watch(5.6, nil).Slide.Value, 0.02)
				}
				phase, _ := s.until(5.6).Cycle()
				gait = append(gait, phase)
			}

			if random {
				assert.Less(t, max(unison(idle), unison(talk), unison(gait)), 0.4, "%g %g %g", unison(idle), unison(talk), unison(gait))
			} else {
				assert.Greater(t, min(unison(idle), unison(gait)), 0.9)
			}
		}
	})
}

func TestASpreadOfSpeedGivesEachSeedItsOwnPace(t *testing.T) {
	def := define(t, func(_ *layers.Set, c *layers.Config, _ *poise.Spec) { c.SpeedSpread = 0.1 })
	slowest, fastest := 1.0, 1.0
	for seed := range uint64(20) {
		s := start(t, def, 60)
		s.ok(s.Reset(seed))
		s.tick()
		tempo := s.rateOf(locomotion, s.clips(locomotion)[0])

		walk, _ := s.Speeds()
		s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
		assert.InDelta(t, tempo, s.wait(2).speed()/float64(walk), 1e-3)
		slowest = min(slowest, tempo)
		fastest = max(fastest, tempo)
	}
	assert.InDelta(t, 0.92, slowest, 0.02)
	assert.InDelta(t, 1.08, fastest, 0.02)
}
