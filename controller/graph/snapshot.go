package graph

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/controller/internal/record"
	"github.com/poise/poise/internal/plain"
)

// snapshotVersion changes whenever the saved records or their meaning do.
const snapshotVersion = 1

// savedSlot is a slot that is not, or was not, zero.
type savedSlot struct{ index, value, seen int32 }

// savedClip is a clip of a frame.
type savedClip struct {
	time         time.Duration
	source, mask int32
	weight       float32
	age          int32
}

func (g layer) Save(dst []byte) []byte {
	start := len(dst)
	dst = record.AppendMachine(record.Begin(dst, snapshotVersion, g.def.fingerprint), g.controller)
	dst = append(append(dst, plain.Bytes(&g.command)...), plain.Bytes(&g.pinned)...)
	for side := range g.runs {
		if r := &g.runs[side]; r.coded() {
			dst = r.frame.save(r.state.code.save(append(dst, plain.Bytes(&r.updated)...), r.data))
		}
	}
	if g.driver.Status().Staged() {
		dst = g.held.save(dst)
	}
	if g.pinned {
		dst = g.shown.save(dst)
	}
	for i, value := range g.slots {
		if value != 0 || g.seen[i] != 0 {
			dst = append(dst, plain.Bytes(&savedSlot{int32(i), value, g.seen[i]})...)
		}
	}
	return record.Seal(dst, start)
}

func (f *frame) save(dst []byte) []byte {
	dst = record.AppendCount(dst, len(f.clips))
	for _, r := range f.clips {
		dst = append(dst, plain.Bytes(&savedClip{r.Time, int32(r.Source), int32(r.Mask), r.Weight, r.Age})...)
	}
	if dst = append(dst, plain.Bytes(&f.weight)...); f.weight > 0 {
		dst = f.pose.Save(dst)
	}
	return appendGains(appendGains(dst, f.gains.Kp), f.gains.Kd)
}

// appendGains leaves out those at the end that only repeat the one before.
func appendGains(dst []byte, gains []float32) []byte {
	n := len(gains)
	for n > 1 && math.Float32bits(gains[n-1]) == math.Float32bits(gains[n-2]) {
		n--
	}
	return record.AppendList(dst, gains[:n])
}

func (g layer) Restore(saved []byte) error {
	r, err := record.Open(saved, snapshotVersion, g.def.fingerprint)
	if err == nil {
		err = g.controller.Restore(r.Take(r.Count(len(r))))
	}
	if err != nil {
		return blame(err)
	}
	r.Fill(plain.Bytes(&g.command))
	r.Fill(plain.Bytes(&g.pinned))
	status := g.driver.Status()
	g.runs[handover.Source].begin(nil)
	if g.release(); g.driver.State() != none {
		g.runs[handover.Source].restore(&r, &g.def.states[g.driver.State()])
	}
	if status.Staged() {
		g.runs[handover.Target].restore(&r, &g.def.states[status.State])
		g.held.restore(&r)
	}
	if g.shownAt = g.controller.Now(); g.pinned {
		g.shown.restore(&r)
	} else {
		g.compose()
	}
	clear(g.slots)
	clear(g.seen)
	for len(r) > 0 {
		var s savedSlot
		if r.Fill(plain.Bytes(&s)); s.index >= 0 && int(s.index) < len(g.slots) {
			g.slots[s.index], g.seen[s.index] = s.value, s.seen
		}
	}
	g.moved = !slices.Equal(g.slots, g.seen)
	return nil
}

func (r *run) restore(from *record.Reader, s *stateDef) {
	if r.state = s; r.coded() {
		from.Fill(plain.Bytes(&r.updated))
		*from = s.code.restore(r.data, *from)
		r.frame.restore(from)
	}
}

func (f *frame) restore(r *record.Reader) {
	f.clips = f.clips[:r.Count(cap(f.clips))]
	for i := range f.clips {
		var c savedClip
		r.Fill(plain.Bytes(&c))
		f.clips[i] = arbiter.Request{
			Time: c.time, Source: anim.Source(c.source), Mask: anim.MaskID(c.mask), Weight: c.weight, Rank: arbiter.RankController, Age: c.age,
		}
	}
	if r.Fill(plain.Bytes(&f.weight)); f.weight > 0 {
		_ = f.pose.Restore(r.Take(f.pose.Size())) // The checksum has vouched for it.
	}
	readGains(r, f.gains.Kp)
	readGains(r, f.gains.Kd)
}

func readGains(r *record.Reader, gains []float32) {
	for i := max(len(record.List(r, gains)), 1); i < len(gains); i++ {
		gains[i] = gains[i-1]
	}
}
