package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The clips of a jump stay at the root, which the game lifts.

// danglingFeet are where the feet hang in a fall.
var danglingFeet = [2]tread{
	anim.Left:  {x: 0.12, lift: 0.17, z: 0.1, yaw: 7, pitch: 22},
	anim.Right: {x: -0.12, lift: 0.09, z: -0.2, yaw: -7, pitch: 42},
}

// falling holds the arms out for balance, and looks for the ground.
func falling(b *body) {
	b.carry(0.95, 0, 4, 8, 12)
	b.arms[anim.Left] = arm{shrug: 8, forward: 2, out: 52, twist: -10, elbow: 44, palm: -20, wrist: 10, grip: open}
	b.arms[anim.Right] = arm{shrug: 8, forward: 24, out: 50, twist: -10, elbow: 52, palm: -20, wrist: 10, grip: open}
}

// takeOff dips with the arms back, throws them up as the legs straighten, and draws up the left knee.
func takeOff() motion {
	upper := from(stance()).
		then(0.15, func(b *body) {
			b.carry(0.76, -0.08, 24, 32, 12)
			b.both(func(_ anim.Side, a *arm) { *a = arm{forward: -32, out: 16, elbow: 28, grip: relaxed} })
		}).
		then(0.3, func(b *body) {
			b.carry(0.955, 0.01, 2, 2, -6)
			b.arms[anim.Left] = arm{shrug: 5, forward: 8, out: 24, elbow: 62, grip: fist}
			b.arms[anim.Right] = arm{shrug: 9, forward: 52, out: 18, elbow: 74, grip: fist}
		}).
		then(0.52, func(b *body) {
			b.carry(0.955, 0, 0, 8, 2)
			b.trunk.yaw = 9
			b.arms[anim.Left] = arm{shrug: 5, forward: -26, out: 36, elbow: 58, grip: relaxed}
			b.arms[anim.Right] = arm{shrug: 10, forward: 62, out: 28, elbow: 78, grip: relaxed}
		}).
		then(0.83, falling)

	left := atHome(anim.Left, 0)
	right := atHome(anim.Right, 0)
	return upper.end(0.9, upper.last).
		treading(anim.Left,
			left, left.when(0.2, 0), left.when(0.28, 28),
			tread{time: 0.54, x: 0.11, lift: 0.38, z: 0.16, yaw: 7, pitch: 26},
			danglingFeet[anim.Left].when(0.9, 22),
		).
		treading(anim.Right,
			right, right.when(0.2, 0), right.when(0.29, 36),
			tread{time: 0.58, x: -0.11, lift: 0.22, z: -0.34, yaw: -7, pitch: 72},
			danglingFeet[anim.Right].when(0.9, 42),
		)
}

// fall treads the air slowly, and circles the arms.
func fall() motion {
	const length = 1.2
	aloft := stance()
	falling(&aloft)

	return from(aloft).loop(length).with(func(b *body, t float64) {
		phase := t / length
		b.agile = true
		b.trunk.roll += sine(2, phase)
		b.both(func(side anim.Side, a *arm) {
			a.forward += sine(10*outward(side), phase)
			a.out += swell(9, phase)

			f := danglingFeet[side]
			f.z -= swell(0.1*outward(side), phase)
			f.lift += sine(0.025*outward(side), phase)
			b.feet[side] = f.foot()
		})
	})
}

// land meets the ground with the toes, and sinks into the knees. The trunk and the arms come down late.
func land() motion {
	aloft := stance()
	falling(&aloft)

	m := from(aloft).
		then(0.14, func(b *body) {
			b.carry(0.71, -0.09, 24, 28, 16)
			b.both(func(_ anim.Side, a *arm) {
				*a = arm{forward: 30, out: 34, elbow: 40, palm: -30, wrist: -10, grip: open}
			})
		}).
		then(0.25, func(b *body) {
			b.carry(0.73, -0.09, 25, 33, 24)
			b.both(func(_ anim.Side, a *arm) {
				*a = arm{shrug: -5, forward: 30, out: 20, elbow: 34, wrist: 12, grip: relaxed}
			})
		}).
		end(0.7, stance())
	for _, side := range sides {
		f := atHome(side, 0)
		m = m.treading(side, f.when(0, 24), f.when(0.08, 0))
	}
	return m
}

