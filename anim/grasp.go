package anim

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

const degree = math.Pi / 180

// These are fractions of an arm's length.
const (
	// From here on, the shoulder helps, and so does the spine from a little further.
	shoulderHelps, spineHelps = 0.85, 0.9
	// From the first of these the hand falls behind its target, and it never passes the second.
	// The elbow would otherwise snap through its last degrees.
	fullStretch, mostStretch = 0.97, 0.995
)

// The shoulder, and the whole spine, turn by no more than these.
const mostShrug, mostLean = 25 * degree, 45 * degree

// arm is one arm of a humanoid, with what helps it to reach.
type arm struct {
	spine              []Joint // From the hips up.
	shoulder           Joint   // Or NoJoint.
	upper, lower, hand Joint
	elbowBack          exact.Vec // Where a straight elbow goes as it bends, in the upper arm's frame.
	outwards           float64   // The sign of X on its side.
}

// AddArm returns two goals for an arm that the humanoid has, for the caller to give a Target, a
// rotation and a Weight. The first leans the spine to a target that is far off, and the second
// brings the hand to it.
//
// The rotation's length is its weight, so zero leaves the wrist as it is. If Middle is a joint,
// the target and the rotation are along that joint's axes.
func (in insider) AddArm(h *Humanoid, side Side) (leans, grasps Goal) {
	r := in.r
	r.needOpen()
	r.arms = append(r.arms, newArm(r.skeleton, h, side))

	grasps = Goal{Kind: grasp, Joint: h.Joint(LeftHand.On(side)), Middle: NoJoint, End: Joint(len(r.arms) - 1)}
	leans = grasps
	leans.Kind = lean
	return leans, grasps
}

func newArm(skeleton *Skeleton, roles *Humanoid, side Side) arm {
	s, h := skeleton.solvedOn(*roles)
	a := arm{
		shoulder: h.Joint(LeftShoulder.On(side)),
		upper:    h.Joint(LeftUpperArm.On(side)),
		lower:    h.Joint(LeftLowerArm.On(side)),
		hand:     h.Joint(LeftHand.On(side)),
		outwards: float64(1 - 2*int(side)),
	}
	a.spine = spineAbove(s, &h, a.upper)
	a.elbowBack = s.restPose().orientation(a.upper).Inverse().Rotate(exact.Vec{Z: -1})
	return a
}

// restPose returns the rest pose for reading only, without the scratch of a pose.
func (s *Skeleton) restPose() *Pose { return &Pose{skeleton: s, rows: s.rest} }

// spineAbove returns the joints of the spine that a joint hangs from, from the hips up.
func spineAbove(s *Skeleton, h *Humanoid, j Joint) (spine []Joint) {
	for r := Spine; r <= UpperChest; r++ {
		if h.Has(r) && s.Contains(h.Joint(r), j) {
			spine = append(spine, h.Joint(r))
		}
	}
	return spine
}

// targetOf returns a goal's target in model space. Its rotation may have any length.
func (p *Pose) targetOf(g *Goal) rigid {
	target := rigid{origin: exact.V(g.Target), rotation: g.rotation()}
	if p.skeleton.has(g.Middle) {
		return p.rigid(g.Middle).then(target)
	}
	return target
}

func (a *arm) grasp(p *Pose, g *Goal, weight float64) {
	target := p.targetOf(g)
	if !target.origin.Finite() {
		return
	}
	a.bring(p, a.partWay(p, target.origin, weight), weight)

	turnWeight := min(math.Sqrt(target.rotation.Dot(target.rotation)), 1)
	if turnWeight > 0.9999 {
		turnWeight = 1 // A unit rotation is a little off that in float32.
	}
	a.turnHand(p, target.rotation, exact.Mul(weight, turnWeight))
}

// lean bends the spine, unless the target would only move with it.
func (a *arm) lean(p *Pose, g *Goal, weight float64) {
	if len(a.spine) == 0 || p.skeleton.Contains(a.spine[0], g.Middle) {
		return
	}
	wanted := a.partWay(p, p.targetOf(g).origin, weight)
	if !wanted.Finite() {
		return
	}

	each := 1 / float64(len(a.spine))
	way := a.shortfall(p, wanted, spineHelps, weight).Scale(each)
	for _, j := range a.spine {
		a.carryShoulder(p, j, way, exact.Mul(mostLean, each))
	}
}

// partWay returns the place that is a fraction of the way from the hand to a target. The way
// leads round the shoulder, since a straight one could lead through it.
func (a *arm) partWay(p *Pose, target exact.Vec, fraction float64) exact.Vec {
	if fraction >= 1 {
		return target
	}
	shoulder := p.position(a.upper)
	from := p.position(a.hand).Sub(shoulder)
	to := target.Sub(shoulder)

	// This is a quadratic Bézier curve on the sphere.
	via := a.via(p, from, to)
	way := swung(swung(from, via, fraction), swung(via, to, fraction), fraction)
	return shoulder.Add(way.Scale(exact.Lerp(from.Len(), to.Len(), fraction)))
}

