package bake

import (
	"errors"
	"fmt"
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

	if animations := d.Root.Peek().Get("animations").Len(); animations != 1 {
		return animations > 1
	}

	// A baked run is one animation, in a file with a carrier.
	nodes := d.Root.Peek().Get("nodes")
	for i := range nodes.Len() {
		if nodes.At(i).Get("name").Text() == carrierName {
			return false
		}
	}
	return true
}

// Encode returns a GLB of the model with this as its one animation. Nodes
// keep their indices, and one is added above the scene to carry the root. The
// options are those that the model was loaded with.
func (a *Animation) Encode(name string, o clips.Options) (file []byte, warnings []clips.Warning, err error) {
	if len(a.times) == 0 {
		return nil, nil, errors.New("the run had no ticks")
	}
	model := a.character.Definition().Model()
	return rewrite(model, o, func(d *document) error {
		carrier := d.addCarrier(model.Skeleton, object{"name": carrierName})
		if !d.Failed() {
			a.animate(d, carrier, name)
		}
		return d.Err()
	})
}

// animate adds the animation to the document, leaving out the tracks that stay at rest.
func (a *Animation) animate(d *document, carrier int, name string) {
	s := a.character.Definition().Rig().Skeleton()
	rest := anim.NewPose(s)

	// These are the accessors for the times of a track with every key, and of one with only the first.
	everyTime := d.addTimes(a.times)
	firstTime := sync.OnceValue(func() int { return d.addTimes([]float32{0}) })

	var channels, samplers []any
	for i, k := range a.tracks {
		input := everyTime
		if k.constant() {
			switch {
			case i == 0:
				// The root's translation always has every key, so the animation has the run's length.
				k.values = slices.Repeat(k.values, len(a.times))
			case near(k.values, k.value(rest, anim.Identity())):
				continue
			default:
				input = firstTime()
			}
		}

		node := carrier
		if k.joint != anim.NoJoint {
			node = s.Node(k.joint)
			d.makeAnimatable(node, s.Rest(k.joint))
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

// makeAnimatable gives a node that has a matrix its rest as a translation, a rotation
// and a scale instead, as glTF demands.
func (d *document) makeAnimatable(index int, rest anim.Transform) {
	node := d.Root.Get("nodes").At(index)
	if !node.Get("matrix").Exists() {
		return
	}

	set(node, "matrix", nil)
	set(node, "translation", rest.Translation)
	set(node, "rotation", append(rest.Rotation.V[:], rest.Rotation.W))
	set(node, "scale", rest.Scale)
}
