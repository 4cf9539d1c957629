package clips

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

var interpolations = map[string]anim.Interpolation{
	"LINEAR": anim.Linear, "STEP": anim.Step, "CUBICSPLINE": anim.CubicSpline,
}

// readClip reads and bakes an animation. It returns nil if the document fails.
func (l *loader) readClip(v *gltfdoc.Value) *anim.Clip {
	a := anim.Animation{Name: v.Get("name").Text()}
	samplers := v.Get("samplers")
	samplerOf := func(channel *gltfdoc.Value) *gltfdoc.Value {
		return samplers.At(channel.Get("sampler").Index(samplers))
	}
	inputs := inputs{Document: l.Document, read: map[int][]float32{}, warned: map[int]bool{}}

	chosen, skipped := l.chooseChannels(v.Get("channels"))
	a.Channels = make([]anim.Channel, 0, len(chosen))
	sources := make([]channelSource, 0, len(chosen)) // By channel.
	seconds := make([][]float32, 0, len(chosen))     // By channel, and then for those that are skipped.
	for _, source := range chosen {
		read := func() {
			sampler := samplerOf(source.Value)
			keys := inputs.seconds(sampler.Get("input"))
			channel := l.readChannel(source, sampler, len(keys))
			if !l.Failed() {
				a.Channels = append(a.Channels, channel)
				sources = append(sources, source)
				seconds = append(seconds, keys)
			}
		}

		// Readers may ignore pointers, so a fault in one must not cost the file.
		if !source.pointed {
			read()
		} else if !l.Optional("the channel is skipped", read) {
			skipped = append(skipped, source.Value)
		}
		if l.Failed() {
			return nil
		}
	}

	// A clip lasts as long as its author made it, whatever it is that moves last.
	var curves []pointedCurve
	for _, channel := range skipped {
		var keys []float32
		if !l.Quietly(func() { keys = readSeconds(samplerOf(channel).Get("input"), map[int]bool{}) }) {
			continue
		}
		seconds = append(seconds, keys)
		if curve, ok := l.readCurve(channel, samplerOf(channel), keys); ok && channel.Spend(len(keys), 16*splinePieces) {
			curves = append(curves, curve)
		}
	}

	lead := l.setTimes(v, &a, seconds, curves)
	takeOutPivots(l.skeleton, a.Channels)
	a.Channels = l.gatherWeights(a.Channels, sources)
	readMarkers(v, &a, lead)
	readPlaying(v, l.skeleton, &a)
	if l.Failed() {
		return nil
	}
	clip := l.bake(v, l.skeleton, a)
	if clip == nil {
		return nil
	}
	return withWrittenCurves(v, clip, lead)
}

// setTimes gives an animation its duration and its curves, and each channel its times from the
// file's seconds. It returns the time in the file at which the clip starts.
func (l *loader) setTimes(v *gltfdoc.Value, a *anim.Animation, seconds [][]float32, curves []pointedCurve) (lead time.Duration) {
	if len(seconds) == 0 {
		return 0
	}

	line := newTimeline(seconds, l.opts.TrimLeadIn)
	if line.first < 0 {
		v.Warn("the first key is at %v s; the clip is shifted to start at 0", line.first)
	}
	converted := map[*float32][]time.Duration{} // Channels that share their keys share their times.
	for i := range a.Channels {
		first := &seconds[i][0]
		if converted[first] == nil {
			converted[first] = line.times(seconds[i])
		}
		a.Channels[i].Times = converted[first]
	}
	for i := range curves {
		a.Curves = append(a.Curves, curves[i].curve(line.times(curves[i].seconds)))
	}
	a.Duration = line.duration()

	if line.shifted {
		return exact.Authored(float64(line.first))
	}
	return 0
}

// bake bakes an animation within what is left of the size limit.
func (l *loader) bake(v *gltfdoc.Value, s *anim.Skeleton, a anim.Animation) *anim.Clip {
	a.MaxBytes = max(l.BytesLeft(), 1) // Zero would mean the default.
	c, err := anim.Bake(s, a)
	switch {
	case errors.Is(err, anim.ErrTooLarge):
		v.FailTooLarge()
	case err != nil:
		v.Fail("%w", err)
	default:
		v.Spend(c.Bytes(), 1)
	}
	return c
}

// readChannel reads everything of a channel but its times.
func (l *loader) readChannel(source channelSource, sampler *gltfdoc.Value, keys int) anim.Channel {
	c := anim.Channel{
		Joint:         source.joint,
		Property:      source.property,
		Interpolation: readInterpolation(sampler.Get("interpolation")),
	}
	if l.Failed() {
		return c
	}

	shape := gltfdoc.Vec3
	numbers := gltfdoc.Floats
	perKey := 1 // Elements of the accessor.
	switch c.Property {
	case anim.Rotation:
		shape = gltfdoc.Vec4
		numbers = gltfdoc.Fractions
	case anim.Weights:
		shape = gltfdoc.Scalar
		numbers = gltfdoc.Fractions
		perKey = len(l.skeleton.Morphs(c.Joint))
		if perKey == 0 {
			source.Get("target").Fail("node %d has no morph targets for the weights to drive", l.skeleton.Node(c.Joint))
		}
	}
	if source.morph != allMorphs {
		perKey = 1
	}
	if source.pointed {
		numbers = gltfdoc.Quantized
	}
	if c.Interpolation == anim.CubicSpline {
		perKey *= 3
	}

	output := sampler.Get("output")
	a := output.Accessor(shape, numbers)
	if want := int64(keys) * int64(perKey); int64(a.Count) != want {
		output.Fail("%d keys need %d outputs, but %s has %d", keys, want, a.Path(), a.Count)
	}
	c.Values = a.Floats(a.Count)
	if c.Property == anim.Rotation {
		if key := firstZeroRotation(c.Values, perKey); key >= 0 {
			output.Fail("key %d of %s: the rotation is zero", key, a.Path())
		}
	}
	return c
}

func readInterpolation(v *gltfdoc.Value) anim.Interpolation {
	if !v.Exists() {
		return anim.Linear
	}
	interpolation, known := interpolations[v.Text()]
	if !known {
		v.Fail("%.40q is not LINEAR, STEP or CUBICSPLINE", v.Text())
	}
	return interpolation
}

// firstZeroRotation returns the first key whose value is zero, or -1. Each key has
// perKey quaternions, with the value in the middle, between any tangents.
func firstZeroRotation(values []float32, perKey int) int {
	for key := range len(values) / (4 * perKey) {
		value := values[4*(key*perKey+perKey/2):]
		if [4]float32(value) == [4]float32{} {
			return key
		}
	}
	return -1
}