// swung returns the direction that is a fraction of the shortest arc from one to another.
func swung(from, to exact.Vec, fraction float64) exact.Vec {
	return exact.Identity.Slerp(exact.Between(from, to), fraction).Rotate(from.Unit())
}

// via returns a direction for the arm to swing through between two others. That is half way for
// a small swing. For a wide one it is out in front, since half way round has no one answer.
func (a *arm) via(p *Pose, from, to exact.Vec) exact.Vec {
	front := exact.Vec{X: 0.25 * a.outwards, Z: 1}.Unit()
	if chest := p.skeleton.Parent(a.top()); chest != NoJoint {
		turned := p.orientation(chest).Mul(p.skeleton.restPose().orientation(chest).Inverse())
		front = turned.Rotate(front)
	}
	wide := exact.Smoothstep((from.Angle(to) - 70*degree) / (80 * degree))
	return from.Unit().Add(to.Unit()).Add(front.Scale(2 * wide)).Unit()
}

// top returns the first of the arm's own joints.
func (a *arm) top() Joint {
	if a.shoulder != NoJoint {
		return a.shoulder
	}
	return a.upper
}

// measure returns the arm's length, and how far it is stretched in the pose.
func (a *arm) measure(p *Pose) (length, span float64) {
	shoulder := p.position(a.upper)
	elbow := p.position(a.lower)
	hand := p.position(a.hand)
	return elbow.Sub(shoulder).Len() + hand.Sub(elbow).Len(), hand.Sub(shoulder).Len()
}

// shortfall returns how the shoulder should move to bring a target within a fraction of the arm's
// length. It comes on gradually. At a low weight, a stretch that the pose has already needs no help.
func (a *arm) shortfall(p *Pose, target exact.Vec, fraction, weight float64) exact.Vec {
	length, span := a.measure(p)
	way := target.Sub(p.position(a.upper))
	easy := exact.Mul(fraction, length)
	over := way.Len() - exact.Lerp(max(easy, span), easy, weight)
	if over <= 0 {
		return exact.Vec{}
	}
	return way.Unit().Scale(over * over / (over + exact.Mul(0.1, length)))
}

// carryShoulder turns a joint so as to move the top of the arm along a way, as far as a turn can.
func (a *arm) carryShoulder(p *Pose, j Joint, way exact.Vec, limit float64) {
	lever := p.position(a.upper).Sub(p.position(j))
	if square := lever.Dot(lever); square > 0 {
		p.turnAbout(j, lever.Cross(way).Scale(1/square), limit)
	}
}

// bring moves the hand to a place, and leaves the wrist as it is. firmness is the goal's weight:
// as that falls to 0, so does all that is done for the sake of a comfortable arm.
func (a *arm) bring(p *Pose, target exact.Vec, firmness float64) {
	if a.shoulder != NoJoint {
		a.carryShoulder(p, a.shoulder, a.shortfall(p, target, shoulderHelps, firmness), mostShrug)
	}

	length, span := a.measure(p)
	shoulder := p.position(a.upper)
	way := target.Sub(shoulder)
	full := exact.Lerp(max(fullStretch*length, span), exact.Mul(fullStretch, length), firmness)
	if over := way.Len() - full; over > 0 {
		room := max(exact.Mul(mostStretch, length)-full, 0)
		way = way.Unit().Scale(full + over*room/(over+room))
	}

	// The solver swings by the shortest arc, which twists the arm wildly near half a turn.
	line := p.position(a.hand).Sub(shoulder)
	p.turnBy(a.upper, exact.Between(line, a.via(p, line, way)))

	// The elbow bends on in the plane that it has. Only a straight one needs to be told.
	elbow := p.position(a.lower).Sub(shoulder)
	out := elbow.Reject(p.position(a.hand).Sub(shoulder).Unit()).Scale(1 / length)
	hint := p.orientation(a.upper).Inverse().Rotate(out).Add(a.elbowBack.Scale(0.02)).Vec3()

	wrist := p.rotation(a.hand)
	place := shoulder.Add(way).Vec3()
	p.solver.Reach(int32(a.upper), int32(a.lower), int32(a.hand), int32(a.hand), &hint, &place, 0, 1)
	p.setRotation(a.hand, wrist)
	p.solver.Forget()
}

// turnHand turns the hand towards a rotation. The forearm takes half of the twist, which would
// otherwise wring the wrist.
func (a *arm) turnHand(p *Pose, rotation exact.Quat, weight float64) {
	if !(weight > 0) {
		return
	}
	before := p.orientation(a.hand)
	p.orient(a.hand, rotation, weight)
	after := p.orientation(a.hand)

	forearm := p.position(a.hand).Sub(p.position(a.lower)).Unit()
	turn := after.Mul(before.Inverse()).Near(exact.Identity)
	twist := exact.Mul(2, exact.Atan2(turn.Axis().Dot(forearm), turn.W))
	p.turnBy(a.lower, exact.AxisAngle(forearm, twist*shortOfFlip(0.5, before.Angle(after))))
	p.orient(a.hand, after, 1)
}
