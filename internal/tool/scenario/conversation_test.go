package scenario

import (
	"encoding/base64"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/plain"
)

// partsAlone is a character with a stream of its head and a driver.
const partsAlone = "{only: [stream, driver], stream: {joints: [head], rate: 10}}"

func talker(t *testing.T, conversation, script string) (*Scenario, error) {
	dir := t.TempDir()
	text := "model: builtin:mannequin\nset: {idle: Idle}\nconversation: " + conversation
	require.NoError(t, os.WriteFile(filepath.Join(dir, "c.yaml"), []byte(text), 0o600))
	return parseWith(filepath.Join(dir, "s.yaml"), []byte("character: c.yaml\nduration: 4\nrate: 10\nscript:\n"+script), Options{}, loadOnce)
}

func traceOf(t *testing.T, s *Scenario, err error) (lines []Line) {
	require.NoError(t, err)
	run := s.Start()
	require.NoError(t, run.Play(func() error {
		lines = append(lines, run.Line(false))
		return nil
	}))
	return lines
}

func TestTheAvatarScenario(t *testing.T) {
	s, err := Load("../../../examples/avatar/avatar.scenario.yaml", Options{})
	require.NoError(t, err)
	s.Rate = 10
	var story []string
	lines := traceOf(t, s, nil)
	for _, line := range lines {
		assert.Empty(t, line.Conversation.Refused)
		for _, e := range line.Events {
			if e.Port == "stream" || e.Type == "request" && e.Number > 5 || e.Type == "ignored" {
				story = append(story, strings.TrimSpace(fmt.Sprintf("%.1f %d %s %s %s", e.Time, e.Number, e.Type, e.Name, e.Detail)))
			}
		}
	}
	assert.Equal(t, []string{
		"0.4 5 started", "3.6 5 finished", "4.0 6 request record", "5.0 7 request reply",
		"6.0 7 started", "7.5 7 underrun", "9.0 7 resumed", "10.0 7 interrupted", "10.0 8 request bargeIn",
		"12.0 9 request reply", "14.5 9 interrupted", "14.5 10 request apologize the service is down",
		"19.0 11 request record", "20.0 12 request reply", "21.5 12 interrupted", "21.5 13 request farewell", "23.9 14 request release",
	}, story)
	last := lines[len(lines)-1].Conversation
	assert.Equal(t, []string{"exit", "left", "idle"}, []string{last.State, last.Cause, last.Driver.State})
}

func TestChunksFromAClipFollowOn(t *testing.T) {
	s, err := talker(t, partsAlone, `
  - {at: 0, openStream: true, chunk: [{clip: Nod, duration: 0.4}, {clip: Nod, duration: 3}], signal: [attend, characterSpeaking]}
  - {at: 1, chunk: [{clip: Nod, first: 0}, {end: true}], signalOff: characterSpeaking}
  - {at: 3, interruptStream: true}`)
	lines := traceOf(t, s, err)
	assert.Equal(t, &Conversation{
		Stream:  &Stream{Ticket: 1, Phase: "playing", Ended: true, Playhead: 1.1, Ahead: 2.2, Next: 34, Room: 278, Weight: 1},
		Driver:  &Driver{State: "settling", Previous: "speaking", Elapsed: 0.1, Blend: 0.4},
		Refused: []string{"conversation: the chunk repeats frames: it begins with frame 0, and the next is 34"},
	}, lines[10].Conversation)
	assert.Empty(t, lines[11].Conversation.Refused)
	assert.Equal(t, "closed", lines[30].Conversation.Stream.Phase)

	model, run := s.Definition.Model(), s.Start()
	nod, err := model.Clip("Nod")
	require.NoError(t, err)
	require.Less(t, nod.Duration(), 2*time.Second, "so that it loops")
	want, head := anim.NewPose(model.Skeleton), model.Humanoid.Joint(anim.Head)
	require.NoError(t, run.Play(func() error {
		if now := run.Character.Now(); now >= 300*time.Millisecond && now <= 3*time.Second {
			want.Sample(nod, now%nod.Duration())
			assert.InDelta(t, want.Local(head).Rotation.V[0], run.Character.Pose().Local(head).Rotation.V[0], 1e-5, now)
		}
		return nil
	}))
}

