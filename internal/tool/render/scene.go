// Package render pictures a character's motion without a GPU: the figure on a
// grid that is fixed in the world, so that a sliding foot shows, over a chart of
// port weights. Fill in a [Scene] and call [GIF] for a film or [Sheet] for a
// contact sheet.
//
// The same scene gives the same bytes on one platform. Unlike poses, pictures
// may differ slightly between platforms.
package render

import (
	"cmp"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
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

	Warn func(error) // If not nil, it is told of each texture that cannot be drawn.
}

// Frame is the character at one moment.
type Frame struct {
	Time     time.Duration
	Root     mgl32.Mat4   // From model space to the world; zero means the identity.
	Joints   []mgl32.Mat4 // In model space, one for each joint of the skeleton.
	Morphs   [][]float32  // Nil for the weights at rest, or else as [MorphsOf] returns them.
	Targets  []Target
	Caption  string // Shown after the time, and cut to fit.
	Subtitle string // Shown at the foot of a film.
}

// MorphsOf returns the weights of a pose's morph targets, by joint, or nil if it has none.
func MorphsOf(p *anim.Pose) (weights [][]float32) {
	s := p.Skeleton()
	for j := range anim.Joint(s.Len()) {
		for morph := range s.Morphs(j) {
			if weights == nil {
				weights = make([][]float32, s.Len())
			}
			weights[j] = append(weights[j], p.Morph(j, morph))
		}
	}
	return weights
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

// Camera says what a picture takes in.
type Camera uint8

// The cameras.
const (
	Follow Camera = iota // The whole figure in every frame. It moves with the root, but never turns.
	Body                 // The same, but it turns with the root.
	Face                 // The head, with no ground, targets or chart. It turns with the root.
)

// Cameras names each camera.
var Cameras = []string{Follow: "follow", Body: "body", Face: "face"}

// View places the camera and sizes the picture.
type View struct {
	Camera Camera

	// Yaw is degrees round from the way the root faces, towards
	// its left. Pitch is degrees above level, from 0 to 89. If both are zero the
	// view is three-quarter front, so for a front view give a pitch. A face is then
	// seen from the front.
	Yaw, Pitch float64

	// Width and Height are the pixels of one frame, without the chart, from 32 to
	// 2048. Zero means 480 × 360 in a film and 200 × 260 in a sheet, or for a face,
	// squares of 400 and 240.
	Width, Height int

	// Portrait adds a square to the left of a film, which shows the face from the front.
	Portrait bool

	Columns int // Frames in each row of a sheet; zero means up to 6.
}

const minSide, maxSide = 32, 2048

func (v *View) filmSize() image.Point {
	if v.Camera == Face {
		return v.sizeOr(400, 400)
	}
	return v.sizeOr(480, 360)
}

func (v *View) tileSize() image.Point {
	if v.Camera == Face {
		return v.sizeOr(240, 240)
	}
	return v.sizeOr(200, 260)
}

func (v *View) sizeOr(width, height int) image.Point {
	return image.Pt(cmp.Or(v.Width, width), cmp.Or(v.Height, height))
}

func (f *Frame) root() mgl32.Mat4 {
	if f.Root == (mgl32.Mat4{}) {
		return mgl32.Ident4()
	}
	return f.Root
}
