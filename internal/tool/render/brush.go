package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/vector"
)

// brush draws flat marks at places in the world. Its lengths are pixels.
type brush struct {
	*vector.Rasterizer
	camera *camera
}

// pixel reports false for a point so far out of view that drawing to it would be slow.
func (b brush) pixel(p vec) (mgl32.Vec2, bool) {
	v := b.camera.project(&p)
	return mgl32.Vec2{v.x / 2, v.y / 2}, v.nearness > 0 && abs(v.x)+abs(v.y) < 3e4
}

// stroke adds a line with round ends.
func (b brush) stroke(from, to vec, radius float32) {
	p, seen := b.pixel(from)
	q, seenToo := b.pixel(to)
	if seen && seenToo {
		b.capsule(p, q, radius, 1)
	}
}

func (b brush) ring(centre vec, radius, width float32) {
	if p, seen := b.pixel(centre); seen {
		b.capsule(p, p, radius+width, 1)
		b.capsule(p, p, radius-width, -1)
	}
}

// capsule adds an outline. One that winds the other way cuts a hole.
func (b brush) capsule(p, q mgl32.Vec2, radius float32, winding float64) {
	const half = 12 // Segments in the half circle at each end.
	start := math.Atan2(float64(q[1]-p[1]), float64(q[0]-p[0])) + math.Pi/2
	for end, centre := range []mgl32.Vec2{p, q} {
		for i := range half + 1 {
			sin, cos := math.Sincos(start + winding*math.Pi*(float64(end)+float64(i)/half))
			x := centre[0] + radius*float32(cos)
			y := centre[1] + radius*float32(sin)
			if end+i == 0 {
				b.MoveTo(x, y)
			} else {
				b.LineTo(x, y)
			}
		}
	}
	b.ClosePath()
}
