package render

import "math"

// solid is triangles of one material, placed in the world.
type solid struct {
	material
	points, normals []vec
	indices         []uint32
	mirrored        bool     // Whether its transform reverses the winding.
	vertices        []vertex // Its points as they were last drawn.
}

func (s *solid) clear() {
	s.points = s.points[:0]
	s.normals = s.normals[:0]
	s.indices = s.indices[:0]
}

// edges is how many a rod has round it.
const edges = 10

// circle returns the direction of one of n evenly spaced points round a circle.
func circle(u, v vec, i, n int) vec {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
	return u.Mul(float32(cos)).Add(v.Mul(float32(sin)))
}

// rod adds a cone-sided rod from a to b with rounded ends. If a is b it is a ball.
func (s *solid) rod(a, b vec, radiusA, radiusB float32) {
	axis := unit(b.Sub(a))
	if axis == (vec{}) {
		axis = up
	}
	aside := up
	if abs(axis[1]) > 0.7 {
		aside = vec{1, 0, 0}
	}
	u := unit(axis.Cross(aside))
	v := axis.Cross(u)

	// The rings make a sphere whose equator is doubled: one half goes at each end.
	const quarter = 3 // Bands from a pole to the equator.
	for ring := range 2*quarter + 2 {
		centre := a
		radius := radiusA
		band := ring
		if ring > quarter {
			centre = b
			radius = radiusB
			band = ring - 1
		}

		first := uint32(len(s.points))
		for e := range edges {
			normal := circle(axis.Mul(-1), circle(u, v, e, edges), band, 4*quarter)
			s.points = append(s.points, centre.Add(normal.Mul(radius)))
			s.normals = append(s.normals, normal)
			this := first + uint32(e)
			next := first + uint32((e+1)%edges)
			if ring > 0 {
				s.indices = append(s.indices, this-edges, next-edges, next, this-edges, next, this)
			}
		}
	}
}

func (s *solid) ball(centre vec, radius float32) { s.rod(centre, centre, radius, radius) }
