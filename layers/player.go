package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// pool is a set's gestures for one dialogue state.
type pool struct {
	gestures []clipRun
	chances  []chance
}

// clipRun is a main clip with an optional intro and outro.
type clipRun struct{ intro, main, outro clipID }

type stage uint8

const (
	silent stage = iota
	opening
	looping
	releasing
	frozen
)

const playerVoices = 3

// shortestSwitch is the shortest loop that is worth a change of variant.
const shortestSwitch = 100 * time.Millisecond

// player plays one pool. Its voices' weights sum to 1, under its fade.
type player struct {
	fade    playback.Fade
	random  exact.Rand
	gesture int32 // The last drawn.
	pool    uint8
	stage   stage
	spent   bool // Whether the newest voice is an intro or outro, so that the loop must follow.
	voices  [playerVoices]voice
}

func (p *player) active() bool { return p.stage == opening || p.stage == looping }

func (p *player) draw(b *body) clipRun {
	pool := &b.content().pools[p.pool]
	p.gesture = draw(pool.chances, &p.random, p.gesture, b.emotion)
	return pool.gestures[p.gesture]
}

func (p *player) current(b *body) clipRun { return b.content().pools[p.pool].gestures[p.gesture] }

func (p *player) loop(b *body, id clipID, fade time.Duration) {
	switches := len(b.content().pools[p.pool].gestures) > 1 && b.def.clips[id].length >= shortestSwitch
	voices(p.voices[:]).crossfade(b, b.newVoice(b.now, id, 0, 1, switches), 1, fade)
	p.spent = false
}

// change crossfades to another variant. There must be room.
func (p *player) change(b *body) { p.loop(b, p.draw(b).main, b.config.Talk.Crossfade) }

// play starts the pool, or takes it up again from wherever it has faded to.
func (p *player) play(b *body, fadeIn time.Duration) {
	if p.active() {
		return
	}
	vs := voices(p.voices[:])
	p.fade.To(b.now, 1, fadeIn, b.config.Curve)
	b.calm = 0
	if p.stage != silent {
		for _, v := range vs.all() {
			v.SetPaused(b.now, false)
			v.SetSpeed(b.now, 1, b.def.clips[v.clip].cues)
		}
		p.stage = looping
		p.advance(b)
		return
	}
	if g := p.draw(b); g.intro != 0 {
		vs.crossfade(b, b.newVoice(b.now, g.intro, 1, 1, false), 1, 0)
		p.stage = opening
		p.spent = true
	} else {
		p.loop(b, g.main, 0)
		p.stage = looping
	}
	p.advance(b)
}

// release plays the outro if there is one, or else slows the gesture, and fades out.
func (p *player) release(b *body, delay, fadeOut time.Duration, speed float64) {
	vs := voices(p.voices[:])
	c := b.config
	if id := p.current(b).outro; id != 0 && !vs.full() {
		length := min(b.def.clips[id].length, c.Talk.OutroMax)
		vs.crossfade(b, b.voiceOf(b.now, id, playback.Options{To: length, Repeat: 1, Speed: 1}), 1, c.Action.Chain)
		p.drop(b, max(delay, length), fadeOut)
		p.spent = true
		return
	}
	for _, v := range vs.all() {
		v.SetSpeed(b.now, speed, b.def.clips[v.clip].cues)
	}
	p.drop(b, delay, fadeOut)
}

func (p *player) drop(b *body, delay, fadeOut time.Duration) {
	p.fade.After(b.now, delay, 0, fadeOut, b.config.Curve)
	p.stage = releasing
	b.calm = 0
}

func (p *player) freeze(b *body, fadeOut time.Duration) {
	if p.stage == silent || p.stage == frozen {
		return
	}
	for _, v := range voices(p.voices[:]).all() {
		v.SetPaused(b.now, true)
	}
	p.drop(b, b.config.Talk.Freeze, fadeOut)
	p.stage = frozen
}

// due returns when the player next has something to do, or its voices have.
func (p *player) due(b *body) time.Duration {
	switch {
	case p.stage == silent:
		return Never
	case p.active():
		return voices(p.voices[:]).due(b)
	}
	return min(voices(p.voices[:]).due(b), p.fade.End())
}

func (p *player) advance(b *body) {
	if p.stage == silent {
		return
	}
	vs := voices(p.voices[:])
	wrapped := vs.newest().next(b, PortTalk) == playback.Loop
	vs.advance(b, PortTalk)
	switch {
	case !p.active():
		if p.fade.Out(b.now) {
			vs.stop(b, 0)
			vs.advance(b, PortTalk)
			p.stage = silent
			p.spent = false
		}
	case p.spent:
		if (p.stage == looping || vs.newest().Completed()) && !vs.full() {
			p.loop(b, p.current(b).main, b.config.Action.Chain)
			p.stage = looping
		}
	case wrapped && b.config.Talk.SwitchOnLoop && len(vs.used()) == 1:
		last := p.gesture
		g := p.draw(b)
		if p.gesture != last {
			p.loop(b, g.main, b.config.Talk.Crossfade)
		}
	}
}
