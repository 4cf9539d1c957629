package render

const (
	groundReach = 2.3  // Where the grid has faded away, in figure sizes.
	patchSide   = 0.16 // In figure sizes.
	patchCells  = 12   // Across a patch that is not planar; a riser leans by one.
	keptPatches = 4096

	// How much the grid and the shadow darken the ground.
	gridShade, shadowShade = 0.2, 0.2
)

// ground draws the terrain round the figure in square patches fixed in the world.
type ground struct {
	height  func(x, z float64) float64
	sun     vec
	size    float32
	spacing float32 // Of the grid.
	patches map[[2]float32][]facet
	centre  vec
}

type facet struct {
	corners [3]vec
	light   float32
}

func newGround(height func(x, z float64) float64, sun vec, size float32) *ground {
	return &ground{height: height, sun: sun, size: size, spacing: float32(round(float64(size) / 7)), patches: map[[2]float32][]facet{}}
}

// under returns the point of the ground below or above p.
func (g *ground) under(p vec) vec {
	p[1] = 0
	if g.height != nil {
		p[1] = float32(g.height(float64(p[0]), float64(p[2])))
	}
	return p
}

func (g *ground) draw(r *raster, c *camera, centre vec) {
	g.centre = centre
	if len(g.patches) > keptPatches {
		clear(g.patches)
	}
	side := patchSide * g.size
	col, row := floor(centre[0]/side), floor(centre[2]/side)
	n := floor(groundReach/patchSide) + 2
	for i := -n; i <= n; i++ {
		for k := -n; k <= n; k++ {
			if i*i+k*k > n*n {
				continue
			}
			key := [2]float32{col + i, row + k}
			if g.patches[key] == nil {
				g.patches[key] = g.patch(key[0], key[1])
			}
			for _, f := range g.patches[key] {
				var v [3]vertex
				for n, p := range f.corners {
					v[n] = c.project(p)
					v[n].light = f.light
				}
				r.triangle(v[0], v[1], v[2], groundMaterial)
			}
		}
	}
}

// patch returns the triangles of one patch: two, if it is planar.
func (g *ground) patch(col, row float32) []facet {
	var at [patchCells + 1][patchCells + 1]vec
	side := patchSide * g.size
	for i := range at {
		for k := range at[i] {
			at[i][k] = g.under(vec{(col + float32(i)/patchCells) * side, 0, (row + float32(k)/patchCells) * side})
		}
	}
	step, first := patchCells, at[0][0][1]
	across, along := (at[patchCells][0][1]-first)/patchCells, (at[0][patchCells][1]-first)/patchCells
	for i := range at {
		for k, p := range at[i] {
			if abs(p[1]-first-float32(i)*across-float32(k)*along) > 1e-4*g.size {
				step = 1
			}
		}
	}
	var facets []facet
	for i := 0; i < patchCells; i += step {
		for k := 0; k < patchCells; k += step {
			a, b, c, d := at[i][k], at[i][k+step], at[i+step][k+step], at[i+step][k]
			facets = append(facets, g.facet(a, b, c), g.facet(a, c, d))
		}
	}
	return facets
}

// facet lights a triangle. Level ground is as bright as the sky, so that only
// the grid and the slopes show and a film has few pixels that change.
func (g *ground) facet(a, b, c vec) facet {
	normal := unit(b.Sub(a).Cross(c.Sub(a)))
	slope := normal.Sub(up).Len()
	return facet{[3]vec{a, b, c}, 1.001 - min(0.2*slope, 0.12) - 0.1*max(g.sun[1]-normal.Dot(g.sun), 0)}
}

// brightness returns the ground's, from 0 to 1, at a point that is lit by light.
// One pixel spans spanX of the world's x there, and spanZ of its z.
func (g *ground) brightness(p vec, light, shaded, spanX, spanZ float32) float32 {
	dx, dz, reach := p[0]-g.centre[0], p[2]-g.centre[2], groundReach*g.size
	fade := 1.5 * (1 - (dx*dx+dz*dz)/(reach*reach))
	if !(fade > 0) {
		return 1
	}
	lines := max(g.line(p[0], spanX), g.line(p[2], spanZ))
	return 1 - min(fade, 1)*(1-light*(1-gridShade*lines)*(1-shadowShade*shaded))
}

// line returns how much of a pixel the nearest grid line covers. Lines fade as
// they crowd together, before they can make patterns.
func (g *ground) line(x, span float32) float32 {
	distance := abs(x - g.spacing*floor(x/g.spacing+0.5))
	if distance >= span {
		return 0
	}
	return (1 - distance/span) * clamp(0.16*g.spacing/span-0.3, 0, 1)
}
