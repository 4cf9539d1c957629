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

// mendWeights rescales the skin weights of each vertex where they do not sum to
// 1. Exporters often leave that to rounding, and glTF counts it as an error.
func (d *document) mendWeights() {
	for _, primitive := range d.primitives() {
		sets := d.weightSets(primitive.Get("attributes"))
		for vertex := 0; len(sets) > 0 && vertex < sets[0].count; vertex++ {
			each := func(visit func(float64) float64) {
				for _, s := range sets {
					for k := range 4 {
						b := s.data[vertex*s.stride+4*k:]
						binary.LittleEndian.PutUint32(b, math.Float32bits(float32(visit(float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))))))
					}
				}
			}
			sum := 0.0
			each(func(w float64) float64 { sum += w; return w })
			if !(sum > 0 && sum < math.MaxFloat32) || math.Abs(sum-1) < 1.5e-7 {
				continue
			}
			each(func(w float64) float64 { return w / sum })
			for _, s := range sets {
				set(s.accessor, "min", nil)
				set(s.accessor, "max", nil)
			}
		}
	}
}

// weightSets returns all of a primitive's, or none unless all are plain floats.
func (d *document) weightSets(attributes *gltfdoc.Value) (sets []weightSet) {
	for {
		ref := attributes.Get(fmt.Sprint("WEIGHTS_", len(sets)))
		if !ref.Exists() {
			return sets
		}
		a := ref.Follow("accessors")
		if a.Get("componentType").Int() != float || a.Get("type").Text() != "VEC4" || a.Get("sparse").Exists() || !a.Get("bufferView").Exists() {
			return nil
		}
		view := a.Get("bufferView").Follow("bufferViews")
		s := weightSet{
			accessor: a,
			data:     d.Buffer(view.Get("buffer").Follow("buffers")),
			stride:   max(view.Get("byteStride").Int(), 16),
			count:    a.Get("count").Int(),
		}
		start := view.Get("byteOffset").Int() + a.Get("byteOffset").Int()
		if room := len(s.data) - start - 16; d.Failed() || view.Get("extensions").Exists() || room < 0 || s.count-1 > room/s.stride || sets != nil && s.count != sets[0].count {
			return nil
		}
		s.data = s.data[start:]
		sets = append(sets, s)
	}
}
