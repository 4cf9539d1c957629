package golden

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files/atomicfile"
)

// Counts says how much was recorded or compared.
type Counts struct {
	Runs   int `json:"runs"`
	Ticks  int `json:"ticks"`
	Poses  int `json:"poses"`
	Events int `json:"events"`
}

func (c *Counts) add(s *state) {
	c.Ticks = c.Ticks + 1
	c.Events = c.Events + len(s.events)
	if s.pose != nil {
		c.Poses++
	}
}

func (c Counts) String() string {
	return fmt.Sprintf("%s, %s, %s, %s", plural(c.Runs, "run"), plural(c.Ticks, "tick"), plural(c.Poses, "pose"), plural(c.Events, "event"))
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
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
	if err = atomicfile.Write(path, func(w io.Writer) error { _, err := w.Write(text); return err }); err == nil {
		removePicture(path)
	}
	return counts, err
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

func (r *Run) blame(err error) error {
	if r.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", r.Name, err)
}

var errNoTicks = errors.New("the run had no ticks")

type recorder struct {
	header
	every   int64
	chosen  chosenTicks
	out     writer
	counts  Counts
	longest int64
}

func (r *recorder) record(run *Run, joints []string) error {
	b, err := choose(run.model, joints, r.digits)
	if err != nil {
		return err
	}
	r.out.begin(run.Name, b.joints)
	cam := camera{binding: b, digits: r.digits, exact: r.arithmetic > 0}
	pace := pacer{every: r.every}
	// A state is written one tick late, since the last always has a pose.
	var held *state
	var pose []local
	var fault error
	write := func() {
		if held != nil && fault == nil {
			r.counts.add(held)
			fault = r.out.state(held)
		}
	}
	last := int64(-1)
	err = run.play(func(m *moment) {
		last = m.tick
		if !r.chosen.take(m.tick) {
			return
		}
		write()
		held = new(cam.take(m))
		pose = b.measure(m.pose, r.digits)
		if pace.due(held) || len(r.chosen) > 0 {
			held.pose = pose
		}
	})
	if err == nil && last < 0 {
		err = errNoTicks
	}
	if err != nil {
		return err
	}
	if held != nil {
		held.pose = pose
	}
	write()
	r.out.line("last", number(float64(last)))
	r.counts.Runs = r.counts.Runs + 1
	r.longest = max(r.longest, last)
	return fault
}

// pacer chooses the ticks that have poses: the first, one every so often, and
// one in each fade, so that a changed fade shows in the joints too.
type pacer struct {
	every   int64 // Zero to choose.
	started bool
	period  float64 // Of the last tick.
	fades   map[track]fade
}

// fade is a stretch in which a weight only rises or only falls.
type fade struct {
	from, now float64
	shown     bool
}

const (
	// The poses of a clip with 30 keys a second fall on keys and between them in turn.
	posesPerSecond = 2.4
	fadeShown      = 0.2 // How far a fade has come when its pose is taken.
)

func (p *pacer) due(s *state) bool {
	first := !p.started
	p.started = true
	if p.every > 0 {
		return first || s.tick%p.every == 0
	}
	period := math.Floor(exact.Mul(s.time+0.001, posesPerSecond))
	weights := s.weights()
	due := first || period != p.period
	p.period = period
	if first {
		p.fades = map[track]fade{}
		for t, w := range weights {
			p.fades[t] = fade{from: w, now: w}
		}
	}
	for _, t := range slices.AppendSeq(slices.Collect(maps.Keys(p.fades)), maps.Keys(weights)) {
		f := p.fades[t]
		w := weights[t]
		if w == f.now {
			continue
		}
		if w > f.now != (f.now > f.from) || f.now == f.from {
			f = fade{from: f.now}
		}
		f.now = w
		if !f.shown && math.Abs(w-f.from) >= fadeShown {
			f.shown = true
			due = true
		}
		p.fades[t] = f
	}
	return due
}
