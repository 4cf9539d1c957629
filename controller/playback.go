package controller

import (
	"time"

	"github.com/poise/poise/anim"
)

// Playback steers whichever live playback has an id at the time of each call. If
// none has, the error is [ErrNotPlaying]. One that holds its end takes only
// [Playback.SetWeight] and [Playback.Stop].
type Playback struct {
	c  *Controller
	id string
}

// Playback returns the handle for an id. Where several machines use the id,
// write "machine/id".
func (c *Controller) Playback(id string) Playback { return Playback{c: c, id: id} }

// Pause stops the playback's clock. Its fades run on.
func (p Playback) Pause() error { return p.do(order{kind: callPause, flag: true}) }

// Resume undoes Pause.
func (p Playback) Resume() error { return p.do(order{kind: callPause}) }

// Seek jumps to a time in the clip, limited to the range. With emitEvents, the
// markers there fire, and so do those passed by a jump in the direction of travel.
func (p Playback) Seek(to time.Duration, emitEvents bool) error {
	return p.do(order{kind: callSeek, time: to, flag: emitEvents})
}

// SetSpeed replaces the speed, and with it any parameter or source that set it.
func (p Playback) SetSpeed(speed float64) error {
	if err := within(speed, -maxSpeed, maxSpeed); err != nil {
		return blame(err)
	}
	return p.do(order{kind: callSpeed, value: speed})
}

// SetWeight fades to a weight from 0 to 1, or for an additive play, to 1.5.
func (p Playback) SetWeight(weight float64, over time.Duration) error {
	over, err := checkSpan("fade", over)
	if err != nil {
		return err
	}
	if err := within(weight, 0, anim.MaxAdditiveWeight); err != nil {
		return blame(err)
	}
	return p.do(order{kind: callWeight, value: weight, time: over})
}

// Stop fades the playback out. It fires nothing more.
func (p Playback) Stop(fadeOut time.Duration) error {
	fadeOut, err := checkSpan("fadeOut", fadeOut)
	if err != nil {
		return err
	}
	return p.do(order{kind: callStopPlayback, time: fadeOut})
}

// do aims a call at the handle's playback and submits it.
func (p Playback) do(k order) error {
	if p.c == nil {
		return ErrNotPlaying
	}
	at, err := p.c.def.idNames.locate("playback", p.id)
	if err != nil {
		return blame(err)
	}
	k.machine = at.machine
	k.index = at.index

	if !p.c.busy { // Refused here, it does not settle what is waiting.
		if _, err := p.c.machines[at.machine].visit.steered(&k); err != nil {
			return err
		}
	}
	return p.c.do(k)
}

// steered returns the playback that a command is for, if it can take it.
func (v *visit) steered(k *order) (*play, error) {
	p := v.m.newest(k.index)
	switch {
	case p == nil || !p.stays():
		return nil, ErrNotPlaying
	case p.held && k.kind != callWeight && k.kind != callStopPlayback:
		return nil, ErrNotPlaying
	case k.kind == callWeight:
		return p, blame(within(k.value, 0, v.m.c.def.plays[p.def].maxWeight()))
	}
	return p, nil
}

// steer carries out a call on a playback.
func (v *visit) steer(k *order) error {
	p, err := v.steered(k)
	if err != nil {
		return err
	}
	c := v.m.c
	switch k.kind {
	case callPause:
		p.paused = k.flag
		c.stale = true
		p.SetPaused(c.now, p.paused || v.frozenAt != none)
	case callSeek:
		p.Seek(c.now, k.time, k.flag, c.lead(p).cues)
	case callSpeed:
		p.speed = k.value
		p.speedParameter = none
		p.follows = 0
		c.stale = true
	case callWeight:
		p.Weight.To(c.now, k.value, k.time, anim.EaseLinear)
	default:
		v.stop(p, k.time, anim.EaseLinear)
	}
	return nil
}
