package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// idle is the standing pose under everything else. Its voices' weights sum to 1.
type idle struct {
	random exact.Rand
	change time.Duration // When the next variant is drawn.
	last   int32
	voices [2]voice
}

// changeIdle draws a variant and sets the time of the next. There must be room.
func (l *locomotion) changeIdle() {
	b := l.body
	idle := &l.idle
	c := &l.body.config.Idle
	set := b.content()
	vs := voices(idle.voices[:])
	fade := c.Crossfade
	if len(vs.used()) == 0 {
		fade = 0
	}
	idle.last = draw(set.idleChances, &idle.random, idle.last, b.emotion)
	if id := set.idles[idle.last]; len(vs.used()) == 0 || b.def.clips[id].source != b.def.clips[vs.newest().clip].source {
		vs.crossfade(b, b.newVoice(b.now, id, 0, 1, false), 1, fade)
	}
	l.scheduleIdle()
}

// scheduleIdle sets when the next variant is drawn. That is always a little
// after the crossfade, which leaves a moment with room for a change of set.
func (l *locomotion) scheduleIdle() {
	b := l.body
	idle := &l.idle
	c := &l.body.config.Idle
	idle.change = Never
	if len(b.content().idles) > 1 {
		seconds := exact.Lerp(exact.Seconds(c.IntervalMin), exact.Seconds(c.IntervalMax), idle.random.Float())
		faded := max(voices(idle.voices[:]).newest().Weight.End(), b.now)
		idle.change = max(b.now+exact.Duration(seconds*b.config.Calmness), faded+shortestSwitch)
	}
}

func (l *locomotion) advanceIdle() {
	voices(l.idle.voices[:]).advance(l.body, PortLocomotion)
	if l.body.now >= l.idle.change {
		l.changeIdle()
	}
}
