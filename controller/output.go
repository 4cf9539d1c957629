package controller

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// Sample is one clip of one playback, at the present time.
type Sample struct {
	_ struct{}

	Playback string // Its id.
	Clip     string
	Time     time.Duration
	Weight   float64 // Before any raising of the lowest machine's.
	Mask     anim.MaskID
	Live     bool
}

// Samples appends what a machine is playing to dst, oldest first. Of a blend it
// gives the clips that have a part in it.
func (c *Controller) Samples(dst []Sample, machine int) []Sample {
	m := c.machine(machine)
	if m == nil {
		return dst
	}
	for _, plays := range m.plays() {
		for i := range plays {
			p := &plays[i]
			def := &c.def.plays[p.def]
			for k, part := range def.parts {
				if share := c.share(def, k); share > 0 {
					dst = append(dst, Sample{
						Playback: c.def.ids.names[def.id],
						Clip:     c.def.clips[part.clip].name,
						Time:     c.position(p, k, c.now).Time,
						Weight:   p.Weight.At(c.now) * share,
						Mask:     part.mask,
						Live:     p.Live(),
					})
				}
			}
		}
	}
	return dst
}

// share returns a part's fraction of its play.
func (c *Controller) share(def *playDef, part int) float64 {
	if def.blend == none {
		return 1
	}
	return c.mixture(def.blend).weights[part]
}

// position returns where one part of a playback is.
func (c *Controller) position(p *play, part int, at time.Duration) playback.Position {
	position := p.At(at)
	if def := &c.def.plays[p.def]; def.blend != none {
		position.Time = playback.TimeIn(c.def.clips[def.parts[part].clip].length, p.Phase(at))
	}
	return position
}

// lift is how a machine's overriding weights are raised: times scale, plus floor.
type lift struct{ scale, floor float64 }

func (m *machine) lift(all [2][]play, at time.Duration) lift {
	c := m.c
	if c.options.OverLocomotion || m != &c.machines[c.lowest] {
		return lift{scale: 1, floor: 0}
	}
	total := 0.0
	count := 0.0
	for _, plays := range all {
		for i := range plays {
			if p := &plays[i]; !c.def.plays[p.def].additive {
				total = total + p.Weight.At(at)
				count = count + 1
			}
		}
	}
	if total == 0 {
		return lift{scale: 1, floor: 1 / max(count, 1)}
	}
	return lift{scale: 1 / min(total, 1), floor: 0}
}

func (l lift) weigh(p *play, def *playDef, at time.Duration) float64 {
	if def.additive {
		return p.Weight.At(at)
	}
	return exact.Mul(p.Weight.At(at), l.scale) + l.floor
}

// Claim takes the controller's ports in an arbiter, which must have been made for
// the library's rig with the names from [Definition.Ports]. A character's controller
// refuses it, having the character's ports.
func (c *Controller) Claim(a *arbiter.Arbiter) error {
	switch {
	case c.owned:
		return errOwned
	case a == nil:
		return errors.New("controller: there is no arbiter")
	}
	ports := make([]*arbiter.Port, len(c.machines))
	for i := range ports {
		var err error
		if ports[i], err = a.Claim(c.def.machines[i].name); err != nil {
			return blame(err)
		}
	}
	c.arbiter = a
	c.ports = ports
	return nil
}

// Request makes the present samples' requests. Call it between the arbiter's
// Begin and Resolve. It does nothing before [Controller.Claim].
func (c *Controller) Request() { c.request(c.ports) }

func (c *Controller) request(ports []*arbiter.Port) {
	for i, port := range ports {
		m := &c.machines[i]
		m.requests(m.plays(), port.Request)
	}
}

func (m *machine) requests(all [2][]play, request func(arbiter.Request)) {
	c := m.c
	lift := m.lift(all, c.now)
	age := int32(0)
	for _, plays := range all {
		for k := range plays {
			p := &plays[k]
			def := &c.def.plays[p.def]
			weight := lift.weigh(p, def, c.now)
			for n, part := range def.parts {
				if w := float32(weight * c.share(def, n)); w > 0 {
					request(arbiter.Request{
						Time:   c.position(p, n, c.now).Time,
						Source: c.def.clips[part.clip].source,
						Mask:   part.mask,
						Weight: w,
						Rank:   m.def.rank,
						Age:    age,
					})
					age++
				}
			}
		}
	}
}

// travel returns the root motion of a time in which no playback changes its course.
// Weights are taken half way, which is their mean along a linear fade.
func (m *machine) travel(all [2][]play, from, to time.Duration) exact.Place {
	if !m.def.travels {
		return exact.Place{}
	}
	c := m.c
	middle := from + (to-from)/2
	lift := m.lift(all, middle)
	cover := 0.0
	var sum exact.Place
	for _, plays := range all {
		for i := range plays {
			p := &plays[i]
			def := &c.def.plays[p.def]
			if def.additive {
				continue
			}
			weight := lift.weigh(p, def, middle)
			for k, part := range def.parts {
				w := exact.Mul(weight*c.share(def, k), part.rootWeight)
				clip := &c.def.clips[part.clip]
				cover += w
				if w == 0 || clip.path == nil {
					continue
				}
				a := c.position(p, k, from)
				b := c.position(p, k, to)
				start := def.from
				end := def.to
				if def.blend != none {
					end = clip.length
				}
				sum = sum.Plus(clip.path.Between(a.Time, b.Time, b.Lap-a.Lap, start, end), w)
			}
		}
	}
	return exact.Place{}.Plus(sum, 1/max(cover, 1))
}

// Motion returns the root motion of the last tick. Each machine counts
// as far as higher ranks in the claimed arbiter's plan leave the root joint to it.
func (c *Controller) Motion() anim.Motion {
	var sum exact.Place
	for i := range c.machines {
		m := &c.machines[i]
		exposure := float32(1)
		if c.arbiter != nil && m.def.travels {
			exposure = c.arbiter.Exposure(m.def.rank, c.def.root)
		}
		sum = sum.Plus(m.motion, float64(exposure))
	}
	return motionOf(sum)
}

func motionOf(p exact.Place) anim.Motion {
	return anim.Motion{Travel: p.Position.Vec3(), Yaw: float32(p.Yaw)}
}
