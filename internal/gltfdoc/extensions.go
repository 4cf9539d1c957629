package gltfdoc

import (
	"slices"
	"strings"
)

// knownExtensions either leave nodes, skins and keys as they are, or are dealt
// with where they are met.
var knownExtensions = append([]string{
	"KHR_draco_mesh_compression", "KHR_mesh_quantization",
	"EXT_mesh_gpu_instancing", "EXT_mesh_manifold", "EXT_mesh_primitive_restart",
	"EXT_mesh_features", "EXT_instance_features", "EXT_structural_metadata",
	"KHR_animation_pointer", "KHR_node_visibility", "KHR_node_hoverability", "KHR_node_selectability",
	"VRM",
}, MeshoptExtensions...)

// harmlessVendors add only to what a host does with a model: VRM's springs, constraints
// and shaders, and the physics, seats and sounds of shared worlds.
var harmlessVendors = []string{"VRMC", "OMI"}

// harmlessFamilies follow the vendor in the names of extensions for how a model looks,
// sounds, collides or is described, as in "KHR_materials_unlit".
var harmlessFamilies = []string{
	"materials", "texture", "lights", "technique", "techniques", "gaussian", "lod", "packing",
	"audio", "physics", "collision", "implicit", "interactivity", "xmp",
}

// The parts of a file that decide how it looks, and those that decide how it moves.
var (
	appearanceParts = []string{"materials", "textures", "images", "samplers", "cameras", "meshes"}
	motionParts     = []string{"nodes", "scenes", "skins", "animations", "accessors", "bufferViews", "buffers"}
)

// checkExtensions fails if the file requires an extension that may change its poses. One
// that is unknown by name is harmless if it is used for appearance and nothing else.
func checkExtensions(root *Value) {
	var forAppearance, forMotion map[string]bool
	for _, v := range root.Get("extensionsRequired").Items() {
		name := v.Text()
		if harmless(name) {
			continue
		}

		if forAppearance == nil {
			forAppearance = extensionsIn(root, appearanceParts)
			forMotion = extensionsIn(root, motionParts)
		}
		if !forAppearance[name] || forMotion[name] {
			v.Fail("the file requires the unknown extension %q", name)
		}
	}
}

func harmless(extension string) bool {
	vendor, rest, _ := strings.Cut(extension, "_")
	family, _, _ := strings.Cut(rest, "_")
	return slices.Contains(knownExtensions, extension) ||
		slices.Contains(harmlessVendors, vendor) ||
		slices.Contains(harmlessFamilies, family)
}

// extensionsIn returns the names of the extensions that are used anywhere in some parts of a file.
func extensionsIn(root *Value, parts []string) map[string]bool {
	used := map[string]bool{}
	var visit func(raw any)
	visit = func(raw any) {
		switch raw := raw.(type) {
		case []any:
			for _, item := range raw {
				visit(item)
			}
		case map[string]any:
			extensions, _ := raw["extensions"].(map[string]any)
			for name := range extensions {
				used[name] = true
			}
			for _, member := range raw {
				visit(member)
			}
		}
	}

	for _, part := range parts {
		visit(root.Get(part).Raw())
	}
	return used
}
