package yamlfile

import (
	"errors"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/problem"
)

type entry struct {
	Clip   string `yaml:",short"`
	Weight *float64
}

type common struct{ Version *int }

type document struct {
	common
	FadeIn  time.Duration
	Count   int8
	Seed    uint64
	Ticket  uint32
	Slot    int32
	On      bool
	Curve   anim.Ease
	Entries []entry
	Route   [][3]float32
	Named   map[string]entry
	Payload any
	Late    Value
	Other   string `yaml:"id"`
	Hidden  string `yaml:"-"`
}

func read(text string, into *document) error {
	f, err := Parse("f.yaml", []byte(text))
	if err != nil {
		return err
	}
	f.Root().Decode(into)
	f.CheckVersion(into.Version)
	return f.Err()
}

func TestValuesAreRead(t *testing.T) {
	for text, want := range map[string]document{
		"fadeIn: 16666667ns":                   {FadeIn: 16666667},
		`{"id": "\ud83d\ude42\\ud83d\\ude42"}`: {Other: `🙂\ud83d\ude42`},
		"fadeIn: 0.1":                          {FadeIn: 100 * time.Millisecond},
		"FADE_in: '0.3333333333'":              {FadeIn: 333333 * time.Microsecond},
		`{"fade-in": 1e-3}`:                    {FadeIn: time.Millisecond},
		"\ufeffversion: 1\r\ncount: 010":       {common: common{new(1)}, Count: 10},
		"---\ncount: 3.0\nid: 7\n---\n":        {Count: 3, Other: "7"},
		"seed: 18446744073709551615":           {Seed: math.MaxUint64},
		"ticket: 4294967295":                   {Ticket: math.MaxUint32},
		"slot: -2147483648":                    {Slot: math.MinInt32},
		"on: Yes\ncurve: Smooth-Step":          {On: true, Curve: anim.EaseSmoothstep},
		"count:\nentries: ~":                   {},
		"entries: Walk":                        {Entries: []entry{{Clip: "Walk"}}},
		"entries: [a, {weight: 0}]":            {Entries: []entry{{Clip: "a"}, {Weight: new(0.0)}}},
		"route: [1, 2, 3]":                     {Route: [][3]float32{{1, 2, 3}}},
		"route: [&p [1, 2, 3], *p]":            {Route: [][3]float32{{1, 2, 3}, {1, 2, 3}}},
		"payload: {a: [1, true, x, ~]}":        {Payload: map[string]any{"a": []any{1.0, true, "x", nil}}},

		"named: {a: &a {clip: x, weight: 2}, B: {<<: *a, Clip: y}}": {Named: map[string]entry{"a": {"x", new(2.0)}, "B": {"y", new(2.0)}}},
	} {
		var got document
		require.NoError(t, read(text, &got), text)
		assert.Equal(t, want, got, text)
	}
}

func TestWhatAFileLeavesOutIsKept(t *testing.T) {
	got := document{Count: 5, Entries: []entry{{Clip: "old"}, {}}, Named: map[string]entry{"a": {Clip: "old"}, "b": {Weight: new(1.0)}}}
	require.NoError(t, read("entries: [new]\nnamed: {b: new}", &got))
	assert.Equal(t, document{Count: 5, Entries: []entry{{Clip: "new"}}, Named: map[string]entry{"a": {Clip: "old"}, "b": {Clip: "new"}}}, got)
}

func TestMistakesGiveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"# Nothing.\n":                  "f.yaml: the file is empty",
		"count: 1\n---\ncount: 2":       "f.yaml:3: a second document starts here",
		"entries:\n\t- a":               "indent with spaces, not tabs",
		"count:\u00a01\nseed: 2":        `line 1 reads "count:\u00a01"`,
		"```yaml\ncount: 1":             "f.yaml:1: not valid YAML",
		"route: [1, 2\ncount: 1":        "that starts on line 1",
		"- a":                           "f.yaml:1: expected keys and values, found a list of 1",
		"\nfadIn: 1":                    `f.yaml:2: unknown key "fadIn"; the closest is "fadeIn"`,
		"hidden: x":                     `unknown key "hidden"`,
		"fadeIn: 1\nfade_in: 2":         `f.yaml:2: key "fade_in" is repeated; the first is on line 1`,
		"[a]: 1":                        "a key must be a name",
		"version: 2":                    "f.yaml:1: version: this is version 2",
		"fadeIn: 0,5":                   "decimals take a point",
		"{fadeIn: 0,5}":                 `stray "5"`,
		"fadeIn: 2s":                    `fadeIn: expected a number of seconds, found "2s"`,
		"fadeIn: 1.5ns":                 "expected a number of seconds",
		"route: [1, 2,5, 3]":            "decimals take a point",
		`id: "C:\models\m.glb"`:         "write a path with slashes",
		`id: "C:\Users\m.glb"`:          "write a path with slashes",
		"count: 1\nid: t\xeate":         "f.yaml:2: this is not UTF-8 text",
		"{\n// a: note\n\"count\": 1}":  "the comment on line 2 must start with #",
		"fadeIn: NaN":                   "expected a number of seconds",
		"fadeIn: 1e10":                  "too large",
		"count: 1.5":                    "expected a whole number",
		"count: 200":                    "count: 200 is out of range",
		"seed: -1":                      "seed: -1 is out of range",
		"on: maybe":                     "expected true or false",
		"curve: linaer":                 `the closest is "linear"`,
		"route: [[1, 2]]":               "route[0]: expected a list of 3, found a list of 2",
		"route: [1, 2, 1e39]":           "route[2]: 1e39 is too large",
		"entries:\n- a\n-\n":            "f.yaml:3: entries[1]: the item is empty",
		"named:\n a:\n  weight: {x: 1}": "f.yaml:3: named.a.weight: expected a number, found keys and values",
		"payload: &a [*a]":              "f.yaml:1: this alias stands for a value that contains it",
	} {
		assert.ErrorContains(t, read(text, &document{}), want, text)
	}
}

func TestProblemsComeTogetherInOrderAndOnce(t *testing.T) {
	f, err := Parse("f.yaml", []byte("count: many\nentries:\n  - a\n  - weight: 1\nlate:\n  wieght: 1\n"))
	require.NoError(t, err)
	var keys document
	f.Root().Decode(&keys)
	keys.Late.Decode(&entry{})
	f.Add("count", errors.New("is missing"))
	f.Add("entries", problem.List{{Path: "[1].clip", Err: errors.New("is missing")}})
	f.Add("seed", nil)
	want := `f.yaml:1: count: expected a whole number, found "many"
f.yaml:4: entries[1].clip: is missing
f.yaml:6: late: unknown key "wieght"; the closest is "weight"`
	assert.EqualError(t, f.Err(), want)

	assert.EqualError(t, f.Locate("entries[0]", errors.New("later")), "f.yaml:3: entries[0]: later")
	assert.NoError(t, f.Locate("entries[0]", nil))
	assert.EqualError(t, f.Err(), want)
}

func TestALaterVersionIsReportedAlone(t *testing.T) {
	assert.EqualError(t, read("novelty: 1\nversion: 2\ncount: many", new(document)),
		"f.yaml:2: version: this is version 2, and only version 1 can be read; upgrade poise")
}

func TestBeside(t *testing.T) {
	assert.Equal(t, "a/models/m.glb", Beside(filepath.Join("a", "b", "f.yaml"), `..\models\m.glb`))
	assert.Equal(t, "clips/run/take.glb", Beside("f.yaml", "clips\run\take.glb"), "as double quotes read it")
	absolute := filepath.ToSlash(t.TempDir())
	assert.Equal(t, absolute, Beside("a/f.yaml", absolute))
}

func FuzzDecode(f *testing.F) {
	f.Add("named: {a: &a {clip: x, weight: 2}, b: {<<: *a}}\nroute: [[1, 2, 3]]\npayload: [1, {a: b}]\nfadeIn: 1")
	f.Add("entries:\n  - a\n  - <<: [1]\ncurve: linear\n")
	f.Fuzz(func(t *testing.T, text string) {
		if err := read(text, &document{}); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "f.yaml"), err)
		}
	})
}

func TestARequiredKeyMustBeGiven(t *testing.T) {
	for text, want := range map[string]string{
		"blow: {speed: 0}":        "",
		"blow: 3":                 "",
		"{}":                      "",
		"blow: {name: a}":         `f.yaml:1: blow: the key "speed" is missing`,
		"blow: {name: a, speed:}": `f.yaml:1: blow: the key "speed" is missing`,
		"blow: {sped: 1}":         `f.yaml:1: blow: unknown key "sped"; the closest is "speed"`,
		"blow.speed: 1":           `f.yaml:1: unknown key "blow.speed"; each dot is a level of keys, so write blow: {speed: ...}`,
	} {
		var into struct {
			Blow struct {
				Speed float64 `yaml:",short" required:"true"`
				Name  string
			}
		}
		f, err := Parse("f.yaml", []byte(text))
		require.NoError(t, err)
		f.Root().Decode(&into)
		if want == "" {
			assert.NoError(t, f.Err(), text)
		} else {
			assert.EqualError(t, f.Err(), want, text)
		}
	}
}