func TestLiteralFramesLoseNoBits(t *testing.T) {
	x := math.Float32frombits(0x3dcccccf)
	frame := []float32{x, 0, 0, 0, 0, 0, 1, 1, 1, 1}
	listed := strings.ReplaceAll(fmt.Sprint(frame), " ", ", ")
	s, err := talker(t, partsAlone, fmt.Sprintf("  - {openStream: true, chunk: [{frames: [%s]}, {data: %s, end: true}]}",
		strings.Repeat(listed+",", 5), base64.StdEncoding.EncodeToString(plain.Slice(frame))))
	require.NoError(t, err)
	chunks := reflect.ValueOf(s.script[0].find("chunk").Value).Elem().Field(0)
	assert.EqualValues(t, frame, chunks.Index(1).FieldByName("Data").Interface())
	assert.Equal(t, frame, chunks.Index(0).FieldByName("Frames").Index(4).Interface())
	assert.EqualValues(t, 6, traceOf(t, s, nil)[0].Conversation.Stream.Next)
}

func TestARecordedConversationReplaysBitForBit(t *testing.T) {
	for conversation, script := range map[string]string{
		partsAlone: `
  - {at: 0.5, openStream: true, chunk: Nod, signal: [userSpeaking, commit]}
  - {at: 1, signalOff: userSpeaking, interruptStream: true, chunk: {clip: Nod, ticket: 1}}
  - {at: 1.2, openStream: true, chunk: [HeadShake, {clip: Nod, first: 0}, {end: true}]}`,
		"{stream: {mask: upper}}": `
  - {at: 0, condition: [frontendReady, userStartGame]}
  - {at: 0.1, condition: [done, done]}
  - {at: 0.2, condition: done}
  - {at: 0.3, condition: done}
  - {at: 0.4, chunk: {clip: Wave, duration: 1}, condition: [{name: failed, ticket: 2}, done], signal: react}
  - {at: 2, condition: {name: failed, reason: "no: \"reply\""}}`,
	} {
		s, err := talker(t, conversation, script)
		require.NoError(t, err)
		live := s.Start()
		recording, err := live.Character.Record()
		require.NoError(t, err)
		var want []Line
		require.NoError(t, live.Play(func() error {
			line := live.Line(false)
			line.Conversation.Refused = nil // They change nothing, and are not recorded.
			want = append(want, line)
			return nil
		}))
		require.Positive(t, want[8].Conversation.Stream.Weight)
		text, err := recording.Scenario("c.yaml")
		require.NoError(t, err)
		replay, err := parseWith("s.yaml", text, Options{}, func(string) (*poise.Definition, error) { return s.Definition, nil })
		assert.Equal(t, want, traceOf(t, replay, err))
	}
}

func TestMistakesInConversationKeys(t *testing.T) {
	for script, want := range map[string]string{
		"condition: don":                     `unknown condition "don"; the closest is "done"`,
		"condition: {reason: x}":             "script[0].condition[0]: a condition needs a name",
		"condition: quit":                    "the lifecycle is left out",
		"signal: comit":                      `the closest is "commit"`,
		"chunk: Nodd":                        `script[0].chunk[0].clip: unknown clip "Nodd"`,
		"chunk: {}":                          "not one or more whole frames",
		"chunk: {clip: Nod, duration: 0}":    "chunk[0].duration: this makes 0 frames",
		"chunk: {clip: Nod, duration: 1e9}":  "chunk[0].duration: this makes 1e+10 frames",
		"chunk: {clip: Nod, from: -1}":       "chunk[0].from: the time must not be negative",
		"chunk: {duration: 1, end: true}":    "from and duration go with clip",
		"chunk: {clip: Nod, data: AAAAAA==}": "only one of clip, frames and data",
		"chunk: {frames: [[1, 2]]}":          "chunk[0].frames[0]: a frame has 10 numbers, not 2",
		"chunk: {data: AAAA}":                "numbers of four bytes each",
	} {
		_, err := talker(t, partsAlone, "  - {"+script+"}")
		assert.ErrorContains(t, err, "s.yaml:5: ", script)
		assert.ErrorContains(t, err, want)
	}
	_, err := Parse("s.yaml", []byte("duration: 1\nscript: [{interruptStream: true}]"), Options{})
	assert.ErrorContains(t, err, "script[0].interruptStream: the character has no conversation")
}
