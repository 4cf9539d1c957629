package kernel

import (
	"math"
	"unsafe"

	"github.com/poise/poise/internal/exact"
)

func (s *Solver) node(n nodeAt) *node { return &s.nodes[uint32(n)/uint32(nodeBytes)] }

func (s *Solver) space(offset int32) *space { return &s.spaces[uint32(offset)/uint32(spaceBytes)] }

// cells is a joint's numbers in a pose, which lie a row apart.
type cells [(BlockRows-1)*Lanes + 1]float32

func (s *Solver) cells(n nodeAt) *cells {
	return (*cells)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.pose)), s.node(n).cell))
}

func (c *cells) rotation() quat { return quat{x: c[0], y: c[Lanes], z: c[2*Lanes], w: c[3*Lanes]} }

func (c *cells) setRotation(q quat) { c[0], c[Lanes], c[2*Lanes], c[3*Lanes] = q.x, q.y, q.z, q.w }

// vector reads the translation or scale, whichever starts at row.
func (c *cells) vector(row int) vec {
	return vec{x: c[row*Lanes], y: c[(row+1)*Lanes], z: c[(row+2)*Lanes]}
}

// enter returns the space of a joint's parent. It drops the spaces below that:
// just the ones that a goal on the joint then makes wrong.
func (s *Solver) enter(joint nodeAt) *space {
	n := s.node(joint).parent
	last := s.node(n).space
	at := last
	for ; at > s.known || s.space(at).node != n; at -= spaceBytes {
		s.space(at).node, n = n, s.node(n).parent
	}
	for ; at < last; at += spaceBytes {
		to := s.space(at + spaceBytes)
		to.descend(s.space(at), s.cells(to.node))
	}
	s.known = last
	return s.space(last)
}

// descend sets the space of a joint from its parent's.
func (s *space) descend(from *space, c *cells) {
	q := c.rotation()
	t := c.vector(Translation)
	scale := c.vector(Scale)
	x2 := q.x + q.x
	y2 := q.y + q.y
	z2 := q.z + q.z
	xx := mul(q.x, x2)
	yy := mul(q.y, y2)
	zz := mul(q.z, z2)
	xy := mul(q.x, y2)
	xz := mul(q.x, z2)
	yz := mul(q.y, z2)
	wx := mul(q.w, x2)
	wy := mul(q.w, y2)
	wz := mul(q.w, z2)
	x := vec{x: 1 - (yy + zz), y: xy + wz, z: xz - wy}
	y := vec{x: xy - wz, y: 1 - (xx + zz), z: yz + wx}
	z := vec{x: xz + wy, y: yz - wx, z: 1 - (xx + yy)}
	for k := range 4 {
		column := vec{x: from.rows[0][k], y: from.rows[1][k], z: from.rows[2][k]}
		if k == 3 {
			column = column.sub(t)
		}
		column = (vec{x: x.dot(column), y: y.dot(column), z: z.dot(column)})
		if scale != (vec{x: 1, y: 1, z: 1}) {
			column = vec{x: column.x / scale.x, y: column.y / scale.y, z: column.z / scale.z}
		}
		s.rows[0][k], s.rows[1][k], s.rows[2][k] = column.x, column.y, column.z
	}
	s.mirror = signed(signed(signed(from.mirror, scale.x), scale.y), scale.z)
}

// apply maps a point if w is 1, and a direction if it is 0.
func (s *space) apply(v vec, w float32) vec {
	row := func(r *[4]float32) float32 {
		return (mul(r[0], v.x) + mul(r[1], v.y)) + (mul(r[2], v.z) + mul(r[3], w))
	}
	return vec{x: row(&s.rows[0]), y: row(&s.rows[1]), z: row(&s.rows[2])}
}

// seenFrom takes a point from model space to a joint's frame.
func (s *Solver) seenFrom(joint nodeAt, point vec) vec {
	c := s.cells(joint)
	return c.rotation().inverse().rotate(s.enter(joint).apply(point, 1).sub(c.vector(Translation)))
}

// between returns the way from one of a joint's descendants, or the joint itself,
// to a descendant of that, in the joint's frame.
func (s *Solver) between(joint, from, to nodeAt) vec {
	v := s.cells(to).vector(Translation)
	for n := s.node(to).parent; n > joint; n = s.node(n).parent {
		c := s.cells(n)
		v = c.rotation().rotate(v.times(c.vector(Scale)))
		if n > from {
			v = v.add(c.vector(Translation))
		}
	}
	return v.times(s.cells(joint).vector(Scale))
}

