package layers_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

func TestACreaturesFeetHold(t *testing.T) {
	onActors(t, foxes, func(t *testing.T, _ actor, def *poise.Definition) {
		walk, run := def.New(0).Speeds()
		assert.Greater(t, run, 1.5*walk)

		var slide, sink float64
		for _, ground := range []string{levelGround, uphill, crossSlope, flightUp, flightDown} {
			for _, script := range [][]string{
				{"{moveTo: [0, 0, 6], gait: walk}"},
				{"{moveTo: [0, 0, 14], gait: jog}"},
				{"{moveTo: [[0, 0, 2.5], [1.5, 0, 3], [1, 0, 2]], gait: walk}", "{at: 5.5, face: 90}"},
				{fmt.Sprintf("{host: {velocity: [0, 0, %g]}}", (walk+run)/2)},
			} {
				r := try(t, def, 60, 7, ground, script...)
				where := fmt.Sprintf("%s, %s\n%v", ground, script, r.Report)
				require.True(t, r.Slide.Measured(), where)
				assert.Less(t, r.Slide.Value, 0.02, where)
				assert.Less(t, r.Penetration.Value, 0.02, where)
				slide = max(slide, r.Slide.Value)
				sink = max(sink, r.Penetration.Value)
			}
		}
		t.Logf("walk %.2f m/s, run %.2f m/s, slide %.2f%%, penetration %.1f mm", walk, run, 100*slide, 1000*sink)
	})
}

func TestEachLegSendsItsFootsteps(t *testing.T) {
	onActors(t, foxes, func(t *testing.T, _ actor, def *poise.Definition) {
		r := try(t, def, 120, 6, levelGround, "{moveTo: [0, 0, 30], gait: walk}")
		require.Equal(t, []string{"frontLeft", "frontRight", "hindLeft", "hindRight"}, r.Legs)
		assert.Equal(t, r.Legs, r.run.Character.Legs())

		steps := map[string]int{}
		for _, e := range r.footsteps {
			steps[e.Name]++
		}
		for leg, name := range r.Legs {
			assert.GreaterOrEqual(t, steps[name], 5, name)
			assert.InDelta(t, r.Contacts[leg], steps[name], 2, name)
		}
	})
}

func TestACreaturePitchesWithTheGroundThatAHostGives(t *testing.T) {
	height, ground := slope(20)
	onActors(t, foxes, func(t *testing.T, _ actor, def *poise.Definition) {
		pitch := func(s *sim) float64 {
			legs := def.Model().Legs
			spine := s.Pose().Position(legs[0].Hip).Sub(s.Pose().Position(legs[2].Hip))
			return math.Atan2(float64(spine[1]), float64(spine[2])) / degree
		}

		level := start(t, def, 60)
		level.host().velocity = mgl32.Vec3{0, 0, 1}
		level.until(4)

		s := start(t, def, 60)
		s.before = func(dt time.Duration) {
			z := (s.Now() + dt).Seconds()
			s.ok(s.Report(layers.Host{Position: mgl32.Vec3{0, float32(height(0, z)), float32(z)}, Velocity: mgl32.Vec3{0, 0, 1}}))
		}
		var probes []mgl32.Vec3
		var grounds [4]layers.Ground
		s.between = func() {
			probes = s.LegProbes(probes)
			for leg, at := range probes {
				grounds[leg], _ = ground(at)
			}
			s.ok(s.SetLegGround(grounds[:]))
		}

		r := s.until(1).watch(4, height)
		assert.Less(t, r.Penetration.Value, 0.02, r)
		assert.Less(t, r.Slide.Value, 0.02, r)
		assert.InDelta(t, 20, pitch(s)-pitch(level), 2)

		assert.ErrorContains(t, s.SetLegGround(grounds[:3]), "given for 3 legs, and the character has 4")
		assert.ErrorContains(t, s.SetGround(grounds[0], grounds[1]), "has 4 legs")
	})
}

func TestLegsInACharacterFile(t *testing.T) {
	load := func(model, legs string) (*poise.Definition, error) {
		path := filepath.Join(t.TempDir(), "c.yaml")
		text := fmt.Sprintf("model: %s\nlegs: %s\nset: {idle: [Idle], locomotion: {walk: Walk}}", model, legs)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return poise.Load(path)
	}

	const left, right = "port: {hip: leftUpperLeg, toe: leftToes}", "starboard: {hip: rightUpperLeg, toe: rightToes}"
	def, err := load(poise.MannequinModel, "{"+left+", "+right+"}")
	require.NoError(t, err)
	r := try(t, def, 60, 3, levelGround, "{moveTo: [0, 0, 9]}")
	assert.Less(t, r.Slide.Value, 0.02)
	assert.Contains(t, []string{"port", "starboard"}, r.footsteps[0].Name)

	for legs, want := range map[string]string{
		"four":                               "legs: expected auto",
		"{" + left + "}":                     "from 2 to 8 legs, not 1",
		"{a: {hip: leftUpperLeg}}":           "legs.a: a leg needs a hip and a toe",
		"{a: {hip: nothing, toe: leftToes}}": "legs.a.hip",
		"{" + left + ", b: {hip: rightUpperLeg, toe: leftToes}}":        `leg "b": the knee must descend`,
		"{" + left + ", " + strings.Replace(left, "port", "b", 1) + "}": `shares joints with leg "port"`,
	} {
		_, err := load(poise.MannequinModel, legs)
		assert.ErrorContains(t, err, want)
	}

	// The shoulder blades and the halves of the pelvis are no part of a leg.
	def, err = load(testassets.Path(t, testassets.Fox), "auto")
	require.NoError(t, err)
	model := def.Model()
	assert.Equal(t, "Front_Leg_Upper_L", model.Skeleton.Name(model.Legs[0].Hip))
	assert.Equal(t, "Back_Leg_Tip_R", model.Skeleton.Name(model.Legs[3].Toe))
}
