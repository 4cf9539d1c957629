package render

import (
	"image/color"
	"math"
)

// The page, in sRGB.
var (
	paper = color.RGBA{R: 248, G: 248, B: 248, A: 255}
	faint = color.RGBA{R: 236, G: 236, B: 236, A: 255}
	muted = color.RGBA{R: 116, G: 116, B: 116, A: 255}
	ink   = color.RGBA{R: 44, G: 44, B: 44, A: 255}

	// wall is behind a close-up. It is tinted, so that white shows against it.
	wall = color.RGBA{R: 220, G: 230, B: 238, A: 255}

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

const gamma = 2.2 // Near enough to sRGB's curve.

// The tables between linear light and sRGB.
var linearOf, levelOf = gammaTables()

func gammaTables() (toLinear *[256]float32, fromLinear *[1 << 13]uint8) {
	toLinear = new([256]float32)
	for i := range toLinear {
		toLinear[i] = float32(math.Pow(float64(i)/255, gamma))
	}
	fromLinear = new([1 << 13]uint8)
	for i := range fromLinear {
		fromLinear[i] = uint8(255*math.Pow(float64(i)/float64(len(fromLinear)-1), 1/gamma) + 0.5)
	}
	return toLinear, fromLinear
}

// encode converts linear light to sRGB.
func encode(x float32) uint8 { return levelOf[int(clamp(x, 0, 1)*float32(len(levelOf)-1)+0.5)] }

// mix returns the colour a fraction of the way from a to b.
func mix(a, b color.RGBA, fraction float32) color.RGBA {
	channel := func(x, y uint8) uint8 { return uint8(float32(x) + fraction*(float32(y)-float32(x)) + 0.5) }
	return color.RGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}

// pack returns a colour with red in its low byte, and no alpha.
func pack(c color.RGBA) uint32 { return uint32(c.B)<<16 | uint32(c.G)<<8 | uint32(c.R) }

// portColour returns a port's line colour and the paler one of its area.
func portColour(port int) (line, area color.RGBA) {
	line = portColours[port%len(portColours)]
	return line, mix(line, paper, 0.45)
}
