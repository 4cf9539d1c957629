package render

import (
	"image/color"
	"math"
	"slices"
)

// The page, in sRGB.
var (
	paper = color.RGBA{R: 248, G: 248, B: 248, A: 255}
	faint = color.RGBA{R: 236, G: 236, B: 236, A: 255}
	muted = color.RGBA{R: 116, G: 116, B: 116, A: 255}
	ink   = color.RGBA{R: 44, G: 44, B: 44, A: 255}

	portColours = []color.RGBA{
		{R: 52, G: 112, B: 184, A: 255},
		{R: 222, G: 122, B: 32, A: 255},
		{R: 52, G: 150, B: 84, A: 255},
		{R: 204, G: 62, B: 68, A: 255},
		{R: 134, G: 92, B: 184, A: 255},
		{R: 24, G: 156, B: 164, A: 255},
		{R: 204, G: 90, B: 160, A: 255},
		{R: 150, G: 140, B: 36, A: 255},
	}
)

// Solids, in linear light.
var (
	clayColour     = vec{0.5, 0.56, 0.7}
	boneColour     = vec{0.16, 0.3, 0.55}
	jointColour    = vec{0.85, 0.45, 0.1}
	waypointColour = vec{0.03, 0.45, 0.4}
	targetColour   = vec{0.85, 0.05, 0.06}
)

// material is a colour's place among the paints.
type material uint8

// groundMaterial has no paint: the ground is shaded pixel by pixel.
const groundMaterial material = 0

// paints holds each material's colour at every level of light.
type paints struct {
	colours []vec
	tones   []color.RGBA // By tone.
}

func newPaints() *paints { return &paints{colours: make([]vec, 1), tones: make([]color.RGBA, 256)} }

// material returns the material of a linear colour, or once there is no room
// for more, of the nearest one.
func (p *paints) material(c vec) material {
	// White, which is what a textured mesh has, would be lost on the page.
	if min(c[0], c[1], c[2]) > 0.7 {
		c = clayColour
	}
	if i := slices.Index(p.colours[1:], c); i >= 0 {
		return material(i + 1)
	}
	if len(p.colours) > math.MaxUint8 {
		return p.nearest(c)
	}

	p.colours = append(p.colours, c)
	for level := range 256 {
		lit := c.Mul(0.1 + 1.05*float32(level)/255)
		p.tones = append(p.tones, color.RGBA{R: encode(lit[0]), G: encode(lit[1]), B: encode(lit[2]), A: 255})
	}
	return material(len(p.colours) - 1)
}

// nearest returns the material whose colour is closest to c.
func (p *paints) nearest(c vec) material {
	best := 1
	for i := 2; i < len(p.colours); i++ {
		if p.colours[i].Sub(c).Len() < p.colours[best].Sub(c).Len() {
			best = i
		}
	}
	return material(best)
}

// encode converts linear light to sRGB, near enough.
func encode(x float32) uint8 { return uint8(255*math.Pow(float64(clamp(x, 0, 1)), 1/2.2) + 0.5) }

// mix returns the colour a fraction of the way from a to b.
func mix(a, b color.RGBA, fraction float32) color.RGBA {
	channel := func(x, y uint8) uint8 { return uint8(float32(x) + fraction*(float32(y)-float32(x)) + 0.5) }
	return color.RGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}

// portColour returns a port's line colour and the paler one of its area.
func portColour(port int) (line, area color.RGBA) {
	line = portColours[port%len(portColours)]
	return line, mix(line, paper, 0.45)
}
