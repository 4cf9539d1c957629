package anim

import (
	"math"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
)

// The spine twists, and then bends, by no more than these to aim.
const mostTwist, mostBend = 110 * degree, 60 * degree

// sights is a line on the body that can be aimed, such as a gun's barrel.
type sights struct {
	joint        Joint
	origin, axis exact.Vec // Along the joint's axes.

	spine     []Joint
	bendShare float64    // Of what is left after the twist, which the spine takes.
	chestUndo exact.Quat // The inverse of the top of the spine's orientation at rest.
	pivot     Joint      // Takes all that the spine leaves: the upper arm, or the joint itself.

	holder  Joint // The hand that the joint hangs from, if the other one supports it.
	support arm
}

// AddSights returns a goal that aims a line, for the caller to give a Target and a Weight.
//
// The spine twists about the vertical, and bends. What is left is made up exactly by the arm that
// the line is on. The goal lets go of a body that is upside down, or aims right away from the target.
func (in insider) AddSights(roles *Humanoid, given backstage.Sights[Joint]) Goal {
	r := in.r
	r.needOpen()
	s, h := r.skeleton.solvedOn(*roles)
	j := r.skeleton.inJoined(given.Joint)
	added := sights{
		joint:     j,
		origin:    given.Origin,
		axis:      given.Axis.Unit(),
		spine:     spineAbove(s, &h, j),
		bendShare: given.BendShare,
		pivot:     j,
		holder:    NoJoint,
	}
	if len(added.spine) > 0 {
		added.chestUndo = s.restPose().orientation(added.chest()).Inverse()
	}

	for side := range Side(2) {
		if upper := h.Joint(LeftUpperArm.On(side)); h.HasArm(side) && s.Contains(upper, j) {
			added.pivot = upper
			if given.TwoHanded && h.HasArm(1-side) {
				added.holder = h.Joint(LeftHand.On(side))
				added.support = newArm(r.skeleton, roles, 1-side)
			}
		}
	}

	r.sights = append(r.sights, added)
	return Goal{Kind: sight, Joint: given.Joint, End: Joint(len(r.sights) - 1)}
}

func (s *sights) chest() Joint { return s.spine[len(s.spine)-1] }

// line returns where the line starts in a pose, and its direction.
func (s *sights) line(p *Pose) (origin, direction exact.Vec) {
	joint := p.rigid(s.joint)
	return joint.point(s.origin), joint.rotation.Rotate(s.axis)
}

func (s *sights) aim(p *Pose, g *Goal, weight float64) {
	target := exact.V(g.Target)
	if !target.Finite() {
		return
	}
	var grip rigid
	if s.holder != NoJoint {
		grip = p.rigid(s.holder).inverse().then(p.rigid(s.support.hand))
	}

	if len(s.spine) > 0 {
		chest := p.orientation(s.chest()).Mul(s.chestUndo)
		weight *= exact.Smoothstep((chest.Rotate(exact.Up).Y + 0.6) / 0.5)
		s.twist(p, target, chest.Rotate(exact.Forward), weight)
	}

	// Below full weight, it aims exactly at a point that is part of the way there.
	if weight < 1 {
		origin, direction := s.line(p)
		way := target.Sub(origin)
		turn := exact.Identity.Slerp(exact.Between(direction, way), shortOfFlip(weight, direction.Angle(way)))
		target = origin.Add(turn.Rotate(direction).Scale(way.Len()))
	}

	s.bend(p, target)
	p.turnBy(s.pivot, s.arc(p, s.pivot, target))

	if s.holder != NoJoint {
		held := p.rigid(s.holder).then(grip)
		s.support.bring(p, held.origin, 0)
		p.orient(s.support.hand, held.rotation, 1)
	}
}

// twist turns the spine about the vertical, which leaves the line as level as it was.
func (s *sights) twist(p *Pose, target, chestFacing exact.Vec, weight float64) {
	// A steep line has no heading to go by, and the chest's stands in.
	_, direction := s.line(p)
	steep := exact.Smoothstep((math.Abs(direction.Y) - 0.6) / 0.35)
	heading := direction.Level().Unit().Lerp(chestFacing.Level(), steep)

	angle := exact.Wrap(target.Sub(p.position(s.chest())).Yaw() - heading.Yaw())
	weight *= exact.Smoothstep(heading.Len() / 0.4)
	weight *= exact.Smoothstep((math.Pi - math.Abs(angle)) / (40 * degree))

	each := exact.AxisAngle(exact.Up, weight*soften(angle, mostTwist)/float64(len(s.spine)))
	for _, j := range s.spine {
		p.turnBy(j, each)
	}
}

// bend has the spine make its share of the turn that is left.
func (s *sights) bend(p *Pose, target exact.Vec) {
	if len(s.spine) == 0 {
		return
	}
	arc := s.arc(p, s.spine[len(s.spine)/2], target)
	angle := exact.Identity.Angle(arc)
	share := exact.Mul(s.bendShare, exact.Smoothstep((math.Pi-angle)/(60*degree)))

	each := exact.AxisAngle(arc.Axis().Unit(), soften(exact.Mul(angle, share), mostBend)/float64(len(s.spine)))
	for _, j := range s.spine {
		p.turnBy(j, each)
	}
}

// arc returns the shortest turn about a joint that has the line pass through a target. It takes
// the point of the line that is as far from the joint as the target is to the target.
func (s *sights) arc(p *Pose, j Joint, target exact.Vec) exact.Quat {
	pivot := p.position(j)
	origin, direction := s.line(p)
	origin = origin.Sub(pivot)
	target = target.Sub(pivot)

	along := origin.Dot(direction)
	square := exact.Mul(along, along) - origin.Dot(origin) + target.Dot(target)
	distance := math.Sqrt(max(square, 0)) - along
	return exact.Between(origin.Add(direction.Scale(distance)), target)
}
