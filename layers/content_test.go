package layers_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// featuresThatAre lists the features with a status.
func featuresThatAre(status layers.Status, def *poise.Definition) (names []string) {
	for _, f := range def.Features() {
		if f.Status == status {
			names = append(names, f.Name)
		}
	}
	return names
}

func TestOnlyAnIdleIsRequired(t *testing.T) {
	def := only(t, layers.Set{})
	assert.Equal(t, []string{"idle", "footIK", "ground", "beat", "point", "reach", "handShape", "impulse"}, featuresThatAre(layers.StatusWorking, def))
	s, still := start(t, def, 10), start(t, def, 10)
	for state := range layers.Settling + 1 {
		_, err := s.say(state).MoveTo([]mgl32.Vec3{{0, 0, 5}}, layers.MoveOptions{})
		assert.ErrorIs(t, err, layers.ErrNoContent)
		_, err = s.Play("wave", layers.PlayOptions{})
		assert.Error(t, err)
		assert.False(t, s.Cue("yes"))
		require.Equal(t, still.wait(1).Plan(), s.wait(1).Plan(), "%v", state)
	}
	assert.InDelta(t, 1, s.rateOf(locomotion, "Idle"), 1e-9)

	s.host().velocity = mgl32.Vec3{0, 0, 2}
	assert.Equal(t, []string{"Idle"}, s.wait(1).clips(locomotion), "under a host that moves, it glides")

	for _, idle := range [][]layers.Variant{nil, {{Clip: "Idle", Weight: new(0.0)}}} {
		_, err := poise.Define(poise.Spec{Model: def.Model(), Set: &layers.Set{Idle: idle}})
		assert.ErrorContains(t, err, "set.idle: a set needs an idle clip")
	}
}

func TestTheReportSaysWhatTheConfigTurnsOff(t *testing.T) {
	def := define(t, func(_ *layers.Set, c *layers.Config, _ *poise.Spec) {
		c.Locomotion.FootIK, c.Talk.Weight, c.WalkingTalk.Mode, c.Beat.Enabled, c.Point.Weight = false, 0, layers.WalkingSuppress, false, 0
	})
	assert.Equal(t, []string{"footIK", "talk", "listen", "think", "walkingTalk", "beat", "ambient", "point"}, featuresThatAre(layers.StatusOff, def))
	assert.Equal(t, []string{
		"backward", "strafeLeft", "strafeRight", "walkStarts", "jogStarts", "walkStops", "jogStops", "walkToJog", "jogToWalk", "turns",
	}, featuresThatAre(layers.StatusLacking, def))
}

func TestARigWithNoRolesRunsAController(t *testing.T) {
	def := fromFile(t, testassets.Path(t, testassets.Fox), `
set: {idle: Idle}
controller: {initial: a, states: {a: {timeline: [{type: play, clip: Howl}]}}}`)
	assert.Equal(t, []string{"idle", "impulse"}, featuresThatAre(layers.StatusWorking, def))
	s := start(t, def, 10).wait(0.5)
	assert.InDelta(t, 1, s.weight("controller"), 1e-6)
	assert.ErrorIs(t, s.Beat(1), layers.ErrNoContent)
	_, err := s.PointAt(mgl32.Vec3{}, layers.PointOptions{})
	assert.ErrorIs(t, err, layers.ErrNoContent)
	assert.Equal(t, []string{"rejected"}, s.wait(0.1).story(point))
}

func TestAFileOverridesRolesAndDefinesMasks(t *testing.T) {
	s := start(t, fromFile(t, poise.MannequinModel, `
roles: {spine: chest, chest: upperChest, upperChest: none}
masks: {forearm: {leftLowerArm: 0.5}}
set: {idle: Idle, actions: {upper: {clip: Wave, mask: upper}, own: {clip: Wave, mask: forearm}}}`), 10)
	s.play("upper")
	assert.Equal(t, "chest", s.Definition().Model().Skeleton.Name(s.joint(anim.Spine)))
	assert.InDelta(t, 0.5, s.wait(0.5).share(action, anim.Spine), 1e-6, "the feathering follows the new roles")

	s.play("own")
	assert.Zero(t, s.wait(0.5).share(action, anim.LeftUpperArm))
	assert.InDelta(t, 0.5, s.share(action, anim.LeftHand), 1e-6)
}

func TestADefinitionKeepsNothingOfItsSet(t *testing.T) {
	weight, fade := 0.5, 100*ms
	set := layers.Set{Actions: map[string]layers.Action{"wave": {Clip: "Wave", Weight: &weight, FadeIn: &fade}}}
	s := start(t, only(t, set), 10)
	weight, fade = 1, time.Hour
	clear(set.Actions)
	s.play("wave")
	assert.InDelta(t, 0.5, s.wait(0.1).weight(action), 1e-6)
}

func TestTheReportIsTrueOfASetWithoutAWalk(t *testing.T) {
	jog := only(t, layers.Set{Locomotion: layers.Locomotion{Jog: "Jog"}}).Features()[2]
	assert.Contains(t, jog.Detail, "either alone serves as the walk")
	backward := only(t, layers.Set{Locomotion: layers.Locomotion{Backward: "WalkBack"}})
	assert.Contains(t, featuresThatAre(layers.StatusLacking, backward), "backward", "with no walk or jog, the legs never move")
}
