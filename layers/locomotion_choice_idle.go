package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// idle chooses the standing pose under everything else. Its voices' weights sum to 1.
type idle struct {
	random exact.Rand
	due    time.Duration // When the next variant is drawn.
	last   int32         // The variant last drawn, or -1.
	voices [2]voice
}

// changing reports whether one variant is crossfading into another.
func (i *idle) changing() bool { return voices(i.voices[:]).full() }

// restart draws the first variant of a set. The idle must not be changing.
func (i *idle) restart(b *body) {
	i.last = -1
	i.change(b)
}

// change draws a variant and sets the time of the next. The idle must not be changing.
func (i *idle) change(b *body) {
	set := b.content()
	i.last = draw(set.idleChances, &i.random, i.last, b.emotion)
	id := set.idles[i.last]

	vs := voices(i.voices[:])
	switch {
	case len(vs.used()) == 0:
		vs.crossfade(b, b.loopingVoice(id), 1, 0)
	case b.def.clips[id].source != b.def.clips[vs.newest().clip].source:
		vs.crossfade(b, b.loopingVoice(id), 1, b.config.Idle.Crossfade)
	}
	i.schedule(b)
}

// schedule sets when the next variant is drawn. That is always a little after the
// crossfade, which leaves a moment with room for a change of set.
func (i *idle) schedule(b *body) {
	if len(b.content().idles) <= 1 {
		i.due = Never
		return
	}

	c := &b.config.Idle
	seconds := exact.Lerp(exact.Seconds(c.IntervalMin), exact.Seconds(c.IntervalMax), i.random.Float())
	faded := max(voices(i.voices[:]).newest().Weight.End(), b.now)
	i.due = max(b.now+exact.Duration(seconds*b.config.Calmness), faded+shortestSwitch)
}

func (i *idle) advance(b *body) {
	voices(i.voices[:]).advance(b, PortLocomotion)
	if b.now >= i.due {
		i.change(b)
	}
}
