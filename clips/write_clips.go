package clips

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/qmuntal/gltf"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func (w *writer) addClips() error {
	rig := anim.NewRig(w.model.Skeleton)
	for i, c := range w.model.Clips {
		switch {
		case c == nil || !rig.Fits(c):
			return fmt.Errorf("clip %d was not baked for the model's skeleton", i)
		case c.Additive():
			return fmt.Errorf("clip %d %q is additive, which glTF cannot express", i, c.Name())
		}
		w.addClip(c.Animation())
	}
	return nil
}

// addClip takes linear channels, as [anim.Clip.Animation] makes them.
func (w *writer) addClip(a anim.Animation) {
	s := w.model.Skeleton
	if len(a.Channels) == 0 { // glTF wants at least one.
		rest := s.Rest(0).Translation
		a.Channels = []anim.Channel{{Property: anim.Translation, Times: []time.Duration{0}, Values: rest[:]}}
	}

	out := &gltf.Animation{Name: a.Name, Extras: extrasOf(s, &a)}
	for i := range a.Channels {
		c := &a.Channels[i]
		seconds, values := risingKeys(c)
		if end := keySeconds(a.Duration); i == 0 && end > seconds[len(seconds)-1] {
			// A glTF clip lasts until its latest key, so one channel holds on to the end.
			seconds = append(seconds, end)
			values = append(values, values[len(values)-1])
		}

		path := gltf.TRSTranslation
		shape := gltf.AccessorVec3
		switch c.Property {
		case anim.Rotation:
			path = gltf.TRSRotation
			shape = gltf.AccessorVec4
			normalize(values)
		case anim.Scale:
			path = gltf.TRSScale
		case anim.Weights:
			path = gltf.TRSWeights
			shape = gltf.AccessorScalar
		}

		output := w.addAccessor(pack(slices.Concat(values...)), gltf.TargetNone, gltf.Accessor{Type: shape})
		out.Samplers = append(out.Samplers, &gltf.AnimationSampler{Input: w.addTimes(seconds), Output: output})
		out.Channels = append(out.Channels, &gltf.AnimationChannel{
			Sampler: i,
			Target:  gltf.AnimationChannelTarget{Node: gltf.Index(s.Node(c.Joint)), Path: path},
		})
	}
	w.doc.Animations = append(w.doc.Animations, out)
}

// risingKeys returns a channel's keys at strictly rising times. Of two keys that
// share a time, the earlier moves to the float32 before, so a jump lands on time.
func risingKeys(c *anim.Channel) (seconds []float32, values [][]float32) {
	width := len(c.Values) / len(c.Times)
	for i, t := range slices.Backward(c.Times) {
		key := keySeconds(t)
		value := c.Values[i*width:][:width]
		if n := len(seconds); n > 0 && key >= seconds[n-1] {
			if seconds[n-1] == 0 || slices.Equal(value, values[n-1]) {
				continue
			}
			key = math.Nextafter32(seconds[n-1], 0)
		}
		seconds = append(seconds, key)
		values = append(values, value)
	}

	slices.Reverse(seconds)
	slices.Reverse(values)
	return seconds, values
}

func normalize(rotations [][]float32) {
	for _, v := range rotations {
		q := exact.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}.Unit()
		v[0], v[1], v[2], v[3] = float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)
	}
}

// addTimes returns an accessor for key times, which most channels share.
func (w *writer) addTimes(seconds []float32) int {
	data := pack(seconds)
	index, done := w.times[string(data)]
	if !done {
		index = w.addAccessor(data, gltf.TargetNone, gltf.Accessor{
			Type: gltf.AccessorScalar,
			Min:  []float64{float64(seconds[0])},
			Max:  []float64{float64(seconds[len(seconds)-1])},
		})
		w.times[string(data)] = index
	}
	return index
}
