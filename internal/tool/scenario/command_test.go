package scenario

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

func TestCommandsReachALiveCharacter(t *testing.T) {
	c := poise.Mannequin().New(1)
	require.NoError(t, Command(c, []byte(`{"dialogue": "speaking", "action": "wave"}`)))
	require.NoError(t, Command(c, []byte("[{config: {liveliness: 0.5}}, {moveTo: [0, 0, 2]}]")))
	assert.Equal(t, layers.Speaking, c.Dialogue())
	assert.Equal(t, []layers.Phase{layers.PhaseMain, layers.PhaseApproach}, []layers.Phase{c.Phase(c.Action()), c.Phase(c.Moving())})
	assert.InDelta(t, 0.5, c.Config().Liveliness, 0)

	for text, want := range map[string]string{
		"dialogue: idle\nenergy: 7":               "command:2: energy: 7 is out of range",
		"[dialogue: idle, config: {livelier: 1}]": `[1].config: unknown key "livelier"`,
		"{dialogue: idle, at: 3}":                 "only for scenario files",
		"action: wove":                            `command:1: action: unknown action "wove"`,
	} {
		assert.ErrorContains(t, Command(c, []byte(text)), want)
		assert.Equal(t, layers.Speaking, c.Dialogue(), "nothing applies unless all can be read")
	}
}

func TestAMistakenCommandOfPresenceGetsOneHelpfulLine(t *testing.T) {
	for text, want := range map[string]string{
		"expression: happy":       `s.yaml:3: script[0].expression: expected names with numbers, such as {happy: 1}, found "happy"`,
		"expression: {happy: 80}": "s.yaml:3: script[0].expression.happy: 80 is out of range: it must be from 0 to 1",
		"head: nod":               "s.yaml:3: script[0].head: the character has no presence.head; a character file turns that on with presence: {}",
	} {
		_, err := Parse("s.yaml", []byte("character: builtin:mannequin\nduration: 1\nscript: [{at: 0, "+text+"}]"), Options{})
		assert.EqualError(t, err, want)
	}
}
