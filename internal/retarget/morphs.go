package retarget

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Expression is a VRM expression: in a file of clips what plays it, and in an
// avatar what it shows.
type Expression struct {
	Name   string
	Driver anim.Joint // Its X translation is the weight; NoJoint in an avatar.
	Binary bool       // Whether the weight is rounded to 0 or 1.
	Binds  []MorphBind
	Paints bool // Whether it binds a material or a texture, which is the host's to show.

	// What it does to the expressions of blinking, of the eyes' direction, and of speech.
	OverBlink, OverLook, OverMouth Override
}

// Override is how an expression holds others back.
type Override uint8

// The overrides.
const (
	OverrideNone  Override = iota
	OverrideBlock          // Wholly, as soon as it shows at all.
	OverrideBlend          // By its weight.
)

// MorphBind is a morph target's weight in a full expression.
type MorphBind struct {
	Joint  anim.Joint
	Morph  int
	Weight float64
}

// drivers returns the joints whose translation is a weight, not a place.
func (r *Rig) drivers() map[anim.Joint]bool {
	drivers := map[anim.Joint]bool{}
	for _, e := range r.Expressions {
		drivers[e.Driver] = true
	}
	return drivers
}

// signal is a number that the source's clips may animate.
type signal struct {
	joint    anim.Joint
	property anim.Property // Weights, or Translation for an expression.
	morph    int
}

// morphTerm is what one signal adds to one of the target's morph weights.
type morphTerm struct {
	signal
	target int // The morph target's index on its joint.
	gain   float64
	binary bool
}

// morphSink is a joint of the target and what drives its morph targets.
type morphSink struct {
	joint anim.Joint
	terms []morphTerm
}

// binaryThreshold is the weight above which a binary expression is shown.
const binaryThreshold = 0.5

// convertMorphs returns a channel for each sink that the clip drives.
func convertMorphs(sinks []morphSink, from, onto *anim.Skeleton, c *anim.Clip, a *anim.Animation) []anim.Channel {
	keyed := map[signal]*anim.Channel{}
	for i := range a.Channels {
		ch := &a.Channels[i]
		keyed[signal{joint: ch.Joint, property: ch.Property}] = ch
	}

	var channels []anim.Channel
	for _, sink := range sinks {
		terms, timing := sink.drivenBy(keyed)
		if terms == nil {
			continue
		}
		ch := anim.Channel{Joint: sink.joint, Property: anim.Weights, Times: KeyTimes(a.Duration, timing)}
		Sweep(from, c, ch.Times, func(p *anim.Pose) {
			ch.Values = appendWeights(ch.Values, onto.Morphs(sink.joint), terms, p)
		})
		channels = append(channels, ch)
	}
	return channels
}

// drivenBy returns the sink's terms that a clip keys, and channels that have every
// time at which their sum needs a key.
func (s *morphSink) drivenBy(keyed map[signal]*anim.Channel) (terms []morphTerm, timing []*anim.Channel) {
	for _, term := range s.terms {
		ch := keyed[signal{joint: term.joint, property: term.property}]
		if ch == nil {
			continue
		}

		terms = append(terms, term)
		timing = append(timing, ch)
		switch {
		case term.binary:
			timing = append(timing, crossings(ch, binaryThreshold))
		case term.property == anim.Translation:
			timing = append(timing, crossings(ch, 0), crossings(ch, 1))
		}
	}
	return terms, timing
}

// appendWeights appends one key: for each morph target the sum of its terms in a pose
// of the source, or with none, its rest weight.
func appendWeights(dst []float32, morphs []anim.Morph, terms []morphTerm, p *anim.Pose) []float32 {
	first := len(dst)
	for _, m := range morphs {
		dst = append(dst, m.Rest)
	}

	weights := dst[first:]
	for _, term := range terms {
		weights[term.target] = 0
	}
	for _, term := range terms {
		weights[term.target] += term.value(p)
	}
	return dst
}

func (t *morphTerm) value(p *anim.Pose) float32 {
	if t.property == anim.Weights {
		return p.Morph(t.joint, t.morph)
	}

	weight := exact.Clamp(float64(p.Local(t.joint).Translation[0]), 0, 1)
	switch {
	case t.binary && weight > binaryThreshold:
		weight = 1
	case t.binary:
		weight = 0
	}
	return float32(exact.Mul(weight, t.gain))
}

// crossings returns the times just either side of where an expression passes a
// level at which it is rounded or limited.
func crossings(ch *anim.Channel, level float64) *anim.Channel {
	const margin = 50 * time.Microsecond
	out := &anim.Channel{}
	for i := 1; i < len(ch.Times); i++ {
		start := ch.Times[i-1]
		end := ch.Times[i]
		a := float64(ch.Values[3*(i-1)]) // The weight is the translation's X.
		b := float64(ch.Values[3*i])
		if (a > level) != (b > level) {
			t := exact.LerpTime(start, end, (level-a)/(b-a))
			out.Times = append(out.Times, max(t-margin, start), min(t+margin, end))
		}
	}
	return out
}
