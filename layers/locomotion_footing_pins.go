package layers

import (
	"math"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// The footwork says where each toe would be. While a foot is down, whatever that
// place moves in the world is taken up by an offset, which melts away in the next
// swing. A standing character with an offset left takes a settling step.

const (
	// These are in seconds.
	engageTime      = 0.04 // For leg IK to come in.
	disengageTime   = 0.6  // For it to go.
	settleTime      = 0.3  // For a settling step.
	quickSettleTime = 0.2  // For one in a turn.

	meltRate = 16 // How fast an offset decays in a swing, a second.

	// A foot is twisted and offset by no more than the first of each pair, and a
	// standing one settles beyond the second. Offsets are fractions of the leg's length.
	mostTwist, settleTwist   = 40 * degree, 8 * degree
	mostOffset, settleOffset = 0.4, 0.025
)

// pin updates the offsets and the weight of leg IK, given the root of the tick before.
func (f *footing) pin(b *body, fw *footwork, before exact.Place, stirred bool) {
	fw.predict(b.def)
	length := b.def.legLength

	move := f.moveSince(b, before)

	// After a leap or a long tick, there is no telling where the feet have been.
	grip := exact.Mul(b.exposure(arbiter.RankLocomotion), 1-fw.flight)
	if !b.pinsFeet() || f.dt > longestFollowed || move.Position.Len() > length {
		grip = 0
	}

	hurry := f.hurry(move)
	hipYaw := fw.hipYaw()
	feet := f.feet(b)
	for i := range feet {
		foot := &feet[i]
		if f.engaged == 0 {
			foot.toe = fw.legs[i].Toe
		}

		if foot.stepping > 0 {
			foot.stepping = max(foot.stepping-f.dt*hurry/settleTime, 0)
			if foot.stepping == 0 {
				f.footstep(b, fw, footfall{at: b.now, leg: i})
			}
		}

		// The gait knows its own footfalls, but a maneuver's show only in the swing.
		if down := fw.swing[i] < 0.5; down != foot.down {
			foot.down = down
			if down && fw.maneuvering && f.engaged > 0 {
				f.footstep(b, fw, footfall{at: b.now, leg: i})
			}
		}

		hold := exact.Mul(grip, 1-max(fw.swing[i], foot.lifted()))
		if f.careful {
			foot.followAimed(fw.legs[i].Toe, f.care.toes[i].aim, move, f.hipYaw-hipYaw, hold, f.dt*hurry, fw.play(length))
		} else {
			foot.follow(fw.legs[i].Toe, move, f.hipYaw-hipYaw, hold, f.dt*hurry, fw.play(length))
		}
	}
	f.hipYaw = hipYaw

	settling := false
	if grip > 0.5 {
		settling = f.settleAimed(feet, fw, length)
	}
	if stirred || settling || f.onGround(b) {
		f.engaged = min(f.engaged+f.dt/engageTime, 1)
	} else {
		f.disengage(feet)
	}
}

// moveSince returns how whatever stood still in the world has moved in model space, given the
// root of the tick before.
func (f *footing) moveSince(b *body, before exact.Place) exact.Place {
	move := f.root.To(before)
	return exact.Place{Position: move.Position.Level().Scale(1 / b.scale), Yaw: exact.Wrap(move.Yaw)}
}

// hurry returns how much quicker steps are round a turn than those that only tidy the feet.
// They are quickest from 90° a second.
func (f *footing) hurry(move exact.Place) float64 {
	turning := min(math.Abs(move.Yaw)/(f.dt*90*degree), 1)
	return 1 + exact.Mul(settleTime/quickSettleTime-1, turning)
}

// disengage fades leg IK through a tick, and unpins the feet once it has gone.
func (f *footing) disengage(feet []foot) {
	f.engaged = max(f.engaged-f.dt/disengageTime, 0)
	if f.engaged == 0 {
		for i := range feet {
			feet[i] = foot{toe: feet[i].toe, ground: feet[i].ground}
		}
	}
}

// lifted returns how far a settling step has the foot off the ground, from 0 to 1.
// It lifts in the first quarter of the step and lands in the last.
func (f *foot) lifted() float64 {
	if f.stepping == 0 {
		return 0
	}
	return exact.Smoothstep(min(f.stepping, 1-f.stepping) / 0.25)
}

// arc returns the height of a settling step, from 0 at its ends to 1 in its middle.
func (f *foot) arc() float64 {
	if f.stepping == 0 {
		return 0
	}
	return exact.Smoothstep(2 * min(f.stepping, 1-f.stepping))
}

// follow updates the offset for a tick in which the clips took the toe to a new
// place, and what was still in the world moved by move in model space. hold goes
// from 0 for a free foot to 1 for a pinned one.
func (f *foot) follow(toe exact.Vec, move exact.Place, hipTurn, hold, dt, length float64) {
	still := move.Point(f.toe.Add(f.offset)).Sub(toe).Level()
	keep := 1.0
	if hold < 1 {
		keep = exact.Exp(-meltRate * (1 - hold) * dt)
	}

	f.toe = toe
	f.offset = f.offset.Lerp(still, hold).Scale(keep)
	if most := mostOffset * length; f.offset.Dot(f.offset) > most*most {
		f.offset = f.offset.Scale(most / f.offset.Len())
	}

	twist := f.twist + exact.Mul(move.Yaw+hipTurn, hold)
	f.twist = exact.Clamp(exact.Mul(twist, keep), -mostTwist, mostTwist)
}

// misplacement returns how far the foot is from its place. Above 1, it is worth a step.
func (f *foot) misplacement(length float64) float64 {
	return max(f.offset.Len()/(settleOffset*length), math.Abs(f.twist)/settleTwist)
}

// settle lifts the foot that is furthest from its place, unless one is in the
// air. On the move it lifts only a planted foot that would otherwise be dragged.
// It reports whether a step is under way.
func settle(feet []foot, fw *footwork, length float64) (stepping bool) {
	for i := range feet {
		foot := &feet[i]
		if foot.stepping == 0 && fw.swing[i] == 0 && foot.offset.Len() > 0.9*mostOffset*fw.play(length) {
			foot.stepping = 1
		}
		if foot.stepping > 0 {
			stepping = true
		}
	}
	if stepping || !fw.standing() {
		return stepping
	}

	next, worst := nextToSettle(feet, length)
	if worst <= 1 {
		return false
	}
	next.stepping = 1
	return true
}

// nextToSettle returns the foot that should step first, and the greatest
// misplacement of any.
func nextToSettle(feet []foot, length float64) (next *foot, worst float64) {
	const tie = 0.3
	next = &feet[0]
	worst = next.misplacement(length)
	for i := 1; i < len(feet); i++ {
		misplacement := feet[i].misplacement(length)
		first := misplacement > worst
		if math.Abs(worst-misplacement) < tie {
			// In a turn the feet are as wrong as each other, and the inner one must make
			// way first. A positive twist is left by a turn to the right.
			first = next.twist > 0
		}

		if first {
			next = &feet[i]
		}
		worst = max(worst, misplacement)
	}
	return next, worst
}
