package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// idle chooses the standing pose under everything else. Its voices' weights sum to 1.
type idle struct {
	random exact.Rand
	due    time.Duration // When the next variant is drawn.
	last   int32         // The variant last drawn, or -1.
	tempo  float64       // How much faster than authored it plays, as a fraction.
	behind bool          // Whether a change of stance waits for room.
	voices [3]voice
}

// changing reports whether one variant is crossfading into another.
func (i *idle) changing() bool { return i.voices[1].clip != 0 }

// restart draws the first variant of a set. The idle must not be changing.
func (i *idle) restart(b *body, stance int32) {
	i.last = -1
	i.change(b, stance, b.config.Idle.Crossfade)
}

// restance changes to a variant of another stance, as soon as there is room.
func (i *idle) restance(b *body, stance int32) {
	vs := voices(i.voices[:])
	i.last = -1
	i.behind = vs.full()
	if !i.behind {
		i.change(b, stance, b.config.Locomotion.StanceCrossfade)
		return
	}

	// Hurry the fades that are in the way.
	fade := min(max(vs.newest().Weight.End()-b.now, 0), shortestSwitch)
	vs[:len(vs)-1].stop(b, fade)
	vs.newest().Weight.To(b.now, 1, fade, b.config.Curve)
	i.due = b.now + fade
}

// change draws a variant and sets the time of the next. There must be room for a voice.
func (i *idle) change(b *body, stance int32, fade time.Duration) {
	set := &b.content().stances[stance]
	i.last = draw(set.idleChances, &i.random, i.last, b.emotion)
	id := set.idles[i.last]

	vs := voices(i.voices[:])
	switch {
	case len(vs.used()) == 0:
		vs.crossfade(b, i.voiceOf(b, id), 1, 0)
	case b.def.clips[id].source != b.def.clips[vs.newest().clip].source:
		vs.crossfade(b, i.voiceOf(b, id), 1, fade)
	}
	i.behind = false
	i.schedule(b, stance)
}

// voiceOf starts a variant at no weight.
func (i *idle) voiceOf(b *body, id clipID) voice {
	v := b.voiceOf(b.now, id, playback.Options{To: b.def.clips[id].length, Speed: 1 + i.tempo, Quiet: true})
	b.scatter(&v, &i.random)
	return v
}

// schedule sets when the next variant is drawn. That is always a little after the
// crossfade, which leaves a moment with room for a change of set.
func (i *idle) schedule(b *body, stance int32) {
	if i.behind {
		return
	}
	if len(b.content().stances[stance].idles) <= 1 {
		i.due = Never
		return
	}

	c := &b.config.Idle
	seconds := exact.Lerp(exact.Seconds(c.IntervalMin), exact.Seconds(c.IntervalMax), i.random.Float())
	faded := max(voices(i.voices[:]).newest().Weight.End(), b.now)
	i.due = max(b.now+exact.Duration(seconds*b.config.Calmness), faded+shortestSwitch)
}

func (i *idle) advance(b *body, stance int32) {
	voices(i.voices[:]).advance(b, PortLocomotion)
	switch {
	case b.now < i.due:
	case i.behind:
		i.restance(b, stance)
	default:
		i.change(b, stance, b.config.Idle.Crossfade)
	}
}
