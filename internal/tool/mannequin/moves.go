package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// moves lists what a game's character needs beyond the repertoire. Only the guide has them.
func moves() []entry {
	return []entry{
		{name: "Death", rate: 60, motion: death()},
		{name: "GetUpBack", rate: 60, motion: getUpBack()},
		{name: "GetUpFront", rate: 60, motion: getUpFront()},
		{name: "Sprint", rate: 240, motion: sprint.cycle()},
		{name: "CrouchIdle", rate: 15, motion: crouchIdle()},
		{name: "CrouchWalk", rate: 90, motion: crouchWalk()},
		{name: "TakeOff", rate: 120, motion: takeOff()},
		{name: "Fall", rate: 30, motion: fall()},
		{name: "Land", rate: 60, motion: land()},
		{name: "Attack1", rate: 120, motion: forehand(), markers: windows(0.27, 0.15, 0.3)},
		{name: "Attack2", rate: 120, motion: backhand(), markers: windows(0.27, 0.15, 0.3)},
		{name: "Attack3", rate: 120, motion: overhead(), markers: windows(0.42, 0.15, 0.3)},
		{name: "Dodge", rate: 120, motion: dodge()},
		{name: "AimLevel", rate: 5, motion: aiming(0)},
		{name: "AimUp", rate: 5, motion: aiming(60)},
		{name: "AimDown", rate: 5, motion: aiming(-60)},
	}
}

// carry puts the hips at a height and a distance ahead of the root, and bows the pelvis, the trunk and the head.
func (b *body) carry(height, ahead, pelvis, trunk, head float64) {
	b.hips = vec(0, height-bones[hips].at.Y, ahead)
	b.pelvis = turn{pitch: pelvis}
	b.trunk = turn{pitch: trunk}
	b.head = turn{pitch: head}
}

var sprint = gait{
	period:   0.6,
	velocity: vec(0, 0, 5.5),
	first: footprint{
		spot:   spot{at: vec(0.055, 0, 0.24), yaw: 3},
		flat:   0.04,
		peel:   0.07,
		leave:  0.24,
		strike: 8,
		push:   58,
		swing:  swing{lift: 0.29, peak: 0.3, clear: 0.12, droop: 48},
	},
	crouch:    0.072,
	bob:       0.028,
	lowest:    0.11,
	sway:      0.005,
	lean:      19,
	hipTurn:   8,
	hipDrop:   3,
	chestTurn: 15,
	arm:       arm{shrug: 1, forward: 2, out: 15, twist: 8, elbow: 88, wrist: -4, grip: fist},
	armSwing:  arm{forward: 54, out: -3, twist: 5, elbow: 16, tilt: 5},
	armPhase:  -0.11,
}

// sneak is the gait of a crouch, whose hips crouchWalk draws back under the bowed trunk.
var sneak = gait{
	period:   1.1,
	velocity: vec(0, 0, 0.9),
	first: footprint{
		spot:   spot{at: vec(0.115, 0, 0.24), yaw: 10},
		flat:   0.1,
		peel:   0.33,
		leave:  0.62,
		strike: -12,
		push:   52,
		swing:  swing{lift: 0.045, peak: 0.35, clear: 0.02, droop: 6},
	},
	crouch:    0.27,
	bob:       0.01,
	lowest:    0.05,
	sway:      0.025,
	lean:      36,
	hipTurn:   6,
	hipDrop:   2,
	chestTurn: 5,
	arm:       arm{forward: 28, out: 24, twist: 8, elbow: 88, palm: -25, wrist: 6, grip: relaxed},
	armSwing:  arm{forward: 11, twist: 2, elbow: 6, tilt: 4},
	armPhase:  0.01,
}

func crouchWalk() motion {
	return sneak.cycle().with(func(b *body, _ float64) {
		b.hips.Z -= 0.1
		b.head.pitch -= 8
	})
}

// crouchIdle waits low down, with the left foot ahead, and looks about.
func crouchIdle() motion {
	const length = 4
	low := stance()
	low.carry(0.62, -0.14, 32, 38, 6)
	low.pelvis.yaw = -8
	low.arms = [2]arm{sneak.arm, sneak.arm}
	low.arms[anim.Left].forward += 7
	low.feet[anim.Left] = spot{at: vec(0.15, 0, 0.08), yaw: 10}.rolled(0)
	low.feet[anim.Right] = spot{at: vec(-0.14, 0, -0.2), yaw: -18}.rolled(22)

	return from(low).loop(length).with(func(b *body, t float64) {
		phase := float64(t / length) // The conversion keeps this from being fused with a sum.
		b.hips.X += sine(0.012, phase)
		b.hips.Y -= swell(0.008, 2*phase)
		b.trunk.twist += sine(2.5, phase)
		b.head.yaw += sine(14, phase)
	}).breathing(2)
}

// aiming holds a pistol in both hands, so many degrees above level.
func aiming(elevation float64) motion {
	b := stance()
	b.trunk.pitch = 5 - exact.Mul(0.33, elevation)
	b.head = turn{pitch: 6 - exact.Mul(0.75, elevation), roll: 4}
	b.both(func(_ anim.Side, a *arm) { *a = arm{shrug: 5, forward: 70, elbow: 30, grip: fist} })
	b.arms[anim.Right].index = 0.3

	p := b.solve()
	neckAt, _ := p.place(neck)
	line := aboutX(-elevation)
	grasp := func(wrist, elbow, fingers exact.Vec) hold {
		return hold{
			weight:  1,
			wrist:   neckAt.Add(line.Rotate(wrist)),
			elbow:   line.Rotate(elbow),
			thumb:   line.Rotate(exact.Up),
			fingers: line.Rotate(fingers.Unit()),
		}
	}
	b.holds[anim.Right] = grasp(vec(-0.045, -0.05, 0.485), vec(-0.7, -1, 0), exact.Forward)
	b.holds[anim.Left] = grasp(vec(0.042, -0.075, 0.485), vec(0.6, -1, 0), vec(-0.1, 0, 1))
	return from(b).end(0.2, b)
}