// dodge dives into a forward roll, and comes up through a squat.
func dodge() motion {
	const distance = 2.4
	tumbling := func(travel, height, pelvis, trunk, head float64, arms arm) func(*body) {
		return func(b *body) {
			b.travel.Z = travel
			b.carry(height, -0.08, pelvis, trunk, head)
			b.arms = [2]arm{arms, arms}
		}
	}
	hugging := arm{forward: 42, out: 34, twist: 10, elbow: 84, grip: fist}
	last := stance()
	last.travel.Z = distance
	for _, t := range [...]*turn{&last.pelvis, &last.trunk, &last.head} {
		t.pitch += 360
	}

	m := from(stance()).
		then(0.12, tumbling(0.2, 0.74, 34, 54, 36, arm{forward: 50, out: 20, elbow: 70, grip: fist})).
		then(0.24, tumbling(0.66, 0.8, 88, 128, 170, arm{forward: 92, out: 36, elbow: 88, grip: fist})).
		then(0.35, tumbling(1.14, 0.6, 144, 208, 262, arm{forward: 46, out: 40, elbow: 76, grip: fist})).
		then(0.47, tumbling(1.62, 0.25, 220, 284, 325, hugging)).
		then(0.59, tumbling(2.02, 0.2, 304, 364, 388, hugging)).
		then(0.72, tumbling(2.3, 0.45, 378, 410, 385, arm{forward: 74, out: 30, elbow: 50, grip: fist})).
		then(0.9, tumbling(2.39, 0.76, 384, 394, 374, arm{forward: 28, out: 20, elbow: 50, grip: relaxed})).
		end(1.25, last)
	for _, side := range sides {
		start := atHome(side, 0)
		end := atHome(side, distance)
		m = m.treading(side,
			start, start.when(0.06, 0), start.when(0.19, 52), tread{time: 0.58, x: end.x, lift: 0.06, z: end.z, yaw: end.yaw, pitch: -25},
			end.when(0.66, -8), end.when(0.72, 0),
		)
	}
	return m.with(func(b *body, t float64) {
		b.rollOnBack(plateau(0.25, 0.36, 0.56, 0.7, t))
		b.tuck(t)
	})
}

// plateau rises from 0 to 1 between its first two times, and falls between its last two.
func plateau(rise, risen, fall, fallen, t float64) float64 {
	return min(exact.Smoothstep(exact.Unlerp(rise, risen, t)), 1-exact.Smoothstep(exact.Unlerp(fall, fallen, t)))
}

// rollOnBack moves the hips, by a weight, so that the curled trunk touches the floor over the root.
func (b *body) rollOnBack(weight float64) {
	const backDepth, skull = 0.108, 0.125
	var p posture
	p.bendSpine(b)
	p.hips = bones[hips].at.Add(b.hips)

	headAt, facing := p.place(head)
	sunk := skull - headAt.Add(facing.Rotate(vec(0, 0.085, 0))).Y
	for j := hips; j <= neck; j++ {
		at, _ := p.place(j)
		sunk = smoothMax(sunk, backDepth-at.Y, 0.03)
	}

	middle, _ := p.place(chest)
	b.hips = b.hips.Add(vec(0, sunk, -middle.Z-0.1).Scale(weight))
}

// tuck takes the feet of a dodge off the ground and round with the pelvis, from its dive until they land.
func (b *body) tuck(t float64) {
	const leave, landing = 0.14, 0.66
	if t <= leave || t >= landing {
		return
	}

	pelvis := b.pelvis.quat()
	curled := exact.Smoothstep(exact.Unlerp(0.2, 0.5, t))
	for _, side := range sides {
		under := mirrored(side, vec(0.12, -0.7, 0.12).Lerp(vec(0.12, -0.36, 0.27), curled))
		tucked := foot{
			ankle: b.travel.Add(bones[hips].at).Add(b.hips).Add(pelvis.Rotate(under)),
			yaw:   home(side).yaw,
			pitch: b.pelvis.pitch + exact.Lerp(35, 10, curled),
		}

		grounded := b.feet[side]
		if t > exact.Lerp(leave, landing, 0.5) {
			grounded.pitch += 360
		}
		b.feet[side] = grounded.mix(tucked, plateau(leave, 0.24, 0.55, landing, t))
	}
}
