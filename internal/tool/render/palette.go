package render

import (
	"image/color"
	"math"
)

const (
	// unchanged is the transparent entry, through which the previous frame shows.
	unchanged = 0
	// greyStep is coarse because the moving grid is most of a film's bytes.
	greyStep = 12
)

// palette is the colours of a whole film. Since it is fixed and nothing is
// dithered, what stands still costs nothing and never flickers.
type palette struct {
	colours []color.RGBA
	nearest []uint8 // By colour, at six bits a channel; unchanged until first needed.
}

// newPalette holds the page, the chart, and a ramp for each material.
func newPalette(paints *paints) *palette {
	p := &palette{colours: []color.RGBA{unchanged: paper}, nearest: make([]uint8, 1<<18)}
	for grey := int(paper.R); grey > 0; grey -= greyStep {
		p.colours = append(p.colours, color.RGBA{R: uint8(grey), G: uint8(grey), B: uint8(grey), A: 255})
	}
	for port := range portColours {
		line, area := portColour(port)
		p.colours = append(p.colours, line, area, mix(faint, area, 0.5))
	}

	const fringe = 3 // Blends with the page, for outlines.
	free := 256 - len(p.colours)
	materials := min(len(paints.colours)-1, free/(fringe+2))
	levels := min(free/materials-fringe, 16)
	for m := 1; m <= materials; m++ {
		ramp := paints.tones[m<<8:]
		for i := range levels {
			// The eye tells dark levels apart better, so they lie closer.
			p.colours = append(p.colours, ramp[int(255*math.Pow(float64(i+1)/float64(levels), 1.4))])
		}
		for i := range fringe {
			p.colours = append(p.colours, mix(ramp[80], paper, float32(i+1)/(fringe+1)))
		}
	}
	return p
}

// index returns the entry nearest to a colour.
func (p *palette) index(r, g, b uint8) uint8 {
	key := int(r>>2)<<12 | int(g>>2)<<6 | int(b>>2)
	if p.nearest[key] == unchanged {
		p.nearest[key] = p.search(r&^3|1, g&^3|1, b&^3|1) // The middle of the colours that share the key.
	}
	return p.nearest[key]
}

// search weighs a change of hue above one of brightness, so greys stay grey.
func (p *palette) search(r, g, b uint8) uint8 {
	best := 0
	least := math.MaxInt
	for i := unchanged + 1; i < len(p.colours); i++ {
		c := p.colours[i]
		dr := int(c.R) - int(r)
		dg := int(c.G) - int(g)
		db := int(c.B) - int(b)
		hue := (dr-dg)*(dr-dg) + (db-dg)*(db-dg)
		if d := dr*dr + 2*dg*dg + db*db + hue; d < least {
			best = i
			least = d
		}
	}
	return uint8(best)
}
