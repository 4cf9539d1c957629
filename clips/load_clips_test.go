package clips_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// slide makes node 0's X equal to the number of the key.
func slide(interpolation string, times ...float32) func(*document) {
	return func(d *document) {
		var values []float32
		for i := range times {
			values = append(values, float32(i), 0, 0)
		}
		d.animate("translation", interpolation, times, values)
	}
}

func trimmed(edit func(*document)) func(*document) {
	return func(d *document) {
		edit(d)
		d.opts.TrimLeadIn = true
	}
}

func atX(seconds float64, x float32) check { return movesTo(seconds, x, 0, 0) }

func TestKeyTimes(t *testing.T) {
	const input = sampler0 + ".input: "
	runCases(t, []loadCase{
		{name: "max is not believed", set: []string{"accessors[0].max", "[9]"}, check: lasts(1)},
		{name: "round length", edit: slide("LINEAR", 0, 0.8), check: all(lasts(0.8), atX(0.8, 1))},
		{name: "length is rounded up", edit: slide("STEP", 0, 1.0/3), check: all(lasts(0.333334), atX(0.333334, 1))},
		{name: "ends are held", edit: func(d *document) {
			slide("LINEAR", 1, 2)(d)
			d.channel(1, "scale", "LINEAR", []float32{3}, []float32{2, 2, 2})
		}, check: all(lasts(3), atX(0.5, 0), atX(1.5, 0.5), atX(2.5, 1))},
		{name: "the rest stays", set: []string{"nodes[0].scale", "[2,3,4]"}, check: func(t *testing.T, m *clips.Model) {
			assert.Equal(t, mgl32.Vec3{1, 5, 3}, sample(m, 0.5).Position(1))
		}},
		{name: "a pose", edit: func(d *document) { d.animate("translation", "LINEAR", []float32{0}, []float32{7, 0, 0}) },
			check: all(lasts(0), atX(0, 7), atX(5, 7))},
		{name: "no channels", set: []string{"animations[0]", "{}"}, check: all(lasts(0), atX(0, 0))},
		{name: "lead-in trimmed", edit: trimmed(slide("STEP", 1.0/30, 13.0/30, 31.0/30)), check: all(lasts(1), atX(0.399999, 0), atX(0.4, 1), atX(1, 2))},
		{name: "only the common lead-in", edit: trimmed(func(d *document) {
			slide("LINEAR", 2, 3)(d)
			d.channel(1, "scale", "LINEAR", []float32{0.5}, []float32{2, 2, 2})
		}), check: all(lasts(2.5), atX(2, 0.5))},
		{name: "the earliest channel need not be the last", edit: trimmed(func(d *document) {
			slide("LINEAR", 0.5, 1.5)(d)
			d.channel(1, "scale", "LINEAR", []float32{1}, []float32{2, 2, 2})
		}), check: all(lasts(1), atX(0.5, 0.5))},
		{name: "one late key trimmed", edit: trimmed(slide("LINEAR", 0.7)), check: lasts(0)},
		{name: "negative", edit: slide("STEP", -0.5, 0, 0.3), warns: []string{"animations[0]: the first key is at -0.5 s"},
			check: all(lasts(0.8), atX(0.499999, 0), atX(0.5, 1), atX(0.8, 2))},
		{name: "equal", edit: slide("LINEAR", 0, 1, 1, 2), warns: []string{input + "keys 1 and 2 of accessors[2] are both at 1 s"},
			check: all(atX(0.999999, 1), atX(1, 2), atX(1.5, 2.5))},
		{name: "closer than a nanosecond", edit: slide("STEP", 0, 1e-12, 2e-12), check: all(atX(0, 0), atX(1e-9, 1), atX(2e-9, 2))},
		{name: "decreasing", edit: slide("LINEAR", 0, 2, 1), err: input + "key 2 of accessors[2]: time decreases from 2 to 1 s"},
		{name: "absurd", edit: slide("LINEAR", 0, 1e30), err: input + "key 1 of accessors[2]: the time 1e+30 s is out of range"},
	})
}

func TestStepSwitchesAtItsKeyHoweverItIsTyped(t *testing.T) {
	for _, seconds := range []float64{0.1, 0.4, 0.7, 1, 1.0 / 3, 2.2, 59.9, 3600.1} {
		d, key := newDocument(), float32(seconds)
		slide("STEP", 0, key, 4000)(d)
		all(atX(seconds, 1), atX(float64(key), 1), atX(float64(math.Nextafter32(key, 0)), 0))(t, d.load(t))
	}
}

