package render

import "math"

// label says what a sample shows: nothing at 0, then ground at 256 levels of light, then faces.
type label uint32

const firstFace label = 256

// raster is a z-buffer of labels.
type raster struct {
	width, height int
	nearness      []float32 // Zero where nothing is drawn.
	labels        []label
}

func newRaster(width, height int) *raster {
	return &raster{
		width:    width,
		height:   height,
		nearness: make([]float32, width*height),
		labels:   make([]label, width*height),
	}
}

func (r *raster) clear() {
	clear(r.nearness)
	clear(r.labels)
}

// triangle draws either side of a triangle, unless some of it is behind the
// camera. The samples on an edge that two triangles share go to exactly one.
// With covers, it draws only the samples that that passes. It reports whether it drew any.
func (r *raster) triangle(a, b, c vertex, l label, covers func(x, y int) bool) (drawn bool) {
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
		return false
	}

	// Nearness is a plane over the triangle; these are its slopes.
	nearX := ((b.nearness-a.nearness)*(c.y-a.y) - (c.nearness-a.nearness)*(b.y-a.y)) / area
	nearY := ((c.nearness-a.nearness)*(b.x-a.x) - (b.nearness-a.nearness)*(c.x-a.x)) / area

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
		depths := r.nearness[row*r.width+from : row*r.width+to]
		labels := r.labels[row*r.width+from:][:len(depths)]
		for i := range depths {
			if near > depths[i] && (covers == nil || covers(from+i, row)) {
				depths[i] = near
				labels[i] = l
				drawn = true
			}
			near += nearX
		}
	}
	return drawn
}

// bury clears the samples of a row that are no nearer than nearness.
func (r *raster) bury(row int, nearness float32) {
	labels := r.labels[row*r.width:][:r.width]
	for x, t := range labels {
		if t != 0 && r.nearness[row*r.width+x] <= nearness {
			labels[x] = 0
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
