package render

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
)

// The three-quarter view, in degrees.
const (
	DefaultYaw   = 32
	DefaultPitch = 14
)

const (
	standOff = 3.2  // The camera's distance, in figure sizes: a portrait lens.
	maxLag   = 0.15 // How far the camera may be from the root, in figure sizes.
	maxSwing = 0.4  // How far a camera that turns may trail the root, in about radians.

	// followWindow is how far before and after a frame the camera averages the root.
	followWindow = 500 * time.Millisecond
)

// axes are the way that a camera is turned.
type axes struct{ right, up, ahead vec }

// camera projects the world onto a grid of samples.
type camera struct {
	axes
	eye        vec
	focal      float32 // Samples per unit at distance 1.
	midX, midY float32
	near       float32
}

// vertex is a point on the grid of samples.
type vertex struct {
	x, y     float32
	nearness float32 // One over the depth, which is linear across a triangle; 0 if behind the camera.
}

// view returns a vector along the camera's axes.
func (c *axes) view(v vec) vec { return vec{v.Dot(c.right), v.Dot(c.up), v.Dot(c.ahead)} }

func (c *camera) project(p *vec) vertex {
	x := p[0] - c.eye[0]
	y := p[1] - c.eye[1]
	z := p[2] - c.eye[2]
	depth := dot(&c.ahead, x, y, z)
	if !(depth >= c.near) {
		return vertex{}
	}
	w := 1 / depth
	return vertex{
		x:        c.midX + c.focal*w*dot(&c.right, x, y, z),
		y:        c.midY - c.focal*w*dot(&c.up, x, y, z),
		nearness: w,
	}
}

// shot is the camerawork for a whole scene.
type shot struct {
	camera
	size   float32 // The figure's longest side, or in a close-up the head's, which sets every other length.
	follow []vec   // By frame: the point that the camera keeps still.
	aims   []axes  // By frame.
	offset vec     // From that point to the eye, along those axes.
}

// newShot frames the figure in a grid of samples. A film trails the root and
// shows more of the ground ahead.
func newShot(s *Scene, f *figure, width, height int, film bool) (*shot, error) {
	if s.View.Camera == Face {
		return newCloseUp(s, f, width, height)
	}

	sh := &shot{aims: aims(s)}
	for i := range s.Frames {
		var bounds box
		f.outline(&s.Frames[i], bounds.add)
		sh.size = max(sh.size, bounds.longest())
		sh.follow = append(sh.follow, origin(&s.Frames[i].Root))
	}
	if !(sh.size > 1e-9 && exact.Finite(sh.size)) {
		sh.size = 1
	}

	// How much of the picture the figure may span, and where its middle is.
	fill := float32(0.88)
	middle := float32(0.52)
	if film {
		fill = 0.78
		middle = 0.46
		sh.follow = smoothed(s.Frames, sh.follow, maxLag*sh.size)
	}

	eye, picture := sh.standBack(s.Frames, f)
	span := picture.hi.Sub(picture.lo)
	mid := picture.centre()
	const least = 0.25 / standOff // Keeps a figure that is a dot or seen end-on in proportion.
	sh.focal = fill * min(float32(width)/max(span[0], least), float32(height)/max(span[1], least))
	sh.midX = float32(width)/2 - sh.focal*mid[0]
	sh.midY = middle*float32(height) + sh.focal*mid[1]
	sh.offset = eye
	sh.near = 0.2 * sh.size
	return sh, nil
}

// standBack returns a place for the eye, along the camera's axes from the point
// that it follows, and the bounds of every frame as seen from there at a depth of 1.
func (s *shot) standBack(frames []Frame, f *figure) (eye vec, picture box) {
	each := func(visit func(vec)) {
		for i := range frames {
			f.outline(&frames[i], func(p vec) { visit(s.aims[i].view(p.Sub(s.follow[i]))) })
		}
	}

	var bounds box
	each(bounds.add)
	eye = bounds.centre().Sub(vec{0, 0, standOff * max(s.size, bounds.longest())})

	// Perspective enlarges what is near, so the picture is fitted after projecting.
	each(func(p vec) {
		p = p.Sub(eye)
		picture.add(vec{p[0] / p[2], p[1] / p[2], 0})
	})
	return eye, picture
}

// aims returns how the camera is turned in each frame. One that keeps before the
// character comes round gently.
func aims(s *Scene) []axes {
	facings := make([]vec, len(s.Frames))
	for i := range s.Frames {
		root := s.Frames[i].root()
		if s.View.Camera == Follow {
			root = s.Frames[0].root()
		}
		facings[i] = exact.Heading(heading(&root)).Vec3()
	}
	if s.View.Camera != Follow {
		facings = smoothed(s.Frames, facings, maxSwing)
	}

	all := make([]axes, len(facings))
	for i, facing := range facings {
		all[i] = s.View.aim(math.Atan2(float64(facing[0]), float64(facing[2])))
	}
	return all
}

// aim returns the axes that the view asks for, of a character that faces a yaw in radians.
func (v *View) aim(facing float64) axes {
	yaw := v.Yaw
	pitch := v.Pitch
	if yaw == 0 && pitch == 0 && v.Camera != Face {
		yaw = DefaultYaw
		pitch = DefaultPitch
	}

	sinYaw, cosYaw := math.Sincos(yaw*math.Pi/180 + facing)
	sinPitch, cosPitch := math.Sincos(pitch * math.Pi / 180)
	c := axes{
		right: vec{float32(cosYaw), 0, float32(-sinYaw)},
		ahead: vec{float32(-sinYaw * cosPitch), float32(-sinPitch), float32(-cosYaw * cosPitch)},
	}
	c.up = c.right.Cross(c.ahead)
	return c
}

// smoothed returns a point for each frame, averaged over the nearby frames. It strays at
// most limit from the frame's own, so a warp is a cut rather than an empty picture.
func smoothed(frames []Frame, points []vec, limit float32) []vec {
	path := make([]vec, len(frames))
	first := 0
	for i := range frames {
		now := frames[i].Time
		here := points[i]
		for now-frames[first].Time > followWindow {
			first++
		}

		var lag vec
		var total float32
		for k := first; k < len(frames) && frames[k].Time-now <= followWindow; k++ {
			w := 1 - float32((frames[k].Time-now).Abs())/float32(followWindow)
			lag = lag.Add(points[k].Sub(here).Mul(w))
			total += w
		}
		path[i] = here.Add(unit(lag).Mul(min(lag.Len()/total, limit)))
	}
	return path
}

// moveTo places the camera for a frame.
func (s *shot) moveTo(frame int) {
	s.axes = s.aims[frame]
	s.eye = s.follow[frame].Add(s.right.Mul(s.offset[0])).Add(s.up.Mul(s.offset[1])).Add(s.ahead.Mul(s.offset[2]))
}
