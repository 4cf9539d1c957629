package guide

import (
	"github.com/poise/poise/internal/exact"
)

var (
	whiteColour  = rgb(0xfdfbf8)
	lashColour   = rgb(0x2a1712)
	creaseColour = rgb(0xd8967a)
	browColour   = rgb(0x552c1c)
)

const (
	eyeRadius    = 0.029
	eyeHalfWidth = 0.0212
)

// lid returns the edge of an eye's opening, from -1 by the nose to 1, on the upper lid or the lower.
func (l *lids) lid(across float64, upper bool) (x, y float64) {
	x = eyeCentre.X + 0.0008 + eyeHalfWidth*across
	line := eyeCentre.Y - 0.0025 + 0.0018*across
	curve := exact.Lerp(1-across*across, arch(across), 0.7)

	lower := line - curve*(0.0122-0.0075*l.squint+0.0012*l.wide)
	if !upper {
		return x, lower + curve*0.004*l.shut
	}
	open := line + curve*(0.0168+0.0042*l.wide+0.006*l.slant*across)
	return x, exact.Lerp(open, lower+curve*0.0032, l.shut)
}

// shapeLids returns the skin round both eyes, and the lashes.
func (h *head) shapeLids(l look) *surface {
	s := &surface{}
	s.pair(func(side int) {
		h.addLids(s, &l.lids[side])
		addLashes(s, &l.lids[side])
	})
	return s
}

func (h *head) addLids(s *surface, l *lids) {
	loops := []struct{ inward, tint float64 }{
		{},
		{inward: 0.3},
		{inward: 0.55, tint: 0.1},
		{inward: 0.75, tint: 0.25},
		{inward: 0.9, tint: 0.4},
		{inward: 1, tint: 1},
	}
	s.add(sheet{
		rows:    len(loops),
		columns: len(h.eye),
		closed:  true,
		vertex: func(row, column int) vertex {
			spoke := &h.eye[column]
			x, y := l.lid(spoke.across, spoke.up > 0)
			at := spoke.frame.at.Lerp(vec(x, y, 0), loops[row].inward)
			v := onFace(at.X, at.Y)
			v.colour = v.colour.Lerp(creaseColour, loops[row].tint)
			return v
		},
	})
}

// addLashes adds a line along the upper lid that thickens outwards, and ends in a flick.
func addLashes(s *surface, l *lids) {
	const steps = 24
	s.add(sheet{
		rows:    2,
		columns: steps + 1,
		vertex: func(row, column int) vertex {
			across := -exact.Cos(exact.Radians(180 * fraction(column, steps+1)))
			x, y := l.lid(across, true)
			outward := ramp(-1.3, 1, across)
			if row == 0 {
				y -= 0.0004
			} else {
				x += 0.0052*ramp(0.2, 1, across) - 0.0008*ramp(-0.5, -1, across)
				y += 0.0008 + 0.0032*outward
			}

			v := onFace(x, y)
			v.at.Z += 0.0012
			v.colour = lashColour
			return v
		},
	})
}

// shapeWhites returns what fills each opening from its edge back to the eyeball.
func (h *head) shapeWhites(l look) *surface {
	s := &surface{}
	shade := rgb(0xcdbfc0)
	s.pair(func(side int) {
		s.add(sheet{
			rows:    3,
			columns: len(h.eye),
			closed:  true,
			vertex: func(row, column int) vertex {
				spoke := &h.eye[column]
				v := onFace(l.lids[side].lid(spoke.across, spoke.up > 0))
				v.colour = whiteColour.Lerp(shade, 0.3+0.7*max(spoke.up, 0))
				if row > 0 {
					v.at.Z -= 0.012
					v.colour = whiteColour
				}
				if row == 2 {
					v.at = eyeCentre.Add(vec(0, 0, 0.01))
				}
				return v
			},
		})
	})
	return s
}

// band is a circle on an eyeball, and the colours at its top and its bottom.
type band struct {
	radius      float64
	top, bottom int
}

func addEyeballs(s *surface) {
	ball := []band{
		{radius: 0.023, top: 0xd5c8c8, bottom: 0xfdfbf8},
		{radius: 0.018, top: 0xe5dcdc, bottom: 0xfdfbf8},
		{radius: 0.0141, top: 0xe5dcdc, bottom: 0xfdfbf8},
		{radius: 0.0138, top: 0x14201e, bottom: 0x173530},
		{radius: 0.0128, top: 0x14201e, bottom: 0x1d463e},
		{radius: 0.0118, top: 0x143a38, bottom: 0x4fae8c},
		{radius: 0.0095, top: 0x17484a, bottom: 0x6cc49a},
		{radius: 0.0074, top: 0x1a4f4c, bottom: 0x3c8f78},
		{radius: 0.007, top: 0x0c0e12, bottom: 0x0c0e12},
		{radius: 0, top: 0x0c0e12, bottom: 0x0c0e12},
	}
	glint := func(radius float64) []band {
		return []band{{radius: radius, top: 0xffffff, bottom: 0xffffff}, {top: 0xffffff, bottom: 0xffffff}}
	}

	s.pair(func(side int) {
		lit := float64(2*side - 1) // The light is on the same side of both eyes.
		addCap(s, ball, exact.Vec{}, eyeRadius)
		addCap(s, glint(0.0029), vec(0.0048*lit, 0.005, 0), eyeRadius+0.0003)
		addCap(s, glint(0.0012), vec(-0.005*lit, -0.0048, 0), eyeRadius+0.0003)
	})
}

// addCap adds bands round a place in the front view of a ball that turns with the eye.
func addCap(s *surface, bands []band, middle exact.Vec, radius float64) {
	const edges = 28
	eye := rigid("leftEye")
	s.add(sheet{
		rows:    len(bands),
		columns: edges,
		closed:  true,
		vertex: func(row, column int) vertex {
			b := bands[row]
			cos, sin := around(column, edges)
			at := middle.Add(vec(cos, sin, 0).Scale(b.radius))
			at.Z = radius * arch(at.Len()/radius)
			return vertex{
				at:      eyeCentre.Add(at),
				normal:  exact.Forward,
				colour:  rgb(b.bottom).Lerp(rgb(b.top), ramp(-1, 0.7, sin)),
				binding: eye,
			}
		},
	})
}

func shapeBrows(l look) *surface {
	const steps = 16
	s := &surface{}
	s.pair(func(side int) {
		b := &l.brows[side]
		s.add(sheet{
			rows:    3,
			columns: steps + 1,
			vertex: func(row, column int) vertex {
				t := 0.5 - 0.5*exact.Cos(exact.Radians(180*fraction(column, steps+1)))
				x := exact.Lerp(0.0205-0.004*b.knit, 0.067, t)
				y := 1.6785 + 0.021*t*(0.93-t) + 0.009*exact.Lerp(b.inner, b.outer, exact.Smoothstep(t))
				half := arch(2*t-1) * exact.Lerp(0.0048, 0.0013, t)

				v := onFace(x, y+half*float64(row-1))
				v.at.Z += 0.0016
				v.colour = browColour
				return v
			},
		})
	})
	return s
}
