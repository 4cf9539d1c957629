package tests

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/layers"
)

func TestNamedValuesPassThroughJSON(t *testing.T) {
	type values struct {
		A anim.Ease
		B anim.Role
		C anim.Side
		D layers.Dialogue
		E layers.Gait
		F layers.WalkingMode
		G [3]layers.Loop
		H controller.SyncMode
		I controller.Join
		J conversation.Part
		K conversation.Condition
		L conversation.Signal
	}
	want := values{
		anim.EaseSmoothstep, anim.LeftHand, anim.Right, layers.Thinking, layers.GaitJog, layers.WalkingSuppress, [3]layers.Loop{1, 3, layers.LoopHold},
		controller.SyncMarker, controller.JoinAny, conversation.PartDriver, conversation.Quit, conversation.React,
	}
	text := must(json.Marshal(want))
	assert.NotRegexp(t, `:\d`, string(text), "each is written by name")
	var got values
	require.NoError(t, json.Unmarshal(text, &got))
	assert.Equal(t, want, got)
}
