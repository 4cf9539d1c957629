package guide

import (
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

var (
	skinColour  = rgb(0xf3bf9a)
	blushColour = rgb(0xee9580)
)

// The head is an egg, whose point is the chin.
const (
	equator     = 1.665
	crownHeight = 0.108 // Above the equator.
	chinDepth   = 0.134 // Below it.
	headRadius  = 0.097
)

// section is a level cut through the egg.
type section struct{ wide, deep, middle float64 }

func sectionAt(y float64) section {
	if y >= equator {
		radius := headRadius * arch((y-equator)/crownHeight)
		return section{wide: radius, deep: radius, middle: 0.004}
	}
	t := (equator - y) / chinDepth
	radius := headRadius * arch(t)
	return section{wide: radius * (1 + 0.05*t*t), deep: radius, middle: 0.004 + 0.054*t*t}
}

// front returns how far forward the skin is at a place in the front view. The face
// is flatter than the back of the head.
func front(x, y float64) float64 {
	s := sectionAt(y)
	u := x / max(s.wide, 1e-9)
	return s.middle + s.deep*arch(u*math.Sqrt(0.72+0.28*u*u)) + relief(math.Abs(x), y)
}

// relief is what the nose, the eyes, the cheeks and the lips add to the egg.
func relief(x, y float64) float64 {
	tip := 0.0105 * bump(x/0.018, (y-1.609)/0.0155)
	bridge := 0.004 * bump(x/0.016, (y-1.62)/0.028)
	cheek := 0.004 * bump((x-0.048)/0.04, (y-1.598)/0.034)
	muzzle := 0.003 * bump(x/0.04, (y-mouthLine)/0.035)
	eye := 0.0035 * bump((x-0.056)/0.032, (y-1.642)/0.032)
	return eye + tip + bridge + cheek + muzzle
}

// onFace returns the skin at a place in the front view, fixed to the head.
func onFace(x, y float64) vertex {
	const step = 0.0004
	z := front(x, y)
	normal := vec(front(x-step, y)-front(x+step, y), front(x, y-step)-front(x, y+step), 2*step)

	blush := 0.55*bump((math.Abs(x)-0.054)/0.03, (y-1.608)/0.022) + 0.5*bump(x/0.017, (y-1.607)/0.014)
	return vertex{
		at:      vec(x, y, z),
		normal:  normal.Unit(),
		colour:  skinColour.Lerp(blushColour, blush),
		binding: binding{first: headJoint, second: jawJoint},
	}
}

var (
	headJoint = jointNamed("head")
	jawJoint  = jointNamed("jaw")
)

// The grid of the head's skin. Its rows and columns crowd towards the face.
const (
	rowsBelow   = 36 // Up to the equator.
	rowsAbove   = 12
	headColumns = 64 // The middle one runs down the face.
)

// window is a block of the grid's cells that is left out, for an eye or the mouth to fill.
type window struct{ bottom, top, left, right int }

var (
	mouthWindow = window{bottom: 9, top: 21, left: 21, right: 43}
	eyeWindow   = window{bottom: 24, top: 38, left: 34, right: 48}
)

func (w window) holds(row, column int) bool {
	return row >= w.bottom && row < w.top && column >= w.left && column < w.right
}

// spoke leads from a vertex of a window's frame to a place on the edge of its opening.
type spoke struct {
	frame      vertex
	across, up float64 // Its direction from the middle of the window, of length 1.
}

// head is the skin, and the frames of its windows.
type head struct {
	skin       surface
	mouth, eye []spoke
}

func newHead() *head {
	h := &head{mouth: mouthWindow.spokes(), eye: eyeWindow.spokes()}
	h.skin.add(sheet{
		rows:    rowsBelow + rowsAbove + 1,
		columns: headColumns,
		closed:  true,
		vertex:  skinAt,
		hole: func(row, column int) bool {
			return mouthWindow.holds(row, column) || eyeWindow.holds(row, column) || eyeWindow.holds(row, headColumns-1-column)
		},
	})
	return h
}

// spokes goes round a window, counter-clockwise.
func (w window) spokes() (all []spoke) {
	add := func(row, column int) {
		across := 2*fraction(column-w.left, w.right-w.left+1) - 1
		up := 2*fraction(row-w.bottom, w.top-w.bottom+1) - 1
		way := vec(across, up, 0).Unit()
		all = append(all, spoke{frame: skinAt(row, column), across: way.X, up: way.Y})
	}

	for column := w.left; column < w.right; column++ {
		add(w.bottom, column)
	}
	for row := w.bottom; row < w.top; row++ {
		add(row, w.right)
	}
	for column := w.right; column > w.left; column-- {
		add(w.top, column)
	}
	for row := w.top; row > w.bottom; row-- {
		add(row, w.left)
	}
	return all
}

// skinAt returns a vertex of the grid.
func skinAt(row, column int) vertex {
	crowded := func(t, slope float64) float64 { return t * exact.Lerp(slope, 1, t*t) }

	y := equator - chinDepth*exact.Sin(math.Pi/2*crowded(1-float64(row)/rowsBelow, 0.7))
	if row > rowsBelow {
		y = equator + crownHeight*exact.Sin(math.Pi/2*crowded(float64(row-rowsBelow)/rowsAbove, 0.45))
	}
	sin, cos := exact.Sincos(math.Pi * crowded(2*float64(column)/headColumns-1, 0.48))

	s := sectionAt(y)
	v := onFace(s.wide*sin, y)
	if cos < 0 {
		v.at.Z = s.middle + 1.06*s.deep*cos
		v.colour = skinColour
	}
	if cos < 0.25 || s.wide < 0.01 { // The front view is too steep here to give a normal.
		v.normal = exact.Vec{}
	}
	if row == 0 {
		v.normal = vec(0, -1, 0)
	}

	// The jaw takes over below the mouth, sharply in the middle and gently on the cheeks.
	blend := 0.018 + 0.25*math.Abs(v.at.X)
	v.weight = ramp(mouthLine+blend, mouthLine-blend, y) * ramp(-0.03, 0.06, v.at.Z)
	return v
}

func (h *head) shape(l look) *surface {
	s := &surface{vertices: slices.Clone(h.skin.vertices), indices: h.skin.indices}
	s.openJaw(l.mouth.jaw)
	return s
}

// openJaw moves each vertex as turning the jaw's joint would.
func (s *surface) openJaw(degrees float64) {
	if degrees == 0 {
		return
	}
	turn := exact.AxisAngle(exact.Left, exact.Radians(degrees))
	for i := range s.vertices {
		if v := &s.vertices[i]; v.weight > 0 {
			v.at = v.at.Lerp(jawHinge.Add(turn.Rotate(v.at.Sub(jawHinge))), v.weight)
			v.normal = v.normal.Lerp(turn.Rotate(v.normal), v.weight).Unit()
		}
	}
}
