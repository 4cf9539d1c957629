package gltfdoc

import (
	"slices"
	"strings"
)

// knownExtensions either leave nodes, skins and keys as they are, or are dealt
// with where they are met.
var knownExtensions = append([]string{
	"KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_gaussian_splatting",
	"EXT_mesh_gpu_instancing", "EXT_mesh_manifold", "EXT_mesh_primitive_restart",
	"KHR_techniques_webgl", "KHR_technique_webgl", "KHR_xmp_json_ld",
	"KHR_animation_pointer", "KHR_node_visibility",
	"VRM", "VRMC_vrm", "VRMC_vrm_animation", "VRMC_springBone", "VRMC_node_constraint",
}, MeshoptExtensions...)

// appearanceFamilies follow the vendor in the names of extensions that only
// change how a model looks, as in "KHR_materials_unlit".
var appearanceFamilies = []string{"materials", "texture", "lights"}

func checkExtensions(required *Value) {
	for _, v := range required.Items() {
		name := v.Text()
		words := strings.SplitN(name, "_", 3)
		appearance := len(words) == 3 && slices.Contains(appearanceFamilies, words[1])
		if !appearance && !slices.Contains(knownExtensions, name) {
			v.Fail("the file requires the unknown extension %q", name)
		}
	}
}
