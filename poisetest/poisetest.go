// Package poisetest compares a character's poses, port weights and events with
// a golden file, from a Go test.
//
//	func TestGreeting(t *testing.T) {
//		poisetest.Scenario(t, "testdata/greeting.scenario.yaml", nil)
//	}
//
// To test a scenario file, use [Scenario]; your own code driving a character,
// [Run]; every clip of a model, [Model].
//
// A missing golden file fails the test. To write the files, or rewrite them
// after a change that you meant, run
//
//	POISE_UPDATE=1 go test ./...
//
// or, if your tests define a boolean flag -update, pass that.
//
// A failure names the first tick that differs, the worst joint and the likely
// cause, and draws expected over actual beside the golden file, as
// NAME.golden.diff.png.
package poisetest

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/tool/golden"
	"github.com/poise/poise/internal/tool/scenario"
)

// Options adjusts a comparison. Nil or the zero value suits most tests.
type Options struct {
	_ struct{}

	// File is the golden file. Empty means testdata/TEST.golden, after the
	// test's name, or for [Scenario], NAME.golden beside NAME.scenario.yaml.
	File string

	// Millimetres and Degrees are how far a joint or the root may be off, and
	// Weight how far a port's, a clip's or a morph's weight may. Zero means what
	// the file was recorded with, which is 1, 0.2 and 0.002 unless it was given.
	Millimetres, Degrees, Weight float64
	// Exact compares bits, at every tick. It takes no tolerance.
	Exact bool

	// Every is the ticks between recorded poses. Zero records 2.4 a second and
	// one in each fade. Weights, events and the root are recorded at every tick.
	Every int
	// Ticks limits the test to these ticks, counted from 1, each with its pose.
	Ticks []int
	// Joints limits the test to these joints, by name, role or node index.
	Joints []string

	// Model is for the glTF files that the functions Scenario and Model read. Its
	// Limits apply to every file.
	Model clips.Options

	// Definition, if set, stands in for the character that a scenario names. Give it
	// for one that needs your code, as for features, hooks or a graph's factories. The
	// script can then have the features' commands, so a recording replays.
	Definition *poise.Definition
}

// Scenario runs a scenario file and compares it with its golden file.
func Scenario(t testing.TB, path string, o *Options) {
	t.Helper()
	o = cmp.Or(o, &Options{})
	run, err := golden.LoadScenario(path, scenario.Options{Model: o.Model, Definition: o.Definition})
	if err != nil {
		t.Errorf("poisetest: %v", err)
		return
	}
	compare(t, cmp.Or(o.File, golden.Beside(path)), []golden.Run{run}, o)
}

// Model compares the rest pose and every clip of a glTF file with a golden file.
func Model(t testing.TB, path string, o *Options) {
	t.Helper()
	o = cmp.Or(o, &Options{})
	runs, err := golden.LoadModel(path, o.Model)
	if err != nil {
		t.Errorf("poisetest: %v", err)
		return
	}
	compare(t, cmp.Or(o.File, fileOf(t)), runs, o)
}

var unsafeInPath = regexp.MustCompile(`[^\pL\pN_.,+=#@()-]|^\.`)

// fileOf returns the golden file that is named after a test. Its subtests get a folder.
func fileOf(t testing.TB) string {
	escape := func(s string) string { return fmt.Sprintf("%%%X", s) }
	segments := strings.Split(t.Name(), "/")
	for i, segment := range segments {
		segments[i] = unsafeInPath.ReplaceAllStringFunc(segment, escape)
	}
	return filepath.Join("testdata", filepath.Join(segments...)+".golden")
}

const updateVariable = "POISE_UPDATE"

// updating reports whether golden files are to be recorded instead of checked.
func updating() (bool, error) {
	if f := flag.Lookup("update"); f != nil && f.Value.String() == "true" {
		return true, nil
	}

	text := cmp.Or(os.Getenv(updateVariable), "0")
	update, err := strconv.ParseBool(text)
	if err != nil {
		err = fmt.Errorf("%s must be 1 or 0, not %q", updateVariable, text)
	}
	return update, err
}

// written holds the files that running tests have recorded, by absolute path.
var written sync.Map

// compare checks runs against a file, or records them if an update was asked for.
func compare(t testing.TB, file string, runs []golden.Run, o *Options) {
	t.Helper()
	update, err := updating()
	if err != nil {
		t.Errorf("poisetest: %v", err)
		return
	}

	if update {
		err = record(t, file, runs, o.forGolden())
	} else {
		err = check(t, file, runs, o.forGolden())
	}
	if err != nil {
		t.Errorf("poisetest: %v", err)
	}
}

func (o *Options) forGolden() golden.Options {
	options := golden.Options{
		Tolerance: golden.Tolerance{Millimetres: o.Millimetres, Degrees: o.Degrees, Weight: o.Weight},
		Exact:     o.Exact,
		Every:     o.Every,
		Joints:    o.Joints,
		Limits:    files.LimitsOf(o.Model.Limits),
	}
	for _, tick := range o.Ticks {
		options.Ticks = append(options.Ticks, int64(tick))
	}
	return options
}

func record(t testing.TB, file string, runs []golden.Run, o golden.Options) error {
	t.Helper()
	path, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	if _, taken := written.LoadOrStore(path, true); taken {
		return fmt.Errorf("%s: two comparisons would write this file; "+
			"give each a subtest, or an Options.File of its own", file)
	}
	t.Cleanup(func() { written.Delete(path) })

	counts, err := golden.Record(file, runs, o)
	if err == nil {
		t.Logf("%s: recorded %v", file, counts)
	}
	return err
}

func check(t testing.TB, file string, runs []golden.Run, o golden.Options) error {
	t.Helper()
	report, err := golden.Check(file, runs, o)
	switch {
	case errors.Is(err, golden.ErrMissing):
		return fmt.Errorf("%w\nto record it: %s", err, updateCommand(t))
	case err != nil:
		return err
	case !report.Passed:
		return fmt.Errorf("%v\nif the change is meant: %s", report, updateCommand(t))
	case len(report.Notes) > 0:
		t.Log(report)
	}
	return nil
}

// updateCommand returns a shell command that records only this test's files.
func updateCommand(t testing.TB) string {
	// go test matches each level of a name by itself, so each is anchored.
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	pattern = strings.ReplaceAll(pattern, "'", ".") // It would end the shell's quotes.
	return fmt.Sprintf("%s=1 go test -run '%s'", updateVariable, pattern)
}
