package main

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
)

// sweepStep is short enough that the tip cannot pass through a body unseen.
const sweepStep = 2 * time.Millisecond

// blade finds what a sword has hit.
type blade struct {
	hilt, tip anim.Socket
	spent     bool // Whether this swing has hit already.

	earlier, later, between poise.Frame
	scratch                 *anim.Pose
	world                   []mgl32.Mat4
}

func newBlade(def *poise.Definition) (*blade, error) {
	hilt, noHilt := def.Socket("hilt")
	tip, noTip := def.Socket("tip")
	return &blade{hilt: hilt, tip: tip, scratch: anim.NewPose(def.Model().Skeleton)}, errors.Join(noHilt, noTip)
}

// sweep reports whether the blade met a dummy during the last tick, once for each swing.
func (b *blade) sweep(c *poise.Character, d *dummy) bool {
	b.earlier, b.later = b.later, b.earlier
	c.Keep(&b.later)

	if w := c.Window("hit", b.tip.Joint); !w.Open || w.Weight < 0.5 {
		b.spent = false
		return false
	}

	for t := b.later.Time(); t > b.earlier.Time() && !b.spent; t -= sweepStep {
		b.between.Between(&b.earlier, &b.later, t)
		b.world = b.between.Sockets(b.world, b.scratch, b.hilt, b.tip)
		if d.touches(b.world[0].Col(3).Vec3(), b.world[1].Col(3).Vec3()) {
			b.spent = true
			return true
		}
	}
	return false
}
