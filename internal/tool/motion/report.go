package motion

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/printable"
	"github.com/poise/poise/internal/problem"
)

// Figure is a measurement, and where it is worst.
type Figure struct {
	Value float64
	Tick  int64 // From 1; 0 if the run gave nothing to measure.
	Joint string
}

// Measured reports whether the run gave anything to measure.
func (f Figure) Measured() bool { return f.Tick > 0 }

func (f *Figure) beatenBy(value float64) bool { return value > f.Value || !f.Measured() }

func (f *Figure) raise(value float64, tick int64, s *anim.Skeleton, j anim.Joint) {
	if f.beatenBy(value) {
		*f = Figure{Value: value, Tick: tick, Joint: s.Name(j)}
	}
}

// count adds a tick, keeping the place of the first.
func (f *Figure) count(v *view, j anim.Joint) {
	f.raise(0, v.tick, v.pose.Skeleton(), j)
	f.Value++
}

// Report is what an observer found. The figures of the feet need a humanoid's or a creature's
// legs. All but the two for actions cover only the time in which locomotion has those.
type Report struct {
	Ticks    int64
	Contacts [measure.MostLegs]int // Of each toe with the ground: the left and the right, or those of Legs.
	Legs     []string              // The names of a creature's.

	// Slide is the toes' level path over the root's, through the middle 60% of
	// every contact in which the root travels. Its place is WorstSlide's.
	Slide Figure
	// WorstSlide is the same for the worst contact alone, placed at its middle.
	WorstSlide Figure
	// Slip is the furthest that a toe gets, in metres, from where it was as the
	// middle 60% of a contact began, standing or travelling.
	Slip Figure
	// Penetration is how far a toe sinks below its rest height over the ground, in metres.
	Penetration Figure
	// ActionSlip and ActionPenetration are Slip and Penetration for the rest of the time, less
	// what the playing clips have of each by themselves.
	ActionSlip, ActionPenetration Figure
	// Hover is how far above that height a toe stays while it is still, in metres.
	Hover Figure
	// Drift is the furthest that the hips get from the root, in level metres. On a rig
	// with legs but no roles, they are the first joint where limbs branch.
	Drift Figure
	// Pointing is the angle between a held arm and its target, in degrees.
	Pointing Figure
	// Reach is how far a hand is from the target that it is held at, in metres, while that is in range.
	Reach Figure
	// Aim is the angle between an aimed axis and its target, in degrees.
	Aim Figure
	// Gaze is the angle between an eye's axis, or with no eyes the head's, and its
	// target, in degrees, once it has settled on one that is within reach.
	Gaze Figure
	// Jump and JumpAngle are the largest step of a joint in one tick that is out
	// of line with the steps before and after, less what the playing clips have
	// of that themselves: in metres of model space, and degrees of local rotation.
	Jump, JumpAngle Figure
	// NaN and Rest count the ticks in which a joint is not finite, and in which
	// the rest pose has a share of one. They are placed at the first.
	NaN, Rest Figure
}

// Limits are the greatest values that a report's figures of the same names may
// have. Nil is no limit.
type Limits struct {
	Slide, WorstSlide, Slip, Penetration, Hover, Drift, Pointing, Gaze, Jump, JumpAngle *float64

	ActionSlip, ActionPenetration, Reach, Aim *float64

	NaN  *float64 `yaml:"nan"`
	Rest *float64
}

// The formats of figures.
const (
	ratio   = "%.4f"
	metres  = "%.4f m"
	degrees = "%.2f°"
	ticks   = "%.0f ticks"
)

// row is a figure with its key in files, the format of its value, and its limit.
type row struct {
	key, format string
	Figure
	limit *float64
}

func (r *Report) rows(l *Limits) []row {
	return []row{
		{key: "slide", format: ratio, Figure: r.Slide, limit: l.Slide},
		{key: "worstSlide", format: ratio, Figure: r.WorstSlide, limit: l.WorstSlide},
		{key: "slip", format: metres, Figure: r.Slip, limit: l.Slip},
		{key: "penetration", format: metres, Figure: r.Penetration, limit: l.Penetration},
		{key: "actionSlip", format: metres, Figure: r.ActionSlip, limit: l.ActionSlip},
		{key: "actionPenetration", format: metres, Figure: r.ActionPenetration, limit: l.ActionPenetration},
		{key: "hover", format: metres, Figure: r.Hover, limit: l.Hover},
		{key: "drift", format: metres, Figure: r.Drift, limit: l.Drift},
		{key: "pointing", format: degrees, Figure: r.Pointing, limit: l.Pointing},
		{key: "reach", format: metres, Figure: r.Reach, limit: l.Reach},
		{key: "aim", format: degrees, Figure: r.Aim, limit: l.Aim},
		{key: "gaze", format: degrees, Figure: r.Gaze, limit: l.Gaze},
		{key: "jump", format: metres, Figure: r.Jump, limit: l.Jump},
		{key: "jumpAngle", format: degrees, Figure: r.JumpAngle, limit: l.JumpAngle},
		{key: "nan", format: ticks, Figure: r.NaN, limit: l.NaN},
		{key: "rest", format: ticks, Figure: r.Rest, limit: l.Rest},
	}
}

// counts reports whether the figure is a number of ticks, of which none is a result too.
func (r *row) counts() bool { return r.format == ticks }

// Validate returns a problem for each negative limit.
func (l *Limits) Validate() error {
	var problems problem.List
	for _, row := range new(Report).rows(l) {
		if row.limit != nil && *row.limit < 0 {
			problems.Add(row.key, errors.New("a limit must not be negative"))
		}
	}
	return problems.Err()
}

// Check returns a problem for each limit that a report passes, by its key.
func (l *Limits) Check(r Report) error {
	var problems problem.List
	for _, row := range r.rows(l) {
		if row.limit != nil && row.Value > *row.limit {
			problems.Addf(row.key, row.format+" is over the limit of %g, at tick %d, joint %q",
				row.Value, *row.limit, row.Tick, row.Joint)
		}
	}
	return problems.Err()
}

// Untested returns the keys of the limits whose figures were not measured.
func (l *Limits) Untested(r Report) (keys []string) {
	for _, row := range r.rows(l) {
		if row.limit != nil && !row.Measured() && !row.counts() {
			keys = append(keys, row.key)
		}
	}
	return keys
}

// Print writes the report as a table with tabs between its columns.
func (r Report) Print(w io.Writer) {
	fmt.Fprint(w, "motion\tworst\ttick\tjoint\n")
	for _, row := range r.rows(&Limits{}) {
		switch {
		case row.Measured():
			fmt.Fprintf(w, "%s\t"+row.format+"\t%d\t%s\n", row.key, row.Value, row.Tick, printable.Text(row.Joint))
		case row.counts():
			fmt.Fprintf(w, "%s\tnone\t-\t-\n", row.key)
		default:
			fmt.Fprintf(w, "%s\tnot measured\t-\t-\n", row.key)
		}
	}

	names := r.Legs
	if names == nil {
		names = []string{anim.Left.String(), anim.Right.String()}
	}
	var counts []string
	for leg, name := range names {
		counts = append(counts, fmt.Sprintf("%d %s", r.Contacts[leg], printable.Text(name)))
	}
	fmt.Fprintf(w, "contacts\t%s\n", strings.Join(counts, ", "))
}

// String returns what Print writes.
func (r Report) String() string {
	var b strings.Builder
	r.Print(&b)
	return b.String()
}
