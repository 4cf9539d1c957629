// Package guide builds the built-in character that has a face: the mannequin's joints
// and clips, with eyes, a jaw, a ponytail, clothes, morph targets and a game's moves.
// Call [Model].
//
// Each piece of the face is a function from a look, which is a face told in a person's
// terms (how wide the mouth is, how far a lid is shut), to a surface. A morph target is the
// difference that its look makes; they are listed in targets.
//
// Lengths are metres and angles degrees. Pieces that come in pairs are described on the left.
package guide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/tool/builtin/lazy"
	"github.com/poise/poise/internal/tool/mannequin"
)

// Model returns the guide. It is built once and shared, so the caller must not change it.
func Model() *clips.Model { return shared.Get(build) }

var shared lazy.Value[*clips.Model]

func build() *clips.Model {
	m := figure()
	m.Clips = mannequin.GuideClips(m.Skeleton)
	return m
}

// figure returns the guide without its clips.
func figure() *clips.Model {
	skeleton := newSkeleton()
	m := &clips.Model{Skeleton: skeleton, Humanoid: clips.FindRoles(skeleton), Skins: []anim.Skin{skin(skeleton)}}
	backstage.OfType((*clips.Library)(nil)).SetSprings(m, springs(skeleton))

	for _, p := range bodyPieces() {
		m.Meshes = append(m.Meshes, p.mesh(skeleton.Joint(bodyNode), p.shape(look{})))
	}
	for _, p := range facePieces() {
		m.Meshes = append(m.Meshes, p.morphed(skeleton.Joint(faceNode)))
	}
	return m
}

// piece is one mesh.
type piece struct {
	name  string
	unlit bool
	shape func(look) *surface

	// heeds returns a look without what makes no difference to the piece, which saves shaping it again.
	heeds func(look) look
}

func bodyPieces() []piece {
	fixed := func(shape func(*surface)) func(look) *surface {
		return func(look) *surface {
			s := &surface{}
			shape(s)
			return s
		}
	}
	return []piece{
		{name: "body", shape: fixed(addBody)},
		{name: "hair", shape: fixed(addHair)},
		{name: "eyes", shape: fixed(addEyeballs), unlit: true},
	}
}

func facePieces() []piece {
	jaw := func(l look) look { return look{mouth: mouth{jaw: l.mouth.jaw}} }
	lips := func(l look) look { return look{mouth: l.mouth} }
	lids := func(l look) look { return look{lids: l.lids} }
	brows := func(l look) look { return look{brows: l.brows} }

	h := newHead()
	return []piece{
		{name: "head", shape: h.shape, heeds: jaw},
		{name: "mouth", shape: h.shapeMouth, heeds: lips},
		{name: "lids", shape: h.shapeLids, heeds: lids},
		{name: "whites", shape: h.shapeWhites, heeds: lids, unlit: true},
		{name: "brows", shape: shapeBrows, heeds: brows},
	}
}

func (p *piece) mesh(holder anim.Joint, s *surface) clips.Mesh {
	m := clips.Mesh{
		Name:     p.name,
		Joint:    holder,
		Color:    [4]float32{1, 1, 1, 1},
		Indices:  s.indices,
		OneSided: true,
		Unlit:    p.unlit,
	}
	for _, v := range s.vertices {
		m.Positions = append(m.Positions, v.at.Vec3())
		m.Normals = append(m.Normals, v.normal.Vec3())
		m.Colors = append(m.Colors, v.colour.Vec3().Vec4(1))
		m.Joints = append(m.Joints, [4]uint16{uint16(v.first), uint16(v.second)})
		m.Weights = append(m.Weights, [4]float32{float32(1 - v.weight), float32(v.weight)})
	}
	return m
}

// morphed returns the piece's mesh with every morph target.
func (p *piece) morphed(holder anim.Joint) clips.Mesh {
	rest := p.shape(look{})
	m := p.mesh(holder, rest)

	all := targets()
	m.Morphs = make([]clips.MeshMorph, len(all))
	for i, t := range all {
		heeded := p.heeds(t.look)
		if first := slices.IndexFunc(all, func(other target) bool { return p.heeds(other.look) == heeded }); first < i {
			m.Morphs[i] = m.Morphs[first]
		} else if heeded != (look{}) {
			m.Morphs[i] = difference(rest, p.shape(heeded))
		}
	}
	return m
}

// difference returns the morph that turns one surface into another.
func difference(from, to *surface) clips.MeshMorph {
	n := len(from.vertices)
	morph := clips.MeshMorph{Positions: make([]mgl32.Vec3, n), Normals: make([]mgl32.Vec3, n)}
	for i := range n {
		morph.Positions[i] = to.vertices[i].at.Sub(from.vertices[i].at).Vec3()
		morph.Normals[i] = to.vertices[i].normal.Sub(from.vertices[i].normal).Vec3()
	}
	return morph
}
