// Package render pictures a character's motion without a GPU: the figure on a
// grid that is fixed in the world, so that a sliding foot shows, over a chart of
// port weights. Fill in a [Scene] and call [GIF] for a film or [Sheet] for a
// contact sheet.
//
// The same scene gives the same bytes on one platform. Unlike poses, pictures
// may differ slightly between platforms.
package render

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// Scene is everything that a picture shows.
type Scene struct {
	Model  *clips.Model // Drawn as its meshes, or as a stick figure if it has none.
	Frames []Frame      // At least one, in order of time.
	Chart  Chart
	View   View

	// Ground gives the ground's height in the world; nil is flat at zero. It is
	// called from the caller's goroutine only.
	Ground func(x, z float64) float64
}

// Frame is the character at one moment.
type Frame struct {
	Time    time.Duration
	Root    mgl32.Mat4   // From model space to the world; zero means the identity.
	Joints  []mgl32.Mat4 // In model space, one for each joint of the skeleton.
	Targets []Target
	Caption string // Shown after the time, and cut to fit.
}

// TargetKind says how a target is drawn.
type TargetKind uint8

// The kinds of target.
const (
	Waypoint    TargetKind = iota // A ring and a pin on the ground; its height is ignored.
	PointTarget                   // A ball, with a thin line from the character.
)

// Target is a place in the world that the character is going to or pointing at.
type Target struct {
	Kind     TargetKind
	Position mgl32.Vec3
}

// Chart is the weight of each port over time. With no ports none is drawn.
type Chart struct {
	Duration time.Duration // Zero means the last frame's time.
	Ports    []string

	// Weight and Desired are indexed by port, then by samples spread evenly from
	// zero to Duration. Weight is a filled area; Desired, which may be nil, a line.
	Weight, Desired [][]float32
}

// View places the camera and sizes the picture. The camera follows the root but
// never turns, and stands back far enough for every frame.
type View struct {
	// Yaw is degrees round from the way the root faces in the first frame, towards
	// its left. Pitch is degrees above level, from 0 to 89. If both are zero the
	// view is three-quarter front, so for a front view give a pitch.
	Yaw, Pitch float64

	// Width and Height are the pixels of one frame, without the chart, from 32 to
	// 2048. Zero means 480 × 360 in a film and 200 × 260 in a sheet.
	Width, Height int

	Columns int // Frames in each row of a sheet; zero means up to 6.
}

const minSide, maxSide = 32, 2048

func (f *Frame) root() mgl32.Mat4 {
	if f.Root == (mgl32.Mat4{}) {
		return mgl32.Ident4()
	}
	return f.Root
}

func (s *Scene) check() error {
	if s.Model == nil || s.Model.Skeleton == nil {
		return errors.New("there is no model")
	}
	if len(s.Frames) == 0 {
		return errors.New("there are no frames")
	}
	for i := range s.Frames {
		if i > 0 && s.Frames[i].Time < s.Frames[i-1].Time {
			return fmt.Errorf("frame %d: time decreases", i)
		}
		if err := s.Frames[i].check(s.Model.Skeleton.Len()); err != nil {
			return fmt.Errorf("frame %d: %w", i, err)
		}
	}
	for i := range s.Model.Meshes {
		if err := checkMesh(s.Model, &s.Model.Meshes[i]); err != nil {
			return fmt.Errorf("mesh %d %q: %w", i, s.Model.Meshes[i].Name, err)
		}
	}
	if c := &s.Chart; len(c.Weight) != len(c.Ports) || c.Desired != nil && len(c.Desired) != len(c.Ports) {
		return fmt.Errorf("the chart has %d ports but %d rows of weights and %d of desired weights", len(c.Ports), len(c.Weight), len(c.Desired))
	}
	return s.View.Check()
}

func (f *Frame) check(joints int) error {
	switch {
	case len(f.Joints) != joints:
		return fmt.Errorf("it has %d matrices for %d joints", len(f.Joints), joints)
	case !exact.Finite(f.Root[:]...):
		return errors.New("the root is not finite")
	}
	for j := range f.Joints {
		if !exact.Finite(f.Joints[j][:]...) {
			return fmt.Errorf("joint %d is not finite", j)
		}
	}
	for i, t := range f.Targets {
		if !exact.Finite(t.Position[:]...) {
			return fmt.Errorf("target %d is not finite", i)
		}
	}
	return nil
}

func checkMesh(model *clips.Model, m *clips.Mesh) error {
	n := len(m.Positions)
	exists := func(j anim.Joint) bool { return j >= 0 && int(j) < model.Skeleton.Len() }
	switch {
	case slices.ContainsFunc(m.Indices, func(i uint32) bool { return uint64(i) >= uint64(n) }):
		return errors.New("a triangle names a vertex that does not exist")
	case m.Skin < 0 && !exists(m.Joint):
		return fmt.Errorf("joint %d does not exist", m.Joint)
	case m.Skin < 0:
		return nil
	case m.Skin >= len(model.Skins):
		return fmt.Errorf("skin %d does not exist", m.Skin)
	case len(m.Joints) != n || len(m.Weights) != n:
		return errors.New("it lacks joints or weights for some vertices")
	}
	skin := &model.Skins[m.Skin]
	if len(skin.InverseBind) != len(skin.Joints) || slices.ContainsFunc(skin.Joints, func(j anim.Joint) bool { return !exists(j) }) {
		return fmt.Errorf("skin %d does not fit the skeleton", m.Skin)
	}
	for v, joints := range m.Joints {
		for k, j := range joints {
			if m.Weights[v][k] != 0 && int(j) >= len(skin.Joints) {
				return fmt.Errorf("vertex %d: its skin has no joint %d", v, j)
			}
		}
	}
	return nil
}

// Check returns an error for a view that cannot be drawn.
func (v *View) Check() error {
	for _, side := range [...]int{v.Width, v.Height} {
		if side != 0 && (side < minSide || side > maxSide) {
			return fmt.Errorf("a width or height of %d is not from %d to %d", side, minSide, maxSide)
		}
	}
	switch {
	case !exact.Finite(float32(v.Yaw)):
		return errors.New("the yaw is not finite")
	case !(v.Pitch >= 0 && v.Pitch <= 89):
		return fmt.Errorf("a pitch of %v is not from 0 to 89", v.Pitch)
	case v.Columns < 0:
		return errors.New("the number of columns is negative")
	}
	return nil
}
