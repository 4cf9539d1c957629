package render

// face is a triangle of a solid, as the camera sees it.
type face struct {
	solid   *solid
	corners [3]uint32
	level   uint8 // Which copy of its texture suits its size.
	back    bool  // Whether it is seen from behind.
}

// lighting is how much of a surface's colour each light brings out.
type lighting struct {
	towardKey vec
	key       float32 // The main light.
	wrap      float32 // How far that reaches round a surface, from 0 to 1.
	lamp      float32 // A light at the camera, which darkens outlines.
	sky       float32 // A light from above.
	ambient   float32
}

// lightingFor puts the main light over the viewer's left shoulder, whatever the view.
// A face gets a softer one, from nearer the camera.
func lightingFor(c *camera, closeUp bool) lighting {
	behind := c.right.Cross(up)
	if closeUp {
		toward := unit(behind.Sub(c.right.Mul(0.55)).Add(up.Mul(0.5)))
		return lighting{towardKey: toward, key: 0.58, wrap: 0.25, lamp: 0.22, sky: 0.05, ambient: 0.22}
	}
	toward := unit(behind.Mul(0.6).Sub(c.right.Mul(0.55)).Add(up.Mul(0.65)))
	return lighting{towardKey: toward, key: 0.66, wrap: 0.2, lamp: 0.27, sky: 0.06, ambient: 0.14}
}

// draw rasterizes a solid.
func (p *painter) draw(s *solid) {
	s.vertices = s.vertices[:0]
	for i := range s.points {
		s.vertices = append(s.vertices, p.shot.project(&s.points[i]))
	}

	var f face
	var covers func(x, y int) bool
	if s.seeThrough() {
		covers = func(x, y int) bool {
			w := f.weights(float32(x)+0.5, float32(y)+0.5)
			return s.at(&f, &w)[3] >= s.leastAlpha(x, y)
		}
	}

	for t := s.indices; len(t) >= 3; t = t[3:] {
		a := s.vertices[t[0]]
		b := s.vertices[t[1]]
		c := s.vertices[t[2]]
		area := (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y) // Rows count downwards, so a front's is negative.
		f = face{solid: s, corners: [3]uint32(t), back: area > 0 != s.mirrored}
		if f.back && s.oneSided {
			continue
		}

		if s.texture != nil {
			u := s.uvs[t[1]].Sub(s.uvs[t[0]])
			v := s.uvs[t[2]].Sub(s.uvs[t[0]])
			f.level = s.texture.levelFor(abs((u[0]*v[1] - u[1]*v[0]) / area))
		}
		if p.raster.triangle(a, b, c, firstFace+label(len(p.faces)), covers) {
			p.faces = append(p.faces, f)
		}
	}
}

// weights returns how much each corner counts at a place on the grid of samples, allowing for perspective.
func (f *face) weights(x, y float32) [3]float32 {
	a := &f.solid.vertices[f.corners[0]]
	b := &f.solid.vertices[f.corners[1]]
	c := &f.solid.vertices[f.corners[2]]
	ofA := abs((b.x-x)*(c.y-y)-(c.x-x)*(b.y-y)) * a.nearness
	ofB := abs((c.x-x)*(a.y-y)-(a.x-x)*(c.y-y)) * b.nearness
	ofC := abs((a.x-x)*(b.y-y)-(b.x-x)*(a.y-y)) * c.nearness

	scale := 1 / (ofA + ofB + ofC)
	return [3]float32{ofA * scale, ofB * scale, ofC * scale}
}

// shade returns the colour of a face at a place on the grid of samples, red in the low byte.
func (p *painter) shade(f *face, x, y float32) uint32 {
	s := f.solid
	w := f.weights(x, y)
	colour := s.at(f, &w)

	light := p.lightOn(f, &w)
	if p.hollows != nil {
		light *= p.hollows.at(p.raster, int(x), int(y))
	}
	if s.unlit {
		light = 0.7 + 0.3*light // A little is kept, to show the form.
	}

	// Shade deepens a colour rather than greying it, as light that has bounced does.
	deepening := 0.45 * clamp(1-light, 0, 1)
	strongest := max(colour[0], colour[1], colour[2], 1e-6)
	var packed uint32
	for k, c := range colour[:3] {
		packed |= uint32(encode(c*light*(1-deepening*(1-c/strongest)))) << (8 * k)
	}
	return packed
}

// lightOn returns how brightly a face is lit where its corners have these weights.
func (p *painter) lightOn(f *face, w *[3]float32) float32 {
	a := &f.solid.normals[f.corners[0]]
	b := &f.solid.normals[f.corners[1]]
	c := &f.solid.normals[f.corners[2]]
	var n vec
	for k := range n {
		n[k] = w[0]*a[k] + w[1]*b[k] + w[2]*c[k]
	}
	n = unit(n)
	if f.back {
		n = n.Mul(-1)
	}

	l := &p.lighting
	key := clamp((1-l.wrap)*dot(&l.towardKey, n[0], n[1], n[2])+l.wrap, 0, 1)
	lamp := abs(dot(&p.shot.ahead, n[0], n[1], n[2]))
	return l.ambient + l.key*key + l.lamp*lamp + l.sky*(n[1]+1)
}
