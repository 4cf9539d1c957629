package render

import "math"

// tone is a material in the high byte and how brightly it is lit in the low one.
type tone uint16

func (t tone) material() material { return material(t >> 8) }

// raster is a z-buffer of tones.
type raster struct {
	width, height int
	nearness      []float32 // Zero where nothing is drawn.
	tones         []tone
}

func newRaster(width, height int) *raster {
	return &raster{
		width:    width,
		height:   height,
		nearness: make([]float32, width*height),
		tones:    make([]tone, width*height),
	}
}

func (r *raster) clear() {
	clear(r.nearness)
	clear(r.tones)
}

// triangle draws either side of a triangle, unless some of it is behind the
// camera. The samples on an edge that two triangles share go to exactly one.
func (r *raster) triangle(a, b, c vertex, m material) {
	// Sort the vertices from top to bottom.
	if a.y > b.y {
		a, b = b, a
	}
	if b.y > c.y {
		b, c = c, b
	}
	if a.y > b.y {
		a, b = b, a
	}

	top := firstSample(a.y, r.height)
	bottom := firstSample(c.y, r.height)
	area := (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y)
	if top == bottom || area == 0 || a.nearness == 0 || b.nearness == 0 || c.nearness == 0 {
		return
	}

	// Nearness and light are planes over the triangle; these are their slopes.
	gradient := func(atA, atB, atC float32) (dx, dy float32) {
		dx = ((atB-atA)*(c.y-a.y) - (atC-atA)*(b.y-a.y)) / area
		dy = ((atC-atA)*(b.x-a.x) - (atB-atA)*(c.x-a.x)) / area
		return dx, dy
	}
	nearX, nearY := gradient(a.nearness, b.nearness, c.nearness)
	lightX, lightY := gradient(a.light, b.light, c.light)

	// Each row runs between the long edge and the upper or the lower of the other two.
	long := (c.x - a.x) / (c.y - a.y)
	upper := (b.x - a.x) / (b.y - a.y)
	lower := (c.x - b.x) / (c.y - b.y)

	for row := top; row < bottom; row++ {
		y := float32(row) + 0.5
		left := a.x + (y-a.y)*long
		right := a.x + (y-a.y)*upper
		if y >= b.y {
			right = b.x + (y-b.y)*lower
		}
		if left > right {
			left, right = right, left
		}
		from := firstSample(left, r.width)
		to := firstSample(right, r.width)
		if from >= to {
			continue
		}

		dx := float32(from) + 0.5 - a.x
		dy := y - a.y
		near := a.nearness + dx*nearX + dy*nearY
		light := a.light + dx*lightX + dy*lightY
		depths := r.nearness[row*r.width+from : row*r.width+to]
		tones := r.tones[row*r.width+from:][:len(depths)]
		for i := range depths {
			if near > depths[i] {
				depths[i] = near
				tones[i] = tone(m)<<8 | tone(clamp(light, 0, 1)*255)
			}
			near += nearX
			light += lightX
		}
	}
}

// bury clears the samples of a row that are no nearer than nearness.
func (r *raster) bury(row int, nearness float32) {
	tones := r.tones[row*r.width:][:r.width]
	for x, t := range tones {
		if t != 0 && r.nearness[row*r.width+x] <= nearness {
			tones[x] = 0
		}
	}
}

// holds reports whether a vertex is in view, at least margin from the edges.
func (r *raster) holds(v vertex, margin float32) bool {
	return v.nearness > 0 &&
		v.x >= margin && v.x <= float32(r.width)-margin &&
		v.y >= margin && v.y <= float32(r.height)-margin
}

// firstSample returns the first of n samples whose centre is at or after x.
func firstSample(x float32, n int) int {
	return int(math.Ceil(float64(clamp(x-0.5, 0, float32(n)))))
}
