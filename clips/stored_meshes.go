package clips

import (
	"bytes"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/files/compiled"
)

// codeMeshes stores the textures once each, and then the meshes, which refer to them.
func (m *Model) codeMeshes(c *compiled.Codec) {
	var textures []*Texture
	for i := range m.Meshes {
		if t := m.Meshes[i].Texture; t != nil && !slices.Contains(textures, t) {
			textures = append(textures, t)
		}
	}
	compiled.List(c, "textures", &textures, func(t **Texture) { codeTexture(c, t) })

	compiled.List(c, "meshes", &m.Meshes, func(mesh *Mesh) {
		m.codeShape(c, mesh)
		m.codeSkinning(c, mesh)
		codeAppearance(c, mesh, textures)
	})
}

func codeTexture(c *compiled.Codec, t **Texture) {
	if c.Reading() {
		*t = &Texture{}
	}
	texture := *t

	c.Block(&texture.Image)
	if c.Reading() {
		texture.Image = bytes.Clone(texture.Image)
	}
	for i := range texture.Wrap {
		compiled.Choice(c, &texture.Wrap[i], WrapRepeat, WrapClamp, WrapMirror)
	}
}

func (m *Model) codeShape(c *compiled.Codec, mesh *Mesh) {
	vector := func(v *mgl32.Vec3) { c.Floats(v[:]) }
	c.Text(&mesh.Name)
	m.codeJoint(c, &mesh.Joint)
	compiled.List(c, "positions", &mesh.Positions, vector)
	codePerVertex(c, "normals", mesh, &mesh.Normals, vector)

	c.Need(len(mesh.Positions) > 0, "it has no vertices")
	compiled.List(c, "indices", &mesh.Indices, func(i *uint32) { compiled.Int(c, i, 0, uint32(len(mesh.Positions)-1)) })
	c.Need(len(mesh.Indices)%3 == 0, "a triangle lacks a corner")

	compiled.List(c, "morphs", &mesh.Morphs, func(morph *MeshMorph) {
		codePerVertex(c, "positions", mesh, &morph.Positions, vector)
		codePerVertex(c, "normals", mesh, &morph.Normals, vector)
	})
	c.Need(mesh.Morphs == nil || len(mesh.Morphs) == len(m.Skeleton.Morphs(mesh.Joint)), "its morphs are not those of its joint")
}

// codePerVertex codes a list that is empty, or has an item for each position.
func codePerVertex[T any](c *compiled.Codec, name string, mesh *Mesh, list *[]T, code func(*T)) {
	compiled.List(c, name, list, code)
	c.Need(len(*list) == 0 || len(*list) == len(mesh.Positions), "some vertices lack "+name)
}

func (m *Model) codeSkinning(c *compiled.Codec, mesh *Mesh) {
	compiled.Int(c, &mesh.Skin, -1, len(m.Skins)-1)
	if mesh.Skin < 0 || c.Failed() {
		return
	}

	last := uint16(min(len(m.Skins[mesh.Skin].Joints)-1, math.MaxUint16))
	compiled.List(c, "joints", &mesh.Joints, func(joints *[4]uint16) {
		for i := range joints {
			compiled.Int(c, &joints[i], 0, last)
		}
	})
	compiled.List(c, "weights", &mesh.Weights, func(weights *[4]float32) { c.Floats(weights[:]) })
	c.Need(len(mesh.Joints) == len(mesh.Positions) && len(mesh.Weights) == len(mesh.Positions), "some vertices lack joints or weights")
}

func codeAppearance(c *compiled.Codec, mesh *Mesh, textures []*Texture) {
	c.Floats(mesh.Color[:])
	codePerVertex(c, "colours", mesh, &mesh.Colors, func(colour *[4]float32) { c.Floats(colour[:]) })
	codePerVertex(c, "UVs", mesh, &mesh.UVs, func(uv *mgl32.Vec2) { c.Floats(uv[:]) })

	texture := -1
	if mesh.Texture != nil {
		texture = slices.Index(textures, mesh.Texture)
	}
	compiled.Int(c, &texture, -1, len(textures)-1)
	if c.Reading() && texture >= 0 {
		mesh.Texture = textures[texture]
	}
	c.Need(texture < 0 || mesh.UVs != nil, "it has a texture and no UVs")

	compiled.Choice(c, &mesh.Alpha, AlphaByColor, AlphaOpaque, AlphaMask, AlphaBlend)
	c.Float(&mesh.Cutoff)
	c.Bool(&mesh.OneSided)
	c.Bool(&mesh.Unlit)
}
