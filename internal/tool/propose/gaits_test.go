package propose

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

func TestRealRigsGetTheirGaitsStancesAndJumps(t *testing.T) {
	for model, want := range map[string]map[string]string{
		testassets.Quaternius: {
			"gaits.sprint.forward":              "Sprint_Loop",
			"stances.crouch.idle":               "Crouch_Idle_Loop",
			"stances.crouch.gaits.walk.forward": "Crouch_Fwd_Loop",
			"stances.swim.gaits.walk.forward":   "Swim_Fwd_Loop",
			"air.takeOff":                       "Jump_Start",
			"air.fall":                          "Jump_Loop",
			"air.landings":                      "Jump_Land",
		},
		testassets.Knight: {
			"jog":                  "Running_B",
			"gaits.sprint.forward": "Running_A",
			"air.takeOff":          "Jump_Start",
			"air.fall":             "Jump_Idle",
			"air.landings":         "Jump_Land",
		},
		testassets.Fox: {"walk": "Walk", "jog": "RunLoop", "gaits.sneak.forward": "Sneak", "air.fall": "Fall"},
	} {
		m := testtools.Must(clips.Load(testassets.Path(t, model), clips.Options{}))
		p := testtools.Must(From([]Source{{Path: "m.glb", Model: m}}))
		for path, clip := range want {
			assert.Equal(t, clip, uses(p)["locomotion."+path], "%s: %s", model, path)
		}
	}
}

// guideWith returns the guide's model with only its walk and one more clip, which is renamed.
func guideWith(clip, name string) *clips.Model {
	m := *poise.GuideSpec().Model
	m.Clips = []*anim.Clip{testtools.Must(m.Clip("Walk")), testtools.Must(m.Clip(clip)).WithName(name)}
	return &m
}

func TestBuiltInClipsFillWhatTheModelLacks(t *testing.T) {
	guide := Source{Path: "builtin:guide", Model: poise.GuideSpec().Model}
	p := testtools.Must(From([]Source{{Path: "m.glb", Model: guideWith("Idle", "Rest")}, guide}))
	assert.Equal(t, "TakeOff", uses(p)["locomotion.air.takeOff"])
	assert.Equal(t, "Sprint", uses(p)["locomotion.gaits.sprint.forward"])

	p = testtools.Must(From([]Source{{Path: "m.glb", Model: guideWith("Sprint", "Run_Fast")}, guide}))
	assert.Equal(t, "Run_Fast", uses(p)["locomotion.gaits.sprint.forward"])

	p = testtools.Must(From([]Source{{Path: "m.glb", Model: guideWith("TakeOff", "Jump_Start")}, guide}))
	assert.Equal(t, "Jump_Start", uses(p)["locomotion.air.takeOff"])
}

func TestATakeOffIsFoundHoweverItIsSpelled(t *testing.T) {
	for name, is := range map[string]bool{
		"TakeOff": true, "take_off": true, "Takeoff": true, "Jump Take Off": true, "LiftOff": true,
		"TakeOffHat": false, "Take 001": false,
	} {
		p := testtools.Must(From([]Source{{Path: "m.glb", Model: guideWith("TakeOff", name)}}))
		assert.Equal(t, is, uses(p)["locomotion.air.takeOff"] != "", name)
	}
}

func TestWhatNeedsNoContentIsTurnedOn(t *testing.T) {
	p, def := proposed(t, testtools.Must(os.ReadFile(testassets.Path(t, testassets.Fox))), nil)
	assert.Contains(t, p.Text, "\nlegs: auto")

	config := def.New(0).Config()
	assert.True(t, config.Locomotion.Lean && config.Feet.Actions && config.Feet.Stairs)
	assert.Equal(t, "random inertial", config.StartPhase.String()+" "+config.Transitions.String())
}

func TestADiagonalIsNotTakenForAStrafe(t *testing.T) {
	for name, want := range map[string]string{"Walk_Fwd_Left": "forwardLeft", "Strafe_Left": "left"} {
		c := &clip{described: name, words: wordsOf(name), speed: 1}
		c.Velocity = [3]float32{0.8, 0, 0.5}
		assert.Equal(t, want, c.way())
	}
}
