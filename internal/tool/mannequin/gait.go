package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// gait describes a cycle of two steps, which starts as the left foot lands.
// Moments within it are phases: fractions of the cycle.
type gait struct {
	period   float64
	velocity exact.Vec // Over the ground, in any level direction.

	first footprint // The left foot's first, with phases for its times.
	aside float64   // Moves the footprints of both feet to the left, for a gait that goes that way.

	crouch, bob float64 // The hips' mean drop, and their rise and fall about it.
	lowest      float64 // The phase at which they are lowest.
	sway        float64 // Their shift over the standing foot.
	lean        float64
	hipTurn     float64 // The pelvis turns with the leading leg,
	hipDrop     float64 // and drops on the side that swings,
	chestTurn   float64 // while the chest turns against it.

	arm, armSwing arm     // The arms' mean pose, and what they add when fully forward.
	armPhase      float64 // The phase at which the right arm is fully forward.
}

var walk = gait{
	period:   32.0 / 30,
	velocity: vec(0, 0, 1.3),
	first: footprint{
		spot:   spot{at: vec(0.075, 0, 0.315), yaw: 5},
		flat:   0.11,
		peel:   0.29,
		leave:  0.6,
		strike: -20,
		push:   58,
		swing:  swing{lift: 0.05, peak: 0.24, clear: 0.013, droop: -4},
	},
	crouch:    0.027,
	bob:       0.017,
	lowest:    0.02,
	sway:      0.018,
	lean:      3,
	hipTurn:   6,
	hipDrop:   3,
	chestTurn: 5,
	arm:       arm{shrug: -3, forward: -5, out: 10, twist: 7, elbow: 26, palm: -8, wrist: 4, grip: relaxed},
	armSwing:  arm{forward: 17, twist: 3, elbow: 12, tilt: 6},
	armPhase:  0.01,
}

var jog = gait{
	period:   22.0 / 30,
	velocity: vec(0, 0, 2.8),
	first: footprint{
		spot:   spot{at: vec(0.06, 0, 0.23), yaw: 4},
		flat:   0.06,
		peel:   0.15,
		leave:  0.36,
		strike: -10,
		push:   50,
		swing:  swing{lift: 0.17, peak: 0.36, clear: 0.05, droop: 34},
	},
	crouch:    0.052,
	bob:       0.028,
	lowest:    0.16,
	sway:      0.008,
	lean:      8,
	hipTurn:   5,
	hipDrop:   3.5,
	chestTurn: 11,
	arm:       arm{shrug: -1, forward: -11, out: 14, twist: 11, elbow: 84, palm: 0, wrist: -4, grip: fist},
	armSwing:  arm{forward: 29, out: -2, twist: 4, elbow: 10, tilt: 5},
	armPhase:  -0.08,
}

// stroll is the walk at half its speed, with shorter and slower steps.
var stroll = gait{
	period:   1.35,
	velocity: vec(0, 0, 0.65),
	first: footprint{
		spot:   spot{at: vec(0.085, 0, 0.21), yaw: 6},
		flat:   0.1,
		peel:   0.38,
		leave:  0.63,
		strike: -14,
		push:   38,
		swing:  swing{lift: 0.04, peak: 0.28, clear: 0.013},
	},
	crouch:    0.016,
	bob:       0.008,
	lowest:    0.02,
	sway:      0.024,
	lean:      2,
	hipTurn:   4,
	hipDrop:   2,
	chestTurn: 3,
	arm:       arm{shrug: -3, forward: -4, out: 10, twist: 8, elbow: 22, palm: -8, wrist: 4, grip: relaxed},
	armSwing:  arm{forward: 10, twist: 2, elbow: 7, tilt: 4},
	armPhase:  0.01,
}

// walkBack lands on the ball and leaves from the heel.
var walkBack = gait{
	period:   1,
	velocity: vec(0, 0, -0.9),
	first: footprint{
		spot:   spot{at: vec(0.085, 0, -0.33), yaw: 5},
		flat:   0.2,
		peel:   0.46,
		leave:  0.61,
		strike: 30,
		push:   -13,
		swing:  swing{lift: 0.045, peak: 0.5, clear: 0.008},
	},
	crouch:    0.03,
	bob:       0.012,
	lowest:    0.07,
	sway:      0.02,
	lean:      3,
	hipTurn:   4,
	hipDrop:   2,
	chestTurn: 3,
	arm:       arm{shrug: -3, forward: -1, out: 11, twist: 7, elbow: 30, palm: -8, wrist: 4, grip: relaxed},
	armSwing:  arm{forward: 11, twist: 2, elbow: 7, tilt: 4},
	armPhase:  0.53,
}

// strafe steps out towards a side and draws the other foot up, never across.
// That takes short, quick steps on a wide base.
func strafe(toward anim.Side) motion {
	g := gait{
		period:   20.0 / 30,
		velocity: mirrored(toward, vec(0.8, 0, 0)),
		first: footprint{
			spot:   spot{at: vec(0.208, 0, -0.03), yaw: 5},
			flat:   0.17,
			peel:   0.36,
			leave:  0.58,
			strike: 15,
			push:   18,
			swing:  swing{lift: 0.03, peak: 0.45, clear: 0.014},
		},
		aside:    exact.Mul(outward(toward), 0.155),
		crouch:   0.04,
		bob:      0.004,
		lowest:   0.1,
		sway:     0.006,
		lean:     4,
		hipDrop:  1.5,
		arm:      arm{shrug: -2, forward: 5, out: 14, twist: 10, elbow: 42, palm: -8, wrist: 4, grip: relaxed},
		armSwing: arm{forward: 3, elbow: 3},
	}

	return g.cycle().with(func(b *body, t float64) {
		// The feet are furthest apart just after the leading one lands.
		apart := cosine(1, t/g.period-exact.Mul(0.5, float64(toward))-0.04)
		b.hips.Y -= exact.Mul(0.019, apart)
		b.trunk.roll -= exact.Mul(1.5, outward(toward))
		b.head.yaw += exact.Mul(10, outward(toward))
		b.both(func(_ anim.Side, a *arm) { a.out += exact.Mul(2.5, apart) })
	})
}

