package golden

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/names"
)

// ErrMissing is wrapped by the error for a golden file that does not exist.
var ErrMissing = errors.New("the golden file is missing")

// Check plays runs and compares them with their golden file. It draws the first
// that differs beside the file, and removes that picture once they all pass. An
// error means that there was no comparison.
func Check(path string, runs []Run, o Options) (*Report, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	data, err := files.Read(nil, path, files.Bytes, o.Limits)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, ErrMissing)
	} else if err != nil {
		return nil, err
	}
	f, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	c := newChecker(path, f, &o)
	if err := c.check(runs, &o); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	removePicture(path)
	if c.drawable != nil {
		if c.report.Picture, err = savePicture(path, c.drawable); err != nil {
			c.notef("there is no picture: %v", err)
		}
	}
	return c.report, nil
}

// checker compares the runs of one file.
type checker struct {
	file
	exact    bool
	joints   []string
	chosen   chosenTicks
	report   *Report
	drawable *comparison
}

func newChecker(path string, f *file, o *Options) *checker {
	return &checker{
		file:   *f,
		joints: o.Joints,
		chosen: o.chosen(),
		report: &Report{File: path, Failures: []Failure{}, Notes: []string{}},
	}
}

func (c *checker) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.report.Notes, note) {
		c.report.Notes = append(c.report.Notes, note)
	}
}

func (c *checker) check(runs []Run, o *Options) error {
	if o.Exact && c.arithmetic == 0 {
		return errors.New("the file is not exact; record it again as an exact one")
	}
	c.exact, c.tolerance = c.arithmetic > 0 && o.Tolerance == Tolerance{}, o.or(c.tolerance)
	if c.exact && c.arithmetic != exact.Version {
		c.notef("the file was recorded with version %d of poise's arithmetic, and this is version %d, whose bits may differ: "+
			"check it with a tolerance, then record it again", c.arithmetic, exact.Version)
	}
	records := map[string]*record{}
	for _, r := range c.runs {
		records[r.name] = r
	}
	for i := range runs {
		run := &runs[i]
		if r := records[run.Name]; r == nil {
			c.report.fail(run.Name, "the file has no record of this run")
		} else if err := c.compare(run, r); err != nil {
			return run.blame(err)
		}
		delete(records, run.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(records)) {
		c.report.fail(name, "the file has this run, but there is no such scenario or clip now")
	}
	if missed := c.chosen.missed(); missed != nil && len(c.report.Failures) == 0 {
		return fmt.Errorf("the file has no tick %d; record it again", missed[0])
	}
	c.report.Passed = len(c.report.Failures) == 0
	return nil
}

func (c *checker) compare(run *Run, r *record) error {
	b, lost := c.bind(run, r)
	if lost != "" {
		c.report.fail(run.Name, lost)
		return nil
	}
	compared, err := c.subset(run, b)
	if err != nil {
		return err
	}
	x := newComparison(c, run, camera{binding: b, digits: c.digits, exact: c.exact}, compared)
	want := r.start()
	last := int64(0)
	parting := Difference{}
	err = run.play(func(m *moment) {
		if m.tick <= r.last {
			parting = Difference{Tick: m.tick, Time: round(exact.Seconds(m.time), timeDigits)}
		}
		for last = m.tick; len(want.left) > 0 && want.left[0].tick <= m.tick; {
			if t := want.step(); t.tick == m.tick && c.chosen.take(m.tick) {
				c.report.add(&want.state)
				x.observe(m, &want.state, t.line)
			}
		}
	})
	if err != nil {
		return err
	}
	c.report.Runs++
	x.now = parting
	if last != r.last {
		x.differ("length", "the run ends with tick %d, expected %d", last, r.last)
	}
	if failure := x.finish(); failure != nil {
		c.report.Failures = append(c.report.Failures, *failure)
		if c.drawable == nil && x.first != nil {
			c.drawable = x
		}
	}
	return nil
}

// bind finds the file's joints in the model, or says which is lost.
func (c *checker) bind(run *Run, r *record) (b *binding, lost string) {
	all := jointNames(run.model.Skeleton)
	byName := map[string]anim.Joint{}
	for j, name := range all {
		byName[name] = anim.Joint(j)
	}
	b = &binding{joints: r.joints}
	var missing []string
	for _, j := range r.joints {
		if to, found := byName[j.name]; found {
			b.to = append(b.to, to)
			delete(byName, j.name)
		} else {
			missing = append(missing, j.name)
		}
	}
	if missing == nil {
		return b, ""
	}
	lost = fmt.Sprintf("the model lacks %d of the file's joints, first %q", len(missing), missing[0])
	if spare := slices.Sorted(maps.Keys(byName)); spare != nil {
		lost += fmt.Sprintf("; the closest of its others is %q", names.Closest(missing[0], spare))
	}
	return nil, lost
}

// subset returns the indices of the file's joints that are to be compared.
func (c *checker) subset(run *Run, b *binding) ([]int, error) {
	var subset []int
	for _, name := range c.joints {
		j, err := FindJoint(run.model, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(b.to, j) {
			return nil, fmt.Errorf("the file has no joint %q; record it again", name)
		}
		subset = append(subset, slices.Index(b.to, j))
	}
	if subset == nil {
		if more := run.model.Skeleton.Len() - len(b.to); more > 0 {
			c.notef("the model has %s that the file lacks, so those were not compared", plural(more, "joint"))
		}
		for i := range b.to {
			subset = append(subset, i)
		}
	}
	slices.Sort(subset)
	subset = slices.Compact(subset)
	if c.exact && len(subset) < len(b.to) {
		return nil, errors.New("an exact file has the bits of all its joints together; give a tolerance, or record it again with these joints")
	}
	return subset, nil
}
