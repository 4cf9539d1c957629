package dog

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

func repertoire() []loop {
	return []loop{
		{name: "Idle", length: 4, rate: 30, at: idle},
		{name: "Walk", length: walk.period, rate: 120, at: walk.at},
		{name: "Trot", length: trot.period, rate: 180, at: trot.at},
		{name: "Run", length: run.period, rate: 300, at: run.at},
		{name: "Fall", length: 0.6, rate: 30, at: fall},
	}
}

// wave peaks at a height at phase 0, and once in each cycle.
func wave(height, phase float64) float64 {
	return exact.Mul(height, exact.Cos(exact.Mul(2*math.Pi, exact.Frac(phase))))
}

// idle pants, wags and looks about.
func idle(phase float64) body {
	return body{
		rise: wave(0.002, 4*phase) - 0.002,
		arch: wave(0.4, 4*phase),
		neck: wave(2, 2*phase),
		head: 4 + wave(3, 2*phase),
		look: wave(20, phase-0.25),
		wag:  [2]float64{wave(22, 8*phase), wave(36, 8*(phase-0.02))},
	}
}

// fall reaches down with the forelegs, and trails the hind ones.
func fall(phase float64) body {
	b := body{pitch: 8, neck: 12, head: 16, tail: 10 + wave(8, phase)}
	for i, leg := range legs {
		paddle := wave(0.02, phase+exact.Mul(0.5, float64(i)))
		b.paws[i] = paw{moved: vec(0, 0.1, paddle-0.12), heel: 40, curl: 50}
		if leg < leftHind {
			b.paws[i] = paw{moved: vec(0, 0.05, paddle+0.12), heel: -10, curl: 15}
		}
	}
	return b
}

// gait describes a cycle in place, in which each paw steps once. Moments within it are phases.
type gait struct {
	period, speed float64
	lands         [len(legs)]float64 // When each paw does.
	stay          float64            // How long it is down.
	lift          float64

	crouch, bob float64 // The pelvis's mean drop, and its rise and fall about that.
	bounces     float64 // How often it does so in a cycle.
	lowest      float64 // When it is lowest.
	rock, arch  float64 // How far the back pitches and bends, once in a cycle.
	neck, tail  float64
}

// A walk puts one paw down at a time, a trot the diagonal pairs, and a run the fore and then the hind.
// Each starts with the left forepaw, and they differ little enough to be blended.
var (
	walk = gait{
		period: 0.7, speed: 0.8, lands: [...]float64{0, 0.5, 0.72, 0.22}, stay: 0.62, lift: 0.045,
		crouch: 0.02, bob: 0.004, bounces: 2, lowest: 0.25, neck: 12, tail: -8,
	}
	trot = gait{
		period: 0.45, speed: 2.2, lands: [...]float64{0, 0.5, 0.52, 0.02}, stay: 0.4, lift: 0.075,
		crouch: 0.04, bob: 0.011, bounces: 2, lowest: 0.2, neck: 18, tail: -18,
	}
	run = gait{
		period: 0.36, speed: 5.5, lands: [...]float64{0, 0.16, 0.52, 0.64}, stay: 0.21, lift: 0.12,
		crouch: 0.06, bob: 0.02, bounces: 1, lowest: 0.72, rock: 4, arch: 11, neck: 32, tail: -42,
	}
)

func (g *gait) at(phase float64) body {
	bounce := exact.Mul(g.bounces, phase-g.lowest)
	b := body{
		rise:  -g.crouch - wave(g.bob, bounce),
		pitch: wave(g.rock, phase-0.2),
		arch:  wave(g.arch, phase-0.42),
		neck:  g.neck + wave(200*g.bob, bounce-0.2),
		head:  6 + wave(100*g.bob, bounce-0.3),
		tail:  g.tail + wave(400*g.bob, bounce-0.3),
		wag:   [2]float64{wave(10, phase), wave(18, phase-0.15)},
	}
	for i := range legs {
		b.paws[i] = g.paw(exact.Frac(phase-g.lands[i]), legs[i] < leftHind)
	}
	return b
}

// paw returns a paw at a phase since it landed.
func (g *gait) paw(phase float64, fore bool) paw {
	const landingHeel, leavingHeel = -26, 34
	stride := exact.Mul(g.speed, g.period)
	ahead := exact.Mul(stride, exact.Mul(0.5, g.stay)-phase) // Where its footprint is.
	if phase <= g.stay {
		return paw{moved: vec(0, 0, ahead), heel: exact.Lerp(landingHeel, leavingHeel, phase/g.stay)}
	}

	// It leaves one footprint and meets the next with no speed over the ground, but does not
	// lag for long, or the leg could not reach.
	u := exact.Unlerp(g.stay, 1, phase)
	front := exact.Mul(0.5*stride, g.stay)
	lag := func(x float64) float64 { return exact.Mul(x, exact.Exp(-14*x)) }
	z := exact.Lerp(-front, front, exact.Smoothstep(u)) + exact.Mul(stride*(1-g.stay), lag(1-u)-lag(u))

	height := exact.Sin(exact.Mul(math.Pi, u))
	fold := 22.0
	if fore {
		fold = 80 // The wrist folds the paw back.
	}
	folded := exact.Mul(height, exact.Mul(height, 1.3-u))
	return paw{
		moved: vec(0, exact.Mul(g.lift, height), z),
		heel:  exact.Lerp(leavingHeel, landingHeel, exact.Smoothstep(u)) + exact.Mul(fold, folded),
		curl:  exact.Mul(700*g.lift, folded),
	}
}
