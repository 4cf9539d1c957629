package render

import (
	"image"
	"image/color"
	"math"
	"slices"
)

const (
	// unchanged is the transparent entry, through which the previous frame shows.
	unchanged = 0
	// greyStep is coarse because the moving grid is most of a film's bytes.
	greyStep = 12
	// keyBits is how many bits of each channel choose a colour's entry.
	keyBits = 7
)

// palette is the colours of a whole film. Since it is fixed and nothing is
// dithered, what stands still costs nothing and never flickers.
type palette struct {
	colours []color.RGBA
	nearest []uint8 // By key; unchanged until first needed.
}

// census counts the pixels of each colour in some of a film's frames, by key.
type census map[int]int

func keyOf(r, g, b uint8) int {
	const dropped = 8 - keyBits
	return int(r>>dropped)<<(2*keyBits) | int(g>>dropped)<<keyBits | int(b>>dropped)
}

// channelsOf returns the least colour that has a key.
func channelsOf(key int) [3]uint8 {
	const dropped = 8 - keyBits
	return [3]uint8{uint8(key >> (2 * keyBits) << dropped), uint8(key >> keyBits << dropped), uint8(key << dropped)}
}

// add counts a picture's pixels, but for the greys, which every palette has.
func (c census) add(picture *image.RGBA) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			c[keyOf(pixel[0], pixel[1], pixel[2])]++
		}
	}
}

// newPalette holds the page, the chart's ports, the targets, and as many of the counted colours
// as it takes to come within a tolerance of them, in levels of a channel.
func newPalette(counted census, ports int, tolerance float64) *palette {
	p := &palette{colours: []color.RGBA{unchanged: paper}, nearest: make([]uint8, 1<<(3*keyBits))}
	for grey := int(paper.R); grey > 0; grey -= greyStep {
		p.colours = append(p.colours, color.RGBA{R: uint8(grey), G: uint8(grey), B: uint8(grey), A: 255})
	}
	for port := range min(ports, len(portColours)) {
		line, area := portColour(port)
		p.colours = append(p.colours, line, area, mix(faint, area, 0.5))
	}

	// Targets come and go, so the frames that were counted may have none.
	for _, c := range [...]vec{waypointColour, targetColour} {
		lit := color.RGBA{R: encode(c[0]), G: encode(c[1]), B: encode(c[2]), A: 255}
		p.colours = append(p.colours, lit, mix(lit, color.RGBA{}, 0.25), mix(lit, color.RGBA{}, 0.5), mix(lit, paper, 0.5))
	}

	p.colours = append(p.colours, counted.choose(256-len(p.colours), tolerance)...)
	return p
}

// after returns the entry for a pixel that has been showing another. It keeps that one if
// the eye could hardly tell, since shading that creeps over a face would be most of its film's bytes.
func (p *palette) after(shown, r, g, b uint8) uint8 {
	const unseen = 3 // Levels of a channel.
	near := func(x, y uint8) bool { return max(x, y)-min(x, y) <= unseen }
	if c := p.colours[shown]; shown != unchanged && near(c.R, r) && near(c.G, g) && near(c.B, b) {
		return shown
	}
	return p.index(r, g, b)
}

// index returns the entry nearest to a colour.
func (p *palette) index(r, g, b uint8) uint8 {
	key := keyOf(r, g, b)
	if p.nearest[key] == unchanged {
		c := channelsOf(key)
		p.nearest[key] = p.search(c[0], c[1], c[2])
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
