package render

// shadowSide is the samples across the mask.
const shadowSide = 224

// shadow is the figure's blurred silhouette as the sun sees it. Looking a point
// up along the sun's rays lays it over ground of any shape.
type shadow struct {
	mask           *raster
	cover, scratch []float32
	points         []vertex

	slant  vec // The level travel of a ray per unit of height.
	corner vec // Where the mask starts, in the plane y = 0.
	scale  float32
}

func newShadow(sun vec) *shadow {
	const n = shadowSide * shadowSide
	return &shadow{
		mask:    newRaster(shadowSide, shadowSide),
		cover:   make([]float32, n),
		scratch: make([]float32, n),
		slant:   sun.Mul(1 / sun[1]),
	}
}

// locate returns where on the mask a point's shadow falls, in samples.
func (s *shadow) locate(x, y, z float32) (u, v float32) {
	return (x - y*s.slant[0] - s.corner[0]) * s.scale, (z - y*s.slant[2] - s.corner[2]) * s.scale
}

// cast draws the shadow of solids that lie within size of centre.
func (s *shadow) cast(solids []solid, centre vec, size float32) {
	// The mask moves by whole samples, or its edges would shimmer.
	s.scale = shadowSide / (1.7 * size)
	centre = centre.Sub(s.slant.Mul(centre[1]))
	snap := func(x float32) float32 { return (floor(x*s.scale) - shadowSide/2) / s.scale }
	s.corner = vec{snap(centre[0]), 0, snap(centre[2])}

	s.mask.clear()
	for i := range solids {
		s.points = s.points[:0]
		for _, p := range solids[i].points {
			x, y := s.locate(p[0], p[1], p[2])
			s.points = append(s.points, vertex{x: x, y: y, nearness: 1})
		}
		for t := solids[i].indices; len(t) >= 3; t = t[3:] {
			s.mask.triangle(s.points[t[0]], s.points[t[1]], s.points[t[2]], 0, nil)
		}
	}

	blur(s.scratch, s.mask.nearness, 1)
	blur(s.cover, s.scratch, shadowSide)
}

// blur smooths along one axis, whose samples are step apart.
func blur(dst, src []float32, step int) {
	for i := 2 * step; i < len(src)-2*step; i++ {
		dst[i] = (src[i-2*step] + src[i+2*step] + 2*(src[i-step]+src[i]+src[i+step])) / 8
	}
}

// at returns how shaded a point of the ground is, from 0 to 1.
func (s *shadow) at(x, y, z float32) float32 {
	x, y = s.locate(x, y, z)
	x -= 0.5
	y -= 0.5
	if !(x >= 0 && y >= 0 && x < shadowSide-1 && y < shadowSide-1) {
		return 0
	}

	// Blend the four samples round the point.
	col := int(x)
	row := int(y)
	u := x - float32(col)
	v := y - float32(row)
	c := s.cover[row*shadowSide+col:]
	return (c[0]*(1-u)+c[1]*u)*(1-v) + (c[shadowSide]*(1-u)+c[shadowSide+1]*u)*v
}
