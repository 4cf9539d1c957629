package mannequin

import "github.com/poise/poise/anim"

// Where the limbs are when the body lies on its back.
var (
	supineFeet = [2]tread{
		anim.Left:  {x: 0.19, z: 0.485, yaw: 22, pitch: -58},
		anim.Right: {x: -0.15, z: 0.45, yaw: -18, pitch: -50},
	}
	supineHands = [2]hold{
		anim.Left:  onFloor(anim.Left, 0.42, -0.47, 15, vec(1, -0.1, -0.5)),
		anim.Right: onFloor(anim.Right, -0.36, -0.43, -8, vec(-1, -0.1, -0.4)),
	}
	flat = grip{thumb: 0, index: 0.03, fingers: 0.05}
)

// supine lays a body on its back behind the root, with its cheek to the floor.
func supine(b *body) {
	b.carry(0.108, -0.45, -88, -90, -86)
	b.head.twist = 58
	b.arms = [2]arm{{out: 30, elbow: 25, grip: flat}, {out: 25, elbow: 25, grip: flat}}
}

// death is thrown back by a blow, staggers a step, sags, and falls on its back.
func death() motion {
	const length = 1.9
	upper := from(stance()).
		then(0.12, func(b *body) {
			b.carry(0.945, -0.04, -4, -17, -8)
			b.trunk.yaw = 8
			b.arms[anim.Left] = arm{shrug: 10, forward: 26, out: 30, elbow: 48, wrist: -20, grip: open}
			b.arms[anim.Right] = arm{shrug: 12, forward: 36, out: 24, elbow: 60, wrist: -20, grip: open}
		}).
		then(0.34, func(b *body) {
			b.carry(0.88, -0.14, -4, -10, -26)
			b.trunk.yaw = 12
			b.pelvis.yaw = -6
			b.arms[anim.Left] = arm{shrug: 4, forward: 18, out: 36, elbow: 40, wrist: 10, grip: relaxed}
			b.arms[anim.Right] = arm{shrug: 4, forward: 30, out: 20, twist: 40, elbow: 92, wrist: 15, grip: relaxed}
		}).
		then(0.62, func(b *body) {
			b.carry(0.66, -0.24, 4, 22, 34)
			b.trunk.roll = 7
			b.head.roll = 12
			b.arms[anim.Left] = arm{shrug: -5, forward: 24, out: 24, elbow: 24, wrist: 15, grip: relaxed}
			b.arms[anim.Right] = arm{shrug: -5, forward: 26, out: 24, twist: 20, elbow: 44, wrist: 15, grip: relaxed}
		}).
		then(0.8, func(b *body) {
			b.carry(0.38, -0.36, -16, 12, 34)
			b.both(func(_ anim.Side, a *arm) { *a = arm{shrug: 4, forward: 46, out: 30, elbow: 30, grip: relaxed} })
		}).
		then(0.92, func(b *body) {
			b.carry(0.135, -0.43, -46, -16, 22)
			b.both(func(_ anim.Side, a *arm) {
				*a = arm{shrug: 4, forward: 50, out: 38, elbow: 36, wrist: 20, grip: relaxed}
			})
		}).
		then(1.13, func(b *body) {
			b.carry(0.112, -0.45, -92, -88, -56)
			b.head.twist = 25
			b.both(func(_ anim.Side, a *arm) { *a = arm{forward: 36, out: 40, elbow: 40, wrist: 20, grip: open} })
		}).
		then(1.23, supine).
		then(1.35, func(b *body) {
			b.trunk.pitch = -87
			b.head.pitch = -78
			b.head.twist = 50
		}).
		then(1.55, supine)

	left := atHome(anim.Left, 0)
	right := atHome(anim.Right, 0)
	behind := tread{x: -0.15, z: -0.17, yaw: -14}
	m := upper.end(length, upper.last).
		treading(anim.Left,
			left, left.when(0.1, 0), left.when(0.3, -12), left.when(0.55, 0), left.when(0.8, 0),
			tread{time: 0.95, x: 0.13, lift: 0.07, z: 0.13, yaw: 10, pitch: -25},
			tread{time: 1.14, x: 0.17, lift: 0.2, z: 0.42, yaw: 15, pitch: -50},
			supineFeet[anim.Left].when(1.36, -64), supineFeet[anim.Left].when(1.6, -58),
		).
		treading(anim.Right,
			right, right.when(0.1, 0),
			tread{time: 0.22, x: -0.13, lift: 0.04, z: -0.1, yaw: -10, pitch: 16},
			behind.when(0.33, 10), behind.when(0.45, 0), behind.when(0.76, 0),
			tread{time: 0.92, x: -0.15, lift: 0.05, z: 0.03, yaw: -14, pitch: -12},
			tread{time: 1.16, x: -0.15, lift: 0.13, z: 0.3, yaw: -14, pitch: -40},
			supineFeet[anim.Right].when(1.45, -56), supineFeet[anim.Right].when(1.7, -50),
		)
	for _, side := range sides {
		m = m.holding(side, supineHands[side].when(1.05, 0), supineHands[side].when(1.28, 1))
	}
	return m
}

