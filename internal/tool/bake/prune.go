package bake

import (
	"maps"
	"slices"
	"strings"

	"github.com/poise/poise/internal/gltfdoc"
)

// understood is how the names start, after the vendor, of the extensions that
// refer to no accessor or buffer view but where this file looks.
var understood = []string{
	"materials_", "texture_", "lights_punctual", "mesh_quantization", "meshopt_compression", "draco_mesh_compression",
	"mesh_gpu_instancing", "animation_pointer", "node_visibility", "xmp", "vrm", "springBone", "node_constraint",
}

// dropAnimations removes the animations, and the data that only they used. That
// renumbers accessors and views, so the data stays if an extension that is not
// understood might refer to them.
func (d *document) dropAnimations() {
	set(d.Root, "animations", nil)
	safe := d.understandsExtensions()

	isPointer := func(name any) bool { return name == "KHR_animation_pointer" }
	for _, key := range []string{"extensionsUsed", "extensionsRequired"} {
		all, _ := d.Root.Get(key).Raw().([]any)
		setList(d.Root, key, slices.DeleteFunc(all, isPointer))
	}

	if safe {
		d.prune("accessors", d.accessorReferences())
		d.prune("bufferViews", d.viewReferences())
	}
}

// understandsExtensions reports whether every extension that is used is understood.
func (d *document) understandsExtensions() bool {
	all := true
	for _, v := range d.Root.Get("extensionsUsed").Items() {
		if !isUnderstood(v.Text()) {
			all = false // The rest are still read, which checks that they are text.
		}
	}
	return all
}

func isUnderstood(extension string) bool {
	if extension == "VRM" { // VRM 0 has no vendor.
		return true
	}
	_, name, _ := strings.Cut(extension, "_")
	return slices.ContainsFunc(understood, func(start string) bool { return strings.HasPrefix(name, start) })
}

// reference is a member of an object that holds an index, if it is present.
type reference struct {
	owner *gltfdoc.Value
	key   string
}

// members returns a reference for each member of an object, such as a primitive's attributes.
func members(v *gltfdoc.Value) (all []reference) {
	keys, _ := v.Raw().(object)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		all = append(all, reference{owner: v, key: key})
	}
	return all
}

func (d *document) primitives() (all []*gltfdoc.Value) {
	for _, mesh := range d.Root.Get("meshes").Items() {
		for _, primitive := range mesh.Get("primitives").Items() {
			all = append(all, primitive)
		}
	}
	return all
}

func (d *document) accessorReferences() (all []reference) {
	for _, primitive := range d.primitives() {
		all = append(all, reference{owner: primitive, key: "indices"})
		all = append(all, members(primitive.Get("attributes"))...)
		for _, target := range primitive.Get("targets").Items() {
			all = append(all, members(target)...)
		}
	}
	for _, skin := range d.Root.Get("skins").Items() {
		all = append(all, reference{owner: skin, key: "inverseBindMatrices"})
	}
	for _, node := range d.Root.Get("nodes").Items() {
		instancing := node.Get("extensions").Get("EXT_mesh_gpu_instancing")
		all = append(all, members(instancing.Get("attributes"))...)
	}
	return all
}

func (d *document) viewReferences() (all []reference) {
	add := func(owners ...*gltfdoc.Value) {
		for _, owner := range owners {
			all = append(all, reference{owner: owner, key: "bufferView"})
		}
	}

	for _, accessor := range d.Root.Get("accessors").Items() {
		add(accessor, accessor.Get("sparse").Get("indices"), accessor.Get("sparse").Get("values"))
	}
	for _, image := range d.Root.Get("images").Items() {
		add(image)
	}
	for _, primitive := range d.primitives() {
		add(primitive.Get("extensions").Get("KHR_draco_mesh_compression"))
	}
	return all
}

// prune keeps the items of a top-level array that are referred to, in order.
func (d *document) prune(array string, references []reference) {
	items := d.Root.Get(array)
	references = slices.DeleteFunc(references, func(r reference) bool { return !r.owner.Get(r.key).Exists() })
	var used []int
	for _, r := range references {
		used = append(used, r.owner.Get(r.key).Index(items))
	}
	if d.Failed() {
		return
	}

	// An item's new index is its place among those that are used.
	sorted := slices.Compact(slices.Sorted(slices.Values(used)))
	for i, r := range references {
		now, _ := slices.BinarySearch(sorted, used[i])
		set(r.owner, r.key, index(now))
	}

	var kept []any
	for _, i := range sorted {
		kept = append(kept, items.At(i).Raw())
	}
	setList(d.Root, array, kept)
}
