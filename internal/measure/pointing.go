package measure

import (
	"math"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Pointing is how a clip points with one arm.
type Pointing struct {
	Apex time.Duration // When the arm first is fully raised.
	// Strength is how well it points: 1 for a straight arm that is level or
	// higher, 0 for one that hangs.
	Strength float64
}

// Arm returns the shoulder's place and the line from there to the wrist.
func (b *Body) Arm(p *anim.Pose, side anim.Side) (shoulder, line exact.Vec) {
	shoulder = position(p, b.Humanoid.Joint(anim.LeftUpperArm.On(side)))
	return shoulder, position(p, b.Humanoid.Joint(anim.LeftHand.On(side))).Sub(shoulder)
}

// Limb returns the length at rest of the two bones that start at a role.
func (b *Body) Limb(top anim.Role) float64 {
	at := func(r anim.Role) exact.Vec { return b.RestPosition(b.Humanoid.Joint(r)) }
	return at(top+1).Sub(at(top)).Len() + at(top+2).Sub(at(top+1)).Len()
}

// Pointing measures one arm. An arm that the rig lacks has no strength.
func (b *Body) Pointing(c *anim.Clip, side anim.Side) Pointing {
	if !b.Humanoid.HasArm(side) || b.Limb(anim.LeftUpperArm.On(side)) == 0 {
		return Pointing{}
	}

	const samplesPerSecond = 60
	length := b.Limb(anim.LeftUpperArm.On(side))
	var samples []Pointing
	best := 0.0
	b.sweep(c, samplesPerSecond, func(t time.Duration, p *anim.Pose) {
		_, line := b.Arm(p, side)
		raised := min(line.Angle(exact.Vec{Y: -1})/(math.Pi/2), 1)
		strength := exact.Mul(line.Len()/length, raised)
		samples = append(samples, Pointing{Apex: t, Strength: strength})
		best = max(best, strength)
	})

	// The apex is the first sample that is nearly the best and has stopped getting much
	// better.
	for i, s := range samples {
		nearlyBest := s.Strength >= 0.95*best
		settled := i+1 == len(samples) || samples[i+1].Strength < s.Strength+0.002
		if nearlyBest && settled {
			return s
		}
	}
	return Pointing{}
}

// LeastPointing is the strength from which a clip is taken to point.
const LeastPointing = 0.7
