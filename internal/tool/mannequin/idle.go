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
	return motion{
		length: length,
		at: func(t float64) body {
			b := stance()
			phase := t / length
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
		},
	}.breathing(2)
}

// idleShift rests on one leg and then the other, and looks about.
func idleShift() motion {
	resting := func(by, look float64) body {
		b := stance()
		b.shift(by)
		b.head.yaw = look
		b.trunk.yaw = exact.Mul(look, 0.2)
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

// stretch pushes both fists overhead, bends to each side and lets the arms fall wide.
func stretch() motion {
	arms := func(b *body, pose arm) { b.arms = [2]arm{pose, pose} }
	bending := func(by float64) func(*body) {
		return func(b *body) {
			arms(b, arm{shrug: 20, forward: 62, out: 148, twist: -70, elbow: 20, palm: -20, wrist: -20, grip: fist})
			b.hips = vec(exact.Mul(0.003, by), -0.008, 0.035)
			b.breath = 1
			b.pelvis = turn{pitch: -2, roll: exact.Mul(0.2, by)}
			b.trunk = turn{pitch: -10, roll: by}
			b.head = turn{pitch: -18, roll: by}
		}
	}

	return from(stance()).
		then(0.6, func(b *body) {
			arms(b, arm{shrug: 3, forward: 34, out: 34, twist: -25, elbow: 122, wrist: 15, grip: fist})
			b.trunk.pitch = 3
			b.head.pitch = 8
			b.breath = 0.3
		}).
		then(1.35, bending(0)).
		then(1.85, bending(8)).
		then(2.5, bending(-7)).
		then(3.15, func(b *body) {
			arms(b, arm{shrug: 6, forward: 6, out: 72, twist: -45, elbow: 36, palm: -35, wrist: -10, grip: open})
			b.hips = vec(0, -0.008, 0.02)
			b.breath = 0.5
			b.pelvis = turn{}
			b.trunk = turn{pitch: -3}
			b.head = turn{pitch: -2}
		}).
		end(4, stance())
}

// lookAround glances over each shoulder. The head goes first and the trunk follows.
func lookAround() motion {
	looking := func(yaw, pitch, following float64) body {
		b := stance()
		twist := exact.Mul(yaw, following)
		b.shift(twist / 60)
		b.head = turn{pitch: pitch, yaw: yaw}
		b.trunk.yaw = twist
		b.pelvis.yaw = exact.Mul(0.3, twist)
		b.both(func(_ anim.Side, a *arm) { a.out += 2 })
		return b
	}

	return from(stance()).
		to(0.5, looking(52, -1, 0.12)).
		to(0.95, looking(66, -4, 0.27)).
		to(1.4, looking(63, -2, 0.28)).
		to(2.1, looking(-48, 2, 0.08)).
		to(2.55, looking(-64, -3, 0.26)).
		to(3, looking(-60, 0, 0.27)).
		to(3.5, looking(-4, 2, 1)).
		end(4, stance()).breathing(1)
}
