package render

import (
	"fmt"
	"image"
	"image/color"
)

// painter draws a scene's frames. Each pixel is the mean of 2 × 2 samples.
type painter struct {
	scene  *Scene
	paints *paints
	figure *figure
	shot   *shot
	ground *ground
	shadow *shadow
	raster *raster
	pen    *pen

	key                vec // Towards the main light.
	waypoints, targets solid
	vertices           []vertex
}

func newPainter(s *Scene, size image.Point, film bool) (*painter, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	pen, err := newPen()
	if err != nil {
		return nil, err
	}
	p := &painter{scene: s, paints: newPaints(), raster: newRaster(2*size.X, 2*size.Y), pen: pen}
	p.waypoints.material, p.targets.material = p.paints.material(waypointColour), p.paints.material(targetColour)
	p.figure = newFigure(s.Model, p.paints)
	p.shot = newShot(s, p.figure, p.raster.width, p.raster.height, film)

	// The lights are over the viewer's left shoulder, whatever the view. The one
	// that casts the shadow is higher, which keeps that by the feet.
	behind := p.shot.right.Cross(up)
	p.key = unit(behind.Mul(0.6).Sub(p.shot.right.Mul(0.55)).Add(up.Mul(0.65)))
	sun := unit(behind.Mul(0.3).Sub(p.shot.right.Mul(0.3)).Add(up))
	p.ground, p.shadow = newGround(s.Ground, sun, p.shot.size), newShadow(sun)
	return p, nil
}

// paint draws one frame into dst with its top left corner at a point.
func (p *painter) paint(dst *image.RGBA, at image.Point, index int) {
	frame := &p.scene.Frames[index]
	p.shot.moveTo(index)
	p.raster.clear()
	solids := p.figure.pose(frame, p.shot.size)
	for i := range solids {
		p.draw(&solids[i])
	}
	p.mark(frame.Targets)
	p.draw(&p.waypoints)
	p.draw(&p.targets)
	p.ground.draw(p.raster, &p.shot.camera, p.shot.follow[index])

	var bounds box
	p.figure.outline(frame, bounds.add)
	p.shadow.cast(solids, bounds.centre(), p.shot.size)
	p.resolve(dst, at)

	const margin = 6
	room := p.raster.width/2 - 2*margin
	used := p.pen.write(dst, at.Add(image.Pt(margin, 14)), fmt.Sprintf("%.2f s  ", frame.Time.Seconds()), muted, room)
	p.pen.write(dst, at.Add(image.Pt(margin+used, 14)), frame.Caption, ink, room-used)
}

// draw lights a solid's vertices and rasterizes it.
func (p *painter) draw(s *solid) {
	p.vertices = p.vertices[:0]
	for i, point := range s.points {
		v, normal := p.shot.project(point), s.normals[i]
		// The key light wraps a little, and a lamp at the camera darkens outlines.
		v.light = 0.66*max(0.8*normal.Dot(p.key)+0.2, 0) + 0.26*abs(normal.Dot(p.shot.ahead)) + 0.06*(normal[1]+1)
		p.vertices = append(p.vertices, v)
	}
	for t := s.indices; len(t) >= 3; t = t[3:] {
		p.raster.triangle(p.vertices[t[0]], p.vertices[t[1]], p.vertices[t[2]], s.material)
	}
}

// mark builds the solids that stand for targets.
func (p *painter) mark(targets []Target) {
	p.waypoints.clear()
	p.targets.clear()
	size := p.shot.size
	for _, t := range targets {
		if t.Kind == PointTarget {
			p.targets.ball(t.Position, 0.025*size)
			p.line(p.figure.toward(t.Position), t.Position)
			continue
		}
		const arcs = 20
		rim := func(i int) vec {
			return p.ground.under(t.Position.Add(circle(vec{1, 0, 0}, vec{0, 0, 1}, i, arcs).Mul(0.09 * size)))
		}
		for i := range arcs {
			p.waypoints.rod(rim(i), rim(i+1), 0.006*size, 0.006*size)
		}
		foot := p.ground.under(t.Position)
		p.waypoints.rod(foot, foot.Add(up.Mul(0.07*size)), 0.002*size, 0.014*size)
	}
}

// line adds a line about a pixel wide from a, which is in view, towards b as
// far as the camera can see.
func (p *painter) line(a, b vec) {
	depth := func(v vec) float32 { return v.Sub(p.shot.eye).Dot(p.shot.ahead) }
	if limit := 2 * p.shot.near; depth(b) < limit {
		b = a.Add(b.Sub(a).Mul((depth(a) - limit) / (depth(a) - depth(b))))
	}
	p.targets.rod(a, b, depth(a)/p.shot.focal, depth(b)/p.shot.focal)
}

// resolve turns the samples into pixels.
func (p *painter) resolve(dst *image.RGBA, at image.Point) {
	r := p.raster
	for y := range r.height / 2 {
		row := dst.Pix[dst.PixOffset(at.X, at.Y+y):]
		for x := range r.width / 2 {
			i, k := 2*y*r.width+2*x, (2*y+1)*r.width+2*x
			var c color.RGBA
			// Most pixels are all one piece of ground or sky, and are shaded once.
			if t := r.tones[i]; t < 256 && t == r.tones[i+1] && t == r.tones[k] && t == r.tones[k+1] {
				c = p.backdrop(float32(2*x+1), float32(2*y+1), (r.nearness[i]+r.nearness[k+1])/2, t)
			} else {
				c = p.mean(2*x, 2*y)
			}
			*(*[4]uint8)(row[4*x:]) = [4]uint8{c.R, c.G, c.B, 255}
		}
	}
}

func (p *painter) mean(left, top int) color.RGBA {
	var red, green, blue int
	for n := range 4 {
		x, y := left+n&1, top+n>>1
		i := y*p.raster.width + x
		t := p.raster.tones[i]
		c := p.paints.tones[t]
		if material(t>>8) == groundMaterial {
			c = p.backdrop(float32(x)+0.5, float32(y)+0.5, p.raster.nearness[i], t)
		}
		red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
	}
	return color.RGBA{uint8(red / 4), uint8(green / 4), uint8(blue / 4), 255}
}

// backdrop returns the colour of the ground or sky at a place among the samples.
func (p *painter) backdrop(x, y, nearness float32, light tone) color.RGBA {
	if nearness == 0 {
		return paper
	}
	c := &p.shot.camera
	across, above, depth := (x-c.midX)/c.focal, (c.midY-y)/c.focal, 1/nearness
	rayX := c.ahead[0] + across*c.right[0] + above*c.up[0]
	rayY := c.ahead[1] + above*c.up[1]
	rayZ := c.ahead[2] + across*c.right[2] + above*c.up[2]
	point := vec{c.eye[0] + depth*rayX, c.eye[1] + depth*rayY, c.eye[2] + depth*rayZ}

	// A pixel's step up the picture is stretched along the ray, as on level ground.
	pixel, stretch := 2*depth/c.focal, c.up[1]/max(-rayY, 0.08)
	spanX := pixel * max(abs(c.right[0]), abs(c.up[0]+stretch*rayX))
	spanZ := pixel * max(abs(c.right[2]), abs(c.up[2]+stretch*rayZ))
	grey := uint8(float32(paper.R)*p.ground.brightness(point, float32(light)/255, p.shadow.at(point), spanX, spanZ) + 0.5)
	return color.RGBA{grey, grey, grey, 255}
}
