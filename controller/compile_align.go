package controller

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// inStep is how far apart, in cycles, two clips may be and still play as they were authored.
// At this, a blend of two equal swings keeps 92% of their reach.
const inStep = 0.125

// beat is a named moment of a loop.
type beat struct {
	name  string
	phase float64
}

// rhythm is what a clip can be lined up by. Each list is in order of phase.
type rhythm struct {
	markers []beat
	// The start and the middle of each contact, if the feet take turns on the ground.
	footfalls, stances []beat
	loops              bool
}

// align shifts each clip of a blend's play into step with the first that it can be compared
// with. A clip that is shifted starts part way through, which suits only a loop. An attack
// may end as it began too, so in a play that ends, the loop must also be a walk or a run.
func (c *compiler) align(p *playDef) {
	var aligned []int
	for k := range p.clips {
		own := c.rhythmOf(p.clips[k].clip)
		steps := own.stances != nil
		endless := p.repeat == 0
		if suits := own.loops && steps || endless && (own.loops || steps); !suits {
			continue
		}

		for _, earlier := range aligned {
			if shift, comparable := own.after(c.rhythmOf(p.clips[earlier].clip)); comparable {
				p.clips[k].shift = exact.Frac(p.clips[earlier].shift + shift)
				break
			}
		}
		aligned = append(aligned, k)
	}
}

// rhythmOf measures a clip when it is first asked for.
func (c *compiler) rhythmOf(index int32) *rhythm {
	if r, known := c.rhythms[index]; known {
		return r
	}
	r := &rhythm{}
	c.rhythms[index] = r
	clip := &c.clips[index]
	if clip.length == 0 {
		return r
	}

	at := func(name string, t time.Duration) beat {
		return beat{name: name, phase: exact.Frac(float64(t) / float64(clip.length))}
	}
	for _, m := range clip.clip.Markers() {
		r.markers = append(r.markers, at(m.Name, m.Time))
	}
	for side, contacts := range c.contactsOf(clip) {
		foot := anim.Side(side).String()
		for _, contact := range contacts {
			r.footfalls = append(r.footfalls, at(foot, contact.From))
			r.stances = append(r.stances, at(foot, (contact.From+contact.To)/2))
		}
	}
	for _, beats := range [][]beat{r.markers, r.footfalls, r.stances} {
		slices.SortStableFunc(beats, func(a, b beat) int { return cmp.Compare(a.phase, b.phase) })
	}

	if !takeTurns(r.stances) {
		r.footfalls = nil
		r.stances = nil
	}
	r.loops = comesRound(c.lib.Rig().Skeleton(), clip.clip)
	return r
}

// comesRound reports whether a clip ends much nearer to its first pose than it goes on the way.
func comesRound(s *anim.Skeleton, clip *anim.Clip) bool {
	const samples = 8

	pose := anim.NewPose(s)
	pose.Sample(clip, 0)
	first := pose.Matrices(nil)

	var apart, farthest float64
	for i := 1; i <= samples; i++ {
		pose.Sample(clip, exact.Scale(clip.Duration(), float64(i)/samples))
		apart = 0
		for j, m := range pose.Matrices(nil) {
			for k := range m {
				apart += math.Abs(float64(m[k] - first[j][k]))
			}
		}
		farthest = max(farthest, apart)
	}
	return apart <= farthest/4
}

// contactsOf returns when each foot is planted, which is never in an additive clip.
func (c *compiler) contactsOf(clip *clipDef) (contacts [2][]clips.Contact) {
	if clip.clip.Additive() {
		return contacts
	}

	// Neither fails, since the clip has been prepared.
	authored, _ := c.lib.Model().Clip(clip.name)
	measured, _ := c.lib.Measure(authored)
	return measured.Contacts
}

// takeTurns reports whether the left foot's and the right's stances alternate, about evenly.
func takeTurns(stances []beat) bool {
	for i, b := range stances {
		next := stances[(i+1)%len(stances)]
		step := exact.Mul(exact.Frac(next.phase-b.phase), float64(len(stances))) // 1 if they are even.
		if next.name == b.name || step < 0.5 {
			return false
		}
	}
	return stances != nil
}

// after returns the fraction of its length by which a clip's beats come after another's, or 0
// if they are in step. It goes by the markers that they share, or else by their feet.
func (r *rhythm) after(other *rhythm) (shift float64, comparable bool) {
	if byMarkers, ok := lagOf(shared(r.markers, other.markers), shared(other.markers, r.markers)); ok {
		return byMarkers.shift(), true
	}

	// Authors line a walk up with a run either by when the feet land or by when they pass.
	if landing, ok := lagOf(r.footfalls, other.footfalls); ok && landing.shift() == 0 {
		return 0, true
	}
	passing, ok := lagOf(r.stances, other.stances)
	return passing.shift(), ok
}

// shared returns the beats whose names some others have too.
func shared(beats, others []beat) []beat {
	names := map[string]bool{}
	for _, b := range others {
		names[b.name] = true
	}
	return slices.DeleteFunc(slices.Clone(beats), func(b beat) bool { return !names[b.name] })
}

// lag is how far one run of beats is behind another.
type lag struct {
	phase  float64 // From -0.5 to 0.5 of the clip.
	cycles int     // How many times the pattern of names comes round in the clip.
}

func (l lag) shift() float64 {
	if math.Abs(l.phase)*float64(l.cycles) <= inStep {
		return 0
	}
	return l.phase
}

// lagOf returns the least lag that brings beats to others of their names. There is none unless
// both have the same two or more names, in the same order round the loop.
func lagOf(beats, others []beat) (least lag, ok bool) {
	const mostBeats = 256 // The search is quadratic.

	varied := slices.ContainsFunc(beats, func(b beat) bool { return b.name != beats[0].name })
	if !varied || len(beats) != len(others) || len(beats) > mostBeats {
		return lag{}, false
	}

	for first := range beats {
		phase, matches := meanLag(slices.Concat(beats[first:], beats[:first]), others)
		if !matches {
			continue
		}
		if least.cycles == 0 || math.Abs(phase) < math.Abs(least.phase) {
			least.phase = phase
		}
		least.cycles++
	}
	return least, least.cycles > 0
}

// meanLag compares beats with others one for one, and reports whether their names match.
func meanLag(beats, others []beat) (phase float64, matches bool) {
	first := beats[0].phase - others[0].phase
	sum := 0.0
	for i, b := range beats {
		if b.name != others[i].name {
			return 0, false
		}
		sum += nearestLap(b.phase - others[i].phase - first)
	}
	return nearestLap(first + sum/float64(len(beats))), true
}

// nearestLap returns a phase less the nearest whole number.
func nearestLap(phase float64) float64 { return phase - math.Round(phase) }
