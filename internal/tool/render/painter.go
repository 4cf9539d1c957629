package render

import (
	"encoding/binary"
	"fmt"
	"image"
)

// painter draws a scene's frames. Each pixel is the mean of 2 × 2 samples.
type painter struct {
	scene  *Scene
	figure *figure
	shot   *shot
	raster *raster
	pen    *pen

	// A close-up has hollows, and any other view the ground and a shadow.
	hollows *hollows
	ground  *ground
	shadow  *shadow

	lighting           lighting
	waypoints, targets solid
	faces              []face // Those drawn in this frame, by label from firstFace.
}

func newPainter(s *Scene, size image.Point, film bool) (*painter, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	pen, err := newPen(labelSize)
	if err != nil {
		return nil, err
	}

	closeUp := s.View.Camera == Face
	p := &painter{scene: s, raster: newRaster(2*size.X, 2*size.Y), pen: pen}
	p.waypoints.material = plain(waypointColour)
	p.targets.material = plain(targetColour)
	p.figure = newFigure(s.Model, decodeTextures(s.Model, s.Warn), !closeUp)
	p.shot, err = newShot(s, p.figure, p.raster.width, p.raster.height, film)
	if err != nil {
		return nil, err
	}
	if closeUp {
		p.hollows = newHollows(p.raster)
		return p, nil
	}

	// The light that casts the shadow is high, which keeps that by the feet.
	p.shot.moveTo(0)
	behind := p.shot.right.Cross(up)
	sun := unit(behind.Mul(0.08).Sub(p.shot.right.Mul(0.3)).Add(up))
	p.ground = newGround(s.Ground, sun, p.shot.size)
	p.shadow = newShadow(sun)
	return p, nil
}

// paint draws one frame and its caption into dst with its top left corner at a point.
func (p *painter) paint(dst *image.RGBA, at image.Point, index int) {
	p.picture(dst, at, index)
	p.caption(dst, at, index)
}

func (p *painter) caption(dst *image.RGBA, at image.Point, index int) {
	frame := &p.scene.Frames[index]
	const margin = 6
	width := p.raster.width/2 - 2*margin
	stamp := fmt.Sprintf("%.2f s  ", frame.Time.Seconds())
	used := p.pen.write(dst, at.Add(image.Pt(margin, 14)), stamp, muted, width)
	p.pen.write(dst, at.Add(image.Pt(margin+used, 14)), frame.Caption, ink, width-used)
}

// picture is paint without the caption.
func (p *painter) picture(dst *image.RGBA, at image.Point, index int) {
	frame := &p.scene.Frames[index]
	p.shot.moveTo(index)
	p.lighting = lightingFor(&p.shot.camera, p.hollows != nil)
	p.raster.clear()
	p.faces = p.faces[:0]

	solids := p.figure.pose(frame, p.shot.size)
	for i := range solids {
		p.draw(&solids[i])
	}
	if p.hollows != nil {
		p.hollows.find(p.raster, p.shot)
		p.resolve(dst, at)
		return
	}

	p.mark(frame)
	p.draw(&p.waypoints)
	p.draw(&p.targets)
	p.ground.draw(p.raster, &p.shot.camera, p.shot.follow[index])

	var bounds box
	p.figure.outline(frame, bounds.add)
	p.shadow.cast(solids, bounds.centre(), p.shot.size)
	p.resolve(dst, at)
}

// opaque is the alpha of a pixel that is packed with red in its low byte.
const opaque = 0xff000000

// resolve turns the samples into pixels.
func (p *painter) resolve(dst *image.RGBA, at image.Point) {
	r := p.raster
	for y := range r.height / 2 {
		row := dst.Pix[dst.PixOffset(at.X, at.Y+y):]
		line := p.scanline(float32(2*y + 1))
		upper := r.labels[2*y*r.width:][:r.width]
		lower := r.labels[(2*y+1)*r.width:][:r.width]
		for x := 0; x < r.width; x += 2 {
			// Most pixels are all one face, or one piece of ground or sky, and are shaded once.
			var colour uint32
			switch l := upper[x]; {
			case l != upper[x+1] || l != lower[x] || l != lower[x+1]:
				colour = p.mean(x, 2*y)
			case l >= firstFace:
				colour = p.shade(&p.faces[l-firstFace], float32(x+1), float32(2*y+1))
			default:
				colour = p.behind(&line, float32(x+1), 2*y*r.width+x, (2*y+1)*r.width+x+1)
			}
			binary.LittleEndian.PutUint32(row[2*x:], opaque|colour)
		}
	}
}

