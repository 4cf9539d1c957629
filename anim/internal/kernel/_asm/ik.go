package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Offsets in bytes, as ../ik.go lays the data out.
const (
	solverPose   = 0
	solverNodes  = 24
	solverSpaces = 48
	solverKnown  = 72

	nodeCell   = 0
	nodeParent = 4
	nodeSpace  = 8

	spaceMirror = 48
	spaceNode   = 52
	spaceBytes  = 64

	limbJoint       = 0
	limbMiddle      = 4
	limbTip         = 8
	limbEnd         = 12
	limbTarget      = 16
	limbHint        = 24
	limbWeight      = 32
	limbStraightest = 36

	translationCell = 4 * row
	scaleCell       = 7 * row
)

// solver is the twin of ../ik_spaces.go. The goals below are those of ../ik_portable.go.
type solver struct {
	self, pose, nodes Register
	labels            int
}

// goal declares a kernel that reports whether it has solved its goal. The body gives
// up by jumping to the label "decline", before it has changed the pose.
func goal(name, arguments string, body func(s *solver)) {
	function(name, "func(s *byte, "+arguments+") bool")
	s := &solver{self: param("s"), pose: GP64(), nodes: GP64()}
	MOVQ(at(s.self, solverPose), s.pose)
	MOVQ(at(s.self, solverNodes), s.nodes)

	body(s)
	returnByte(1)

	Label("decline")
	returnByte(0)
}

func returnByte(value U8) {
	result := GP8()
	MOVB(value, result)
	Store(result, ReturnIndex(0))
	RET()
}

// label returns a name that the kernel has not used yet.
func (s *solver) label(name string) string {
	s.labels++
	return fmt.Sprint(name, s.labels)
}

func nodeParam(name string) GPVirtual {
	r := GP64()
	Load(Param(name), r.As32())
	return r
}

func numberParam(name string) VecVirtual {
	v := XMM()
	Load(Param(name), v)
	return lane(v, 0)
}

func vectorAt(p Register) VecVirtual { return gather(at(p, 0), 3, 4) }

func (s *solver) field(n Register, offset int) Mem {
	return Mem{Base: s.nodes, Index: n, Scale: 1, Disp: offset}
}

func (s *solver) cells(n Register) Mem {
	return Mem{Base: s.pose, Index: word(s.field(n, nodeCell)), Scale: 1}
}

func rotationOf(cells Mem) VecVirtual    { return gather(cells, 4, row) }
func translationOf(cells Mem) VecVirtual { return gather(cells.Offset(translationCell), 3, row) }
func scaleOf(cells Mem) VecVirtual       { return gather(cells.Offset(scaleCell), 3, row) }

// upTo runs body for n and each of its ancestors that lies below a joint.
func (s *solver) upTo(joint Register, n GPVirtual, body func()) {
	next := s.label("up")
	done := s.label("top")
	CMPQ(n, joint)
	JLE(LabelRef(done))
	Label(next)
	body()
	MOVL(s.field(n, nodeParent), n.As32())
	CMPQ(n, joint)
	JG(LabelRef(next))
	Label(done)
}

// space is a space in registers.
type space struct {
	rows   [3]VecVirtual
	mirror VecVirtual
}

func (s *solver) enter(joint Register) (out space) {
	n := word(s.field(joint, nodeParent))
	last := word(s.field(n, nodeSpace))
	known := word(at(s.self, solverKnown))
	here := GP64()
	spaces := GP64()
	MOVL(last.As32(), at(s.self, solverKnown))
	MOVQ(at(s.self, solverSpaces), spaces)
	ADDQ(spaces, last)
	ADDQ(spaces, known)
	MOVQ(last, here)

	JMP(LabelRef("seek"))
	Label("stale")
	MOVL(n.As32(), at(here, spaceNode))
	MOVL(s.field(n, nodeParent), n.As32())
	SUBQ(U8(spaceBytes), here)
	Label("seek")
	CMPQ(here, known)
	JA(LabelRef("stale"))
	CMPL(at(here, spaceNode), n.As32())
	JNE(LabelRef("stale"))

	for i := range out.rows {
		out.rows[i] = load4(at(here, 16*i))
	}
	out.mirror = number(at(here, spaceMirror))
	CMPQ(here, last)
	JAE(LabelRef("entered"))
	Label("descend")
	advance(here, spaceBytes)
	out.descend(s.cells(word(at(here, spaceNode))))
	for i, r := range out.rows {
		VMOVUPS(r, at(here, 16*i))
	}
	VMOVSS(out.mirror, at(here, spaceMirror))
	CMPQ(here, last)
	JB(LabelRef("descend"))
	Label("entered")
	return out
}

