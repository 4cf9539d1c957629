package clips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/gltfdoc"
)

// Roughly what a skeleton and one pose of it take, for the size limit.
const (
	bytesPerJoint = 512
	bytesPerMorph = 64
)

// bytesPerSkinJoint is what a skin takes for an index and an inverse bind matrix.
const bytesPerSkinJoint = 4 + 64

// readSkeleton gives the loader its skeleton, unless the document fails.
func (l *loader) readSkeleton() {
	if l.nodes.Len() == 0 {
		l.nodes.Fail("the file has no nodes, so there is nothing to animate")
	}
	if !l.nodes.Within(files.Nodes, int64(l.nodes.Len())) || !l.nodes.Spend(l.nodes.Len(), bytesPerJoint) {
		return
	}

	nodes := make([]anim.Node, l.nodes.Len())
	morphsOfMesh := map[int][]anim.Morph{}
	for i, v := range l.nodes.Items() {
		nodes[i] = anim.Node{Name: v.Get("name").Text(), Parent: -1, Rest: readTransform(v)}
		if ref := v.Get("mesh"); ref.Exists() {
			morphs, done := morphsOfMesh[ref.Int()]
			if !done {
				morphs = readMorphs(ref.Follow("meshes"))
				morphsOfMesh[ref.Int()] = morphs
			}
			if ref.Spend(len(morphs), bytesPerMorph) {
				nodes[i].Morphs = withWeights(morphs, v.Get("weights"))
			}
		}
	}

	l.link(nodes)
	if l.Failed() {
		return
	}

	var err error
	if l.skeleton, err = anim.NewSkeleton(nodes); err == nil {
		l.skeleton, err = l.withScenery(nodes)
	}
	if err != nil {
		l.nodes.Fail("%w", err)
	}
}

// link sets the nodes' parents, and fails unless they form trees.
func (l *loader) link(nodes []anim.Node) {
	// top leads from a node towards the root of its tree so far. Shortening the
	// way on each look keeps a long chain from taking quadratic time.
	top := make([]int, len(nodes))
	for i := range top {
		top[i] = i
	}
	rootOf := func(i int) int {
		for top[i] != i {
			top[i] = top[top[i]]
			i = top[i]
		}
		return i
	}

	for parent, v := range l.nodes.Items() {
		for _, ref := range v.Get("children").Items() {
			child := ref.Index(l.nodes)
			switch {
			case child < 0:
			case nodes[child].Parent >= 0:
				ref.Fail("node %d is already a child of node %d, and cannot have a second parent",
					child, nodes[child].Parent)
			case rootOf(parent) == child:
				ref.Fail("node %d would be its own ancestor, which is a cycle", child)
			default:
				nodes[child].Parent = parent
				top[child] = parent
			}
		}
	}
}

func readTransform(node *gltfdoc.Value) anim.Transform {
	t := anim.Identity()
	q := [4]float32{0, 0, 0, 1}
	translation := node.Get("translation")
	rotation := node.Get("rotation")
	scale := node.Get("scale")
	translation.Floats(t.Translation[:])
	rotation.Floats(q[:])
	scale.Floats(t.Scale[:])

	if matrix := node.Get("matrix"); matrix.Exists() {
		var m mgl32.Mat4
		matrix.Floats(m[:])
		if translation.Exists() || rotation.Exists() || scale.Exists() {
			matrix.Warn("the node also has a translation, rotation or scale; only the matrix is used")
		}
		split, whole := splitMatrix(&m)
		if !whole {
			matrix.Warn("the matrix has shear or perspective, which is dropped")
		}
		return split
	}

	if q == [4]float32{} {
		rotation.Warn("the rotation is zero; no rotation is used")
		return t
	}
	t.Rotation = mgl32.Quat{V: mgl32.Vec3(q[:3]), W: q[3]}
	return t
}

// readMorphs returns a mesh's morph targets with its default weights.
func readMorphs(mesh *gltfdoc.Value) []anim.Morph {
	count := 0
	names := targetNames(mesh)
	for _, primitive := range mesh.Get("primitives").Items() {
		count = max(count, primitive.Get("targets").Len())
		if names == nil {
			names = targetNames(primitive) // Where older VRM exporters put them.
		}
	}

	morphs := make([]anim.Morph, count)
	for i := range min(count, len(names)) {
		morphs[i].Name, _ = names[i].(string)
	}
	return withWeights(morphs, mesh.Get("weights"))
}

// targetNames looks in extras, where any other shape is no fault.
func targetNames(owner *gltfdoc.Value) []any {
	extras, _ := owner.Get("extras").Raw().(map[string]any)
	names, _ := extras["targetNames"].([]any)
	return names
}

// withWeights returns the morphs with other rest weights, if any are given.
func withWeights(morphs []anim.Morph, given *gltfdoc.Value) []anim.Morph {
	weights := make([]float32, given.Len())
	given.Floats(weights)
	if len(weights) == 0 {
		return morphs
	}
	if len(weights) != len(morphs) {
		given.Warn("there are %d weights for %d morph targets", len(weights), len(morphs))
	}

	morphs = append([]anim.Morph(nil), morphs...) // Other nodes may share the mesh.
	for i := range min(len(morphs), len(weights)) {
		morphs[i].Rest = weights[i]
	}
	return morphs
}

func (l *loader) readSkin(v *gltfdoc.Value) anim.Skin {
	skin := anim.Skin{Name: v.Get("name").Text()}
	joints := v.Get("joints")
	if joints.Len() == 0 {
		joints.Fail("a skin needs at least one joint")
	}

	joints.Spend(joints.Len(), bytesPerSkinJoint)
	for _, ref := range joints.Items() {
		skin.Joints = append(skin.Joints, l.joint(ref))
		skin.InverseBind = append(skin.InverseBind, mgl32.Ident4())
	}

	if ref := v.Get("inverseBindMatrices"); ref.Exists() {
		a := ref.Accessor(gltfdoc.Mat4, gltfdoc.Floats)
		if a.Count < len(skin.Joints) {
			ref.Fail("there are %d matrices for %d joints", a.Count, len(skin.Joints))
		}
		values := a.Floats(len(skin.Joints))
		for i := range len(values) / 16 {
			skin.InverseBind[i] = mgl32.Mat4(values[16*i:])
		}
	}
	return skin
}
