package clips

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/poise/poise/internal/exact"
)

func (w *writer) checkAppearance(m *Mesh) error {
	n := len(m.Positions)
	if targets := len(w.model.Skeleton.Morphs(m.Joint)); len(m.Morphs) != 0 && len(m.Morphs) != targets {
		return fmt.Errorf("it has %d morphs, but its joint has %d morph targets", len(m.Morphs), targets)
	}
	for i, morph := range m.Morphs {
		for _, offsets := range [...][]mgl32.Vec3{morph.Positions, morph.Normals} {
			if len(offsets) != 0 && len(offsets) != n || !allFinite(offsets) {
				return fmt.Errorf("morph %d needs a finite offset for each of %d positions", i, n)
			}
		}
	}

	badColor := func(c [4]float32) bool { return !exact.Finite(c[:]...) }
	badUV := func(uv mgl32.Vec2) bool { return !exact.Finite(uv[:]...) }
	switch {
	case len(m.Colors) != 0 && len(m.Colors) != n || slices.ContainsFunc(m.Colors, badColor):
		return fmt.Errorf("it needs a finite colour for each of %d positions, or none", n)
	case m.Alpha > AlphaBlend || !exact.Finite(m.Cutoff):
		return errors.New("its alpha mode is unknown, or its cutoff is not finite")
	case m.Texture == nil:
		return nil
	case len(m.UVs) != n || slices.ContainsFunc(m.UVs, badUV):
		return fmt.Errorf("its texture needs finite UVs for each of %d positions", n)
	case mediaType(m.Texture.Image) == "":
		return errors.New("its texture is not a PNG, JPEG or WebP file")
	}
	return nil
}

const webpType = "image/webp"

// mediaType tells a picture's format by its first bytes. It is empty for any that glTF lacks.
func mediaType(image []byte) string {
	switch {
	case bytes.HasPrefix(image, []byte("\x89PNG")):
		return "image/png"
	case bytes.HasPrefix(image, []byte("\xff\xd8\xff")):
		return "image/jpeg"
	case len(image) >= 12 && string(image[:4]) == "RIFF" && string(image[8:12]) == "WEBP":
		return webpType
	}
	return ""
}

// addTargets returns a mesh's morph targets. Those that move none of its vertices share one accessor.
func (w *writer) addTargets(m *Mesh, count int) (targets []gltf.PrimitiveAttributes) {
	zeros := -1
	add := func(offsets []mgl32.Vec3) int {
		if slices.ContainsFunc(offsets, func(v mgl32.Vec3) bool { return v != mgl32.Vec3{} }) {
			return w.addOffsets(offsets)
		}
		if zeros < 0 {
			zeros = w.addOffsets(make([]mgl32.Vec3, len(m.Positions)))
		}
		return zeros
	}

	// Some readers want every target to have the same attributes.
	normals := len(m.Normals) > 0 && slices.ContainsFunc(m.Morphs, func(morph MeshMorph) bool { return len(morph.Normals) > 0 })
	morphs := make([]MeshMorph, count)
	copy(morphs, m.Morphs)
	for _, morph := range morphs {
		target := gltf.PrimitiveAttributes{gltf.POSITION: add(morph.Positions)}
		if normals {
			target[gltf.NORMAL] = add(morph.Normals)
		}
		targets = append(targets, target)
	}
	return targets
}

// addOffsets adds a sparse accessor, since a morph target moves few vertices. What it
// leaves out reads as zeros.
func (w *writer) addOffsets(offsets []mgl32.Vec3) int {
	var places []uint32
	var values []mgl32.Vec3
	for i, offset := range offsets {
		if offset != (mgl32.Vec3{}) {
			places = append(places, uint32(i))
			values = append(values, offset)
		}
	}

	a := &gltf.Accessor{Type: gltf.AccessorVec3, Count: len(offsets)}
	a.Min, a.Max = bounds(offsets)
	if len(places) > 0 {
		a.Sparse = &gltf.Sparse{
			Count:   len(places),
			Indices: gltf.SparseIndices{BufferView: w.addView(pack(places), gltf.TargetNone), ComponentType: gltf.ComponentUint},
			Values:  gltf.SparseValues{BufferView: w.addView(pack(values), gltf.TargetNone)},
		}
	}
	w.doc.Accessors = append(w.doc.Accessors, a)
	return len(w.doc.Accessors) - 1
}

// material returns the index of a mesh's material, which meshes that look alike share.
func (w *writer) material(m *Mesh) int {
	var color [4]float64
	for k, c := range m.Color {
		color[k] = exact.Clamp(float64(c), 0, 1)
	}
	material := &gltf.Material{
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorFactor: &color, MetallicFactor: gltf.Float(0)},
		DoubleSided:          m.Alpha != AlphaByColor && !m.OneSided,
	}

	switch {
	case m.Alpha == AlphaMask:
		material.AlphaMode = gltf.AlphaMask
		material.AlphaCutoff = gltf.Float(max(float64(m.Cutoff), 0))
	case m.Alpha == AlphaBlend || m.Alpha == AlphaByColor && color[3] < 1:
		material.AlphaMode = gltf.AlphaBlend
	}
	if m.Texture != nil {
		material.PBRMetallicRoughness.BaseColorTexture = &gltf.TextureInfo{Index: w.texture(m.Texture)}
	}
	if m.Unlit {
		material.Extensions = gltf.Extensions{unlitExtension: struct{}{}}
		w.doc.ExtensionsUsed = including(w.doc.ExtensionsUsed, unlitExtension)
	}

	for i, other := range w.doc.Materials {
		material.Name = other.Name
		if reflect.DeepEqual(material, other) {
			return i
		}
	}
	material.Name = m.Name
	w.doc.Materials = append(w.doc.Materials, material)
	return len(w.doc.Materials) - 1
}

// texture returns the index of a texture, which is also that of its image and its sampler.
func (w *writer) texture(t *Texture) int {
	if i := slices.Index(w.textures, t); i >= 0 {
		return i
	}
	index := len(w.textures)
	w.textures = append(w.textures, t)

	image := &gltf.Image{MimeType: mediaType(t.Image), BufferView: gltf.Index(w.addView(t.Image, gltf.TargetNone))}
	w.doc.Images = append(w.doc.Images, image)
	modes := map[Wrap]gltf.WrappingMode{WrapClamp: gltf.WrapClampToEdge, WrapMirror: gltf.WrapMirroredRepeat}
	w.doc.Samplers = append(w.doc.Samplers, &gltf.Sampler{WrapS: modes[t.Wrap[0]], WrapT: modes[t.Wrap[1]]})

	out := &gltf.Texture{Sampler: gltf.Index(index), Source: gltf.Index(index)}
	if image.MimeType == webpType {
		out.Source = nil
		out.Extensions = gltf.Extensions{webpExtension: map[string]int{"source": index}}
		w.doc.ExtensionsUsed = including(w.doc.ExtensionsUsed, webpExtension)
		w.doc.ExtensionsRequired = including(w.doc.ExtensionsRequired, webpExtension)
	}
	w.doc.Textures = append(w.doc.Textures, out)
	return index
}

func including(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
