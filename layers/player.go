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

// clipOf returns the clip of the intro, main or outro phase.
func (r clipRun) clipOf(phase Phase) clipID {
	switch phase {
	case PhaseIntro:
		return r.intro
	case PhaseOutro:
		return r.outro
	}
	return r.main
}

// stage is how far a player has come.
type stage uint8

const (
	silent  stage = iota
	opening       // Playing an intro.
	looping
	releasing // Fading out, over an outro if it has one.
	frozen    // Fading out, paused by an interruption.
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
	spent   bool    // Whether the newest voice is an intro or outro, so that the loop must follow.
	tempo   float32 // How much faster than authored its loops play, as a fraction.
	voices  [playerVoices]voice
}

func (p *player) active() bool { return p.stage == opening || p.stage == looping }

func (p *player) speed() float64 { return 1 + exact.Clamp(float64(p.tempo), -0.5, 0.5) }

func (p *player) draw(b *body) clipRun {
	pool := &b.content().pools[p.pool]
	p.gesture = draw(pool.chances, &p.random, p.gesture, b.emotion)
	return pool.gestures[p.gesture]
}

func (p *player) current(b *body) clipRun { return b.content().pools[p.pool].gestures[p.gesture] }

// loop crossfades to a main clip. Its wraps are events only if they may change the variant.
func (p *player) loop(b *body, id clipID, fade time.Duration) {
	length := b.def.clips[id].length
	switches := len(b.content().pools[p.pool].gestures) > 1 && length >= shortestSwitch
	v := b.voiceOf(b.now, id, playback.Options{To: length, Speed: p.speed(), Quiet: !switches})
	if p.stage == silent || p.spent {
		b.scatter(&v, &p.random)
	}
	voices(p.voices[:]).crossfade(b, v, 1, fade)
	p.spent = false
}

// change crossfades to another variant. There must be room.
func (p *player) change(b *body) { p.loop(b, p.draw(b).main, b.config.Talk.Crossfade) }

// play starts the pool, or takes it up again from wherever it has faded to.
func (p *player) play(b *body, fadeIn time.Duration) {
	if p.active() {
		return
	}
	p.fade.To(b.now, 1, fadeIn, b.config.Curve)
	b.calm = 0

	if p.stage == silent {
		p.open(b)
	} else {
		p.resume(b)
	}
	p.advance(b)
}

// open draws a gesture, and starts its intro if it has one.
func (p *player) open(b *body) {
	gesture := p.draw(b)
	p.tempo = float32(b.drawTempo(&p.random))
	if gesture.intro == 0 {
		p.loop(b, gesture.main, 0)
		p.stage = looping
		return
	}

	voices(p.voices[:]).crossfade(b, b.singleVoice(b.now, gesture.intro), 1, 0)
	p.stage = opening
	p.spent = true
}

// resume undoes the slowing of a release, or the pause of a freeze.
func (p *player) resume(b *body) {
	for _, v := range voices(p.voices[:]).all() {
		v.SetPaused(b.now, false)
		v.SetSpeed(b.now, p.speed(), b.def.clips[v.clip].cues)
	}
	p.stage = looping
}

// release plays the outro if there is one, or else slows the gesture, and fades out.
func (p *player) release(b *body, delay, fadeOut time.Duration, speed float64) {
	vs := voices(p.voices[:])
	c := b.config
	if id := p.current(b).outro; id != 0 && !vs.full() {
		length := min(b.def.clips[id].length, c.Talk.OutroMax)
		outro := b.voiceOf(b.now, id, playback.Options{To: length, Repeat: 1, Speed: 1})
		vs.crossfade(b, outro, 1, c.Action.Chain)
		p.drop(b, max(delay, length), fadeOut)
		p.spent = true
		return
	}

	for _, v := range vs.all() {
		v.SetSpeed(b.now, speed, b.def.clips[v.clip].cues)
	}
	p.drop(b, delay, fadeOut)
}

// drop fades the player out after a delay.
func (p *player) drop(b *body, delay, fadeOut time.Duration) {
	p.fade.After(b.now, delay, 0, fadeOut, b.config.Curve)
	p.stage = releasing
	b.calm = 0
}

// freeze holds the gesture still for a moment, and then fades it out.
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
