package controller

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// play is a playback with what the controller knows of it.
type play struct {
	playback.Playback
	speed          float64 // As asked for, before blending and following.
	serial         uint32
	flow           uint32 // The flow that started it.
	follows        uint32 // The playback whose cycle length it keeps.
	def            int32
	lead           int32 // The part that fires markers.
	speedParameter int32
	main           bool // A main flow started it.
	paused         bool // By the host, as opposed to the visit's clock.
	holding        bool // It has just completed, and nothing has set its fade.
	_              [5]byte
}

func (c *Controller) leadIndex(p *play) int32 { return c.def.plays[p.def].parts[p.lead].clip }

func (c *Controller) lead(p *play) *clipDef { return &c.def.clips[c.leadIndex(p)] }

// newPlay returns a playback at its start, with no weight.
func (c *Controller) newPlay(index int32) play {
	def := &c.def.plays[index]
	p := play{speed: def.speed, def: index, speedParameter: def.speedParameter}
	o := playback.Options{From: def.from, To: def.to, Repeat: def.repeat}
	if def.blend != none {
		mix := c.mixture(def.blend)
		p.lead = int32(mix.Lead)
		o.To = mix.Length
	}
	o.Speed = c.ownSpeed(&p)
	p.Playback = playback.Start(c.now, o, c.lead(&p).cues)
	return p
}

// play starts a playback and returns its serial number, or 0 if there is no room.
func (v *visit) play(index int32, b *branch, e *entry) uint32 {
	m, c := v.m, v.m.c
	def := &c.def.plays[index]
	p := c.newPlay(index)
	p.flow = b.flow
	p.main = b.owner == mainFlow
	p.SetPaused(c.now, v.frozenAt != none)

	fadeIn := def.fadeIn
	curve := anim.EaseLinear
	if e != nil && e.duration > 0 {
		fadeIn = e.duration
		curve = anim.Ease(e.curve)
	}
	p.Weight.To(c.now, def.weight, fadeIn, curve)
	if def.sync.set {
		c.sync(&p, &def.sync, v.syncSource(&def.sync))
	} else if e != nil && e.sync.set {
		c.sync(&p, &e.sync, c.find(e.source))
	}

	for i := range v.plays {
		if old := &v.plays[i]; old.Live() && c.def.plays[old.def].id == def.id || old.holding && old.flow == b.flow {
			v.stop(old, fadeIn, curve)
		}
	}
	if len(m.outgoing)+len(v.plays) >= cap(v.plays) && !v.evict() {
		m.limit("playbacks")
		return 0
	}
	p.serial = c.nextSerial()
	v.plays = append(v.plays, p)
	return p.serial
}

// evict drops the lightest playback that is not live, the oldest on ties.
func (v *visit) evict() bool {
	m := v.m
	var from *[]play
	index := 0
	least := math.Inf(1)
	for _, list := range [...]*[]play{&m.outgoing, &v.plays} {
		for i := range *list {
			if p := &(*list)[i]; !p.Live() && p.Weight.At(m.c.now) < least {
				from = list
				index = i
				least = p.Weight.At(m.c.now)
			}
		}
	}
	if from != nil {
		*from, m.c.stale = slices.Delete(*from, index, index+1), true
	}
	return from != nil
}

// finish acts on a playback's completion.
func (v *visit) finish(p *play) {
	if fadeOut := v.m.c.def.plays[p.def].completionFadeOut; fadeOut == none {
		p.holding = true
	} else {
		p.Weight.To(v.m.c.now, 0, fadeOut, anim.EaseLinear)
	}
	v.release(p.serial)
}

// stop fades a playback out from its present weight and closes its windows.
func (v *visit) stop(p *play, over time.Duration, curve anim.Ease) {
	c := v.m.c
	p.Stop(c.now, over, curve)
	p.holding = false
	for cues := c.lead(p).cues; p.Due(cues) <= c.now; {
		v.report(p, c.leadIndex(p), p.Next(cues))
	}
	v.release(p.serial)
}

// dismiss is stop, except that it never draws out a fade that has begun.
func (v *visit) dismiss(p *play, over time.Duration, curve anim.Ease) {
	if p.Live() || p.holding || p.Weight.End() > v.m.c.now+over {
		v.stop(p, over, curve)
	}
}

// newest returns the machine's newest playback with an id, live or not.
func (m *machine) newest(id int32) (found *play) {
	for _, plays := range m.plays() {
		for i := range plays {
			if m.c.def.plays[plays[i].def].id == id {
				found = &plays[i]
			}
		}
	}
	return found
}

// syncSource returns the playback that a sync names. A handover's target looks
// among its own before its source's.
func (v *visit) syncSource(s *syncDef) *play {
	if v != &v.m.visit {
		for i := len(v.plays) - 1; i >= 0; i-- {
			if v.m.c.def.plays[v.plays[i].def].id == s.id {
				return &v.plays[i]
			}
		}
	}
	return v.m.c.machines[s.machine].newest(s.id)
}

// allPlays is plays with those of a handover's target.
func (m *machine) allPlays() [3][]play {
	all := [3][]play{m.outgoing, m.visit.plays}
	if m.staging != nil {
		all[2] = m.staging.target.plays
	}
	return all
}

func (c *Controller) find(serial uint32) *play {
	for i := range c.machines {
		for _, plays := range c.machines[i].allPlays() {
			for k := range plays {
				if plays[k].serial == serial {
					return &plays[k]
				}
			}
		}
	}
	return nil
}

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

// relead hands a blend's markers to its heaviest clip.
func (v *visit) relead(p *play) {
	c := v.m.c
	blend := c.def.plays[p.def].blend
	if blend == none {
		return
	}
	mix := c.mixture(blend)
	old := c.leadIndex(p)
	if _, length := p.Range(); int32(mix.Lead) == p.lead && mix.Length == length {
		return
	}
	p.lead = int32(mix.Lead)
	var closed [64]int
	for _, marker := range p.Relead(c.now, mix.Length, c.def.clips[old].cues, c.lead(p).cues, closed[:0]) {
		v.report(p, old, playback.Event{Kind: playback.Close, Marker: marker})
	}
}

// ownSpeed returns a playback's speed through its lead clip if it followed nothing.
func (c *Controller) ownSpeed(p *play) float64 {
	speed := p.speed
	if p.speedParameter != none {
		speed = exact.Clamp(c.values[p.speedParameter], -maxSpeed, maxSpeed)
	}
	if blend := c.def.plays[p.def].blend; blend != none {
		speed = exact.Mul(speed, c.mixture(blend).Rate)
	}
	return speed
}

// speed returns the speed that a playback should have. A source is older than
// its follower, so the recursion ends.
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
