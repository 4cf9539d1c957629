package clips

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

// pointedCurve is a channel of KHR_animation_pointer that animates one number outside the pose.
type pointedCurve struct {
	name          string
	seconds       []float32
	values        []float32
	interpolation anim.Interpolation
}

// curveName returns the name of the curve that a pointer stands for, or "" if it leads into a
// node's pose. A custom property is known by its own name, and anything else by the whole pointer.
func curveName(pointer string) string {
	if _, property, custom := strings.Cut(pointer, "/extras/"); custom {
		return strings.NewReplacer("~1", "/", "~0", "~").Replace(property)
	}
	if strings.HasPrefix(pointer, "/nodes/") && !strings.Contains(pointer, "/extensions/") {
		return ""
	}
	return pointer
}

// readCurve reads a channel that is no part of a pose, and reports whether it is a curve.
func (l *loader) readCurve(channel, sampler *gltfdoc.Value, seconds []float32) (c pointedCurve, ok bool) {
	var pointer *gltfdoc.Value
	l.Quietly(func() {
		pointer = channel.Get("target").Get("extensions").Get("KHR_animation_pointer").Get("pointer")
		c.name = curveName(pointer.Text())
	})
	if c.name == "" {
		return c, false
	}

	c.seconds = seconds
	l.Quietly(func() {
		c.interpolation = readInterpolation(sampler.Get("interpolation"))
		output := sampler.Get("output").Accessor(gltfdoc.Scalar, gltfdoc.Quantized)
		c.values = output.Floats(output.Count)
	})

	perKey := 1
	if c.interpolation == anim.CubicSpline {
		perKey = 3
	}
	if len(c.values) != perKey*len(seconds) || !exact.Finite(c.values...) {
		pointer.Warn("%.80q is no part of a pose, nor a curve of one number; the channel is skipped", pointer.Text())
		return c, false
	}
	return c, true
}

// splinePieces is how many straight lines stand for a spline between two keys.
const splinePieces = 16

// curve turns the keys into straight lines.
func (c *pointedCurve) curve(times []time.Duration) anim.Curve {
	out := anim.Curve{Name: c.name}
	add := func(t time.Duration, value float32) {
		out.Keys = append(out.Keys, anim.Key[float32]{Time: t, Value: value})
	}
	for i, t := range times {
		switch c.interpolation {
		case anim.Linear:
			add(t, c.values[i])
		case anim.Step:
			add(t, c.values[max(i-1, 0)])
			add(t, c.values[i])
		case anim.CubicSpline:
			for piece := 1; i > 0 && piece < splinePieces; piece++ {
				u := float64(piece) / splinePieces
				add(exact.LerpTime(times[i-1], t, u), c.spline(i, u, exact.Seconds(t-times[i-1])))
			}
			add(t, c.values[3*i+1])
		}
	}
	return out
}

// spline returns the value a fraction of the way to key i. Each key is a tangent, a value and a tangent.
func (c *pointedCurve) spline(i int, u, span float64) float32 {
	from, leaving := float64(c.values[3*i-2]), float64(c.values[3*i-1])
	arriving, to := float64(c.values[3*i]), float64(c.values[3*i+1])
	bulge := exact.Mul(u*(1-u)*span, exact.Lerp(leaving, -arriving, u))
	return float32(exact.Clamp(exact.Lerp(from, to, exact.Smoothstep(u))+bulge, -1e38, 1e38))
}

// curvesExtra is an animation's curves as poise writes them: by name, a time in seconds and a value for each key.
type curvesExtra map[string][][2]float64

const curvesKey = "poiseCurves"

func curvesExtraOf(curves []anim.Curve) curvesExtra {
	extra := curvesExtra{}
	for _, c := range curves {
		for _, key := range c.Keys {
			extra[c.Name] = append(extra[c.Name], [2]float64{exact.Seconds(key.Time), float64(key.Value)})
		}
	}
	return extra
}

// withWrittenCurves adds what curvesExtraOf wrote to a clip. As with markers, what does not fit only warns.
func withWrittenCurves(v *gltfdoc.Value, c *anim.Clip, lead time.Duration) *anim.Clip {
	extras, _ := v.Get("extras").Raw().(map[string]any)
	if extras[curvesKey] == nil {
		return c
	}

	var extra curvesExtra
	text, err := json.Marshal(extras[curvesKey])
	if err == nil {
		err = json.Unmarshal(text, &extra)
	}

	var curves []anim.Curve
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		curve := anim.Curve{Name: name}
		for _, key := range extra[name] {
			curve.Keys = append(curve.Keys, anim.Key[float32]{Time: max(exact.Authored(key[0])-lead, 0), Value: float32(key[1])})
		}
		curves = append(curves, curve)
	}

	with, refusal := c.WithCurves(curves...)
	if err != nil || refusal != nil {
		v.Get("extras").Get(curvesKey).Warn("expected lists of [time, value] in order of time; the curves are skipped")
		return c
	}
	return with
}

// curves returns what the span has of a clip's curves.
func (s span) curves(c *anim.Clip) (cut []anim.Curve) {
	for _, whole := range c.Curves() {
		keys := []anim.Key[float32]{{Time: s.timeOf(s.from), Value: whole.At(s.from)}}
		for _, key := range whole.Keys {
			if s.from < key.Time && key.Time <= s.to {
				keys = append(keys, anim.Key[float32]{Time: s.timeOf(key.Time), Value: key.Value})
			}
		}
		keys = append(keys, anim.Key[float32]{Time: s.timeOf(s.to), Value: whole.At(s.to)})

		if s.reverse {
			slices.Reverse(keys)
		}
		cut = append(cut, anim.Curve{Name: whole.Name, Keys: keys})
	}
	return cut
}
