package mannequin

import "github.com/poise/poise/anim"

// ready returns the stance with the forearms up, as between two phrases.
func ready() body {
	b := stance()
	b.arms[anim.Left] = arm{
		shrug: -2, forward: 7, out: 12, twist: 15,
		elbow: 86, palm: 15, wrist: -4, grip: relaxed,
	}
	b.arms[anim.Right] = arm{
		shrug: -2, forward: 11, out: 13, twist: 13,
		elbow: 96, palm: 20, wrist: -6, grip: relaxed,
	}
	return b
}

// gather draws a hand up and in, before a stroke.
func (a *arm) gather() {
	*a = arm{shrug: -1, forward: 22, out: 17, twist: 17, elbow: 114, palm: 10, wrist: 10, tilt: 8, grip: relaxed}
}

// chop brings the edge of an open hand down and forward.
func (a *arm) chop() {
	*a = arm{shrug: -2, forward: 32, out: 15, twist: 0, elbow: 74, palm: 25, wrist: -12, tilt: -12, grip: open}
}

// offer holds out an open palm, turned outward from straight ahead by wide.
func (a *arm) offer(wide float64) {
	*a = arm{forward: 22, out: 18, twist: -wide, elbow: 88, palm: 68, wrist: -16, tilt: -6, grip: open}
}

// talk explains something, mostly with the right hand.
func talk() motion {
	const left, right = anim.Left, anim.Right
	return from(ready()).
		then(0.4, func(b *body) {
			b.arms[right].gather()
			b.trunk = turn{yaw: -2}
			b.head = turn{pitch: -3, yaw: -3, roll: 2}
		}).
		then(0.72, func(b *body) {
			b.arms[right].chop()
			b.arms[left].elbow = 80
			b.trunk = turn{pitch: 4, yaw: 5}
			b.head = turn{pitch: 7, yaw: 1, roll: 1}
		}).
		then(1.05, func(b *body) {
			b.arms[right].elbow = 102
			b.arms[right].tilt = 5
			b.trunk.pitch = 2.5
			b.head.pitch = 0
		}).
		then(1.33, func(b *body) {
			b.arms[right].chop()
			b.trunk.pitch = 4
			b.head.pitch = 6
		}).
		then(1.95, func(b *body) {
			b.arms[right] = ready().arms[right]
			b.arms[left].gather()
			b.trunk = turn{yaw: 2, roll: 1}
			b.head = turn{pitch: -2, yaw: 6, roll: -2}
		}).
		then(2.4, func(b *body) {
			b.arms[left].offer(18)
			b.arms[right].elbow = 86
			b.trunk = turn{pitch: 3, yaw: -4, roll: -1}
			b.head = turn{pitch: 5, yaw: 3, roll: -5}
		}).
		then(2.85, func(b *body) {
			b.arms[left].twist = -21
			b.arms[left].elbow = 92
			b.arms[right].gather()
			b.head = turn{pitch: -1, yaw: -2, roll: -2}
		}).
		then(3.3, func(b *body) {
			b.arms[left] = ready().arms[left]
			b.arms[right].offer(12)
			b.trunk = turn{pitch: 3, yaw: 3, roll: 1}
			b.head = turn{pitch: 5, yaw: -4, roll: 3}
		}).
		loop(4).breathing(1)
}

// talkIntro raises the forearms to where talk begins.
func talkIntro() motion {
	return from(stance()).
		end(0.4, talk().at(0))
}

// talkOutro lets them down again.
func talkOutro() motion {
	return from(talk().at(0)).
		end(0.6, stance())
}

