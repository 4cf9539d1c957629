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
	}
	if err != nil {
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
	drawable *comparison // The first that failed and has a pose to draw.
}

func newChecker(path string, f *file, o *Options) *checker {
	return &checker{
		file:   *f,
		joints: o.Joints,
		chosen: o.chosen(),
		report: &Report{File: path, Failures: []Failure{}, Notes: []string{}},
	}
}

// notef adds a note to the report, unless it is there already.
func (c *checker) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.report.Notes, note) {
		c.report.Notes = append(c.report.Notes, note)
	}
}

// check fills in the report. An error means that the runs could not be compared.
func (c *checker) check(runs []Run, o *Options) error {
	if err := c.chooseStrictness(o); err != nil {
		return err
	}

	unmatched := map[string]*recordedRun{}
	for _, r := range c.runs {
		unmatched[r.name] = r
	}
	for i := range runs {
		run := &runs[i]
		recorded := unmatched[run.Name]
		if recorded == nil {
			c.report.fail(run.Name, "the file has no record of this run")
			continue
		}
		delete(unmatched, run.Name)
		if err := c.compare(run, recorded); err != nil {
			return run.blame(err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unmatched)) {
		c.report.fail(name, "the file has this run, but there is no such scenario or clip now")
	}

	passed := len(c.report.Failures) == 0
	if missed := c.chosen.missed(); missed != nil && passed {
		return fmt.Errorf("the file has no tick %d; record it again", missed[0])
	}
	c.report.Passed = passed
	return nil
}

// chooseStrictness compares bits if the file is exact and the options give no tolerance.
func (c *checker) chooseStrictness(o *Options) error {
	if o.Exact && c.arithmetic == 0 {
		return errors.New("the file is not exact; record it again as an exact one")
	}

	c.exact = c.arithmetic > 0 && o.Tolerance == Tolerance{}
	c.tolerance = o.or(c.tolerance)
	if c.exact && c.arithmetic != exact.Version {
		c.notef("the file was recorded with version %d of poise's arithmetic, and this is version %d, "+
			"whose bits may differ: check it with a tolerance, then record it again", c.arithmetic, exact.Version)
	}
	return nil
}

// compare plays one run beside what the file has of it, and reports any failure.
func (c *checker) compare(run *Run, r *recordedRun) error {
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
	if err := c.play(x, r); err != nil {
		return err
	}
	c.report.Runs++

	if failure := x.finish(); failure != nil {
		c.report.Failures = append(c.report.Failures, *failure)
		if c.drawable == nil && x.first != nil {
			c.drawable = x
		}
	}
	return nil
}

// play gives a comparison each chosen tick that the file has, and then compares the runs' lengths.
func (c *checker) play(x *comparison, r *recordedRun) error {
	want := r.start()
	var last int64
	var lastShared Difference // The last tick that both runs have.
	err := x.run.play(func(m *moment) {
		last = m.tick
		if m.tick <= r.last {
			lastShared = Difference{Tick: m.tick, Time: roundTime(m.time)}
		}

		for len(want.left) > 0 && want.left[0].tick <= m.tick {
			t := want.step()
			if t.tick != m.tick {
				continue
			}
			if chosen := c.chosen.take(m.tick); chosen {
				c.report.add(&want.state)
				x.observe(m, &want.state, t.line)
			}
		}
	})
	if err != nil {
		return err
	}

	x.now = lastShared
	if last != r.last {
		x.differ(kindLength, "the run ends with tick %d, expected %d", last, r.last)
	}
	return nil
}

// bind finds the file's joints in the model, or says which is lost.
func (c *checker) bind(run *Run, r *recordedRun) (b *binding, lost string) {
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
			c.notef("the model has %s that the file lacks, so those were not compared", names.Count(more, "joint"))
		}
		for i := range b.to {
			subset = append(subset, i)
		}
	}

	slices.Sort(subset)
	subset = slices.Compact(subset)
	if c.exact && len(subset) < len(b.to) {
		return nil, errors.New("an exact file has the bits of all its joints together; " +
			"give a tolerance, or record it again with these joints")
	}
	return subset, nil
}
