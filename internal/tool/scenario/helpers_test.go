package scenario

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/exact"
)

// character has plain content, so that tests do not depend on the mannequin's choices.
const character = `
model: builtin:mannequin
set:
  idle: Idle
  locomotion: {walk: Walk, jog: Jog}
  talk:
    - {clip: Talk, emotions: {joy: 0}}
    - {clip: TalkOpen, emotions: {calm: 0}}
  pointing: [PointLeft, PointRight]
  actions:
    beat: {clip: Beat, mask: arms, tags: [beat]}
    wave: {clip: Wave, mask: upper, aliases: [say hello], tags: [greeting]}
    stubborn: {clip: Wave, interruptible: false}
    sit: {intro: SitDown, clip: Sit, outro: StandUp, loop: hold}
    seated: {clip: Sit, loop: hold}
profiles:
  host:
    set: {idle: IdleShift, actions: {bow: Think}}
controller:
  parameters: {tired: false}
  states:
    up:
      responses: [{event: rest, target: {targetState: down}}, {when: {parameter: tired}, target: {targetState: down}}]
    down:
      timeline: {steps: [{type: play, clip: Sit}, {type: emit, event: sat}]}
`

// speech is a WAV file of two seconds: one of a loud tone, then one of silence.
func speech() []byte {
	file := []byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\xff\xff\xff\xff")
	for i := range 8000 {
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(8000*exact.Sin(float64(i)/5))))
	}
	return append(file, make([]byte, 16000)...)
}

// folder returns the path of a scenario that has a character and some sounds beside it.
func folder(t testing.TB) string {
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"c.yaml": []byte(character), "speech.wav": speech(), "silent.wav": speech()[:44], "song.mp3": []byte("ID3"),
		"long.json": []byte(`[{"viseme": "O", "start": 0, "end": 3}]`),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return filepath.Join(dir, "s.yaml")
}

var compiled = map[string]*poise.Definition{}

// loadOnce compiles each text of a character once, since that is most of a test's time.
func loadOnce(path string) (*poise.Definition, error) {
	if path == poise.MannequinModel {
		return poise.Mannequin(), nil
	}
	text, err := os.ReadFile(path)
	if err == nil && compiled[string(text)] == nil {
		compiled[string(text)], err = poise.Load(path)
	}
	return compiled[string(text)], err
}

func parse(t testing.TB, text string) *Scenario {
	s, err := parseWith(folder(t), []byte(text), Options{}, loadOnce)
	require.NoError(t, err)
	return s
}

// trace is a run's lines, from tick 1.
type trace []Line

func play(t testing.TB, s *Scenario) (lines trace) {
	r := s.Start()
	require.NoError(t, r.Play(func() error {
		lines = append(lines, r.Line(false))
		return nil
	}))
	return lines
}

func (lines trace) last() Line { return lines[len(lines)-1] }

// at returns the first line that ends at or after a time.
func (lines trace) at(seconds float64) Line {
	return lines[slices.IndexFunc(lines, func(l Line) bool { return l.Time >= seconds })]
}

// when returns the time of the first event of a type, or -1.
func (lines trace) when(kind string) float64 {
	for _, l := range lines {
		for _, e := range l.Events {
			if e.Type == kind {
				return e.Time
			}
		}
	}
	return -1
}

func (lines trace) weight(port string, seconds float64) float64 {
	return float64(lines.at(seconds).Ports[port].Weight)
}

// clip returns the port's newest clip, or the zero value.
func (lines trace) clip(port string, seconds float64) (newest Clip) {
	for _, newest = range lines.at(seconds).Ports[port].Clips {
		continue
	}
	return newest
}

func (lines trace) z(seconds float64) float64 { return float64(lines.at(seconds).Root.Position[2]) }