// talkOpen speaks broadly, with both hands and a shrug.
func talkOpen() motion {
	const left, right = anim.Left, anim.Right
	return from(ready()).
		then(0.45, func(b *body) {
			b.both(func(_ anim.Side, a *arm) { a.gather() })
			b.arms[left].elbow = 102
			b.trunk.pitch = 3
			b.head = turn{pitch: 5, yaw: 2}
		}).
		then(1, func(b *body) {
			b.arms[left].offer(30)
			b.arms[right].offer(38)
			b.both(func(_ anim.Side, a *arm) {
				a.out = 26
				a.forward = 20
			})
			b.trunk.pitch = -2
			b.head = turn{pitch: -5, yaw: -3, roll: 3}
		}).
		then(1.55, func(b *body) {
			b.both(func(_ anim.Side, a *arm) {
				a.twist -= 3
				a.elbow = 82
			})
			b.head = turn{pitch: 1, yaw: -5, roll: 3}
		}).
		then(2.15, func(b *body) {
			b.both(func(_ anim.Side, a *arm) { a.gather() })
			b.arms[right].elbow = 100
			b.trunk = turn{yaw: 3}
			b.head = turn{pitch: -2, yaw: 4}
		}).
		then(2.5, func(b *body) {
			b.both(func(_ anim.Side, a *arm) { a.chop() })
			b.trunk = turn{pitch: 5}
			b.head = turn{pitch: 8, yaw: 2, roll: -1}
		}).
		then(3.2, func(b *body) {
			b.both(func(_ anim.Side, a *arm) {
				a.offer(32)
				a.shrug = 11
				a.forward = 6
				a.out = 12
				a.elbow = 100
			})
			b.trunk = turn{pitch: -1, yaw: -2, roll: -1}
			b.head = turn{pitch: -2, yaw: 3, roll: -8}
		}).
		then(3.65, func(b *body) {
			b.both(func(_ anim.Side, a *arm) {
				a.shrug = 7
				a.elbow = 94
			})
			b.head.roll = -6
		}).
		loop(4.4).breathing(1)
}

// listen leans in with the head on one side and one hand cupped over the other,
// and nods.
func listen() motion {
	b := stance()
	b.trunk = turn{pitch: 5, yaw: 2}
	b.head = turn{pitch: 2, yaw: -3, roll: 8}
	b.reach(anim.Left, vec(0.105, 1.04, 0.205), vec(1, -0.4, -0.6))
	b.reach(anim.Right, vec(0.1, 1.07, 0.28), vec(1, -0.5, -0.4))
	b.both(func(_ anim.Side, a *arm) {
		a.palm = 15
		a.wrist = 24
		a.grip = grip{thumb: 0.5, index: 0.35, fingers: 0.45}
	})
	b.arms[anim.Left].grip = fist

	nod := func(pitch float64) func(*body) {
		return func(b *body) { b.head.pitch = pitch }
	}

	return from(b).
		then(0.9, nod(0)).
		then(1.2, nod(15)).
		then(1.5, nod(2)).
		then(1.78, nod(11)).
		then(2.15, nod(2)).
		then(3.1, func(b *body) {
			b.trunk = turn{pitch: 4, yaw: -1, roll: -1}
			b.head = turn{pitch: -1, yaw: 4, roll: -5}
		}).
		then(3.55, nod(12)).
		then(4.05, nod(2)).
		loop(5).breathing(1)
}

// think rests the chin on the right hand, with the left arm across the waist,
// and looks away.
func think() motion {
	const left, right = anim.Left, anim.Right
	pondering := func(trunkYaw float64, face turn) body {
		b := stance()
		b.trunk = turn{pitch: 3}
		b.reach(right, vec(0.055, 1.394-face.pitch/700, 0.167), vec(0.35, -1, 0.3))
		b.reach(left, vec(-0.005, 1.085, 0.205), vec(1, -0.5, 0.1))

		r := &b.arms[right]
		r.palm = 55
		r.wrist = -6
		r.grip = grip{thumb: 0.6, index: 0.7, fingers: 0.85}

		l := &b.arms[left]
		l.palm = 15
		l.wrist = 12
		l.grip = grip{thumb: 0.5, index: 0.45, fingers: 0.55}

		b.trunk.yaw = trunkYaw
		b.head = face
		return b
	}

	return from(pondering(-2, turn{pitch: 9, yaw: -8, roll: 7})).
		to(1.3, pondering(-3, turn{pitch: 11, yaw: -12, roll: 9})).
		then(1.65, func(b *body) { b.arms[right].index = 0.6 }).
		to(2.7, pondering(3, turn{pitch: -7, yaw: 14, roll: -5})).
		to(4, pondering(4, turn{pitch: -9, yaw: 17, roll: -7})).
		loop(5.4).breathing(1)
}

// beat lifts the right forearm and drops it past where it was; the left echoes it.
func beat() motion {
	accent := func(elbow, tilt, nod float64) body {
		b := ready()
		b.arms[anim.Right].elbow += elbow
		b.arms[anim.Right].forward += nod
		b.arms[anim.Right].tilt += tilt
		b.arms[anim.Left].elbow += elbow / 3
		b.head.pitch += nod
		return b
	}

	return from(ready()).
		to(0.11, accent(13, 8, -1)).
		to(0.24, accent(-17, -14, 4)).
		end(0.5, ready())
}