// mean returns the colour of a square of four samples, red in the low byte.
func (p *painter) mean(left, top int) uint32 {
	var red, green, blue uint32
	for n := range 4 {
		x := float32(left+n&1) + 0.5
		y := float32(top+n>>1) + 0.5
		i := int(y)*p.raster.width + int(x)

		var colour uint32
		if l := p.raster.labels[i]; l >= firstFace {
			colour = p.shade(&p.faces[l-firstFace], x, y)
		} else {
			line := p.scanline(y)
			colour = p.behind(&line, x, i, i)
		}
		red += colour & 0xff
		green += colour >> 8 & 0xff
		blue += colour >> 16
	}
	return blue/4<<16 | green/4<<8 | red/4
}

// behind is [painter.backdrop] as a colour, or in a close-up, the wall's.
func (p *painter) behind(line *scanline, x float32, i, k int) uint32 {
	if p.ground == nil {
		return pack(wall)
	}
	return 0x010101 * uint32(p.backdrop(line, x, i, k))
}

// scanline is what the rays through one row of the picture share.
type scanline struct {
	rayX, rayY, rayZ float32 // Through its middle, to a depth of 1.
	stretch          float32 // How far a step up the picture moves along a ray, on level ground.
	level            float32 // The nearness of flat ground.
	sample           float32 // The width of a sample at a depth of 1.
}

func (p *painter) scanline(y float32) scanline {
	c := &p.shot.camera
	above := (c.midY - y) / c.focal
	rayY := c.ahead[1] + above*c.up[1]
	return scanline{
		rayX:    c.ahead[0] + above*c.up[0],
		rayY:    rayY,
		rayZ:    c.ahead[2] + above*c.up[2],
		stretch: c.up[1] / clamp(-rayY, 0.08, 2),
		level:   levelNearness(c, y),
		sample:  1 / c.focal,
	}
}

// backdrop returns the grey of the ground or sky at x, which is midway between
// the samples i and k.
func (p *painter) backdrop(line *scanline, x float32, i, k int) uint8 {
	c := &p.shot.camera
	g := p.ground
	r := p.raster
	nearness := line.level
	light := float32(1)
	if g.height != nil {
		nearness = (r.nearness[i] + r.nearness[k]) / 2
		light = float32(r.labels[i]) / 255
	}
	if nearness == 0 {
		return paper.R
	}

	// Follow the ray to where it meets the ground.
	across := (x - c.midX) * line.sample
	depth := 1 / nearness
	rayX := line.rayX + across*c.right[0]
	rayZ := line.rayZ + across*c.right[2]
	worldX := c.eye[0] + depth*rayX
	worldY := c.eye[1] + depth*line.rayY
	worldZ := c.eye[2] + depth*rayZ
	presence := g.presence(worldX, worldZ)
	if presence == 0 {
		return paper.R
	}

	// A pixel covers more ground along an axis that is seen at a slant, which widens the lines across it.
	pixel := 2 * depth * line.sample
	grid := g.line(worldX, pixel*clamp(abs(c.up[0]+line.stretch*rayX), abs(c.right[0]), 99)) +
		g.line(worldZ, pixel*clamp(abs(c.up[2]+line.stretch*rayZ), abs(c.right[2]), 99))
	light *= g.tint(worldY) * (1 - gridShade*clamp(grid, 0, 1)) * (1 - shadowShade*p.shadow.at(worldX, worldY, worldZ))
	return uint8(float32(paper.R)*(1-presence*(1-light)) + 0.5)
}
