package motion

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

const (
	// The arm's range in degrees, from the body's axis at the shoulder's height,
	// with a margin for the rounding of a target that is right on its edge.
	yawRange, pitchRange = 90.01, 60.01
	// A target that moves round the character faster than this, in degrees a
	// second, has leapt. The arm then has swingTime to get there, as it has when a
	// target comes into range.
	targetLeap = 500
	swingTime  = 400 * time.Millisecond
)

// aim measures the pointing arm against its target.
type aim struct {
	humanoid *anim.Humanoid
	rest     *anim.Pose

	handle    layers.Handle
	direction exact.Vec     // Of the target at the last tick.
	settled   time.Duration // When re-aiming must be over.
}

// observe measures the miss, but only while the arm is held on a target that it can reach.
func (a *aim) observe(r *Report, v *view, c *poise.Character, shares *anim.Shares) {
	h := c.Pointing()
	point, side := c.PointingAt()
	if h == 0 || !a.humanoid.HasArm(side) {
		return
	}

	shoulder := a.humanoid.Joint(anim.LeftUpperArm.On(side))
	wrist := a.humanoid.Joint(anim.LeftHand.On(side))
	target := v.root.Local(exact.V(point).Add(v.origin)).Scale(1 / v.scale)
	direction := target.Sub(exact.Vec{Y: float64(a.rest.Position(shoulder)[1])})

	if h != a.handle {
		config := c.Config().Point
		a.handle = h
		a.settled = v.now + max(config.Reaim, config.Fade)
	} else if exact.Degrees(direction.Angle(a.direction)) > targetLeap*exact.Seconds(v.dt) {
		a.settled = max(a.settled, v.now+swingTime)
	}
	a.direction = direction

	arm := v.model(wrist).Sub(v.model(shoulder))
	sight := target.Sub(v.model(shoulder))
	if !inRange(direction) || sight.Len() < arm.Len() {
		a.settled = max(a.settled, v.now+swingTime)
	}

	port := anim.PortID(slices.Index(c.Ports(), layers.PortPoint))
	held := c.Phase(h) == layers.PhaseMain && v.now >= a.settled
	if held && !outranked(v.entries, shares, port, shoulder) {
		r.Pointing.raise(exact.Degrees(arm.Angle(sight)), v.tick, v.pose.Skeleton(), wrist)
	}
}

func inRange(direction exact.Vec) bool {
	pitch := exact.Atan2(direction.Y, direction.Level().Len())
	return math.Abs(exact.Degrees(direction.Yaw())) <= yawRange && math.Abs(exact.Degrees(pitch)) <= pitchRange
}

// outranked reports whether an entry above all of a port's has a share of a
// joint, or the port has no entry.
func outranked(entries []anim.Entry, shares *anim.Shares, port anim.PortID, j anim.Joint) bool {
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].Port == port {
			return false
		}
		if shares.At(i, j) > shareNoise {
			return true
		}
	}
	return true
}
