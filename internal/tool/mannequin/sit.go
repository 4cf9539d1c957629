package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// seat is the move of the hips that rests the pelvis on a seat 45 cm high.
var seat = vec(0, -0.388, -0.41)

// crouched returns the body between standing and sitting, bowed by lean to
// keep its weight over the feet, with both wrists at a place.
func crouched(at exact.Vec, lean float64, wrist exact.Vec, palm float64) body {
	b := stance()
	b.hips = at
	b.pelvis.pitch = exact.Mul(lean, 0.85) - 8
	b.trunk.pitch = lean
	b.head.pitch = exact.Mul(lean, 0.4)
	b.both(func(side anim.Side, a *arm) {
		b.reach(side, wrist, vec(0.55, 0, -1))
		a.palm = palm
		a.wrist = exact.Mul(palm, 0.2)
		a.grip = grip{thumb: 0.15, index: 0.15, fingers: 0.2}
	})
	return b
}

// seated returns the body at rest on the seat, with its hands on its thighs.
func seated() body { return crouched(seat, 5, vec(0.145, 0.645, -0.205), -62) }

func sitDown() motion {
	return from(stance()).
		to(0.42, crouched(vec(0, -0.075, -0.12), 26, vec(0.215, 0.8, 0.1), -30)).
		to(0.82, crouched(vec(0, -0.29, -0.32), 40, vec(0.17, 0.69, -0.02), -60)).
		to(1.1, crouched(seat, 28, vec(0.15, 0.64, -0.15), -62)).
		end(1.7, seated())
}

func sit() motion {
	return from(seated()).
		then(1.6, func(b *body) { b.head = turn{yaw: 10, roll: -2} }).
		then(2.8, func(b *body) {
			b.head = turn{pitch: 1, yaw: 8, roll: -2}
			b.arms[anim.Right].index = 0.05
		}).
		then(4.4, func(b *body) {
			b.head = turn{pitch: 4, yaw: -7, roll: 2}
			b.arms[anim.Right].index = 0.15
		}).
		end(6.4, seated()).breathing(2)
}

func standUp() motion {
	return from(seated()).
		to(0.42, crouched(seat, 36, vec(0.15, 0.64, -0.12), -62)).
		to(0.7, crouched(vec(0, -0.29, -0.27), 46, vec(0.17, 0.69, 0.02), -60)).
		to(1.08, crouched(vec(0, -0.07, -0.08), 22, vec(0.22, 0.81, 0.08), -25)).
		end(1.6, stance())
}
