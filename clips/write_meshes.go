package clips

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// addMeshes makes the meshes of each joint the primitives of one glTF mesh.
func (w *writer) addMeshes() error {
	byJoint, err := w.meshesByJoint()
	if err != nil {
		return err
	}

	s := w.model.Skeleton
	for j := range anim.Joint(s.Len()) {
		meshes := byJoint[j]
		morphs := s.Morphs(j)
		if len(meshes) == 0 && len(morphs) > 0 {
			meshes = []*Mesh{invisibleMesh()} // Only a mesh can have morph targets.
		}
		if len(meshes) > 0 {
			w.addMesh(w.holder(j, meshes[0].Skin), meshes, morphs)
		}
	}
	return nil
}

// meshesByJoint checks the model's meshes and sorts them by the joint that holds them.
func (w *writer) meshesByJoint() ([][]*Mesh, error) {
	byJoint := make([][]*Mesh, w.model.Skeleton.Len())
	for i := range w.model.Meshes {
		m := &w.model.Meshes[i]
		err := w.checkMesh(m)
		if err == nil {
			err = w.checkAppearance(m)
		}
		if err == nil && len(byJoint[m.Joint]) > 0 && byJoint[m.Joint][0].Skin != m.Skin {
			err = errors.New("another mesh on its joint has a different skin, and a glTF node has only one")
		}
		if err != nil {
			return nil, fmt.Errorf("mesh %d %q: %w", i, m.Name, err)
		}
		byJoint[m.Joint] = append(byJoint[m.Joint], m)
	}
	return byJoint, nil
}

func invisibleMesh() *Mesh {
	return &Mesh{
		Skin:      -1,
		Color:     [4]float32{1, 1, 1, 1},
		Positions: make([]mgl32.Vec3, 3),
		Indices:   []uint32{0, 1, 2},
	}
}

// holder returns the node for a joint's mesh. That is a new one if the joint is in
// the mesh's own skin, unless channels need its morph targets to stay on the joint.
func (w *writer) holder(j anim.Joint, skin int) *gltf.Node {
	s := w.model.Skeleton
	inOwnSkin := skin >= 0 && slices.Contains(w.model.Skins[skin].Joints, j)
	if !inOwnSkin || len(s.Morphs(j)) > 0 {
		return w.doc.Nodes[s.Node(j)]
	}

	node := &gltf.Node{Name: cmp.Or(w.model.Skins[skin].Name, "skin") + " mesh"}
	w.doc.Scenes[0].Nodes = append(w.doc.Scenes[0].Nodes, len(w.doc.Nodes))
	w.doc.Nodes = append(w.doc.Nodes, node)
	return node
}

func (w *writer) checkMesh(m *Mesh) error {
	n := len(m.Positions)
	switch {
	case !w.hasJoint(m.Joint):
		return fmt.Errorf("joint %d does not exist", m.Joint)
	case len(m.Indices) == 0 || len(m.Indices)%3 != 0:
		return fmt.Errorf("%d indices do not make whole triangles", len(m.Indices))
	case int64(slices.Max(m.Indices)) >= int64(n):
		return fmt.Errorf("there is no vertex %d: it has %d", slices.Max(m.Indices), n)
	case len(m.Normals) != 0 && len(m.Normals) != n:
		return fmt.Errorf("it has %d normals for %d positions", len(m.Normals), n)
	case !allFinite(m.Positions) || !allFinite(m.Normals) || !exact.Finite(m.Color[:]...):
		return errors.New("a position, a normal or the colour is not finite")
	case m.Skin < 0:
		return nil
	}
	return w.checkInfluences(m)
}

func allFinite(vectors []mgl32.Vec3) bool {
	return !slices.ContainsFunc(vectors, func(v mgl32.Vec3) bool { return !exact.Finite(v[:]...) })
}

func (w *writer) checkInfluences(m *Mesh) error {
	if m.Skin >= len(w.model.Skins) {
		return fmt.Errorf("skin %d does not exist; a mesh with no skin has -1", m.Skin)
	}
	if n := len(m.Positions); len(m.Joints) != n || len(m.Weights) != n {
		return fmt.Errorf("it has %d sets of joints and %d of weights for %d positions", len(m.Joints), len(m.Weights), n)
	}

	for i, weights := range m.Weights {
		badWeight := !exact.Finite(weights[:]...) || slices.Min(weights[:]) < 0
		badJoint := int(slices.Max(m.Joints[i][:])) >= len(w.model.Skins[m.Skin].Joints)
		if badWeight || badJoint {
			return fmt.Errorf("vertex %d has a bad weight, or a joint that its skin lacks", i)
		}
	}
	return nil
}

