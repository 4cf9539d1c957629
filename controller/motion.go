package controller

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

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

// move passes time in which nothing happens. The playback with a serial number, if any, is
// being warped, and so adds no root motion of its own.
func (m *machine) move(from, to time.Duration, warped uint32) {
	if m.staging != nil {
		m.staging.move(from, to)
	} else if m.def.travels {
		travelled := m.travel(m.plays(), from, to, warped)
		m.motion = m.motion.Then(travelled)
	}
	m.visit.forgetCrossings()
}

// travel returns the root motion of a time in which no playback changes its course.
// Weights are taken half way, which is their mean along a linear fade. Where they
// cover the root more than once they are scaled down to 1, as a pose's are.
func (m *machine) travel(all playLists, from, to time.Duration, warped uint32) exact.Place {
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
			for k, played := range def.clips {
				w := exact.Mul(weight*c.fraction(def, k), played.rootWeight)
				cover += w
				clip := &c.def.clips[played.clip]
				if w == 0 || clip.path == nil || p.serial == warped {
					continue
				}

				rangeEnd := def.to
				if def.blend != none {
					rangeEnd = clip.length
				}
				before := c.position(p, k, from)
				after := c.position(p, k, to)
				moved := clip.path.Between(before.Time, after.Time, after.Lap-before.Lap, def.from, rangeEnd)
				sum = sum.Plus(moved, w)
			}
		}
	}
	return exact.Place{}.Plus(sum, 1/max(cover, 1))
}
