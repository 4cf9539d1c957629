package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The gestures in this file play from the stance, and are also added to speech,
// whose elbows are already bent by up to 114 degrees. None may therefore bend an
// elbow much more than 35 degrees further: the shoulder, wrist and head say the rest.

// gestureYou presents the right hand to the listener, index finger first.
func gestureYou() motion {
	const right = anim.Right
	return from(stance()).
		then(0.24, func(b *body) {
			b.arms[right] = arm{
				shrug: -1, forward: 10, out: 11, twist: 8,
				elbow: 42, palm: 5, wrist: 14, tilt: 8, grip: relaxed,
			}
			b.trunk.yaw = -1
			b.head.pitch = -3
		}).
		then(0.5, func(b *body) {
			b.arms[right] = arm{
				shrug: 1, forward: 38, out: 10, twist: -6,
				elbow: 18, palm: 30, wrist: -8, grip: grip{thumb: 0.2, index: 0, fingers: 0.55},
			}
			b.trunk = turn{pitch: 4, yaw: 7}
			b.head = turn{pitch: 6, yaw: 1, roll: 2}
		}).
		then(0.78, func(b *body) {
			b.arms[right].forward = 35
			b.arms[right].elbow = 20
			b.head.pitch = 3
		}).
		end(1.3, stance())
}

// gestureMe turns the right hand in towards the body, and taps twice.
func gestureMe() motion {
	tap := func(in float64) func(*body) {
		return func(b *body) {
			b.arms[anim.Right] = arm{
				forward: 6 - exact.Mul(4, in), out: 4, twist: 29 + exact.Mul(4, in),
				elbow: 49, palm: 45, wrist: 22 + exact.Mul(13, in), tilt: 24,
				grip: grip{thumb: 0.1, index: 0.15, fingers: 0.25},
			}
			b.trunk = turn{pitch: -2, yaw: 2}
			b.head = turn{pitch: 2 + exact.Mul(3, in), yaw: -2, roll: 4}
		}
	}

	return from(stance()).
		then(0.3, tap(0)).
		then(0.46, tap(1)).
		then(0.62, tap(0.3)).
		then(0.8, tap(1)).
		end(1.3, stance())
}

// gestureCount unfolds the thumb, the index and then the other fingers of the
// right hand, each with a beat.
func gestureCount() motion {
	count := func(down float64, g grip) func(*body) {
		return func(b *body) {
			b.arms[anim.Right] = arm{
				shrug: -1, forward: 13 + exact.Mul(2, down), out: 12, twist: -10,
				elbow: 55 - exact.Mul(11, down), palm: 50, wrist: 12 - exact.Mul(16, down), grip: g,
			}
			b.trunk.yaw = 2
			b.head = turn{pitch: 6 + exact.Mul(4, down), yaw: -6}
		}
	}
	one := grip{thumb: 0, index: 0.7, fingers: 0.8}
	two := grip{thumb: 0, index: 0, fingers: 0.8}
	return from(stance()).
		then(0.3, count(0, fist)).
		then(0.44, count(1, one)).
		then(0.59, count(0, one)).
		then(0.73, count(1, two)).
		then(0.88, count(0, two)).
		then(1.02, count(1, open)).
		end(1.5, stance())
}

// agree nods twice, the second time less.
func agree() motion {
	bow := func(by float64) func(*body) {
		return func(b *body) {
			b.head.pitch = 1 + by
			b.trunk.pitch = 1 + exact.Mul(0.12, by)
		}
	}

	return from(stance()).
		then(0.12, bow(-4)).
		then(0.32, bow(17)).
		then(0.52, bow(0)).
		then(0.72, bow(11)).
		end(1.1, stance())
}

// disagree shakes the head, with swings that die away.
func disagree() motion {
	swing := func(by float64) func(*body) {
		return func(b *body) {
			b.head = turn{pitch: 4, yaw: by}
			b.trunk.yaw = exact.Mul(0.08, by)
		}
	}

	return from(stance()).
		then(0.18, swing(15)).
		then(0.42, swing(-19)).
		then(0.66, swing(15)).
		then(0.9, swing(-9)).
		end(1.25, stance())
}

// shrug lifts the shoulders and turns the palms out.
func shrug() motion {
	raised := func(height float64) func(*body) {
		return func(b *body) {
			b.both(func(_ anim.Side, a *arm) {
				*a = arm{shrug: height, forward: 0, out: 11, twist: -24, elbow: 52, palm: 50, wrist: -22, grip: open}
			})
			b.trunk = turn{pitch: -1, roll: -1}
			b.head = turn{pitch: -1, yaw: 3, roll: 9}
		}
	}

	return from(stance()).
		then(0.38, raised(16)).
		then(0.72, raised(13)).
		end(1.3, stance())
}