func TestOutputCounts(t *testing.T) {
	weights := func(interpolation string, values ...float32) func(*document) {
		return func(d *document) {
			d.morphs()
			d.animate("weights", interpolation, []float32{0, 1}, values)
		}
	}
	const output = sampler0 + ".output: "
	runCases(t, []loadCase{
		{name: "too few", set: []string{"accessors[1].count", "1"}, err: output + "2 keys need 2 outputs, but accessors[1] has 1"},
		{name: "too many", set: []string{"accessors[0].count", "1"}, err: output + "1 keys need 1 outputs"},
		{name: "spline without tangents", set: []string{sampler0 + ".interpolation", `"CUBICSPLINE"`}, err: output + "2 keys need 6 outputs"},
		{name: "weights", edit: weights("LINEAR", 0, 1, 1, 0), check: weighs(0.25, 0.25, 0.75)},
		{name: "spline weights", edit: weights("CUBICSPLINE", 9, 9, 0, 1, 1, -1, 1, -1, 1, 0, 9, 9), check: weighs(0.25, 0.25, 0.75)},
		{name: "weights for one target", edit: weights("LINEAR", 0, 1), err: output + "2 keys need 4 outputs"},
		{name: "weights for no target", edit: weights("LINEAR", 0, 1), set: []string{"nodes[0].mesh", "null"}, err: channel0 + ".target: node 0 has no morph targets"},
	})
}

func TestInterpolation(t *testing.T) {
	turn := func(interpolation string, end float32, values ...float32) func(*document) {
		return func(d *document) { d.animate("rotation", interpolation, []float32{0, end}, values) }
	}
	const half = math.Sqrt2 / 2
	degrees := func(z, w float64) float64 { return exact.Degrees(2 * math.Atan2(z, w)) }
	runCases(t, []loadCase{
		{name: "keys are normalized", edit: turn("LINEAR", 1, 0, 0, 0, 5, 0, 0, 0.1, 0.1), check: all(turnsTo(0.25, 22.5), turnsTo(1, 90))},
		{name: "short arc", edit: turn("LINEAR", 1, 0, 0, 0, 1, 0, 0, -half, -half), check: turnsTo(0.5, 45)},
		{name: "to the same rotation negated", edit: turn("LINEAR", 1, 0, 0, half, half, 0, 0, -half, -half), check: turnsTo(0.5, 90)},
		{name: "zero key", edit: turn("LINEAR", 1, 0, 0, 0, 1, 0, 0, 0, 0), err: sampler0 + ".output: key 1 of accessors[3]: the rotation is zero"},
		{name: "zero key between tangents", edit: turn("CUBICSPLINE", 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0),
			err: sampler0 + ".output: key 1 of accessors[3]: the rotation is zero"},
		{name: "spline tangents scale with the interval", edit: turn("CUBICSPLINE", 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0),
			check: turnsTo(1, degrees(0.125*2*3, 1))},
		{name: "a spline's frames have length 1, to weigh alike in a blend",
			edit: turn("CUBICSPLINE", 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0),
			check: func(t *testing.T, m *clips.Model) {
				values := m.Clips[0].Animation().Channels[0].Values
				assert.Greater(t, len(values), 8)
				for q := range slices.Chunk(values, 4) {
					assert.InDelta(t, 1, mgl32.Vec4(q).Len(), 1e-6)
				}
			}},
		{name: "a spline keeps signs", edit: turn("CUBICSPLINE", 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -half, -half, 0, 0, 0, 0),
			check: turnsTo(0.5, -135)},
		{name: "linear by default", set: []string{sampler0 + ".interpolation", "null"}},
		{name: "unknown", set: []string{sampler0 + ".interpolation", `"CATMULLROMSPLINE"`}, err: sampler0 + `.interpolation: "CATMULLROMSPLINE" is not`},
	})
}

func TestChannels(t *testing.T) {
	const second = "animations[0].channels[1]"
	runCases(t, []loadCase{
		{name: "no node", set: []string{second, `{"sampler":0,"target":{"path":"scale"}}`}, warns: []string{second + ".target: there is no node"}},
		{name: "pointer", set: []string{second, `{"sampler":7,"target":{"path":"pointer"}}`, "extensionsRequired", `["KHR_animation_pointer"]`},
			warns: []string{second + ".target.extensions.KHR_animation_pointer.pointer: a value is required; the channel is skipped"}},
		{name: "unknown path", set: []string{second, `{"sampler":7,"target":{"path":"colour"}}`},
			warns: []string{second + `.target.path: "colour" cannot be animated`}},
		{name: "the last wins", edit: func(d *document) { d.channel(0, "translation", "STEP", []float32{0}, []float32{9, 0, 0}) },
			warns: []string{second + ": " + channel0 + " animates the same translation of node 0"}, check: atX(0.5, 9)},
		{name: "no such node", set: []string{channel0 + ".target.node", "2"}, err: channel0 + ".target.node: there is no nodes[2]"},
		{name: "no sampler", set: []string{channel0 + ".sampler", "null"}, err: channel0 + ".sampler: a value is required"},
		{name: "no such sampler", set: []string{channel0 + ".sampler", "1"}, err: channel0 + ".sampler: there is no " + "animations[0].samplers[1]"},
		{name: "no input", set: []string{sampler0 + ".input", "null"}, err: sampler0 + ".input: a value is required"},
		{name: "no output", set: []string{sampler0 + ".output", "null"}, err: sampler0 + ".output: a value is required"},
	})
}
