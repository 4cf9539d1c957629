package anim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/poise/poise/anim/internal/kernel"
)

// Clip is a baked animation: any time costs the same to sample, and sampling
// keeps no state. It is immutable.
type Clip struct {
	sheets    []kernel.Sheet
	additive  bool
	strayed   float32 // The most that compressing has moved the skin, in millimetres.
	duration  time.Duration
	skeleton  *Skeleton
	name      string
	frameRate float64
	markers   []Marker
	curves    []Curve
	rooting   Rooting
	borrowed  bool
	keyed     []targetRun // See [Clip.targets].
}

// target is a property that the source animated, if only with a constant.
type target struct {
	joint    Joint
	property Property
}

// targetRun is a target, and the same property of some joints that follow its own.
type targetRun struct {
	first    Joint
	property Property
	more     uint16
}

// targets returns what the source animated.
func (c *Clip) targets() []target {
	all := make([]target, 0, len(c.keyed))
	for _, run := range c.keyed {
		for i := range Joint(run.more) + 1 {
			all = append(all, target{joint: run.first + i, property: run.property})
		}
	}
	return all
}

// setTargets says what the source animated.
func (c *Clip) setTargets(all []target) {
	runs := make([]targetRun, 0, len(all))
	for i, t := range all {
		follows := i > 0 && t == target{joint: all[i-1].joint + 1, property: all[i-1].property}
		if follows && runs[len(runs)-1].more < math.MaxUint16 {
			runs[len(runs)-1].more++
		} else {
			runs = append(runs, targetRun{first: t.joint, property: t.property})
		}
	}
	c.keyed = slices.Clone(runs) // Without the spare room.
}

// Name returns the clip's name, which may be empty or repeated.
func (c *Clip) Name() string { return c.name }

// Duration returns the clip's length. A clip of length 0 is a pose.
func (c *Clip) Duration() time.Duration { return c.duration }

// FrameRate returns the rate that frame numbers count in.
func (c *Clip) FrameRate() float64 { return c.frameRate }

// Additive reports whether the clip holds differences, made by [Clip.Difference].
func (c *Clip) Additive() bool { return c.additive }

// Borrowed reports whether the clip was made by role: from another humanoid's, or as a
// mirror image.
func (c *Clip) Borrowed() bool { return c.borrowed }

// Compressed reports whether [Compress] has made the clip's frames smaller.
func (c *Clip) Compressed() bool {
	return slices.ContainsFunc(c.sheets, func(s kernel.Sheet) bool { return s.Quantized() })
}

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

// WithoutMarkers returns a clip that lacks some of the markers, and shares this one's frames.
func (c *Clip) WithoutMarkers(drop func(Marker) bool) *Clip {
	out := *c
	out.markers = slices.DeleteFunc(slices.Clone(c.markers), drop)
	return &out
}

// Mask returns the mask of the joints and morphs that the clip keys.
func (c *Clip) Mask() *Mask {
	m := emptyMask(c.skeleton)
	for _, k := range c.targets() {
		if k.property == Weights {
			m.setMorphs(k.joint, 1)
		} else {
			m.setJoint(k.joint, 1)
		}
	}
	return m
}

// TrackFrames returns how many frames a clip has in all its tracks together. Unlike
// [Clip.Bytes], that is the same on every platform.
func (insider) TrackFrames(c *Clip) (n int64) {
	for i := range c.sheets {
		rotations, linear := c.sheets[i].Tracks()
		n += int64(len(rotations)+len(linear)) * int64(len(c.sheets[i].Times()))
	}
	return n
}

// Bytes returns the memory that the clip's frames and indexes take.
func (c *Clip) Bytes() int {
	n := int(unsafe.Sizeof(*c)) + len(c.keyed)*int(unsafe.Sizeof(targetRun{}))
	for i := range c.sheets {
		n += c.sheets[i].Bytes()
	}
	return n
}
