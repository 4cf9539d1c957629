package face

import (
	"errors"
	"slices"
	"time"
	"unsafe"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// saved is the part of a layer's bytes that has a fixed size. The stream's frames and the
// last tick's weights follow it.
type saved struct {
	state  state
	stream streamState
}

// weighted is a channel or a target that has a weight.
type weighted struct {
	index  int32
	weight float32
}

// Save appends the state. It has the last tick's weights too, since the plan that is saved with it plays them.
func (l *Layer) Save(dst []byte) []byte {
	l.scratch.fixed = saved{state: l.state, stream: l.stream.streamState}
	dst, start := snapshot.BeginBytes(dst)
	dst = feature.Save(dst, &l.scratch.fixed)
	snapshot.End(dst, start)

	dst = snapshot.AppendBytes(dst, plain.Slice(l.stream.channels))
	dst = snapshot.AppendBytes(dst, plain.Slice(l.stream.times))
	dst = snapshot.AppendBytes(dst, plain.Slice(l.stream.weights))
	dst = l.appendWeights(dst, l.mix.weights)
	return l.appendWeights(dst, l.mix.morphs)
}

func (l *Layer) appendWeights(dst []byte, weights []float32) []byte {
	list := l.scratch.morphs[:0]
	for i, weight := range weights {
		if weight != 0 {
			list = append(list, weighted{index: int32(i), weight: weight})
		}
	}
	return snapshot.AppendBytes(dst, plain.Slice(list))
}

// scratch is where bytes are read and checked before any of them is taken.
type scratch struct {
	fixed            saved
	stream           stream
	channels, morphs []weighted
}

func newScratch(t *tables) scratch {
	most := max(len(t.channels), len(t.targets))
	return scratch{channels: make([]weighted, 0, most), morphs: make([]weighted, 0, most)}
}

var errDamaged = errors.New("the bytes are not a saved face of this rig")

// Restore takes on a saved state. It allocates only for streamed frames.
func (l *Layer) Restore(data []byte) error {
	read := &l.scratch
	r := snapshot.Own(data)
	if err := feature.Restore(&read.fixed, r.Bytes()); err != nil {
		return err
	}
	read.stream.streamState = read.fixed.stream
	read.stream.channels = readList(&r, read.stream.channels)
	read.stream.times = readList(&r, read.stream.times)
	read.stream.weights = readList(&r, read.stream.weights)
	read.channels = readList(&r, read.channels)
	read.morphs = readList(&r, read.morphs)
	if r.Close() != nil || !read.valid(l.tables) {
		return errDamaged
	}

	l.state = read.fixed.state
	l.stream.streamState = read.stream.streamState
	l.stream.channels = append(l.stream.channels[:0], read.stream.channels...)
	l.stream.times = append(l.stream.times[:0], read.stream.times...)
	l.stream.weights = append(l.stream.weights[:0], read.stream.weights...)
	l.restoreMix(read)
	return nil
}

func (l *Layer) restoreMix(read *scratch) {
	m := &l.mix
	m.begin()
	for _, c := range read.channels {
		m.channels = append(m.channels, channelID(c.index))
		m.weights[c.index] = c.weight
	}
	for _, target := range read.morphs {
		m.move(target.index, target.weight)
	}
	if l.slots != nil {
		m.store(&l.slots[0])
	}
}

// readList reads a list of plain values into the room of dst.
func readList[T any](r *snapshot.Reader, dst []T) []T {
	data := r.Bytes()
	var one T
	size := int(unsafe.Sizeof(one))
	r.Require(len(data)%size == 0)

	dst = slices.Grow(dst[:0], len(data)/size)[:len(data)/size]
	copy(plain.Slice(dst), data)
	return dst
}

func (s *scratch) valid(t *tables) bool {
	return s.fixed.state.expressions.valid(t) && inUnitRange(s.fixed.state.speech) && s.stream.valid(t) &&
		validWeights(s.channels, len(t.channels)) && validWeights(s.morphs, len(t.targets))
}

func inUnitRange(x float32) bool { return x >= 0 && x <= 1 }

// validWeights reports whether a list has finite weights for some of a count of things, in order.
func validWeights(list []weighted, count int) bool {
	previous := int32(-1)
	for _, w := range list {
		if w.index <= previous || int(w.index) >= count || !exact.Finite(w.weight) {
			return false
		}
		previous = w.index
	}
	return true
}

func (s *stream) valid(t *tables) bool {
	const latest = 48 * time.Hour
	if !inUnitRange(s.strength) || len(s.weights) != len(s.times)*len(s.channels) || len(s.times) == 0 && s.strength > 0 {
		return false
	}
	for i, at := range s.times {
		if at.Abs() > latest || i > 0 && at <= s.times[i-1] {
			return false
		}
	}
	return !slices.ContainsFunc(s.channels, func(id channelID) bool { return !t.has(id) }) &&
		!slices.ContainsFunc(s.weights, func(w float32) bool { return !inUnitRange(w) })
}
