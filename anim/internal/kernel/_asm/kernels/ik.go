package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// These are the twins of ik_portable.go, for the usual case. They decline any other
// with Require, before they have changed the pose.

func turn() {
	s := newSolver()
	joint := Argument("joint").Int()
	sp := s.enter(joint)
	axis := sp.apply(vectorAt(Argument("axis")))
	sin := signed(Argument("sin").FillVec(), sp.mirror)
	turn := quatOf(Mul(axis, Div(sin, length(axis))), Argument("cos").FillVec())

	c := s.cells(joint)
	c.setRotation(unit4(product(turn, c.getRotation())))
}

func shift() {
	s := newSolver()
	joint := Argument("joint").Int()
	move := Mul(s.enter(joint).apply(vectorAt(Argument("by"))), Argument("weight").FillVec())

	c := s.cells(joint)
	to := Add(c.getTranslation(), move)
	requireFinite(dot3(to, to))
	c.translation.Scatter(to, 3, 1)
}

func aim() {
	s := newSolver()
	joint := Argument("joint").Int()
	target := unit3(s.seenFrom(joint, Argument("target")))
	line := unit3(s.between(joint, joint, Argument("tip").Int()))
	turn := arc(line, target)

	c := s.cells(joint)
	c.setRotation(unit4(product(c.getRotation(), turn)))
}

func reach() {
	s := newSolver()
	limb := Argument("l").Follow()
	joint := limb.Field("joint").Int()
	target := s.seenFrom(joint, limb.Field("target"))
	middle := limb.Field("middle").Int()
	tip := limb.Field("tip").Int()
	end := limb.Field("end").Int()
	If(Not(end.Equals(tip)), func() { Set(target, Sub(target, s.between(joint, tip, end))) })

	// From here lengths count in upper bones.
	upper := s.between(joint, joint, middle)
	lower := s.between(joint, middle, tip)
	unit := reciprocal(length(upper))
	upper = Mul(upper, unit)
	lower = Mul(lower, unit)
	weight := limb.Field("weight").FillVec()
	wanted := Add(Mul(Add(upper, lower), fromOne(weight)), Mul(Mul(target, unit), weight))
	square := dot3(lower, lower)
	lowerLength := Sqrt(square)
	lowerWay := Mul(lower, reciprocal(lowerLength))

	// The hinge is on the hint's side. A limb that is nearly straight is declined.
	hinge := cross(upper, lowerWay)
	hinted := cross(vectorAt(limb.Field("hint")), upper)
	hinge = signed(hinge, Less(dot3(hinge, hinted), Constant[Vec](0)))
	sine := length(hinge)
	Require(Above(sine, Constant[Vec](Number("nearlyStraight"))))
	hinge = Mul(hinge, reciprocal(sine))

	// The law of cosines gives the bend.
	cos := Div(Sub(Sub(dot3(wanted, wanted), one[Vec]()), square), Add(lowerLength, lowerLength))
	cos = Most(Least(cos, one[Vec]()), Constant[Vec](-1))
	cos = Least(cos, Most(limb.Field("straightest").FillVec(), dot3(upper, lowerWay)))
	along := Mul(upper, cos)
	across := cross(hinge, upper)
	sin := Sqrt(Mul(fromOne(cos), Add(one[Vec](), cos)))
	bentWay := Add(along, Mul(across, sin))
	bend := arc(lowerWay, bentWay)
	swing := arc(Add(upper, Mul(bentWay, lowerLength)), wanted)

	// The tip keeps its orientation, by undoing both turns.
	undo := inverse(product(swing, bend))
	tipRotation := unit4(product(s.inParent(joint, tip, undo), s.cells(tip).getRotation()))
	middleRotation := unit4(product(s.inParent(joint, middle, bend), s.cells(middle).getRotation()))
	jointRotation := unit4(product(s.cells(joint).getRotation(), swing))
	s.cells(tip).setRotation(tipRotation)
	s.cells(middle).setRotation(middleRotation)
	s.cells(joint).setRotation(jointRotation)
}
