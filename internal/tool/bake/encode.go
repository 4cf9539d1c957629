package bake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/gltfdoc"
)

// HasOwnClips reports whether a file is a model with clips that are not a baked run.
func HasOwnClips(file []byte) bool {
	d, err := gltfdoc.Parse(file, gltfdoc.InFS(nil, "."), files.Limits{})
	if err != nil {
		return false
	}

	nodes, _ := d.Root.Get("nodes").Raw().([]any)
	animations, _ := d.Root.Get("animations").Raw().([]any)
	if len(animations) != 1 {
		return len(animations) > 1
	}

	// A baked run is one animation, in a file with a carrier.
	isCarrier := func(node any) bool {
		members, _ := node.(object)
		return members["name"] == carrierName
	}
	return !slices.ContainsFunc(nodes, isCarrier)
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
		quarterTurns := int(math.Round(t.facing.Yaw() / (math.Pi / 2)))
		bare.Skeleton = m.Skeleton.Turned(-quarterTurns)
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

// animate adds the take to the document, leaving out the tracks that stay at rest.
func (t *Take) animate(d *document, carrier int, name string) {
	s := t.character.Definition().Rig().Skeleton()
	rest := anim.NewPose(s)

	// These are the accessors for the times of a track with every key, and of one with only the first.
	everyTime := d.addTimes(t.times)
	firstTime := sync.OnceValue(func() int { return d.addTimes([]float32{0}) })

	var channels, samplers []any
	for i, k := range t.tracks {
		input := everyTime
		if k.constant() {
			switch {
			case i == 0:
				// The root's translation always has every key, so the animation has the run's length.
				k.values = slices.Repeat(k.values, len(t.times))
			case near(k.values, k.value(rest, anim.Identity())):
				continue
			default:
				input = firstTime()
			}
		}

		node := carrier
		if k.joint != anim.NoJoint {
			node = s.Node(k.joint)
		}
		if target := d.Root.Get("nodes").At(node); target.Get("matrix").Exists() {
			splitMatrix(target, s.Rest(k.joint))
		}

		target := object{"node": node, "path": k.property.String()}
		channels = append(channels, object{"sampler": len(samplers), "target": target})
		samplers = append(samplers, object{"input": input, "output": d.addValues(&k)})
	}
	d.append("animations", object{"name": name, "channels": channels, "samplers": samplers})
}

// addTimes adds the accessor of a sampler's input.
func (d *document) addTimes(times []float32) int {
	first, last := times[:1], times[len(times)-1:]
	return d.addAccessor(times, object{"type": "SCALAR", "count": len(times), "min": first, "max": last})
}

// addValues adds the accessor of a sampler's output.
func (d *document) addValues(k *track) int {
	if k.property == anim.Weights {
		return d.addAccessor(k.values, object{"type": "SCALAR", "count": len(k.values)})
	}
	return d.addAccessor(k.values, object{"type": fmt.Sprint("VEC", k.width), "count": len(k.values) / k.width})
}

// splitMatrix gives a node its rest as a translation, a rotation and a scale, as glTF
// demands of an animated one.
func splitMatrix(node *gltfdoc.Value, rest anim.Transform) {
	set(node, "matrix", nil)
	set(node, "translation", rest.Translation)
	set(node, "rotation", append(rest.Rotation.V[:], rest.Rotation.W))
	set(node, "scale", rest.Scale)
}
