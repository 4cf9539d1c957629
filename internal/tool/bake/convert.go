package bake

import (
	"errors"
	"math"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/gltfdoc"
)

// scalerName is that of the node that brings a model to metres.
const scalerName = "scale"

// unlimited is for documents of our own making.
var unlimited = files.Limits{Bytes: math.MaxUint32, Values: math.MaxInt32}

// Convert returns a GLB of a model with its present clips as the animations, whatever
// files they came from. Nodes keep their indices, and the model faces as its file does.
// If it has been scaled, a node is added above the scene for that. The options are
// those that the model was loaded with.
func Convert(m *clips.Model, o clips.Options) (file []byte, warnings []clips.Warning, err error) {
	if len(m.Clips) == 0 {
		return nil, nil, errors.New("there are no clips to write")
	}

	// The library writes the clips, on nodes with the same indices as the model's own.
	written, err := documentOf(&clips.Model{Skeleton: m.Skeleton, Clips: m.Clips}, unlimited)
	if err != nil {
		return nil, nil, err
	}

	return rewrite(m, o, func(d *document) error {
		if scale := m.Skeleton.Base().At(1, 1); scale != 1 {
			d.addCarrier(m.Skeleton, object{"name": scalerName, "scale": [3]float32{scale, scale, scale}})
		}

		c := copier{from: written, to: d, accessors: map[int]int{}}
		for _, animation := range written.Root.Get("animations").Items() {
			for _, channel := range animation.Get("channels").Items() {
				node := channel.Get("target").Get("node").Int()
				d.makeAnimatable(node, m.Skeleton.Rest(m.Skeleton.Joint(node)))
			}
			c.copyAnimation(animation)
		}
		return written.Err()
	})
}

// copier copies animations from a document that [clips.Write] made, whose accessors
// are plain floats, each with a view of its own.
type copier struct {
	from      *gltfdoc.Document
	to        *document
	accessors map[int]int // The copies, by their originals' indices.
}

func (c *copier) copyAnimation(animation *gltfdoc.Value) {
	for _, sampler := range animation.Get("samplers").Items() {
		input := c.copyAccessor(sampler.Get("input"))
		output := c.copyAccessor(sampler.Get("output"))
		set(sampler, "input", input)
		set(sampler, "output", output)
	}
	c.to.append("animations", animation.Raw().(object))
}

func (c *copier) copyAccessor(ref *gltfdoc.Value) int {
	if copied, done := c.accessors[ref.Int()]; done {
		return copied
	}

	accessor := ref.Follow("accessors")
	view := accessor.Get("bufferView").Follow("bufferViews")
	data := c.from.Buffer(view.Get("buffer").Follow("buffers"))
	data = data[view.Get("byteOffset").Int():][:view.Get("byteLength").Int()]
	set(accessor, "bufferView", c.to.addView(data))

	c.accessors[ref.Int()] = c.to.append("accessors", accessor.Raw().(object))
	return c.accessors[ref.Int()]
}