// descend has a lane for each of its twin's columns. Of mirror only the sign counts.
func (sp *space) descend(cells Mem) {
	const intoLastLaneAlone = 0x37 // For VINSERTPS: write lane 3, and zero lanes 0 to 2.
	var from [3]VecVirtual
	for i, r := range sp.rows {
		t := XMM()
		VINSERTPS(U8(intoLastLaneAlone), cells.Offset(translationCell+i*row), r, t)
		from[i] = sub(r, t)
	}

	x := number(cells)
	y := number(cells.Offset(row))
	z := number(cells.Offset(2 * row))
	w := number(cells.Offset(3 * row))
	x2 := add(x, x)
	y2 := add(y, y)
	z2 := add(z, z)
	xx := mul(x, x2)
	xy := mul(x, y2)
	xz := mul(x, z2)
	wx := mul(w, x2)
	yy := mul(y, y2)
	yz := mul(y, z2)
	wy := mul(w, y2)
	zz := mul(z, z2)
	wz := mul(w, z2)

	diagonal := func(a, b VecVirtual) VecVirtual { return sub(number(one), add(a, b)) }
	term := func(i int, by VecVirtual) VecVirtual { return mul(by, from[i]) }
	set := func(i int, sum VecVirtual) {
		scale := number(cells.Offset(scaleCell + i*row))
		VDIVPS(scale, sum, sp.rows[i])
		VXORPS(scale, sp.mirror, sp.mirror)
	}
	set(0, add(add(term(0, diagonal(yy, zz)), term(1, add(xy, wz))), term(2, sub(xz, wy))))
	set(1, add(add(term(0, sub(xy, wz)), term(1, diagonal(xx, zz))), term(2, add(yz, wx))))
	set(2, add(add(term(0, add(xz, wy)), term(1, sub(yz, wx))), term(2, diagonal(xx, yy))))
}

// apply takes w from the fourth lane.
func (sp *space) apply(v VecVirtual) VecVirtual {
	pairs := binary(func(ops ...Op) { VHADDPS(ops[0], ops[1], ops[2]) })
	z := mul(sp.rows[2], v)
	return pairs(pairs(mul(sp.rows[0], v), mul(sp.rows[1], v)), pairs(z, z))
}

func (s *solver) seenFrom(joint, point Register) VecVirtual {
	sp := s.enter(joint)
	v := sp.apply(quatOf(vectorAt(point), number(one)))
	cells := s.cells(joint)
	return rotate(inverse(rotationOf(cells)), sub(v, translationOf(cells)))
}

func (s *solver) between(joint, from, to Register) VecVirtual {
	v := translationOf(s.cells(to))
	n := word(s.field(to, nodeParent))
	s.upTo(joint, n, func() {
		cells := s.cells(n)
		turned := s.label("turned")
		VMOVAPS(rotate(rotationOf(cells), mul(v, scaleOf(cells))), v)
		CMPQ(n, from)
		JLE(LabelRef(turned))
		VADDPS(translationOf(cells), v, v)
		Label(turned)
	})
	return mul(v, scaleOf(s.cells(joint)))
}

// inParent overwrites turn.
func (s *solver) inParent(joint, descendant Register, turn VecVirtual) VecVirtual {
	n := word(s.field(descendant, nodeParent))
	done := s.label("same")
	CMPQ(n, joint)
	JEQ(LabelRef(done))

	down := rotationOf(s.cells(n))
	MOVL(s.field(n, nodeParent), n.As32())
	s.upTo(joint, n, func() { VMOVAPS(product(rotationOf(s.cells(n)), down), down) })
	VBLENDPS(U8(axisLanes), rotate(inverse(down), turn), turn, turn)
	Label(done)
	return turn
}

