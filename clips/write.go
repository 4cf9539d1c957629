package clips

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc/springbone"
)

// Write writes a model as a GLB that loads to the same poses. Nodes keep their
// indices, names and morph targets, and meshes their appearance. Roles are
// not written. Nothing reaches w if the model is at fault.
//
// One node is added above the roots where glTF needs it: for a skin that spans
// several trees, or to carry an [anim.Skeleton.Base]. One is added
// beside them for a skinned mesh on a joint of its own skin, which glTF frowns on.
func Write(w io.Writer, m *Model) error {
	out := &writer{model: m, times: map[string]int{}}
	data, err := out.encode()
	if err == nil {
		_, err = w.Write(data)
	}
	if err != nil {
		return fmt.Errorf("writing GLB: %w", err)
	}
	return nil
}

// writer builds one document.
type writer struct {
	model *Model
	doc   gltf.Document
	bin   []byte
	times map[string]int // The accessor for each list of key times, by its bytes.

	textures []*Texture // In the order of the document's.
}

func (w *writer) encode() ([]byte, error) {
	if w.model == nil || w.model.Skeleton == nil {
		return nil, errors.New("the model has no skeleton")
	}

	w.doc.Asset = gltf.Asset{Version: "2.0", Generator: "poise"}
	w.addNodes()
	for i := range w.model.Skins {
		if err := w.addSkin(&w.model.Skins[i]); err != nil {
			return nil, fmt.Errorf("skin %d: %w", i, err)
		}
	}
	w.addScene()
	w.addSprings()
	if err := w.addMeshes(); err != nil {
		return nil, err
	}
	if err := w.addClips(); err != nil {
		return nil, err
	}
	if len(w.bin) > 0 {
		w.doc.Buffers = []*gltf.Buffer{{ByteLength: len(w.bin), Data: w.bin}}
	}

	var file bytes.Buffer // The encoder ignores some write errors, so it gets a writer that has none.
	err := gltf.NewEncoder(&file).Encode(&w.doc)
	if int64(file.Len()) > math.MaxUint32 {
		err = errors.New("the file would pass the format's limit of 4 GiB")
	}
	return file.Bytes(), err
}

func (w *writer) hasJoint(j anim.Joint) bool { return j >= 0 && int(j) < w.model.Skeleton.Len() }

func (w *writer) addNodes() {
	s := w.model.Skeleton
	w.doc.Nodes = make([]*gltf.Node, s.Len())
	for j := range anim.Joint(s.Len()) {
		rest := s.Rest(j)
		node := &gltf.Node{Name: s.Name(j), Rotation: quatNumbers(exact.Q(rest.Rotation))}
		for k := range 3 {
			node.Translation[k] = float64(rest.Translation[k])
			node.Scale[k] = float64(rest.Scale[k])
		}
		if node.Scale == [3]float64{} {
			// The encoder takes zeros for an absent scale. This is zero in 32 bits.
			node.Scale[0] = 1e-60
		}

		w.doc.Nodes[s.Node(j)] = node
		if p := s.Parent(j); p != anim.NoJoint {
			parent := w.doc.Nodes[s.Node(p)]
			parent.Children = append(parent.Children, s.Node(j))
		}
	}
}

func (w *writer) addSprings() {
	springs := w.model.fittingSprings()
	if extension, used := springs.Extension(w.model.Skeleton); used != nil {
		w.doc.Extensions = gltf.Extensions{springbone.Name: extension}
		w.doc.ExtensionsUsed = append(w.doc.ExtensionsUsed, used...)
	}
}

func quatNumbers(q exact.Quat) [4]float64 { return [4]float64{q.X, q.Y, q.Z, q.W} }

func (w *writer) addScene() {
	s := w.model.Skeleton
	var roots []int
	for j := range anim.Joint(s.Len()) {
		if s.Parent(j) == anim.NoJoint {
			roots = append(roots, s.Node(j))
		}
	}

	// A root with no rotation of its own shows the turn of the whole skeleton.
	pose := anim.NewPose(s)
	pose.SetLocal(0, anim.Identity())
	turn := exact.Q(pose.Orientation(0))
	scale := float64(s.Base().At(1, 1))
	if turn != exact.Identity || scale != 1 || slices.ContainsFunc(w.model.Skins, w.spansTrees) {
		base := &gltf.Node{Children: roots, Rotation: quatNumbers(turn), Scale: [3]float64{scale, scale, scale}}
		w.doc.Nodes = append(w.doc.Nodes, base)
		roots = []int{s.Len()}
	}

	w.doc.Scene = gltf.Index(0)
	w.doc.Scenes = []*gltf.Scene{{Nodes: roots}}
}

// spansTrees reports whether a skin's joints lack a common root. A tree's joints are
// one run, so its first and last tell.
func (w *writer) spansTrees(skin anim.Skin) bool {
	s := w.model.Skeleton
	root := slices.Min(skin.Joints)
	for s.Parent(root) != anim.NoJoint {
		root = s.Parent(root)
	}
	return !s.Contains(root, slices.Max(skin.Joints))
}

func (w *writer) addSkin(skin *anim.Skin) error {
	if len(skin.Joints) == 0 || len(skin.InverseBind) != len(skin.Joints) {
		return fmt.Errorf("it has %d joints and %d inverse bind matrices", len(skin.Joints), len(skin.InverseBind))
	}

	out := &gltf.Skin{Name: skin.Name}
	seen := map[anim.Joint]bool{}
	matrices := slices.Clone(skin.InverseBind)
	for i, j := range skin.Joints {
		m := &matrices[i]
		switch {
		case !w.hasJoint(j) || seen[j]:
			return fmt.Errorf("joint %d does not exist or is listed twice", j)
		case !exact.Finite(m[:]...):
			return fmt.Errorf("inverse bind matrix %d is not finite", i)
		}
		m[3], m[7], m[11], m[15] = 0, 0, 0, 1 // Exporters leave rounding here that glTF forbids.
		seen[j] = true
		out.Joints = append(out.Joints, w.model.Skeleton.Node(j))
	}

	accessor := w.addAccessor(pack(matrices), gltf.TargetNone, gltf.Accessor{Type: gltf.AccessorMat4})
	out.InverseBindMatrices = gltf.Index(accessor)
	w.doc.Skins = append(w.doc.Skins, out)
	return nil
}

// pack returns the bytes of a slice of numbers, or of arrays of them.
func pack(values any) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // It fails only for other types.
	return data
}

// addAccessor adds data in a view of its own and returns the index of a, whose
// view and count it fills in. The zero component type is float.
func (w *writer) addAccessor(data []byte, target gltf.Target, a gltf.Accessor) int {
	elementSize := a.ComponentType.ByteSize() * a.Type.Components()
	a.Count = len(data) / elementSize
	a.BufferView = gltf.Index(w.addView(data, target))
	w.doc.Accessors = append(w.doc.Accessors, &a)
	return len(w.doc.Accessors) - 1
}

// addView adds data to the buffer, and returns the index of its view.
func (w *writer) addView(data []byte, target gltf.Target) int {
	w.doc.BufferViews = append(w.doc.BufferViews, &gltf.BufferView{
		ByteOffset: len(w.bin),
		ByteLength: len(data),
		Target:     target,
	})
	w.bin = append(w.bin, data...)
	w.bin = append(w.bin, make([]byte, -len(data)&3)...) // Keeps the next view aligned.
	return len(w.doc.BufferViews) - 1
}