// inParent takes a turn from a joint's frame to that of a descendant's parent.
func (s *Solver) inParent(joint, descendant nodeAt, turn quat) quat {
	n := s.node(descendant).parent
	if n == joint {
		return turn
	}
	down := s.cells(n).rotation()
	for n = s.node(n).parent; n > joint; n = s.node(n).parent {
		down = s.cells(n).rotation().mul(down)
	}
	return quatOf(down.inverse().rotate(turn.axis()), turn.w)
}

func (s *Solver) turn(joint nodeAt, axis vec, sin, cos float32) {
	space := s.enter(joint)
	c := s.cells(joint)
	axis = space.apply(axis, 0)
	turn := quatOf(axis.scale(signed(sin, space.mirror)/sqrt(axis.dot(axis))), cos)
	if q, ok := turn.mul(c.rotation()).unit(); ok {
		c.setRotation(q)
	}
}

func (s *Solver) shift(joint nodeAt, by vec, part float32) {
	c := s.cells(joint)
	if to := c.vector(Translation).add(s.enter(joint).apply(by, 0).scale(part)); to.dot(to) <= math.MaxFloat32 {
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
		// The shortest arc flips sides for a target straight behind, so ease off there.
		axis := turn.axis().wide()
		part := float64(weight)
		angle := exact.Mul(2, exact.Atan2(axis.Len(), float64(turn.w)))
		if !exact.Finite(angle) {
			return
		}
		part *= exact.Smoothstep((math.Pi - angle) / (math.Pi / 3 * (1 - part)))
		turn = narrow(exact.AxisAngle(axis.Unit(), angle*part))
	}
	if q, ok := c.rotation().mul(turn).unit(); ok {
		c.setRotation(q)
	}
}

// nearlyStraight is the sine of about 3°.
const nearlyStraight = 0.05

func (s *Solver) reach(l *limb) {
	target := s.seenFrom(l.joint, vecOf(l.target))
	if l.end != l.tip {
		target = target.sub(s.between(l.joint, l.tip, l.end))
	}
	// From here lengths count in upper bones, so that any rig's are in range.
	along := s.between(l.joint, l.joint, l.middle)
	unit := 1 / sqrt(along.dot(along))
	along = along.scale(unit)
	lower := s.between(l.joint, l.middle, l.tip).scale(unit)
	line := along.add(lower).scale(1 - l.weight).add(target.scale(unit).scale(l.weight))
	square := lower.dot(lower)
	length := sqrt(square)
	way := lower.scale(1 / length)

	// The hinge is the limb's own, leaning on the hint as the limb straightens.
	hinge := along.cross(way)
	hint := vecOf(l.hint).cross(along)
	if hinge.dot(hint) < 0 {
		hinge = hinge.scale(-1)
	}
	if size := sqrt(hinge.dot(hinge)); size >= nearlyStraight {
		hinge = hinge.scale(1 / size)
	} else if leaning := hinge.wide().Add(hint.wide().Unit().Scale(float64(nearlyStraight - size))).Unit(); leaning != (exact.Vec{}) {
		hinge = vecOf(new(leaning.Vec3()))
	} else {
		hinge = vecOf(new(along.wide().Perpendicular().Vec3()))
	}
	cos := most(least((line.dot(line)-1-square)/(length+length), 1), -1)
	cos = least(cos, most(l.straightest, along.dot(way)))
	bent := along.scale(cos).add(hinge.cross(along).scale(sqrt(mul(1-cos, 1+cos))))
	bend := arc(way, bent)
	swing := arc(along.add(bent.scale(length)), line)

	// The tip keeps its orientation, by undoing both turns.
	tip := s.cells(l.tip)
	middle := s.cells(l.middle)
	joint := s.cells(l.joint)
	a, okA := s.inParent(l.joint, l.tip, swing.mul(bend).inverse()).mul(tip.rotation()).unit()
	b, okB := s.inParent(l.joint, l.middle, bend).mul(middle.rotation()).unit()
	c, okC := joint.rotation().mul(swing).unit()
	if okA && okB && okC {
		tip.setRotation(a)
		middle.setRotation(b)
		joint.setRotation(c)
	}
}
