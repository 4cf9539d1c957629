package tests

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
)

const waver = builtin + "set: {idle: Idle, actions: {wave: Wave}}\n"

func TestAConversationInACharacterFile(t *testing.T) {
	def, err := load(waver + `conversation:
  leave: wave
  timeouts: {reply: 0}
  stream: {rate: 60, joints: [head, neck], fadeOut: 0.5}
  driver: {thinkingMax: 4}
`)
	require.NoError(t, err)
	spec, want := poise.MannequinSpec(), conversation.DefaultSpec()
	want.Leave, want.Timeouts.Reply, want.Driver.ThinkingMax = "wave", 0, 4*time.Second
	want.Stream.Rate, want.Stream.Joints, want.Stream.FadeOut = 60, []string{"head", "neck"}, time.Second/2
	spec.Conversation = &want
	inGo, err := poise.Define(spec)
	require.NoError(t, err)
	assert.Equal(t, inGo.New(0).Conversation().Layer().Save(nil), def.New(0).Conversation().Layer().Save(nil), "these bytes identify the spec")
	assert.Equal(t, conversation.Init, def.New(0).Conversation().Status().State)
	assert.Nil(t, poise.Mannequin().New(0).Conversation())
}

func TestAConversationsProblemsHaveLines(t *testing.T) {
	_, err := load(waver + `conversation:
  only: [lifecycle, streem]
  apology: wav
  timeouts: {repyl: 1}
  stream:
    joints: [hed]
    buffer: 1
`)
	for _, want := range []string{
		`c.yaml:4: conversation.only[1]: unknown part "streem"; the closest is "stream"`,
		`c.yaml:5: conversation.apology: unknown action "wav"; the closest is "wave"`,
		`c.yaml:6: conversation.timeouts: unknown key "repyl"; the closest is "reply"`,
		`c.yaml:8: conversation.stream.joints[0]: unknown joint "hed"; the closest is "head"`,
		`c.yaml:7: conversation.stream.resume: 2 seconds do not fit in the buffer, which holds 1`,
	} {
		assert.ErrorContains(t, err, want)
	}
}
