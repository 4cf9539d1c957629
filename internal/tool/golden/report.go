package golden

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/printable"
)

// Report is the result of a check.
type Report struct {
	File   string `json:"file"`
	Passed bool   `json:"passed"`
	Counts
	Failures []Failure `json:"failures"`
	Notes    []string  `json:"notes"`
	Picture  string    `json:"picture,omitempty"`
}

// Failure is how one run differs.
type Failure struct {
	Run         string           `json:"run"`
	Tick        int64            `json:"tick"` // The first that differs.
	Time        float64          `json:"time"`
	Causes      []string         `json:"causes"`      // Guesses.
	Differences []Difference     `json:"differences"` // The first of each kind, by tick.
	Ticks       int              `json:"ticks"`       // How many differ, events aside.
	Poses       int              `json:"poses"`
	Worst       *JointDifference `json:"worst,omitempty"`
	Explanation string           `json:"explanation,omitempty"` // Of the worst joint's source.
}

// Difference is one thing that is not as expected.
type Difference struct {
	Kind    string  `json:"kind"`
	Tick    int64   `json:"tick"`
	Time    float64 `json:"time"`
	Line    int     `json:"line,omitempty"` // Where the file has the tick.
	Message string  `json:"message"`
}

// JointDifference is how far a joint is off, in model space.
type JointDifference struct {
	Name        string  `json:"joint"`
	Tick        int64   `json:"tick"`
	Time        float64 `json:"time"`
	Millimetres float64 `json:"millimetres"`
	Degrees     float64 `json:"degrees"`
	Scale       float64 `json:"scale,omitempty"` // As a ratio.
	Morph       float64 `json:"morph,omitempty"`
	Source      string  `json:"source"` // The joint or ancestor that has changed most in its own parent.
}

// The kinds of difference.
const (
	kindRun      = "run" // The run could not be compared at all.
	kindLength   = "length"
	kindTime     = "time"
	kindDialogue = "dialogue"
	kindClip     = "clip"
	kindPort     = "port"
	kindRoot     = "root"
	kindJoints   = "joints"
	kindMean     = "mean"
	kindMorphs   = "morphs"
	kindBits     = "bits"
	kindEvent    = "event"
)

// fail adds a run that could not be compared at all.
func (r *Report) fail(run, message string) {
	r.Failures = append(r.Failures, Failure{
		Run:         run,
		Causes:      []string{},
		Differences: []Difference{{Kind: kindRun, Message: message}},
	})
}

// figure writes a number to three significant figures.
func figure(x float64) string {
	return strconv.FormatFloat(round(significant(x, 3), mostDigits), 'f', -1, 64)
}

func (d *JointDifference) String() string {
	text := fmt.Sprintf("%q, by %s mm and %s°", d.Name, figure(d.Millimetres), figure(d.Degrees))
	if d.Scale > 0 {
		text += fmt.Sprintf(", and %s%% in scale", figure(100*d.Scale))
	}
	if d.Morph > 0 {
		text += fmt.Sprintf(", and %s in a morph weight", figure(d.Morph))
	}
	return text
}

// String tells of the first few failures in full and the others in a line each,
// or else says what passed.
func (r *Report) String() string {
	const inFull = 3
	var text strings.Builder
	if r.Passed {
		printable.Fprintf(&text, "%s: ok: %v\n", r.File, r.Counts)
	}
	for i := range r.Failures {
		r.Failures[i].print(&text, r.File, i < inFull)
	}
	for _, note := range r.Notes {
		printable.Fprintf(&text, "note: %s\n", note)
	}
	if r.Picture != "" {
		printable.Fprintf(&text, "picture of expected over actual: %s\n", r.Picture)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func (f *Failure) print(text *strings.Builder, file string, inFull bool) {
	first := f.Differences[0]
	if first.Line > 0 {
		file += ":" + strconv.Itoa(first.Line)
	}
	if f.Run != "" {
		file += ": " + f.Run
	}
	if first.Kind == kindRun {
		printable.Fprintf(text, "%s: %s\n", file, first.Message)
		return
	}

	printable.Fprintf(text, "%s: first differs at tick %d (%.3f s)", file, f.Tick, f.Time)
	if f.Worst != nil {
		printable.Fprintf(text, "; the worst joint is %v at tick %d", f.Worst, f.Worst.Tick)
	}
	text.WriteByte('\n')

	if inFull {
		f.printDetails(text)
	}
}

func (f *Failure) printDetails(text *strings.Builder) {
	for _, cause := range f.Causes {
		printable.Fprintf(text, "  likely cause: %s\n", cause)
	}
	for _, d := range f.Differences {
		printable.Fprintf(text, "  tick %d: %s\n", d.Tick, d.Message)
	}
	if f.Ticks > 1 {
		printable.Fprintf(text, "  in all, %s and %s differ\n", names.Count(f.Ticks, "tick"), names.Count(f.Poses, "pose"))
	}

	if w := f.Worst; w != nil {
		printable.Fprintf(text, "  at tick %d (%.3f s), the change comes mostly from joint %q", w.Tick, w.Time, w.Source)
		if f.Explanation != "" {
			text.WriteString(", which now has:")
		}
		text.WriteByte('\n')
	}
	for line := range strings.Lines(f.Explanation) {
		text.WriteString("    " + line)
	}
}
