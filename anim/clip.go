package anim

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"time"
	"unsafe"

	"github.com/poise/poise/internal/kernel"
)

// Clip is a baked animation: any time costs the same to sample, and sampling
// keeps no state. It is immutable.
type Clip struct {
	sheets    []sheet
	additive  bool
	duration  time.Duration
	skeleton  *Skeleton
	name      string
	frameRate float64
	markers   []Marker
	keyed     []target
}

// target is a property that the source animated, if only with a constant.
type target struct {
	joint    Joint
	property Property
}

// sheet is the tracks of a clip that share key times, frame after frame.
// Rotation rows are values; the others are differences from the rest pose.
type sheet struct {
	layout kernel.Layout
	frames []kernel.Row
	times  []time.Duration // One for each frame, from 0; nil if there is one frame.
	// buckets[t>>shift] is the last frame at or before the start of t's bucket.
	buckets []uint32
	shift   uint8
}

func (s *sheet) index() {
	last := s.times[len(s.times)-1]
	s.shift = uint8(bits.Len64(uint64(last) / uint64(2*len(s.times))))
	s.buckets = make([]uint32, last>>s.shift+2)
	frame := 0
	for b := range s.buckets {
		for frame+1 < len(s.times) && s.times[frame+1] <= time.Duration(b)<<s.shift {
			frame++
		}
		s.buckets[b] = uint32(frame)
	}
}

// locate returns the frames around t, which is not negative, and the fraction
// of the way between them.
func (s *sheet) locate(t time.Duration) (a, b []kernel.Row, fraction float32) {
	last := len(s.times) - 1
	if last < 0 || t >= s.times[last] {
		a = s.frames[max(last, 0)*s.layout.Rows():]
		return a, a, 0
	}
	bucket := t >> (s.shift & 63)
	lo, hi := int(s.buckets[bucket]), int(s.buckets[bucket+1])
	for lo < hi { // More than one round only where keys crowd.
		if mid := (lo + hi + 1) >> 1; s.times[mid] <= t {
			lo = mid
		} else {
			hi = mid - 1
		}
	}
	a = s.frames[lo*s.layout.Rows():]
	return a, a[s.layout.Rows():], float32(float64(t-s.times[lo]) / float64(s.times[lo+1]-s.times[lo]))
}

func (c *Clip) blend(pose, shares []kernel.Row, t time.Duration) {
	t = max(t, 0)
	for i := range c.sheets {
		s := &c.sheets[i]
		a, b, fraction := s.locate(t)
		kernel.Blend(pose, shares, a, b, fraction, &s.layout, c.additive)
	}
}

// Name returns the clip's name, which may be empty or repeated.
func (c *Clip) Name() string { return c.name }

// Duration returns the clip's length. A clip of length 0 is a pose.
func (c *Clip) Duration() time.Duration { return c.duration }

// FrameRate returns the rate that frame numbers count in.
func (c *Clip) FrameRate() float64 { return c.frameRate }

// Additive reports whether the clip holds differences, made by [Clip.Difference].
func (c *Clip) Additive() bool { return c.additive }

// Markers returns the markers by time, ties as declared. The caller must not
// change them.
func (c *Clip) Markers() []Marker { return c.markers }

// WithName returns a clip that has another name and shares this one's frames.
func (c *Clip) WithName(name string) *Clip {
	out := *c
	out.name = name
	return &out
}

// WithMarkers returns a clip that has more markers and shares this one's frames.
func (c *Clip) WithMarkers(markers ...Marker) (*Clip, error) {
	out := *c
	out.markers = slices.Clone(c.markers)
	for _, m := range markers {
		if m.Time < 0 || m.Time > c.duration || m.Duration < 0 {
			return nil, fmt.Errorf("marker %q at %v, lasting %v, is outside clip %q, which is %v long",
				m.Name, m.Time, m.Duration, c.name, c.duration)
		}
		m.ID = cmp.Or(m.ID, m.Name)
		out.markers = append(out.markers, m)
	}
	slices.SortStableFunc(out.markers, func(a, b Marker) int { return cmp.Compare(a.Time, b.Time) })
	return &out, nil
}

// Mask returns the mask of the joints and morphs that the clip keys.
func (c *Clip) Mask() *Mask {
	m := emptyMask(c.skeleton)
	for _, k := range c.keyed {
		if k.property == Weights {
			m.setMorphs(k.joint, 1)
		} else {
			m.setJoint(k.joint, 1)
		}
	}
	return m
}

// Bytes returns the memory that the clip's frames and indexes take.
func (c *Clip) Bytes() int {
	n := int(unsafe.Sizeof(*c)) + len(c.keyed)*int(unsafe.Sizeof(target{}))
	for i := range c.sheets {
		s := &c.sheets[i]
		n += int(unsafe.Sizeof(*s)) + s.layout.Bytes() + len(s.frames)*int(unsafe.Sizeof(kernel.Row{})) + 8*len(s.times) + 4*len(s.buckets)
	}
	return n
}