// cycle returns the gait running in place.
func (g *gait) cycle() motion {
	trails := [2]trail{g.trail(anim.Left), g.trail(anim.Right)}
	return motion{
		length: g.period,
		at: func(t float64) body {
			phase := exact.Frac(t / g.period)
			b := g.carriage(phase)
			for _, side := range sides {
				b.feet[side] = trails[side].at(exact.Mul(phase, g.period))
				b.feet[side].ankle = b.feet[side].ankle.Sub(g.velocity.Scale(phase * g.period))
			}
			return b
		},
	}
}

// trail returns the footprints that one cycle touches, fixed to the ground.
func (g *gait) trail(side anim.Side) trail {
	n := int(side)
	return trail{g.print(n - 2), g.print(n), g.print(n + 2)}
}

// print returns the footprint of step n. Step 0 is the left foot's, at time 0.
func (g *gait) print(n int) footprint {
	side := sides[n&1]
	start := exact.Mul(0.5, float64(n))
	p := g.first
	p.spot = spot{
		at:  mirrored(side, p.at).Add(g.velocity.Scale(start * g.period)),
		yaw: exact.Mul(outward(side), p.yaw),
	}
	p.at.X += g.aside

	// Phases become times.
	for _, t := range [...]*float64{&p.land, &p.flat, &p.peel, &p.leave} {
		*t = exact.Mul(start+*t, g.period)
	}
	return p
}

// carriage poses everything but the feet.
func (g *gait) carriage(phase float64) body {
	standing := phase - exact.Mul(g.first.leave, 0.5) // From the middle of the left foot's stay.
	bounce := exact.Mul(2, phase-g.lowest)            // The hips dip twice in a cycle.
	swung := phase - g.armPhase

	// The small phases that are subtracted let a movement reach the head and the hands late.
	b := body{
		hips:   vec(cosine(g.sway, standing), -g.crouch-cosine(g.bob, bounce), 0),
		pelvis: turn{pitch: g.lean + 1, yaw: cosine(-g.hipTurn, swung), roll: cosine(g.hipDrop, phase-0.15)},
		trunk: turn{
			pitch: g.lean + cosine(0.8, bounce-0.1),
			yaw:   cosine(g.chestTurn, swung-0.02),
			roll:  cosine(-1, standing),
		},
		head: turn{
			pitch: exact.Mul(g.lean, 0.4) + cosine(0.7, bounce-0.2),
			yaw:   cosine(0.15*g.chestTurn, swung-0.05),
		},
	}

	b.both(func(side anim.Side, a *arm) {
		own := swung + exact.Mul(0.5, float64(1-side)) // The left arm is half a cycle from the right.
		s := &g.armSwing
		*a = g.arm
		a.shrug -= cosine(30*g.bob, bounce-0.1)
		a.forward += cosine(s.forward, own)
		a.out += cosine(s.out, own)
		a.twist += cosine(s.twist, own)
		a.elbow += cosine(s.elbow, own-0.06)
		a.tilt += cosine(s.tilt, own-0.18)
	})
	return b
}

// step walks 0.7 m from stance to stance, left foot first, moving the root.
func step() motion {
	ahead := vec(0, 0, 0.7)
	last := stance()
	last.travel = ahead
	swingArms := func(b *body, by float64) {
		b.arms = stance().arms
		b.arms[anim.Left].forward -= by
		b.arms[anim.Right].forward += by
		b.arms[anim.Right].elbow += by
	}

	upper := from(stance()).
		then(0.2, func(b *body) {
			b.travel.Z = 0.03
			b.hips.X = -0.03
			b.trunk.pitch = 4
			b.pelvis.roll = -1.5
		}).
		then(0.6, func(b *body) {
			b.travel.Z = 0.37
			b.hips.X = -0.005
			b.hips.Y = -0.048
			b.pelvis = turn{pitch: 3, yaw: -7}
			b.trunk = turn{pitch: 4, yaw: 4}
			b.head.pitch = 4
			swingArms(b, 15)
		}).
		then(0.87, func(b *body) {
			b.travel.Z = 0.63
			b.hips.X = 0.035
			b.hips.Y = -0.016
			b.pelvis = turn{pitch: 2, yaw: -3, roll: 2}
			b.trunk = turn{pitch: 2, yaw: 2, roll: -1}
			swingArms(b, 6)
		}).
		end(1.2, last)

	left := trail{
		{
			spot:  home(anim.Left),
			peel:  0.06,
			leave: 0.2,
			push:  16,
			swing: swing{lift: 0.05, peak: 0.28, clear: 0.012, droop: 12},
		},
		{spot: home(anim.Left).moved(ahead, 0), land: 0.6, flat: 0.73, peel: 2, leave: 2, strike: -18},
	}
	right := trail{
		{
			spot:  home(anim.Right),
			peel:  0.38,
			leave: 0.7,
			push:  48,
			swing: swing{lift: 0.045, peak: 0.27, clear: 0.02},
		},
		{spot: home(anim.Right).moved(ahead, 0), land: 1.08, flat: 1.18, peel: 2, leave: 2, strike: -7},
	}
	return upper.stepping(left, right)
}
