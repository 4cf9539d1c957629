package render

const (
	groundReach = 2.2  // Where the grid has faded away, in figure sizes.
	patchSide   = 0.16 // In figure sizes.
	patchCells  = 12   // Across the finest patch; a riser leans by one.
	flatness    = 1e-3 // How far a patch may stray from the ground, in figure sizes.
	keptPatches = 4096

	// How much the grid and the shadow darken the ground.
	gridShade, shadowShade = 0.2, 0.2
)

// ground draws the terrain round the figure in square patches fixed in the world.
type ground struct {
	height   func(x, z float64) float64
	sun      vec
	size     float32
	spacing  float32 // Of the grid.
	patches  map[[2]float32]*patch
	centre   vec
	vertices []vertex
}

type patch struct {
	points []vec
	facets []facet
}

type facet struct {
	corners [3]uint8
	light   float32
}

func newGround(height func(x, z float64) float64, sun vec, size float32) *ground {
	return &ground{
		height:  height,
		sun:     sun,
		size:    size,
		spacing: float32(round(float64(size) / 4)),
		patches: map[[2]float32]*patch{},
	}
}

// under returns the point of the ground below or above p.
func (g *ground) under(p vec) vec {
	p[1] = 0
	if g.height != nil {
		p[1] = float32(g.height(float64(p[0]), float64(p[2])))
	}
	return p
}

// draw adds the ground to a raster. Flat ground needs no triangles: it is only
// drawn over what lies under it, and left for [painter.backdrop] elsewhere.
func (g *ground) draw(r *raster, c *camera, centre vec) {
	g.centre = centre
	if g.height == nil {
		for y := range r.height {
			r.bury(y, levelNearness(c, float32(y)+0.5))
		}
		return
	}

	if len(g.patches) > keptPatches {
		clear(g.patches)
	}

	side := patchSide * g.size
	col := floor(centre[0] / side)
	row := floor(centre[2] / side)
	n := floor(groundReach/patchSide) + 2
	for i := -n; i <= n; i++ {
		for k := -n; k <= n; k++ {
			if i*i+k*k > n*n {
				continue
			}
			key := [2]float32{col + i, row + k}
			if g.patches[key] == nil {
				g.patches[key] = g.newPatch(key[0], key[1])
			}
			g.drawPatch(r, c, g.patches[key])
		}
	}
}

// levelNearness returns the nearness of the plane y = 0 along a row of samples,
// or zero where that is not seen from above.
func levelNearness(c *camera, y float32) float32 {
	if c.eye[1] <= 0 {
		return 0
	}
	return max(-(c.ahead[1]+(c.midY-y)/c.focal*c.up[1])/c.eye[1], 0)
}

func (g *ground) drawPatch(r *raster, c *camera, p *patch) {
	g.vertices = g.vertices[:0]
	seen := false
	for i := range p.points {
		v := c.project(&p.points[i])
		g.vertices = append(g.vertices, v)
		// A patch may reach into view from a corner that is up to two sides out of it.
		seen = seen || r.holds(v, -2*patchSide*g.size*c.focal*v.nearness)
	}
	if !seen {
		return
	}

	for _, f := range p.facets {
		light := label(clamp(f.light, 0, 1) * 255)
		r.triangle(g.vertices[f.corners[0]], g.vertices[f.corners[1]], g.vertices[f.corners[2]], light, nil)
	}
}

// heights is the ground at the corners of a patch's finest cells.
type heights [patchCells + 1][patchCells + 1]vec

// serves reports whether cells of step × step fine ones are within a tolerance.
func (at *heights) serves(step int, tolerance float32) bool {
	for i := range at {
		for k, p := range at[i] {
			i0 := min(i/step*step, patchCells-step)
			k0 := min(k/step*step, patchCells-step)
			first := at[i0][k0][1]
			rise := float32(i-i0)*(at[i0+step][k0][1]-first) + float32(k-k0)*(at[i0][k0+step][1]-first)
			if abs(p[1]-first-rise/float32(step)) > tolerance {
				return false
			}
		}
	}
	return true
}

// newPatch divides a patch no more finely than its shape needs.
func (g *ground) newPatch(col, row float32) *patch {
	var at heights
	side := patchSide * g.size
	for i := range at {
		for k := range at[i] {
			at[i][k] = g.under(vec{(col + float32(i)/patchCells) * side, 0, (row + float32(k)/patchCells) * side})
		}
	}

	// The number of cells across is the least divisor of patchCells that serves.
	cells := 1
	for cells < patchCells && (patchCells%cells != 0 || !at.serves(patchCells/cells, flatness*g.size)) {
		cells++
	}

	p := &patch{}
	step := patchCells / cells
	for i := range cells + 1 {
		for k := range cells + 1 {
			p.points = append(p.points, at[i*step][k*step])
			if i > 0 && k > 0 {
				this := uint8(len(p.points) - 1)
				beside := this - uint8(cells+1) // In the row before.
				p.facets = append(p.facets, g.facet(p, beside-1, beside, this), g.facet(p, beside-1, this, this-1))
			}
		}
	}
	return p
}

// facet returns a triangle that is darker for being steep, and for facing away from the sun.
func (g *ground) facet(p *patch, a, b, c uint8) facet {
	normal := unit(p.points[b].Sub(p.points[a]).Cross(p.points[c].Sub(p.points[a])))
	slope := normal.Sub(up).Len()
	return facet{corners: [3]uint8{a, b, c}, light: 1.001 - 0.1*slope - 0.1*max(g.sun[1]-normal.Dot(g.sun), 0)}
}

// presence returns how far the ground at a place has not yet faded into the sky.
func (g *ground) presence(x, z float32) float32 {
	x -= g.centre[0]
	z -= g.centre[2]
	return clamp(1.5-1.5*(x*x+z*z)/(groundReach*groundReach*g.size*g.size), 0, 1)
}

// tint returns the brightness of ground at a height. Lower is darker, which
// tells steps apart when their risers are hidden. Flat ground is as bright as
// the sky, so that a film has few pixels that change.
func (g *ground) tint(y float32) float32 {
	if g.height == nil {
		return 1
	}
	return clamp(0.92+0.5*(y-g.centre[1])/g.size, 0.78, 1)
}

// line returns how much of a pixel the nearest grid line covers. Lines fade as
// they crowd together, before they can make patterns.
func (g *ground) line(x, span float32) float32 {
	distance := abs(x - g.spacing*floor(x/g.spacing+0.5))
	if distance >= span {
		return 0
	}
	return (1 - distance/span) * clamp(0.12*g.spacing/span-0.3, 0, 1)
}
