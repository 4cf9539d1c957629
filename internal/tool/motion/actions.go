package motion

import (
	"github.com/poise/poise/internal/exact"
)

// sunken is how far below the ground a clip has a toe that is not standing on it, as in water.
const sunken = 0.1

// actedContact is a toe's time on the ground while something other than locomotion has the legs.
type actedContact struct {
	posed, authored contact
	authoredAt      exact.Vec // Where the clips alone would have taken the toe.
	landed          bool      // Whether it began with the toe coming down.
}

// observeActed measures the toes in a tick in which locomotion does not have all of the legs.
func (f *feet) observeActed(r *Report, v *view, authored []authoredToe) {
	for leg := range f.toes {
		t := &f.toes[leg]
		at, height := f.find(v, t)
		wasDown := t.down
		t.down = height < contactHeight*v.scale
		r.ActionPenetration.raise(max(-height-authored[leg].depth, 0), v.tick, f.skeleton, t.joint)

		c := &t.acted
		if !t.down || authored[leg].depth > sunken*v.scale {
			f.judgeActed(r, t, true)
			c.close()
			continue
		}

		if !c.posed.open() {
			c.landed = !wasDown
		}
		c.authoredAt = c.authoredAt.Add(authored[leg].step.Turned(-v.deck.Yaw))
		c.posed.extend(v, at, paths{})
		c.authored.extend(v, c.authoredAt, paths{})
	}
}

func (c *actedContact) close() {
	c.posed.close()
	c.authored.close()
}

// cutActed ends the contacts, since locomotion has the legs again or the toes cannot be followed.
func (f *feet) cutActed(r *Report) {
	for leg := range f.toes {
		f.judgeActed(r, &f.toes[leg], false)
		f.toes[leg].acted.close()
	}
}

// judgeActed adds a toe's contact, if it has one, to a report. A fifth of it is left out
// at an end where the toe landed or lifted. Any other end is in a fade, and counts.
func (f *feet) judgeActed(r *Report, t *toe, lifted bool) {
	c := &t.acted
	if c.posed.length() == 0 {
		return
	}

	from := 0.0
	if c.landed {
		from = 0.2
	}
	to := 1.0
	if lifted {
		to = 0.8
	}

	posed := c.posed.between(from, to)
	authored := c.authored.between(from, to)
	r.ActionSlip.raise(max(posed.slip-authored.slip, 0), posed.slipTick, f.skeleton, t.joint)
}
