package controller

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/playback/warping"
)

// play is a playback with what the controller knows of it.
type play struct {
	playback.Playback
	speed          float64 // As asked for, before blending and following.
	serial         uint32
	flow           uint32 // The flow that started it.
	follows        uint32 // The playback whose cycle length it keeps.
	def            int32
	lead           int32 // Which of the play's clips fires markers.
	speedParameter int32
	main           bool    // A main flow started it.
	paused         bool    // By the host, as opposed to the visit's clock.
	holding        bool    // It has just completed, and nothing has set its fade.
	held           bool    // It has completed, and keeps its last pose until it is stopped.
	haste          float32 // The fraction by which its speed was drawn higher.
}

// leadIndex returns the number of the clip whose markers a playback fires.
func (c *Controller) leadIndex(p *play) int32 { return c.def.plays[p.def].clips[p.lead].clip }

// lead returns the clip whose markers a playback fires: its only one, or a
// blend's heaviest.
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
	m := v.m
	c := m.c
	def := &c.def.plays[index]
	p := c.newPlay(index)
	p.flow = b.flow
	p.main = b.owner == mainFlow
	p.SetPaused(c.now, v.frozenAt != none)

	fadeIn, curve := v.fadeInto(def, e)
	p.Weight.To(c.now, def.weight, fadeIn, curve)

	c.vary(&p)
	switch {
	case def.sync.toStride:
		c.syncToStride(&p)
	case def.sync.set:
		c.sync(&p, &def.sync, v.syncSource(&def.sync))
	case e != nil && e.sync.set:
		c.sync(&p, &e.sync, c.find(e.source))
	}

	for i := range v.plays {
		if old := &v.plays[i]; c.replaces(&p, old) {
			v.stop(old, fadeIn, curve)
		}
	}

	if len(m.outgoing)+len(v.plays) >= cap(v.plays) {
		if evicted := v.evict(); !evicted {
			m.limit(limitPlaybacks)
			return 0
		}
	}
	p.serial = c.nextSerial()
	v.plays = append(v.plays, p)
	if def.warp != nil {
		c.warped = p.serial
		c.warp = warping.Run{}
	}
	return p.serial
}

// evict drops the lightest playback that is not live, the oldest on ties, and
// reports whether there was one.
func (v *visit) evict() bool {
	m := v.m
	var from *[]play
	index := 0
	least := math.Inf(1)
	for _, list := range [...]*[]play{&m.outgoing, &v.plays} {
		for i := range *list {
			p := &(*list)[i]
			if p.stays() {
				continue
			}
			if weight := p.Weight.At(m.c.now); weight < least {
				from = list
				index = i
				least = weight
			}
		}
	}
	if from == nil {
		return false
	}

	*from = slices.Delete(*from, index, index+1)
	m.c.stale = true // It may have had followers.
	return true
}

// finish acts on a playback's completion.
func (v *visit) finish(p *play) {
	c := v.m.c
	switch def := &c.def.plays[p.def]; {
	case def.holds:
		p.held = true
	case def.completionFadeOut == none:
		p.holding = true
	case def.inertial && c.cutOver(def.completionFadeOut):
		p.Weight = playback.Steady(0)
	default:
		p.Weight.To(c.now, 0, def.completionFadeOut, anim.EaseLinear)
	}
	v.release(p.serial)
}

// stop fades a playback out from its present weight and closes its windows.
func (v *visit) stop(p *play, over time.Duration, curve anim.Ease) {
	c := v.m.c
	p.Stop(c.now, over, curve)
	p.holding = false
	p.held = false

	cues := c.lead(p).cues
	for p.Due(cues) <= c.now {
		event := p.Next(cues)
		v.report(p, c.leadIndex(p), event)
	}
	v.release(p.serial)
}

// dismiss is stop, except that it never draws out a fade that has begun.
func (v *visit) dismiss(p *play, over time.Duration, curve anim.Ease) {
	if p.stays() || p.holding || p.Weight.End() > v.m.c.now+over {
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

// find returns the playback with a serial number, or nil if it has gone.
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
