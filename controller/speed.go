package controller

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// retime brings every playback's lead and speed up to date, and reports whether
// they needed it. No playback may have an event due.
func (c *Controller) retime() bool {
	if !c.stale {
		return false
	}

	c.stale = false
	for i := range c.machines {
		m := &c.machines[i]
		for _, plays := range m.allPlays() {
			for k := range plays {
				p := &plays[k]
				m.visit.relead(p)
				p.SetSpeed(c.now, c.speed(p), c.lead(p).cues)
			}
		}
	}
	return true
}

// relead hands a blend's markers to its heaviest clip, and notifies the windows
// of the old one that close.
func (v *visit) relead(p *play) {
	c := v.m.c
	blend := c.def.plays[p.def].blend
	if blend == none {
		return
	}
	mix := c.mixture(blend)
	_, length := p.Range()
	if int32(mix.Lead) == p.lead && mix.Length == length {
		return
	}

	old := c.leadIndex(p)
	played := c.def.plays[p.def].clips
	shift := played[mix.Lead].shift - played[p.lead].shift
	p.lead = int32(mix.Lead)
	var scratch [64]int // A clip has no more windows than this.
	closed := p.Relead(c.now, mix.Length, shift, c.def.clips[old].cues, c.lead(p).cues, scratch[:0])
	for _, marker := range closed {
		v.report(p, old, playback.Event{Kind: playback.Close, Marker: marker})
	}
}

// ownSpeed returns a playback's speed through its lead clip if it followed nothing.
func (c *Controller) ownSpeed(p *play) float64 {
	speed := p.speed
	if p.speedParameter != none {
		speed = exact.Clamp(c.values[p.speedParameter], -maxSpeed, maxSpeed)
	}
	if p.haste != 0 {
		speed = exact.Clamp(exact.Mul(speed, 1+float64(p.haste)), -maxSpeed, maxSpeed)
	}
	if blend := c.def.plays[p.def].blend; blend != none {
		speed = exact.Mul(speed, c.mixture(blend).Rate)
	}
	return speed
}

// speed returns the speed that a playback should have. A follower keeps its own
// direction, and takes as long over its range as its source does. A source is
// older than its follower, so the recursion ends.
func (c *Controller) speed(p *play) float64 {
	own := c.ownSpeed(p)
	if p.follows == 0 {
		return own
	}

	source := c.find(p.follows)
	switch {
	case source == nil || c.length(source) == 0:
		return own
	case source.Paused():
		return 0
	}

	matched := math.Abs(c.speed(source)) * float64(c.length(p)) / float64(c.length(source))
	return math.Copysign(min(matched, maxSpeed), own)
}

// length returns the length of a playback's range at the present parameters.
func (c *Controller) length(p *play) time.Duration {
	def := &c.def.plays[p.def]
	if def.blend != none {
		return c.mixture(def.blend).Length
	}
	return def.to - def.from
}
