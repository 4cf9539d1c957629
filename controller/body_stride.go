package controller

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// stride is where locomotion is in its cycle, which begins half way through the left foot's contact.
type stride struct {
	phase     float64
	frequency float64 // In cycles a second; negative in reverse.
}

func (s *stride) take(b body) { s.phase, s.frequency = b.Cycle() }

func (s *stride) valid() bool { return math.Abs(s.phase) <= 1 && math.Abs(s.frequency) <= maxSpeed }

// phaseInStep returns a phase at which a playback is in step with locomotion. A clip of
// several strides has one in each.
func (c *Controller) phaseInStep(p *play) float64 {
	def := &c.def.plays[p.def]
	intoStride := c.stride.phase / float64(max(def.strides, 1))
	return def.leftStep + def.clips[p.lead].shift + intoStride + def.sync.offset
}

// syncToStride puts a playback that has just started into step with locomotion.
func (c *Controller) syncToStride(p *play) {
	if !c.joined {
		return
	}

	sync := &c.def.plays[p.def].sync
	phase := exact.Frac(c.phaseInStep(p))
	if sync.clamp {
		phase = exact.Clamp(exact.Frac(c.phaseInStep(p)-sync.offset)+sync.offset, 0, 1)
	}
	c.startAtPhase(p, phase)
	if sync.follow {
		c.pace(p, 0)
		p.SetSpeed(c.now, c.ownSpeed(p), c.lead(p).cues)
	}
}

func (c *Controller) startAtPhase(p *play, phase float64) {
	from, to := p.Range()
	p.StartAt(from+playback.TimeIn(to-from, phase), c.lead(p).cues)
}

// keepStep paces the playbacks that follow locomotion. Changing their speed, and never their
// place, keeps their markers and makes no jump.
func (c *Controller) keepStep() {
	for i := range c.machines {
		for _, plays := range c.machines[i].plays() {
			for k := range plays {
				p := &plays[k]
				if def := &c.def.plays[p.def]; def.sync.toStride && def.sync.follow {
					behind := exact.Mul(c.phaseInStep(p)-p.Phase(c.now), float64(max(def.strides, 1)))
					c.pace(p, nearestLap(behind))
				}
			}
		}
	}
}

// pace gives a playback the speed that keeps up with locomotion, and makes up some strides that
// it is behind. It stands still when locomotion does.
func (c *Controller) pace(p *play, behind float64) {
	const catchUp = 100 * time.Millisecond

	def := &c.def.plays[p.def]
	most := math.Abs(c.stride.frequency)
	frequency := c.stride.frequency + exact.Clamp(behind/exact.Seconds(catchUp), -most, most)
	speed := frequency * exact.Seconds(c.length(p)) / float64(max(def.strides, 1))
	if def.blend != none {
		speed /= c.mixture(def.blend).Rate
	}

	speed = exact.Clamp(speed, -maxSpeed, maxSpeed)
	if speed != p.speed {
		p.speed = speed
		c.stale = true
		c.unsettled = true
	}
}

// vary draws the phase and the speed of a playback that has just started.
func (c *Controller) vary(p *play) {
	def := &c.def.plays[p.def]
	if def.speedSpread != 0 {
		p.haste = float32(exact.Lerp(-def.speedSpread, def.speedSpread, c.random.Float()))
		p.SetSpeed(c.now, c.ownSpeed(p), c.lead(p).cues)
	}
	if def.randomPhase {
		c.startAtPhase(p, c.random.Float())
	}
}
