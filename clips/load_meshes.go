package clips

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
)

// The values of a primitive's mode that make triangles.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

// bytesPerMesh is roughly what a mesh without vertices, or its warning, takes.
const bytesPerMesh = 256

// readMeshes returns a mesh for each readable primitive of each node.
func (l *loader) readMeshes(skins []anim.Skin) (meshes []Mesh) {
	for i, node := range l.nodes.Items() {
		if !node.Get("mesh").Exists() {
			continue
		}
		source := node.Get("mesh").Follow("meshes")
		for _, primitive := range source.Get("primitives").Items() {
			l.Optional("the mesh is left out", func() {
				primitive.Spend(1, bytesPerMesh)
				m := Mesh{
					Name:  cmp.Or(source.Get("name").Text(), node.Get("name").Text()),
					Joint: l.skeleton.Joint(i),
					Skin:  -1,
				}
				readSurface(&m, primitive)
				l.readBinding(&m, node.Get("skin"), primitive.Get("attributes"), skins)
				if l.opts.Appearance {
					l.readAppearance(&m, primitive)
				}
				if !l.Failed() {
					meshes = append(meshes, m)
				}
			})
		}
	}
	return meshes
}

// readBinding binds a mesh to its node's skin, if there is one and the vertices name joints.
func (l *loader) readBinding(m *Mesh, skin, attributes *gltfdoc.Value, skins []anim.Skin) {
	if !skin.Exists() || !attributes.Get("JOINTS_0").Exists() {
		return
	}
	m.Skin = skin.Index(l.Root.Get("skins"))
	if m.Skin >= 0 {
		readInfluences(m, attributes, len(skins[m.Skin].Joints))
	}
}

func readSurface(m *Mesh, primitive *gltfdoc.Value) {
	m.Color = [4]float32{1, 1, 1, 1}
	if ref := primitive.Get("material"); ref.Exists() {
		ref.Follow("materials").Get("pbrMetallicRoughness").Get("baseColorFactor").Floats(m.Color[:])
	}

	attributes := primitive.Get("attributes")
	positions := attributes.Get("POSITION").Accessor(gltfdoc.Vec3, gltfdoc.Quantized)
	draco := primitive.Get("extensions").Get("KHR_draco_mesh_compression")
	if draco.Exists() && !positions.Get("bufferView").Exists() {
		draco.Fail("Draco-compressed geometry is not supported")
	}
	m.Positions = vectors(positions)
	if ref := attributes.Get("NORMAL"); ref.Exists() {
		m.Normals = vectors(perVertex(m, ref, gltfdoc.Vec3, gltfdoc.Fractions))
	}

	corners := readCorners(primitive.Get("indices"), len(m.Positions))
	m.Indices = triangulate(primitive.Get("mode"), corners)
}

// perVertex returns an attribute's accessor, which must have an element for each position.
func perVertex(m *Mesh, ref *gltfdoc.Value, shape gltfdoc.Shape, numbers gltfdoc.Numbers) *gltfdoc.Accessor {
	a := ref.Accessor(shape, numbers)
	if a.Count != len(m.Positions) {
		ref.Fail("there are %d elements for %d positions", a.Count, len(m.Positions))
	}
	return a
}

func vectors(a *gltfdoc.Accessor) []mgl32.Vec3 {
	values := a.Floats(a.Count)
	all := make([]mgl32.Vec3, len(values)/3)
	for i := range all {
		all[i] = mgl32.Vec3(values[3*i:])
	}
	return all
}

// readCorners returns a primitive's indices, or without any, its vertices in order.
func readCorners(ref *gltfdoc.Value, vertices int) (corners []uint32) {
	if ref.Exists() {
		corners = ref.Accessor(gltfdoc.Scalar, gltfdoc.Unsigned).Uints()
		if len(corners) > 0 && int64(slices.Max(corners)) >= int64(vertices) {
			ref.Fail("there is no vertex %d: the mesh has %d", slices.Max(corners), vertices)
		}
	} else if ref.Spend(vertices, 4) {
		corners = make([]uint32, vertices)
		for i := range corners {
			corners[i] = uint32(i)
		}
	}
	return corners
}

// triangulate returns three indices for each triangle that the corners make in a mode.
func triangulate(mode *gltfdoc.Value, corners []uint32) (indices []uint32) {
	kind := mode.Int()
	switch {
	case !mode.Exists() || kind == modeTriangles:
		indices = corners[:len(corners)/3*3]
	case kind != modeStrip && kind != modeFan:
		mode.Fail("mode %d does not make triangles", kind)
	case mode.Spend(len(corners), 3*4):
		for i := range len(corners) - 2 {
			if kind == modeFan {
				indices = append(indices, corners[i+1], corners[i+2], corners[0])
			} else {
				// Every other triangle of a strip swaps two corners, to keep the winding.
				indices = append(indices, corners[i], corners[i+1+i%2], corners[i+2-i%2])
			}
		}
	}
	if len(indices) == 0 {
		mode.Fail("%d corners make no triangle", len(corners))
	}
	return indices
}

// readInfluences gives each vertex its four heaviest joints, with weights that sum to 1.
func readInfluences(m *Mesh, attributes *gltfdoc.Value, skinJoints int) {
	m.Joints = make([][4]uint16, len(m.Positions))
	m.Weights = make([][4]float32, len(m.Positions))
	for set := 0; ; set++ {
		jointsRef := attributes.Get("JOINTS_" + strconv.Itoa(set))
		if !jointsRef.Exists() {
			break
		}
		joints := perVertex(m, jointsRef, gltfdoc.Vec4, gltfdoc.Unsigned).Uints()
		weightsRef := attributes.Get("WEIGHTS_" + strconv.Itoa(set))
		weights := perVertex(m, weightsRef, gltfdoc.Vec4, gltfdoc.Fractions).Floats(len(m.Positions))

		for i, weight := range weights {
			// The first set fills the four places, and later ones compete for the lightest.
			vertex := i / 4
			kept := m.Weights[vertex][:]
			place := i % 4
			if set > 0 {
				place = slices.Index(kept, slices.Min(kept))
			}
			if weight <= kept[place] {
				continue
			}

			if int64(joints[i]) >= int64(min(skinJoints, math.MaxUint16+1)) {
				jointsRef.Fail("vertex %d uses joint %d, but the skin has %d", vertex, joints[i], skinJoints)
				return
			}
			m.Joints[vertex][place] = uint16(joints[i])
			kept[place] = weight
		}
	}

	for i := range m.Weights {
		m.Weights[i] = sumToOne(m.Weights[i])
	}
}

// sumToOne scales weights that are not negative. All zeros go to the first joint.
func sumToOne(weights [4]float32) [4]float32 {
	sum := 0.0
	for _, w := range weights {
		sum += float64(w)
	}
	if sum == 0 {
		return [4]float32{1}
	}
	for i, w := range weights {
		weights[i] = float32(float64(w) / sum)
	}
	return weights
}
