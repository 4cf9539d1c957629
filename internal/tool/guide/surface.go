package guide

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

type vertex struct {
	at     exact.Vec
	normal exact.Vec // Zero leaves it to the faces round the vertex.
	colour exact.Vec // Linear red, green and blue.
	binding
}

// surface is the vertices and triangles of a mesh.
type surface struct {
	vertices []vertex
	indices  []uint32
}

// sheet is a grid of vertices. Seen from its front, columns run to the right and rows upwards.
type sheet struct {
	rows, columns int
	closed        bool // Whether the last column joins the first.
	vertex        func(row, column int) vertex
	hole          func(row, column int) bool // If not nil, whether the cell up and right of a vertex is left out.
}

func (s *surface) add(grid sheet) {
	first := len(s.vertices)
	for row := range grid.rows {
		for column := range grid.columns {
			s.vertices = append(s.vertices, grid.vertex(row, column))
		}
	}

	cells := grid.columns - 1
	if grid.closed {
		cells++
	}
	start := len(s.indices)
	for row := range grid.rows - 1 {
		for column := range cells {
			if grid.hole != nil && grid.hole(row, column) {
				continue
			}
			left := uint32(first + row*grid.columns + column)
			right := uint32(first + row*grid.columns + (column+1)%grid.columns)
			up := uint32(grid.columns)
			s.indices = append(s.indices, left, right, right+up, left, right+up, left+up)
		}
	}
	s.fillNormals(first, s.indices[start:])
}

// fillNormals gives the vertices from first on that have no normal that of their triangles.
func (s *surface) fillNormals(first int, triangles []uint32) {
	sums := make([]exact.Vec, len(s.vertices)-first)
	for t := triangles; len(t) > 0; t = t[3:] {
		a := s.vertices[t[0]].at
		face := s.vertices[t[1]].at.Sub(a).Cross(s.vertices[t[2]].at.Sub(a))
		for _, i := range t[:3] {
			sums[int(i)-first] = sums[int(i)-first].Add(face)
		}
	}

	for i, sum := range sums {
		v := &s.vertices[first+i]
		if v.normal == (exact.Vec{}) {
			v.normal = sum.Unit()
		}
		if v.normal == (exact.Vec{}) { // Its triangles have no area.
			v.normal = exact.Forward
		}
	}
}

// pair adds what add does as it is for the left side, and its mirror image for the right.
func (s *surface) pair(add func(side int)) {
	add(0)
	first := len(s.vertices)
	start := len(s.indices)
	add(1)

	twins := rightJoints()
	for i := range s.vertices[first:] {
		v := &s.vertices[first+i]
		v.at = mirrored(v.at)
		v.normal = mirrored(v.normal)
		v.first = twins[v.first]
		v.second = twins[v.second]
	}
	for t := s.indices[start:]; len(t) > 0; t = t[3:] {
		t[1], t[2] = t[2], t[1]
	}
}

func vec(x, y, z float64) exact.Vec { return exact.Vec{X: x, Y: y, Z: z} }

func mirrored(v exact.Vec) exact.Vec { return vec(-v.X, v.Y, v.Z) }

// rgb returns the linear colour of one that is written as on the web.
func rgb(hex int) exact.Vec {
	channel := func(shift int) float64 { return math.Pow(float64(hex>>shift&0xff)/255, 2.2) }
	return vec(channel(16), channel(8), channel(0))
}

// ramp eases from 0 to 1 as x goes from one value to another.
func ramp(from, to, x float64) float64 { return exact.Smoothstep((x - from) / (to - from)) }

// bump is 1 at the origin, and eases to 0 at a distance of 1.
func bump(x, y float64) float64 {
	left := max(1-x*x-y*y, 0)
	return left * left * left
}

// arch is a half circle: 1 at 0, and 0 at -1 and 1.
func arch(x float64) float64 { return math.Sqrt(max(1-x*x, 0)) }

// around returns the cosine and sine of one of n steps round a circle.
func around(i, n int) (cos, sin float64) {
	sin, cos = exact.Sincos(2 * math.Pi * float64(i) / float64(n))
	return cos, sin
}

// fraction returns how far the ith of n things is from the first to the last.
func fraction(i, n int) float64 { return float64(i) / float64(n-1) }