func (w *writer) addMesh(node *gltf.Node, meshes []*Mesh, morphs []anim.Morph) {
	out := &gltf.Mesh{Name: meshes[0].Name}
	for _, m := range meshes {
		out.Primitives = append(out.Primitives, w.addPrimitive(m, len(morphs)))
	}

	var names []string
	for _, morph := range morphs {
		names = append(names, morph.Name)
		out.Weights = append(out.Weights, float64(morph.Rest))
	}
	if names != nil {
		out.Extras = map[string]any{"targetNames": names}
	}

	if skin := meshes[0].Skin; skin >= 0 {
		node.Skin = gltf.Index(skin)
	}
	node.Mesh = gltf.Index(len(w.doc.Meshes))
	w.doc.Meshes = append(w.doc.Meshes, out)
}

func (w *writer) addPrimitive(m *Mesh, targets int) *gltf.Primitive {
	p := &gltf.Primitive{Attributes: gltf.PrimitiveAttributes{}, Material: gltf.Index(w.material(m))}
	attribute := func(name string, values any, a gltf.Accessor) {
		p.Attributes[name] = w.addAccessor(pack(values), gltf.TargetArrayBuffer, a)
	}

	lo, hi := bounds(m.Positions)
	attribute(gltf.POSITION, m.Positions, gltf.Accessor{Type: gltf.AccessorVec3, Min: lo, Max: hi})
	if len(m.Normals) > 0 {
		attribute(gltf.NORMAL, unitNormals(m.Normals), gltf.Accessor{Type: gltf.AccessorVec3})
	}
	if len(m.Colors) > 0 {
		attribute(gltf.COLOR_0, m.Colors, gltf.Accessor{Type: gltf.AccessorVec4})
	}
	if m.Texture != nil {
		attribute(gltf.TEXCOORD_0, m.UVs, gltf.Accessor{Type: gltf.AccessorVec2})
	}
	if m.Skin >= 0 {
		joints, weights := tidyInfluences(m)
		attribute(gltf.JOINTS_0, joints, gltf.Accessor{Type: gltf.AccessorVec4, ComponentType: gltf.ComponentUshort})
		attribute(gltf.WEIGHTS_0, weights, gltf.Accessor{Type: gltf.AccessorVec4})
	}

	indices := gltf.Accessor{Type: gltf.AccessorScalar, ComponentType: gltf.ComponentUint}
	p.Indices = gltf.Index(w.addAccessor(pack(m.Indices), gltf.TargetElementArrayBuffer, indices))

	p.Targets = w.addTargets(m, targets)
	return p
}

func bounds(positions []mgl32.Vec3) (lo, hi []float64) {
	for k := range 3 {
		least := positions[0][k]
		most := positions[0][k]
		for _, p := range positions {
			least = min(least, p[k])
			most = max(most, p[k])
		}
		lo = append(lo, float64(least))
		hi = append(hi, float64(most))
	}
	return lo, hi
}

func unitNormals(normals []mgl32.Vec3) []mgl32.Vec3 {
	units := make([]mgl32.Vec3, len(normals))
	for i, n := range normals {
		units[i] = exact.V(n).Unit().Vec3()
		if units[i] == (mgl32.Vec3{}) {
			units[i] = exact.Up.Vec3()
		}
	}
	return units
}

// tidyInfluences meets glTF's demands: a vertex's weights sum to 1, no joint has
// two of them, and a place without weight holds joint 0.
func tidyInfluences(m *Mesh) (joints [][4]uint16, weights [][4]float32) {
	joints = make([][4]uint16, len(m.Joints))
	weights = make([][4]float32, len(m.Joints))
	for i, given := range m.Joints {
		for k, weight := range sumToOne(m.Weights[i]) {
			if weight > 0 {
				first := slices.Index(given[:], given[k])
				joints[i][first] = given[k]
				weights[i][first] += weight
			}
		}
	}
	return joints, weights
}
