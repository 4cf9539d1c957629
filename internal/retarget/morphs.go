package retarget

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Expression is a VRM expression: in a file of clips what plays it, and in an
// avatar what it shows.
type Expression struct {
	Name   string
	Driver anim.Joint // Its X translation is the weight; NoJoint in an avatar.
	Binary bool       // Whether the weight is rounded to 0 or 1.
	Binds  []MorphBind
}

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

// morphTerm is one signal's part in one of the target's morph weights.
type morphTerm struct {
	signal
	target int
	gain   float64
	binary bool
}

// morphSink is a joint of the target and what drives its morph targets.
type morphSink struct {
	joint anim.Joint
	terms []morphTerm
}

// matchMorphs finds a signal for each of the target's morph targets: one of the
// same name on the matching joint, or on any, or if they have no names the one
// at the same index. Names of the target are looked up through rename first.
func matchMorphs(from, onto *Rig, match []anim.Joint, rename func(string) string) (sinks []morphSink) {
	type place struct {
		joint anim.Joint // In the target; NoJoint for anywhere.
		name  string
	}
	signals := map[place]signal{}
	terms := make([][]morphTerm, onto.Skeleton.Len())
	for j := anim.Joint(from.Skeleton.Len()) - 1; j >= 0; j-- {
		morphs := from.Skeleton.Morphs(j)
		twin := match[j]
		if from == onto && twin == anim.NoJoint {
			twin = j
		}
		for i, m := range slices.Backward(morphs) {
			at := signal{joint: j, property: anim.Weights, morph: i}
			if m.Name != "" {
				signals[place{
					joint: anim.NoJoint,
					name:  names.Fold(m.Name),
				}], signals[place{
					joint: twin,
					name:  m.Name,
				}] = at, at
			}
			if twin == anim.NoJoint {
				continue
			}
			if theirs := onto.Skeleton.Morphs(twin); len(theirs) == len(morphs) && (m.Name == "" || theirs[i].Name == "") {
				terms[twin] = append(terms[twin], morphTerm{signal: at, target: i, gain: 1, binary: false})
			}
		}
	}
	drivers := map[string]signal{}
	for _, e := range from.Expressions {
		if e.Driver != anim.NoJoint {
			drivers[names.Fold(e.Name)] = signal{joint: e.Driver, property: anim.Translation, morph: 0}
		}
	}
	bound := map[string]bool{}
	for _, e := range onto.Expressions {
		if driver, played := drivers[names.Fold(e.Name)]; played {
			for _, b := range e.Binds {
				terms[b.Joint], bound[names.Fold(e.Name)] = append(terms[b.Joint], morphTerm{
					signal: driver,
					target: b.Morph,
					gain:   b.Weight,
					binary: e.Binary,
				}), true
			}
		}
	}
	for j := range anim.Joint(onto.Skeleton.Len()) {
		for i, m := range onto.Skeleton.Morphs(j) {
			at, found := drivers[names.Fold(m.Name)]
			found = found && !bound[names.Fold(m.Name)]
			// The later places are the better ones.
			for _, name := range [...]string{m.Name, rename(m.Name)} {
				for _, p := range [...]place{{joint: anim.NoJoint, name: names.Fold(name)}, {joint: j, name: name}} {
					if s, ok := signals[p]; ok {
						at = s
						found = true
					}
				}
			}
			if found && m.Name != "" {
				terms[j] = append(terms[j], morphTerm{signal: at, target: i, gain: 1, binary: false})
			}
		}
		if terms[j] != nil {
			sinks = append(sinks, morphSink{joint: j, terms: terms[j]})
		}
	}
	return sinks
}

// convertMorphs returns a channel for each sink that the clip drives.
func convertMorphs(sinks []morphSink, from, onto *anim.Skeleton, c *anim.Clip, a *anim.Animation) (channels []anim.Channel) {
	keyed := map[signal]*anim.Channel{}
	for i := range a.Channels {
		keyed[signal{joint: a.Channels[i].Joint, property: a.Channels[i].Property}] = &a.Channels[i]
	}
	for _, sink := range sinks {
		var terms []morphTerm
		var sources []*anim.Channel
		for _, term := range sink.terms {
			if ch := keyed[signal{joint: term.joint, property: term.property}]; ch != nil {
				terms = append(terms, term)
				sources = append(sources, ch)
				if term.binary {
					sources = append(sources, crossings(ch, 0.5))
				} else if term.property == anim.Translation {
					sources = append(sources, crossings(ch, 0), crossings(ch, 1))
				}
			}
		}
		if terms == nil {
			continue
		}
		ch := anim.Channel{Joint: sink.joint, Property: anim.Weights, Times: keyTimes(a.Duration, sources)}
		sweep(from, c, ch.Times, func(p *anim.Pose) { ch.Values = appendWeights(ch.Values, onto.Morphs(sink.joint), terms, p) })
		channels = append(channels, ch)
	}
	return channels
}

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
		if term.property == anim.Weights {
			weights[term.target] += p.Morph(term.joint, term.morph)
			continue
		}
		weight := exact.Clamp(float64(p.Local(term.joint).Translation[0]), 0, 1)
		if term.binary && weight > 0.5 {
			weight = 1
		} else if term.binary {
			weight = 0
		}
		weights[term.target] += float32(exact.Mul(weight, term.gain))
	}
	return dst
}

// crossings returns the times just either side of where an expression passes a
// level at which it is rounded or limited.
func crossings(ch *anim.Channel, level float64) *anim.Channel {
	const margin = 50 * time.Microsecond
	out := &anim.Channel{}
	for i := 1; i < len(ch.Times); i++ {
		start := ch.Times[i-1]
		end := ch.Times[i]
		a := float64(ch.Values[3*i-3])
		b := float64(ch.Values[3*i])
		if a > level != (b > level) {
			t := start + exact.Scale(end-start, (level-a)/(b-a))
			out.Times = append(out.Times, max(t-margin, start), min(t+margin, end))
		}
	}
	return out
}
