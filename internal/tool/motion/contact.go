package motion

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// paths is how far a toe and the root have gone on the level.
type paths struct{ toe, root float64 }

func (p paths) plus(q paths) paths { return paths{toe: p.toe + q.toe, root: p.root + q.root} }

// mark is one tick of a contact, with the paths since its start.
type mark struct {
	tick int64
	time time.Duration
	at   exact.Vec
	paths
}

// contact is a toe's time on the ground. Where its middle is shows only at its
// end, so the marks are kept: every tick's at first, and as room runs out every
// second, every fourth and so on. The last is always the latest tick's.
type contact struct {
	marks  [1025]mark
	count  int
	ticks  int // Since the first mark.
	stride int // The ticks between kept marks.
}

func (c *contact) open() bool { return c.count > 0 }
func (c *contact) close()     { c.count = 0 }

func (c *contact) length() time.Duration {
	if !c.open() {
		return 0
	}
	return c.marks[c.count-1].time - c.marks[0].time
}

// extend adds a tick with the toe at a place. The step is how far it and the root went in that tick.
func (c *contact) extend(v *view, at exact.Vec, step paths) {
	m := mark{tick: v.tick, time: v.now, at: at.Level()}
	if !c.open() {
		c.marks[0] = m
		c.count = 1
		c.ticks = 0
		c.stride = 1
		return
	}

	m.paths = c.marks[c.count-1].plus(step)
	if c.ticks%c.stride != 0 {
		c.count-- // The last mark was kept only for being the latest.
	} else if c.count == len(c.marks) {
		c.thin()
	}
	c.marks[c.count] = m
	c.count++
	c.ticks++
}

// thin drops every second mark. Their number is odd, so the first and last stay.
func (c *contact) thin() {
	c.count = c.count/2 + 1
	c.stride *= 2
	for i := range c.count {
		c.marks[i] = c.marks[2*i]
	}
}

// at returns the contact at a fraction of its length, and the first mark from there on.
func (c *contact) at(fraction float64) (mark, int) {
	t := c.marks[0].time + exact.Scale(c.length(), fraction)
	i := 1
	for i < c.count-1 && c.marks[i].time < t {
		i++
	}

	a := &c.marks[i-1]
	b := &c.marks[i]
	k := float64(t-a.time) / float64(b.time-a.time)
	return mark{
		tick:  b.tick,
		time:  t,
		at:    a.at.Lerp(b.at, k),
		paths: paths{toe: exact.Lerp(a.toe, b.toe, k), root: exact.Lerp(a.root, b.root, k)},
	}, i
}

// middle is what happened in the middle 60% of a contact.
type middle struct {
	paths
	seconds, slip  float64
	tick, slipTick int64
}

// middle needs a contact of some length.
func (c *contact) middle() middle { return c.between(0.2, 0.8) }

// between is middle for any two fractions of the contact.
func (c *contact) between(start, end float64) middle {
	from, first := c.at(start)
	half, _ := c.at(0.5)
	to, last := c.at(end)
	m := middle{
		paths:    paths{toe: to.toe - from.toe, root: to.root - from.root},
		seconds:  exact.Mul(end-start, exact.Seconds(c.length())),
		tick:     half.tick,
		slip:     to.at.Sub(from.at).Len(),
		slipTick: to.tick,
	}

	for i := first; i < last; i++ {
		if slip := c.marks[i].at.Sub(from.at).Len(); slip > m.slip {
			m.slip = slip
			m.slipTick = c.marks[i].tick
		}
	}
	return m
}
