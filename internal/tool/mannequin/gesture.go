package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// point leads with the eyes, brings the hand up with a bent elbow and extends it.
func point(side anim.Side) motion {
	toward := func(degrees float64) float64 { return exact.Mul(outward(side), degrees) }
	extend := func(b *body, length float64) {
		start, _ := b.shoulder(side)
		wrist := mirrored(side, start).Add(exact.Heading(exact.Radians(20)).Scale(length))
		b.reach(side, wrist, vec(0.7, -1, 0))
	}

	return from(stance()).
		then(0.27, func(b *body) {
			b.arms[side] = arm{
				forward: 34, out: 16, twist: 12,
				elbow: 78, palm: -15, wrist: 10, grip: grip{thumb: 0.6, index: 0.15, fingers: 0.7},
			}
			b.head.yaw = toward(14)
			b.trunk.yaw = toward(-1)
		}).
		then(0.52, func(b *body) {
			b.trunk = turn{pitch: 2, yaw: toward(-5), roll: toward(1)}
			b.head = turn{pitch: 1, yaw: toward(18)}
			b.arms[side] = arm{shrug: 5, palm: -35, wrist: -3, tilt: -6, grip: pointing}
			b.arms[1-side].forward -= 4
			extend(b, 0.537)
		}).
		then(0.92, func(b *body) { extend(b, 0.535) }).
		then(1.23, func(b *body) {
			b.arms[side] = arm{
				shrug: -1, forward: 26, out: 13, twist: 16,
				elbow: 46, palm: -20, wrist: -6, grip: grip{thumb: 0.5, index: 0.15, fingers: 0.5},
			}
			b.head.yaw = toward(10)
			b.trunk.yaw = toward(-2)
		}).
		end(1.6, stance())
}

// wave greets with the right hand.
func wave() motion {
	const right = anim.Right
	waving := func(across float64) func(*body) {
		return func(b *body) {
			b.trunk = turn{yaw: -3, roll: -2.5}
			b.head = turn{pitch: -2, yaw: -2, roll: 4}
			b.arms[right] = arm{
				shrug: 7, forward: 38, out: 52, twist: across - 52,
				elbow: 104 + across, palm: -52, wrist: -10, tilt: exact.Mul(across, 0.9), grip: open,
			}
		}
	}

	return from(stance()).
		then(0.27, func(b *body) {
			b.arms[right] = arm{forward: 22, out: 22, twist: -8, elbow: 88, palm: -35, wrist: 14, grip: relaxed}
			b.head.pitch = -2
		}).
		then(0.53, waving(8)).
		then(0.77, waving(-17)).
		then(1, waving(13)).
		then(1.23, waving(-17)).
		then(1.47, waving(11)).
		then(1.68, waving(-8)).
		then(2, func(b *body) {
			b.arms[right] = arm{
				shrug: -1, forward: 14, out: 18, twist: -6,
				elbow: 66, palm: -30, wrist: -8, grip: relaxed,
			}
			b.trunk = turn{pitch: 1, yaw: -1, roll: -1}
			b.head = turn{pitch: 2, roll: 1}
		}).
		end(2.4, stance())
}
