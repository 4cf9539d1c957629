package controller

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/playback"
)

// fadeInto returns how a play's weight rises. Those that open a visit rise as the old ones
// fall, over the crossfade. An inertial one cuts that short, and all else that is fading out.
func (v *visit) fadeInto(def *playDef, e *entry) (time.Duration, anim.Ease) {
	fadeIn := def.fadeIn
	curve := anim.EaseLinear
	if e != nil && e.duration > 0 {
		fadeIn = e.duration
		curve = anim.Ease(e.curve)
	}

	switch {
	case e != nil && e.cut && e.duration > 0:
		return 0, curve
	case def.inertial && v.m.c.cutOver(fadeIn):
		v.cutFades(e)
		return 0, curve
	}
	return fadeIn, curve
}

// cutFades ends the fades of the playbacks that are on their way out, and if the visit is
// just opening, of those that it has begun.
func (v *visit) cutFades(e *entry) {
	if e != nil {
		e.cut = true
	}
	for _, plays := range v.m.plays() {
		for i := range plays {
			if p := &plays[i]; e != nil || !p.stays() {
				p.Weight = playback.Steady(p.Weight.Target())
			}
		}
	}
}

// stays reports whether the playback shows until something stops it, or it completes.
func (p *play) stays() bool { return p.Live() || p.held }

// replaces reports whether a new playback takes over from another of its visit.
func (c *Controller) replaces(p, old *play) bool {
	def := &c.def.plays[p.def]
	oldDef := &c.def.plays[old.def]
	switch {
	case old.stays() && oldDef.id == def.id:
		return true
	case old.flow != p.flow:
		return false
	case old.held:
		return def.additive == oldDef.additive && (def.mask == none || def.mask == oldDef.mask)
	}
	return old.holding
}

// tumbles reports whether a crossfade from now would be out of a clip in which the body goes right round.
func (m *machine) tumbles(fade time.Duration) bool {
	c := m.c
	for _, plays := range m.plays() {
		for i := range plays {
			p := &plays[i]
			def := &c.def.plays[p.def]
			if def.blend != none || def.clips[0].rootWeight == 0 {
				continue
			}
			if c.def.clips[def.clips[0].clip].tumble.Meets(&p.Playback, c.now, fade) {
				return true
			}
		}
	}
	return false
}
