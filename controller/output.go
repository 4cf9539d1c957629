package controller

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/playback/modelspace"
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
// gives the clips that have some weight in it.
func (c *Controller) Samples(dst []Sample, machine int) []Sample {
	m := c.machine(machine)
	if m == nil {
		return dst
	}

	for _, plays := range m.plays() {
		for i := range plays {
			p := &plays[i]
			def := &c.def.plays[p.def]
			for k, played := range def.clips {
				if fraction := c.fraction(def, k); fraction > 0 {
					dst = append(dst, Sample{
						Playback: c.def.ids.names[def.id],
						Clip:     c.def.clips[played.clip].name,
						Time:     c.position(p, k, c.now).Time,
						Weight:   p.Weight.At(c.now) * fraction,
						Mask:     played.mask,
						Live:     p.Live(),
					})
				}
			}
		}
	}
	return dst
}

// fraction returns how much of a play's weight goes to its kth clip.
func (c *Controller) fraction(def *playDef, k int) float64 {
	if def.blend == none {
		return 1
	}
	return c.mixture(def.blend).weights[k]
}

// position returns where a playback is in its kth clip. The clips of a blend are
// all at the lead's phase, but for the shifts that line them up.
func (c *Controller) position(p *play, k int, at time.Duration) playback.Position {
	position := p.At(at)
	if def := &c.def.plays[p.def]; def.blend != none {
		length := c.def.clips[def.clips[k].clip].length
		phase, laps := playback.Shifted(p.Phase(at), def.clips[k].shift-def.clips[p.lead].shift)
		position.Time = playback.TimeIn(length, phase)
		position.Lap += laps
	}
	return position
}

// lift is how a machine's overriding weights are raised: times scale, plus floor.
type lift struct{ scale, floor float64 }

// lift returns what raises the weights to a total of at least 1, evenly if all
// are 0. Only the lowest machine needs that, and only with nothing below it,
// where the rest pose would show through.
func (m *machine) lift(all playLists, at time.Duration) lift {
	c := m.c
	if c.options.OverLocomotion || m != &c.machines[c.lowest] {
		return lift{scale: 1}
	}

	total := 0.0
	count := 0.0
	for _, plays := range all {
		for i := range plays {
			if p := &plays[i]; !c.def.plays[p.def].additive {
				total += p.Weight.At(at)
				count++
			}
		}
	}

	if total == 0 {
		return lift{scale: 1, floor: 1 / max(count, 1)}
	}
	return lift{scale: 1 / min(total, 1)}
}

// weigh returns a playback's weight once it has been raised.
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
		port, err := a.Claim(c.def.machines[i].name)
		if err != nil {
			return blame(err)
		}
		ports[i] = port
	}

	c.arbiter = a
	c.ports = ports
	return nil
}

// Request makes the present samples' requests. Call it between the arbiter's
// Begin and Resolve. It does nothing before [Controller.Claim].
func (c *Controller) Request() { c.request(c.ports, c.now) }

// request asks for what shows at a time: the present, or a moment later if nothing were to happen.
func (c *Controller) request(ports []*arbiter.Port, at time.Duration) {
	for i, port := range ports {
		m := &c.machines[i]
		m.requests(m.plays(), at, port.Request)
		for _, j := range m.def.oriented {
			m.orient(port, j, at)
		}
	}
}

// orient asks for a joint to face as the playbacks in model space have it.
func (m *machine) orient(port *arbiter.Port, j anim.Joint, at time.Duration) {
	c := m.c
	lift := m.lift(m.plays(), at)
	mix := modelspace.Mix{Joint: j}
	for _, plays := range m.plays() {
		for i := range plays {
			p := &plays[i]
			def := &c.def.plays[p.def]
			for k, played := range def.clips {
				if played.orientations != nil {
					mix.Add(played.orientations, c.position(p, k, at).Time, lift.weigh(p, def, at)*c.fraction(def, k))
				}
			}
		}
	}
	mix.Request(port, m.def.rank)
}

// requests makes a request for each clip of some playbacks that has any weight.
func (m *machine) requests(all playLists, at time.Duration, request func(arbiter.Request)) {
	c := m.c
	lift := m.lift(all, at)
	age := int32(0)
	for _, plays := range all {
		for i := range plays {
			p := &plays[i]
			def := &c.def.plays[p.def]
			weight := lift.weigh(p, def, at)
			for k, played := range def.clips {
				if w := float32(weight * c.fraction(def, k)); w > 0 {
					request(arbiter.Request{
						Time:   c.position(p, k, at).Time,
						Source: c.def.clips[played.clip].source,
						Mask:   played.mask,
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
