package bake

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/poise/poise/internal/gltfdoc"
)

// weightSet is an accessor of four floats for each vertex, where it lies in its buffer.
type weightSet struct {
	accessor      *gltfdoc.Value
	data          []byte
	stride, count int
}

const (
	weightsPerSet = 4
	floatBytes    = 4
	vertexBytes   = weightsPerSet * floatBytes // In one set.
)

func (s *weightSet) bytes(vertex, k int) []byte { return s.data[vertex*s.stride+floatBytes*k:] }

func (s *weightSet) get(vertex, k int) float64 {
	bits := binary.LittleEndian.Uint32(s.bytes(vertex, k))
	return float64(math.Float32frombits(bits))
}

func (s *weightSet) put(vertex, k int, weight float64) {
	binary.LittleEndian.PutUint32(s.bytes(vertex, k), math.Float32bits(float32(weight)))
}

// mendWeights rescales the skin weights of each vertex where they do not sum to
// 1. Exporters often leave that to rounding, and glTF counts it as an error.
func (d *document) mendWeights() {
	for _, primitive := range d.primitives() {
		sets := d.weightSets(primitive.Get("attributes"))
		if len(sets) == 0 {
			continue
		}
		for vertex := range sets[0].count {
			mendVertex(sets, vertex)
		}
	}
}

// mendVertex rescales one vertex's weights, if they need it and have a sum to divide by.
func mendVertex(sets []weightSet, vertex int) {
	const closeEnough = 1.5e-7 // A little more than the step from 1 to the next float32.

	sum := 0.0
	for _, s := range sets {
		for k := range weightsPerSet {
			weight := s.get(vertex, k)
			s.put(vertex, k, weight) // Only a signalling NaN changes: it becomes a quiet one.
			sum += weight
		}
	}
	usable := sum > 0 && sum < math.MaxFloat32
	if !usable || math.Abs(sum-1) < closeEnough {
		return
	}

	for _, s := range sets {
		for k := range weightsPerSet {
			s.put(vertex, k, s.get(vertex, k)/sum)
		}
		// The bounds may no longer hold, and weights need none.
		set(s.accessor, "min", nil)
		set(s.accessor, "max", nil)
	}
}

// weightSets returns all of a primitive's, or none unless all are plain floats.
func (d *document) weightSets(attributes *gltfdoc.Value) (sets []weightSet) {
	for {
		ref := attributes.Get(fmt.Sprint("WEIGHTS_", len(sets)))
		if !ref.Exists() {
			return sets
		}

		s, plain := d.weightSet(ref.Follow("accessors"))
		if !plain {
			return nil
		}
		if len(sets) > 0 && s.count != sets[0].count {
			return nil
		}
		sets = append(sets, s)
	}
}

// weightSet finds an accessor's data, if that is plain floats which lie within their buffer.
func (d *document) weightSet(a *gltfdoc.Value) (s weightSet, plain bool) {
	if a.Get("componentType").Int() != floatComponent || a.Get("type").Text() != "VEC4" {
		return s, false
	}
	if a.Get("sparse").Exists() || !a.Get("bufferView").Exists() {
		return s, false
	}

	view := a.Get("bufferView").Follow("bufferViews")
	s = weightSet{
		accessor: a,
		data:     d.Buffer(view.Get("buffer").Follow("buffers")),
		stride:   max(view.Get("byteStride").Int(), vertexBytes),
		count:    a.Get("count").Int(),
	}
	start := view.Get("byteOffset").Int() + a.Get("byteOffset").Int()
	if d.Failed() || view.Get("extensions").Exists() {
		return s, false
	}

	// Dividing, where multiplying might overflow, shows whether the last vertex fits.
	afterFirst := len(s.data) - start - vertexBytes
	if afterFirst < 0 || s.count-1 > afterFirst/s.stride {
		return s, false
	}
	s.data = s.data[start:]
	return s, true
}
