package bake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/gltfdoc"
)

// carrierName is that of the node that carries the root.
const carrierName = "root motion"

// HasOwnClips reports whether a file is a model with clips that are not a baked run.
func HasOwnClips(file []byte) bool {
	d, err := gltfdoc.Parse(file, gltfdoc.InFS(nil, "."), files.Limits{})
	if err != nil {
		return false
	}
	nodes, _ := d.Root.Get("nodes").Raw().([]any)
	animations, _ := d.Root.Get("animations").Raw().([]any)
	return len(animations) > 1 || len(animations) == 1 && !slices.ContainsFunc(nodes, func(node any) bool {
		members, _ := node.(object)
		return members["name"] == carrierName
	})
}

// Encode returns a GLB of the model with the take as its one animation. Nodes
// keep their indices, and one is added above the scene to carry the root. The
// options are those that the model was loaded with.
func (t *Take) Encode(name string, o clips.Options) (file []byte, warnings []clips.Warning, err error) {
	if len(t.times) == 0 {
		return nil, nil, errors.New("the run had no ticks")
	}
	model := t.character.Definition().Model()
	source, err := t.reopen(model, o)
	if err == nil {
		source.Warnings = nil // Loading the model gave those.
		file, err = t.encode(source, model, name)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", cmp.Or(model.File, "the model"), err)
	}
	for _, w := range source.Warnings {
		warnings = append(warnings, clips.Warning{Path: w.Path, Message: w.Err.Error()})
	}
	return file, warnings, nil
}

// reopen reads a model's document again, or makes one for a model that has none.
func (t *Take) reopen(m *clips.Model, o clips.Options) (*gltfdoc.Document, error) {
	limits := files.LimitsOf(o.Limits)
	if m.File == "" {
		var file bytes.Buffer
		bare := *m
		bare.Clips = nil
		// The take's root turns the model, so the document must not.
		bare.Skeleton = m.Skeleton.Turned(-int(math.Round(t.facing.Yaw() / (math.Pi / 2))))
		if err := clips.Write(&file, &bare); err != nil {
			return nil, err
		}
		return gltfdoc.Parse(file.Bytes(), gltfdoc.InFS(nil, "."), limits)
	}
	data, err := files.Read(nil, m.File, files.Bytes, limits)
	if err != nil {
		return nil, err
	}
	dir, _ := filepath.Split(m.File)
	return gltfdoc.Parse(data, gltfdoc.OnDisk(cmp.Or(dir, "."), o.Root), limits)
}

func (t *Take) encode(source *gltfdoc.Document, m *clips.Model, name string) ([]byte, error) {
	d := document{Document: source}
	if d.Root.Get("nodes").Len() < m.Skeleton.Len() {
		return nil, errors.New("the file has changed since it was loaded")
	}
	d.dropAnimations()
	d.mendWeights()
	d.gatherBuffers()
	d.gatherImages()
	carrier := d.addCarrier(m.Skeleton)
	if d.Failed() {
		return nil, d.Err()
	}
	t.animate(&d, carrier, name)
	return d.glb()
}

// addCarrier puts a new node above the roots of the scene, and returns its index.
func (d *document) addCarrier(s *anim.Skeleton) int {
	nodes := d.Root.Get("nodes")
	scenes := d.Root.Get("scenes")
	carrier := nodes.Len()
	isChild := map[int]bool{}
	for _, node := range nodes.Items() {
		for _, child := range node.Get("children").Items() {
			isChild[child.Int()] = true
		}
	}
	// What belongs only to other scenes stays there.
	shown := map[int]bool{}
	elsewhere := map[int]bool{}
	main := min(d.Root.Get("scene").Int(), max(scenes.Len()-1, 0))
	for i, scene := range scenes.Items() {
		for _, node := range scene.Get("nodes").Items() {
			shown[node.Int()], elsewhere[node.Int()] = shown[node.Int()] || i == main, true
		}
	}
	var carried []any
	isCarried := map[int]bool{}
	for i, node := range nodes.Items() {
		// A skin places its mesh, so one that the skeleton does not have can stay at the top.
		apart := i >= s.Len() && node.Get("skin").Exists()
		if !isChild[i] && !apart && (shown[i] || !elsewhere[i]) {
			carried = append(carried, i)
			isCarried[i] = true
		}
	}
	for i, scene := range scenes.Items() {
		var roots []any
		for _, node := range scene.Get("nodes").Items() {
			if !isCarried[node.Int()] && !isChild[node.Int()] {
				roots = append(roots, node.Int())
			}
		}
		if i == main || len(roots) < scene.Get("nodes").Len() {
			set(scene, "nodes", append(roots, carrier))
		}
	}
	if scenes.Len() == 0 {
		d.append("scenes", object{"nodes": []any{carrier}})
	}
	set(d.Root, "scene", index(main))
	node := object{"name": carrierName}
	if carried != nil {
		node["children"] = carried
	}
	return d.append("nodes", node)
}

func (t *Take) animate(d *document, carrier int, name string) {
	s := t.character.Definition().Rig().Skeleton()
	rest := anim.NewPose(s)
	timesOf := func(times ...float32) int {
		return d.addAccessor(times, object{"type": "SCALAR", "count": len(times), "min": times[:1], "max": times[len(times)-1:]})
	}
	// The root's translation always has every key, so the animation has the run's length.
	every := timesOf(t.times...)
	once := -1
	var channels, samplers []any
	for i := range t.tracks {
		k := t.tracks[i]
		node := carrier
		input := every
		if k.joint != anim.NoJoint {
			node = s.Node(k.joint)
		}
		switch {
		case !k.constant():
		case i == 0:
			k.values = slices.Repeat(k.values, len(t.times))
		case near(k.values, k.value(rest, anim.Identity())):
			continue
		default:
			if once < 0 {
				once = timesOf(0)
			}
			input = once
		}
		if target := d.Root.Get("nodes").At(node); target.Get("matrix").Exists() {
			splitMatrix(target, s.Rest(k.joint))
		}
		output := object{"type": fmt.Sprint("VEC", k.width), "count": len(k.values) / k.width}
		if k.property == anim.Weights {
			output = object{"type": "SCALAR", "count": len(k.values)}
		}
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": node, "path": k.property.String()}})
		samplers = append(samplers, object{"input": input, "output": d.addAccessor(k.values, output)})
	}
	d.append("animations", object{"name": name, "channels": channels, "samplers": samplers})
}

// splitMatrix gives a node its rest transform in parts, as glTF demands of an animated one.
func splitMatrix(node *gltfdoc.Value, rest anim.Transform) {
	set(node, "matrix", nil)
	set(node, "translation", rest.Translation)
	set(node, "rotation", append(rest.Rotation.V[:], rest.Rotation.W))
	set(node, "scale", rest.Scale)
}
