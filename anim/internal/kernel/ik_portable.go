package kernel

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// turn rotates a joint about an axis in model space, given the sine and cosine of
// half the angle. In a mirrored space the same turn runs the other way round.
func (s *Solver) turn(joint nodeAt, axis vec, sin, cos float32) {
	space := s.enter(joint)
	axis = space.apply(axis, 0)
	length := sqrt(axis.dot(axis))
	turn := quatOf(axis.scale(signed(sin, space.mirror)/length), cos)

	c := s.cells(joint)
	if q, ok := turn.mul(c.rotation()).unit(); ok {
		c.setRotation(q)
	}
}

func (s *Solver) shift(joint nodeAt, by vec, weight float32) {
	c := s.cells(joint)
	move := s.enter(joint).apply(by, 0).scale(weight)
	to := c.vector(Translation).add(move)
	if finite := to.dot(to) <= math.MaxFloat32; finite {
		c[Translation*Lanes], c[(Translation+1)*Lanes], c[(Translation+2)*Lanes] = to.x, to.y, to.z
	}
}

func (s *Solver) aim(joint, tip nodeAt, axis, target vec, weight float32) {
	c := s.cells(joint)
	line := axis.times(c.vector(Scale))
	if tip != joint {
		line = s.between(joint, joint, tip)
	}

	turn := arc(line.unit(), s.seenFrom(joint, target).unit())
	if weight < 1 {
		axis := turn.axis().wide()
		angle := exact.Mul(2, exact.Atan2(axis.Len(), float64(turn.w)))
		if !exact.Finite(angle) {
			return
		}
		turn = narrow(exact.AxisAngle(axis.Unit(), angle*easedWeight(float64(weight), angle)))
	}

	if q, ok := c.rotation().mul(turn).unit(); ok {
		c.setRotation(q)
	}
}

// easedWeight returns the fraction of an angle that an aim below full weight turns.
// The shortest arc flips sides for a target straight behind, so the fraction falls
// to 0 there. The fall takes the last 60° at weight 0, and narrows to nothing at
// full weight, where either side ends at the target.
func easedWeight(weight, angle float64) float64 {
	width := math.Pi / 3 * (1 - weight)
	return weight * exact.Smoothstep((math.Pi-angle)/width)
}

// nearlyStraight is the sine of about 3°.
const nearlyStraight = 0.05

// reach solves a limb of two bones in two turns. A bend at the middle joint makes
// the limb span the right distance, and a swing at the first points it the right
// way. Every vector is in the first joint's frame.
func (s *Solver) reach(l *limb) {
	target := s.seenFrom(l.joint, vecOf(l.target))
	if l.end != l.tip {
		// The tip keeps its orientation, and so its offset to the end.
		target = target.sub(s.between(l.joint, l.tip, l.end))
	}

	// From here lengths count in upper bones, so that any rig's are in range.
	upper := s.between(l.joint, l.joint, l.middle)
	unit := 1 / sqrt(upper.dot(upper))
	upper = upper.scale(unit)
	lower := s.between(l.joint, l.middle, l.tip).scale(unit)
	square := lower.dot(lower)
	length := sqrt(square)
	lowerWay := lower.scale(1 / length)

	// The weight moves the tip along a straight line from where it is to the target.
	present := upper.add(lower)
	wanted := present.scale(1 - l.weight).add(target.scale(unit).scale(l.weight))

	// The hinge is the limb's own, on the hint's side, which unfolds a limb that is
	// bent the wrong way. Its length starts as the sine of the bend.
	hinge := upper.cross(lowerWay)
	hinted := vecOf(l.hint).cross(upper)
	if hinge.dot(hinted) < 0 {
		hinge = hinge.scale(-1)
	}
	if sine := sqrt(hinge.dot(hinge)); sine >= nearlyStraight {
		hinge = hinge.scale(1 / sine)
	} else {
		hinge = straightHinge(hinge, hinted, upper, sine)
	}

	// By the law of cosines, |wanted|² = 1 + length² + 2 × length × cos(bend). The limb
	// may then be no straighter than allowed, unless it already is.
	cos := (wanted.dot(wanted) - 1 - square) / (length + length)
	cos = most(least(cos, 1), -1)
	cos = least(cos, most(l.straightest, upper.dot(lowerWay)))
	sin := sqrt(mul(1-cos, 1+cos))
	bentWay := upper.scale(cos).add(hinge.cross(upper).scale(sin))
	bend := arc(lowerWay, bentWay)
	swing := arc(upper.add(bentWay.scale(length)), wanted)

	// The tip keeps its orientation, by undoing both turns.
	tip := s.cells(l.tip)
	middle := s.cells(l.middle)
	joint := s.cells(l.joint)
	undo := swing.mul(bend).inverse()
	tipRotation, tipOK := s.inParent(l.joint, l.tip, undo).mul(tip.rotation()).unit()
	middleRotation, middleOK := s.inParent(l.joint, l.middle, bend).mul(middle.rotation()).unit()
	jointRotation, jointOK := joint.rotation().mul(swing).unit()
	if tipOK && middleOK && jointOK {
		tip.setRotation(tipRotation)
		middle.setRotation(middleRotation)
		joint.setRotation(jointRotation)
	}
}

// straightHinge returns the unit hinge of a limb that is too straight to trust its
// own. That leans on the hinted one more as the sine of the bend falls to 0, so it
// never jumps. With neither, any axis across the upper bone serves.
func straightHinge(own, hinted, upper vec, sine float32) vec {
	lean := hinted.wide().Unit().Scale(float64(nearlyStraight - sine))
	hinge := own.wide().Add(lean).Unit()
	if hinge == (exact.Vec{}) {
		hinge = upper.wide().Perpendicular()
	}
	return vec{x: float32(hinge.X), y: float32(hinge.Y), z: float32(hinge.Z)}
}
