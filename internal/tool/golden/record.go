package golden

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files/atomicfile"
	"github.com/poise/poise/internal/names"
)

// Counts says how much was recorded or compared.
type Counts struct {
	Runs   int `json:"runs"`
	Ticks  int `json:"ticks"`
	Poses  int `json:"poses"`
	Events int `json:"events"`
}

func (c *Counts) add(s *state) {
	c.Ticks++
	c.Events += len(s.events)
	if s.pose != nil {
		c.Poses++
	}
}

func (c Counts) String() string {
	return fmt.Sprintf("%s, %s, %s, %s",
		names.Count(c.Runs, "run"), names.Count(c.Ticks, "tick"), names.Count(c.Poses, "pose"), names.Count(c.Events, "event"))
}

// Record plays runs and writes their golden file, making its folder if need be.
// It refuses to replace a file of any other kind.
func Record(path string, runs []Run, o Options) (Counts, error) {
	if err := o.Validate(); err != nil {
		return Counts{}, err
	}
	if err := mayReplace(path); err != nil {
		return Counts{}, err
	}

	text, counts, err := encode(runs, o)
	if err != nil {
		return counts, err
	}

	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return counts, err
	}
	if err := writeFile(path, text); err != nil {
		return counts, err
	}
	removePicture(path)
	return counts, nil
}

// writeFile replaces a file all at once, or not at all.
func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// mayReplace guards against a slip such as giving the scenario as the file. One
// that is named as a golden file is replaced however damaged.
func mayReplace(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || hasExtension(path, ".golden") {
		return nil //nolint:nilerr // Writing reports any trouble.
	}

	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()

	start, err := io.ReadAll(io.LimitReader(file, 1024))
	if err == nil && len(start) > 0 && !bytes.Contains(start, []byte(magic)) {
		err = fmt.Errorf("%s: this is not a golden file, so it was not replaced", path)
	}
	return err
}

// encode plays runs and returns the text of their golden file.
func encode(runs []Run, o Options) ([]byte, Counts, error) {
	size := 0.0
	for _, run := range runs {
		size = max(size, run.model.Skeleton.Size())
	}
	h := header{tolerance: o.or(Defaults)}
	h.digits = digitsFor(h.tolerance, size)
	if o.Exact {
		h.arithmetic = exact.Version
	}

	r := recorder{header: h, every: int64(o.Every), chosen: o.chosen()}
	r.out.header(&h)
	for _, run := range runs {
		if err := r.record(&run, o.Joints); err != nil {
			return nil, r.counts, run.blame(err)
		}
	}
	if missed := r.chosen.missed(); missed != nil {
		return nil, r.counts, fmt.Errorf("there is no tick %d: the last is %d", missed[0], r.longest)
	}

	r.out.line("end")
	return r.out.Bytes(), r.counts, nil
}

// blame puts the run's name, if it has one, before an error.
func (r *Run) blame(err error) error {
	if r.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", r.Name, err)
}

var errNoTicks = errors.New("the run had no ticks")

// recorder writes the runs of one file.
type recorder struct {
	header
	every   int64
	chosen  chosenTicks
	out     writer
	counts  Counts
	longest int64 // The last tick of the longest run.
}

func (r *recorder) record(run *Run, joints []string) error {
	b, err := choose(run.model, joints, r.digits)
	if err != nil {
		return err
	}
	r.out.begin(run.Name, b.joints)

	t := runRecorder{
		recorder: r,
		camera:   camera{binding: b, digits: r.digits, exact: r.arithmetic > 0},
		pacer:    pacer{every: r.every},
		last:     -1,
	}
	if err := run.play(t.observe); err != nil {
		return err
	}
	return t.finish()
}

// runRecorder writes one run. It writes each state a tick late, since the last always has a pose.
type runRecorder struct {
	*recorder
	camera camera
	pacer  pacer
	held   *state  // The state that has yet to be written.
	pose   []local // Its pose, in case it turns out to be the last.
	last   int64   // The last tick, chosen or not, or -1 before the first.
	err    error   // The first from writing, after which nothing is written.
}

func (r *runRecorder) observe(m *moment) {
	r.last = m.tick
	if !r.chosen.take(m.tick) {
		return
	}
	r.writeHeld()

	r.held = new(r.camera.take(m))
	r.pose = r.camera.measure(m.pose, r.digits)
	due := r.pacer.advance(r.held)
	if due || len(r.chosen) > 0 {
		r.held.pose = r.pose
	}
}

func (r *runRecorder) writeHeld() {
	if r.held != nil && r.err == nil {
		r.counts.add(r.held)
		r.err = r.out.state(r.held)
	}
}

func (r *runRecorder) finish() error {
	if r.last < 0 {
		return errNoTicks
	}

	if r.held != nil {
		r.held.pose = r.pose
	}
	r.writeHeld()
	r.out.line("last", number(float64(r.last)))

	r.counts.Runs++
	r.longest = max(r.longest, r.last)
	return r.err
}
