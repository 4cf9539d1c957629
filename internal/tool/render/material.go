package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/clips"
)

// material is how a solid looks. Its colours are linear, with alpha last.
type material struct {
	colour  mgl32.Vec4
	colours [][4]float32 // Nil, or by vertex.
	texture *texture
	uvs     []mgl32.Vec2 // With a texture, by vertex.

	alpha           clips.AlphaMode
	cutoff          float32
	oneSided, unlit bool
}

// plain returns an opaque material of one colour.
func plain(colour vec) material { return material{colour: colour.Vec4(1)} }

// materialOf returns a mesh's material. Its texture is nil if it has none that can be drawn.
func materialOf(m *clips.Mesh, t *texture, onPaper bool) material {
	mat := material{
		colour:   m.Color,
		colours:  m.Colors,
		texture:  t,
		uvs:      m.UVs,
		alpha:    m.Alpha,
		cutoff:   m.Cutoff,
		oneSided: m.OneSided,
		unlit:    m.Unlit,
	}

	// Plain white would be lost on the page.
	if onPaper && t == nil && len(m.Colors) == 0 && min(m.Color[0], m.Color[1], m.Color[2]) > 0.7 {
		mat.colour = clayColour.Vec4(m.Color[3])
		mat.unlit = false
	}
	return mat
}

// seeThrough reports whether alpha can leave samples out.
func (m *material) seeThrough() bool {
	return m.alpha == clips.AlphaMask || m.alpha == clips.AlphaBlend
}

// leastAlpha returns the alpha that it takes to cover a sample. Blending covers some
// of a pixel's four samples, so that triangles need no sorting.
func (m *material) leastAlpha(x, y int) float32 {
	if m.alpha == clips.AlphaMask {
		return m.cutoff
	}
	return [2][2]float32{{0.125, 0.625}, {0.875, 0.375}}[y&1][x&1]
}

// at returns the colour at the place in a face where its corners have these weights.
func (m *material) at(f *face, w *[3]float32) mgl32.Vec4 {
	colour := m.colour
	if len(m.colours) > 0 {
		a := &m.colours[f.corners[0]]
		b := &m.colours[f.corners[1]]
		c := &m.colours[f.corners[2]]
		for k := range colour {
			colour[k] *= w[0]*a[k] + w[1]*b[k] + w[2]*c[k]
		}
	}

	if m.texture != nil {
		a := &m.uvs[f.corners[0]]
		b := &m.uvs[f.corners[1]]
		c := &m.uvs[f.corners[2]]
		texel := m.texture.at(w[0]*a[0]+w[1]*b[0]+w[2]*c[0], w[0]*a[1]+w[1]*b[1]+w[2]*c[1], f.level)
		for k := range colour {
			colour[k] *= texel[k]
		}
	}
	return colour
}
