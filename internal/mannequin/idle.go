package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// shift moves the weight onto the left leg, or the right if by is negative: the
// loaded hip rises and the shoulders tip the other way.
func (b *body) shift(by float64) {
	b.hips.X += exact.Mul(0.045, by)
	b.pelvis.roll += exact.Mul(4, by)
	b.pelvis.yaw += exact.Mul(3, by)
	b.trunk.roll += exact.Mul(-1.5, by)
	b.head.roll += exact.Mul(1.5, by)
	b.both(func(side anim.Side, a *arm) { a.out += exact.Mul(2*outward(side), by) })
}

// idle stands quietly: two breaths and a sway.
func idle() motion {
	const length = 6.4
	return motion{length, func(t float64) body {
		b, phase := stance(), t/length
		b.shift(sine(0.22, phase))
		b.hips.Z += swell(0.008, phase)
		b.trunk.yaw += sine(1, phase)
		b.head.yaw += sine(2.5, phase) - sine(1.5, 2*phase)
		b.head.pitch -= swell(1.2, 2*phase)
		b.both(func(side anim.Side, a *arm) {
			a.forward += sine(outward(side), phase)
			a.elbow += swell(2.5, 2*phase)
			a.fingers += swell(0.05, phase)
		})
		return b
	}}.breathing(2)
}

// idleShift rests on one leg and then the other, and looks about.
func idleShift() motion {
	resting := func(by, look float64) body {
		b := stance()
		b.shift(by)
		b.head.yaw, b.trunk.yaw = look, exact.Mul(look, 0.2)
		b.both(func(side anim.Side, a *arm) { a.elbow += exact.Mul(4*outward(side), by) })
		return b
	}
	return from(stance()).
		to(1.2, resting(0.95, 3)).
		to(2, resting(1, 22)).
		to(3.1, resting(0.95, 24)).
		to(4.7, resting(-0.85, -4)).
		to(5.5, resting(-0.9, -15)).
		to(6.6, resting(-0.85, -13)).
		end(8, stance()).breathing(2)
}
