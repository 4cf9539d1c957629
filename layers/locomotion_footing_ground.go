package layers

import (
	"github.com/poise/poise/internal/exact"
)

// surface is a height in the world and how fast it falls along X and Z.
type surface struct{ height, fallX, fallZ float64 }

func (s *surface) slopes() bool { return s.fallX != 0 || s.fallZ != 0 }

// normal returns the surface's normal as a character at yaw sees it.
func (s *surface) normal(yaw float64) exact.Vec {
	return exact.Vec{X: s.fallX, Y: 1, Z: s.fallZ}.Turned(-yaw).Unit()
}

// groundUnder is the ground under one foot. What the foot uses follows what was
// given at a limited rate, so that the edge of a step does not make it jump.
type groundUnder struct {
	given  surface
	before surface // What the foot used at the start of the last tick.
	now    surface // What it uses.
	known  bool    // Whether given holds anything.
	shown  bool    // Whether now is not simply the root's level.
}

func (u *groundUnder) give(g Ground) {
	const steepest = 1 // A foot tilts no more than about 45°.
	u.given = surface{height: float64(g.Height)}
	u.known = true
	if n := exact.V(g.Normal); n.Y > 0 {
		u.given.fallX = exact.Clamp(n.X/n.Y, -steepest, steepest)
		u.given.fallZ = exact.Clamp(n.Z/n.Y, -steepest, steepest)
	}
}

// height returns the height of the ground under a foot in model space.
func (f *footing) height(b *body, u *groundUnder) float64 {
	if !u.shown {
		return 0
	}

	height := (u.now.height - b.shown().Position.Y) / b.scale
	if height < 0 && f.flight > 0 {
		height = exact.Mul(height, 1-f.flight) // A foot that has let go is not pulled down.
	}
	if f.careful {
		return height
	}
	most := mostDrop * b.def.legLength
	return exact.Clamp(height, -most, most)
}

// slopeUnder returns the surface that a foot tilts to, which levels as the feet let go.
func (f *footing) slopeUnder(foot *foot) surface {
	under := foot.ground.now
	if f.flight > 0 {
		under.fallX = exact.Mul(under.fallX, 1-f.flight)
		under.fallZ = exact.Mul(under.fallZ, 1-f.flight)
	}
	return under
}

// onGround reports whether any foot is on ground other than the root's level.
func (f *footing) onGround(b *body) bool {
	for i := range f.feet(b) {
		if f.room[i].ground.shown {
			return true
		}
	}
	return false
}

// probe returns the place under a toe, in the world. Without legs, that is the root.
func (f *footing) probe(b *body, fw *footwork, leg int) exact.Vec {
	root := b.shown()
	if b.def.legs == nil {
		return root.Position
	}

	if f.careful && f.care.treading {
		return root.Point(f.room[leg].at().Scale(b.scale))
	}

	fw.predict(b.def)
	toe := fw.legs[leg].Toe.Add(f.room[leg].offset)
	return root.Point(toe.Level().Scale(b.scale))
}

// giveGround revises the last tick with the ground under a foot, given the root's speed.
func (f *footing) giveGround(b *body, leg int, g Ground, speed float64) {
	u := &f.room[leg].ground
	u.give(g)
	f.easeGround(b, u, speed)
}

// forgetGround lets the feet ease back to the root's level.
func (f *footing) forgetGround() {
	for i := range f.room {
		f.room[i].ground.known = false
	}
}

// liftRoot brings the root towards the ground, no steeper than a stair. There must
// be a ground function.
func (f *footing) liftRoot(b *body, speed float64) {
	g, ok := b.askGround(b.root.Position)
	if !ok {
		return
	}

	rise := float64(g.Height) - b.root.Position.Y
	if !f.arrived {
		rate := exact.Mul(100*b.def.centimetre, b.scale) + exact.Mul(0.5, speed)
		rise = exact.Toward(0, rise, rate*f.dt)
	}
	b.shift(exact.Vec{Y: rise}, 0)
}

// followGround takes the ground under each foot on to the end of a tick.
func (f *footing) followGround(b *body, fw *footwork, in *intent) {
	feet := f.feet(b)
	for i := range feet {
		u := &feet[i].ground
		u.before = u.now
		if !u.shown {
			u.before = surface{height: f.root.Position.Y}
		}

		if b.ground != nil && f.careful && (f.care.treading || b.mindsStairs()) {
			f.feelGround(b, fw, in, i)
			continue
		}

		if b.ground != nil {
			probe := f.probe(b, fw, i)
			u.sense(b, probe, in.velocity(b).Scale(fw.lookAhead(i)))
		}
		if u.known || u.shown {
			f.easeGround(b, u, in.speed(b))
		}
	}
}

// sense asks the ground function for the ground at a probe. It lifts a swinging
// foot for ground that rises above that plane on the way ahead.
func (u *groundUnder) sense(b *body, probe, ahead exact.Vec) {
	under, ok := b.askGround(probe)
	if !ok {
		u.known = false
		return
	}
	u.give(under)

	if ahead == (exact.Vec{}) {
		return
	}
	if step, ok := b.askGround(probe.Add(ahead)); ok {
		fall := exact.Mul(u.given.fallX, ahead.X) + exact.Mul(u.given.fallZ, ahead.Z)
		u.given.height = max(u.given.height, float64(step.Height)+fall)
	}
}

// easeGround moves the ground that a foot uses through the last tick, towards what
// is known or else the root's level. Calling it again revises the result.
func (f *footing) easeGround(b *body, u *groundUnder, speed float64) {
	level := surface{height: b.shown().Position.Y}
	target := level
	if u.known {
		target = u.given
	}
	if f.arrived {
		u.before = target
		f.engaged = 1
	}

	// A swinging foot goes at two or three times the body's speed.
	rise := f.dt * (exact.Mul(150*b.def.centimetre, b.scale) + speed)
	tilt := 4 * f.dt
	reach := exact.Mul(60*b.def.centimetre, b.scale)
	if f.careful {
		reach = exact.Mul(reach, 3) // An action may take the feet far from the root.
	}
	height := exact.Toward(u.before.height, target.height, rise)
	u.now = surface{
		height: exact.Clamp(height, level.height-reach, level.height+reach),
		fallX:  exact.Toward(u.before.fallX, target.fallX, tilt),
		fallZ:  exact.Toward(u.before.fallZ, target.fallZ, tilt),
	}
	u.shown = u.known || u.now != level
}