func turn(s *solver) {
	joint := nodeParam("joint")
	sp := s.enter(joint)
	axis := sp.apply(vectorAt(param("axis")))
	cells := s.cells(joint)
	sin := xor(numberParam("sin"), and(sp.mirror, number(signBit)))
	q := quatOf(mul(axis, div(sin, sqrt(dot3(axis, axis)))), numberParam("cos"))
	scatter(unit4(product(q, rotationOf(cells))), cells, 4)
}

func shift(s *solver) {
	joint := nodeParam("joint")
	sp := s.enter(joint)
	cells := s.cells(joint)
	to := add(translationOf(cells), mul(sp.apply(vectorAt(param("by"))), numberParam("part")))
	needFinite(dot3(to, to))
	scatter(to, cells.Offset(translationCell), 3)
}

func aim(s *solver) {
	joint := nodeParam("joint")
	to := unit3(s.seenFrom(joint, param("target")))
	q := arc(unit3(s.between(joint, joint, nodeParam("tip"))), to)
	cells := s.cells(joint)
	scatter(unit4(product(rotationOf(cells), q)), cells, 4)
}

func reach(s *solver) {
	l := param("l")
	pointer := func(offset int) Register {
		p := GP64()
		MOVQ(at(l, offset), p)
		return p
	}

	joint := word(at(l, limbJoint))
	target := s.seenFrom(joint, pointer(limbTarget))
	middle := word(at(l, limbMiddle))
	tip := word(at(l, limbTip))
	end := word(at(l, limbEnd))
	CMPQ(end, tip)
	JEQ(LabelRef("targeted"))
	VSUBPS(s.between(joint, tip, end), target, target)
	Label("targeted")

	ones := number(one)
	weight := number(at(l, limbWeight))
	upper := s.between(joint, joint, middle)
	lower := s.between(joint, middle, tip)
	unit := div(ones, sqrt(dot3(upper, upper)))
	upper = mul(upper, unit)
	lower = mul(lower, unit)
	present := add(upper, lower)
	wanted := add(mul(present, sub(ones, weight)), mul(mul(target, unit), weight))
	square := dot3(lower, lower)
	length := sqrt(square)
	lowerWay := mul(lower, div(ones, length))

	// A limb that is nearly straight is declined.
	const lessThan = 1
	hinge := cross(upper, lowerWay)
	backwards := XMM()
	zero := xor(ones, ones)
	hinted := cross(vectorAt(pointer(limbHint)), upper)
	VCMPPS(U8(lessThan), zero, dot3(hinge, hinted), backwards)
	hinge = xor(hinge, and(backwards, number(signBit)))
	sine := sqrt(dot3(hinge, hinge))
	needAbove(sine, ConstData("nearlyStraight", F32(0.05)))
	hinge = mul(hinge, div(ones, sine))

	cos := div(sub(sub(dot3(wanted, wanted), ones), square), add(length, length))
	cos = most(least(cos, ones), xor(ones, number(signBit)))
	cos = least(cos, most(number(at(l, limbStraightest)), dot3(upper, lowerWay)))
	along := mul(upper, cos)
	across := cross(hinge, upper)
	sin := sqrt(mul(sub(ones, cos), add(ones, cos)))
	bentWay := add(along, mul(across, sin))
	bend := arc(lowerWay, bentWay)
	swing := arc(add(upper, mul(bentWay, length)), wanted)

	undo := inverse(product(swing, bend))
	tipRotation := unit4(product(s.inParent(joint, tip, undo), rotationOf(s.cells(tip))))
	middleRotation := unit4(product(s.inParent(joint, middle, bend), rotationOf(s.cells(middle))))
	jointRotation := unit4(product(rotationOf(s.cells(joint)), swing))
	scatter(tipRotation, s.cells(tip), 4)
	scatter(middleRotation, s.cells(middle), 4)
	scatter(jointRotation, s.cells(joint), 4)
}
