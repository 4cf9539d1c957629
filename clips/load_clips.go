package clips

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

var (
	properties = map[string]anim.Property{
		"translation": anim.Translation, "rotation": anim.Rotation, "scale": anim.Scale, "weights": anim.Weights,
	}
	interpolations = map[string]anim.Interpolation{
		"LINEAR": anim.Linear, "STEP": anim.Step, "CUBICSPLINE": anim.CubicSpline,
	}
)

// channelSource is a channel that will be used, and where it is in the file.
type channelSource struct {
	*gltfdoc.Value
	joint    anim.Joint
	property anim.Property
}

// readClip reads and bakes an animation. It returns nil if the document fails.
func (l *loader) readClip(v *gltfdoc.Value) *anim.Clip {
	a := anim.Animation{Name: v.Get("name").Text()}
	samplers := v.Get("samplers")
	warned := map[int]bool{}
	var seconds [][]float32 // By channel.
	for _, source := range l.chooseChannels(v.Get("channels")) {
		sampler := samplers.At(source.Get("sampler").Index(samplers))
		keys := readSeconds(sampler.Get("input"), warned)
		channel := l.readChannel(source, sampler, len(keys))
		if l.Failed() {
			return nil
		}
		a.Channels = append(a.Channels, channel)
		seconds = append(seconds, keys)
	}

	lead := l.setTimes(v, &a, seconds)
	readMarkers(v, &a, lead)
	if l.Failed() {
		return nil
	}
	return l.bake(v, a)
}

// setTimes gives an animation its duration, and each channel its times from the
// file's seconds. It returns the time in the file at which the clip starts.
func (l *loader) setTimes(v *gltfdoc.Value, a *anim.Animation, seconds [][]float32) (lead time.Duration) {
	if len(seconds) == 0 {
		return 0
	}

	line := newTimeline(seconds, l.opts.TrimLeadIn)
	if line.first < 0 {
		v.Warn("the first key is at %v s; the clip is shifted to start at 0", line.first)
	}
	for i := range a.Channels {
		a.Channels[i].Times = line.times(seconds[i])
	}
	a.Duration = line.duration()

	if line.shifted {
		return exact.Authored(float64(line.first))
	}
	return 0
}

// bake bakes an animation within what is left of the size limit.
func (l *loader) bake(v *gltfdoc.Value, a anim.Animation) *anim.Clip {
	a.MaxBytes = max(l.BytesLeft(), 1) // Zero would mean the default.
	c, err := anim.Bake(l.skeleton, a)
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

// chooseChannels returns the last channel for each property of a node.
func (l *loader) chooseChannels(channels *gltfdoc.Value) []channelSource {
	var chosen []channelSource
	places := map[channelSource]int{}
	for _, v := range channels.Items() {
		target := v.Get("target").Need()
		node := target.Get("node")
		path := target.Get("path").Need()
		property, known := properties[path.Text()]
		if !known {
			path.Warn("%.40q cannot be animated; the channel is skipped", path.Text())
			continue
		}
		if !node.Exists() {
			target.Warn("there is no node; the channel is skipped")
			continue
		}

		key := channelSource{joint: l.joint(node), property: property}
		if i, taken := places[key]; taken {
			v.Warn("%s animates the same %v of node %d; this later channel is used",
				chosen[i].Path(), property, node.Int())
			chosen[i].Value = v
			continue
		}

		if property != anim.Weights && node.Follow("nodes").Get("matrix").Exists() {
			v.Warn("node %d has a matrix, which glTF does not allow to be animated; its %v is replaced",
				node.Int(), property)
		}
		places[key] = len(chosen)
		chosen = append(chosen, channelSource{Value: v, joint: key.joint, property: property})
	}
	return chosen
}

// readSeconds reads and checks key times. It warns once for each accessor.
func readSeconds(input *gltfdoc.Value, warned map[int]bool) []float32 {
	a := input.Accessor(gltfdoc.Scalar, gltfdoc.Floats)
	seconds := a.Floats(a.Count)
	for i, t := range seconds {
		switch {
		case t < -latestKey || t > latestKey:
			input.Fail("key %d of %s: the time %v s is out of range", i, a.Path(), t)
			return nil
		case i > 0 && t < seconds[i-1]:
			input.Fail("key %d of %s: time decreases from %v to %v s", i, a.Path(), seconds[i-1], t)
			return nil
		case i > 0 && t == seconds[i-1] && !warned[input.Int()]:
			warned[input.Int()] = true
			input.Warn("keys %d and %d of %s are both at %v s; the value jumps to the later one", i-1, i, a.Path(), t)
		}
	}
	input.Spend(len(seconds), 8) // What they take as durations.
	return seconds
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