// getUpBack curls up, draws the feet in, and pushes off the right hand into a squat.
func getUpBack() motion {
	lying := stance()
	supine(&lying)

	upper := from(lying).
		then(0.25, func(b *body) {
			b.carry(0.108, -0.45, -86, -76, -48)
			b.head.twist = 12
		}).
		then(0.7, func(b *body) {
			b.carry(0.13, -0.44, -42, -12, 12)
			b.trunk.twist = -16
			b.trunk.roll = 8
			b.arms[anim.Left] = arm{forward: 52, out: 24, twist: 15, elbow: 45, grip: relaxed}
		}).
		then(0.95, func(b *body) {
			b.carry(0.15, -0.41, -24, 20, 16)
			b.trunk.twist = -22
			b.trunk.roll = 16
			b.arms[anim.Left] = arm{forward: 84, out: 22, twist: 15, elbow: 35, grip: relaxed}
		}).
		then(1.3, func(b *body) {
			b.carry(0.42, -0.24, 24, 52, 22)
			b.trunk.twist = -8
			b.trunk.roll = 5
			b.arms[anim.Left] = arm{forward: 88, out: 24, twist: 15, elbow: 40, grip: relaxed}
			b.arms[anim.Right] = arm{forward: 36, out: 32, elbow: 28, grip: open}
		}).
		then(1.7, rising).
		end(2.3, stance())

	prop := onFloor(anim.Right, -0.33, -0.47, -50, vec(-0.4, 0, -1))
	left := atHome(anim.Left, 0)
	right := atHome(anim.Right, 0)
	return upper.
		treading(anim.Left,
			supineFeet[anim.Left], supineFeet[anim.Left].when(0.4, -58),
			tread{time: 0.65, x: 0.15, lift: 0.05, z: 0.2, yaw: 12, pitch: -25},
			left.when(0.88, -6), left.when(0.98, 0),
		).
		treading(anim.Right,
			supineFeet[anim.Right], supineFeet[anim.Right].when(0.12, -50),
			tread{time: 0.38, x: -0.13, lift: 0.05, z: 0.2, yaw: -12, pitch: -22},
			right.when(0.62, -6), right.when(0.72, 0),
		).
		holding(anim.Left, supineHands[anim.Left].when(0.3, 1), supineHands[anim.Left].when(0.7, 0)).
		holding(anim.Right, supineHands[anim.Right].when(0.1, 1), prop.when(0.5, 1), prop.when(1, 1), prop.when(1.3, 0))
}

// rising is the last key of getting up: the legs are nearly straight, and the back follows.
func rising(b *body) {
	b.carry(0.82, -0.09, 20, 30, 14)
	b.both(func(_ anim.Side, a *arm) {
		*a = arm{forward: 26, out: 16, twist: 12, elbow: 36, palm: -15, grip: relaxed}
	})
}

// getUpFront pushes up onto all fours, brings the left foot under the body, and rises on it.
func getUpFront() motion {
	lying := stance()
	lying.carry(0.122, 0.18, 90, 90, 84)
	lying.head.twist = 62
	lying.both(func(_ anim.Side, a *arm) { *a = arm{out: 40, elbow: 110, grip: flat} })

	upper := from(lying).
		then(0.2, func(b *body) {
			b.carry(0.124, 0.18, 86, 80, 62)
			b.head.twist = 20
		}).
		then(0.5, func(b *body) { b.carry(0.29, 0.125, 66, 64, 62) }).
		then(0.66, func(b *body) { b.carry(0.42, -0.01, 76, 78, 66) }).
		then(0.86, func(b *body) { b.carry(0.5, -0.14, 82, 92, 70) }).
		then(1.08, func(b *body) {
			b.carry(0.6, -0.17, 74, 98, 62)
			b.pelvis.twist = 8
			b.both(func(_ anim.Side, a *arm) { *a = arm{forward: 80, out: 20, elbow: 25, grip: flat} })
		}).
		then(1.36, func(b *body) {
			b.carry(0.6, -0.2, 42, 62, 30)
			b.hips.X = 0.03
			b.arms[anim.Left] = arm{forward: 36, out: 28, twist: 15, elbow: 58, grip: relaxed}
			b.arms[anim.Right] = arm{forward: 60, out: 18, twist: 15, elbow: 36, grip: relaxed}
		}).
		then(1.78, func(b *body) {
			rising(b)
			b.hips.X = 0.04
		}).
		end(2.4, stance())

	tucked := func(side anim.Side) tread { return tread{x: atHome(side, 0).x, z: -0.86, pitch: 78} }
	left := atHome(anim.Left, 0)
	right := atHome(anim.Right, 0)
	m := upper.
		treading(anim.Left,
			tucked(anim.Left), tucked(anim.Left).when(0.86, 78),
			tread{time: 1.06, x: 0.15, lift: 0.06, z: -0.42, yaw: 10, pitch: 60},
			left.when(1.26, 8), left.when(1.34, 0),
		).
		treading(anim.Right,
			tucked(anim.Right), tucked(anim.Right).when(0.86, 78), tucked(anim.Right).when(1.2, 60), tucked(anim.Right).when(1.48, 72),
			tread{time: 1.72, x: -0.11, lift: 0.07, z: -0.4, yaw: -4, pitch: 45},
			right.when(1.98, 5), right.when(2.08, 0),
		)
	for _, side := range sides {
		h := onFloor(side, mirrored(side, vec(0.28, 0, 0)).X, 0.43, 0, mirrored(side, vec(0.7, 0.6, -0.8)))
		m = m.holding(side, h.when(1.04, 1), h.when(1.34, 0))
	}
	return m
}
