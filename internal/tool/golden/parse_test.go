package golden

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/problem"
)

const sample = `poise golden 1
tolerance 1 mm 0.2 degrees 0.002 weight
decimals 2 mm 3 degrees 3 weight
joints
  a:
  "b c": in a at 1000 0 0
run
tick 1 0.5 0 0 0
  dialogue idle
  root 0 0 1 yaw 90 scale 2
  order talk
  port talk 0.5 Talk 0.5 @0.25
  event 0.4 glance port point at 1 2 3 for 0.9
  pose
    "b c": 0 0 90
last 1
end
`

func TestErrorsNameTheirLine(t *testing.T) {
	_, err := parse("f", []byte(sample))
	require.NoError(t, err)
	for _, c := range [][3]string{
		{sample, "\n# nothing\n", "f:2: the file is empty"},
		{"poise golden 1", "duration: 1", "f:1: this is not a golden file"},
		{"golden 1", "golden 2", "f:1: the file has format 2"},
		{"tolerance 1", "tolerance 0", "f:2: a tolerance must be above 0"},
		{"0.2 degrees", "0.2 radians", `f:2: want "degrees", not "radians"`},
		{"decimals 2", "decimals 20", "f:3: want a whole number from 0 to 9"},
		{"decimals", "# decimals", `f:4: the joints must come after "decimals"`},
		{"in a", "in z", `f:6: unknown joint "z"; the closest is "a"`},
		{`"b c": in`, "a: in", `f:6: joint "a" is listed twice`},
		{`"b c": in`, `"b c: in`, "f:6: a quoted name is not closed"},
		{"run\n", "", `f:7: "tick" is out of place`},
		{"0.5 0 0 0", "0,5 0 0 0", `f:8: want a number, not "0,5"`},
		{"0.5 0 0 0", "0.5 0 NaN 0", `f:8: want a number, not "NaN"`},
		{"0.5 0 0 0", "0.5 0 0", "f:8: the line ends where a number should be"},
		{"dialogue idle", "dialog idle", `f:9: unknown keyword "dialog"; the closest is "dialogue"`},
		{"dialogue idle", "dialogue idle now", `f:9: "now" is one word too many`},
		{"  order talk", "<<<<<<< HEAD", "f:11: this is a merge conflict"},
		{"  pose\n", "", `f:14: a joint belongs under "joints" or "pose"`},
		{"last 1", "tick 1 0 0 0 0", "f:16: tick 1 cannot follow tick 1"},
		{"last 1", "tick 2 0 0 0 0\nlast 2", "f:17: tick 2 ends the run, so it should have a pose"},
		{"end\n", "run\n", `f:17: there are two runs named ""`},
		{"end\n", "", "f:16: the file is cut short"},
		{"tolerance 1 mm 0.2 degrees 0.002 weight", "exact arithmetic 1", "f:8: the line ends where a hash should be"},
	} {
		_, err := parse("f", []byte(replaced(t, sample, c[0], c[1])))
		assert.ErrorContains(t, err, c[2])
	}
}

func TestFilesSurviveEditors(t *testing.T) {
	text := recorded(t, newArm().runs(t), Options{Exact: true})
	for name, variant := range map[string]string{
		"CRLF and a BOM":   "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00",
		"no last newline":  strings.TrimSpace(text),
		"tabs and remarks": regexp.MustCompile(`(?m)^ *(.*)$`).ReplaceAllString(text, "\t$1 # seen \n"),
	} {
		report, err := compared(variant, newArm().runs(t), Options{})
		require.NoError(t, err, name)
		assert.Equal(t, "f: ok: 2 runs, 62 ticks, 5 poses, 1 event", report.String(), name)
	}
}

func TestAnyNameComesBack(t *testing.T) {
	for _, name := range []string{"", "hand", "#1", "@1", "1", "in", "at", "a:", ":", "pose", "\n", "\xff", "\u00a0", "\ufeff", `"`, `\`, "左手", "=======", "(rest pose)"} {
		a := newArm()
		a.nodes[0].Name, a.nodes[1].Name, a.clips[0].Name, a.clips[0].Markers[0].Name = name, name, name, name
		report, err := compared(recorded(t, a.runs(t), Options{}), a.runs(t), Options{})
		require.NoError(t, err, "%q", name)
		assert.True(t, report.Passed, "%q: %v", name, report)
	}
}

// FuzzFile holds that any text is refused with its line, or can be compared.
func FuzzFile(f *testing.F) {
	a := newArm()
	a.clips = nil
	const wave = "duration: 0.2\nrate: 30\nscript: [{at: 0.03, action: wave, fadeIn: 0.1}]"
	few := Options{Joints: []string{"head", "rightHand"}}
	f.Add(sample)
	f.Add(recorded(f, a.runs(f), Options{Exact: true}))
	f.Add(recorded(f, script(f, wave), few))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse("f", []byte(text))
		if p, ok := errors.AsType[problem.Problem](err); err != nil {
			require.True(t, ok && p.Line >= 1 && p.Line <= len(text)+1, err)
			return
		}
		for _, runs := range [][]Run{a.runs(t), script(t, wave)} {
			c := newChecker("f", file, &Options{})
			if c.check(runs, &Options{}) == nil {
				require.Equal(t, c.report.Passed, len(c.report.Failures) == 0)
				require.NotEmpty(t, c.report.String())
				_, err := json.Marshal(c.report)
				require.NoError(t, err)
			}
		}
	})
}
