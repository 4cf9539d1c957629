package kernel

import (
	"unsafe"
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

	// Climb to the nearest ancestor whose space is current, noting the way.
	at := last
	for at > s.known || s.space(at).node != n {
		s.space(at).node = n
		n = s.node(n).parent
		at -= spaceBytes
	}

	for ; at < last; at += spaceBytes {
		to := s.space(at + spaceBytes)
		to.descend(s.space(at), s.cells(to.node))
	}
	s.known = last
	return s.space(last)
}

// descend sets the space of a joint from its parent's, by undoing the joint's
// translation, then its rotation, and then its scale.
func (s *space) descend(from *space, c *cells) {
	q := c.rotation()
	t := c.vector(Translation)
	scale := c.vector(Scale)

	// x, y and z are where the rotation takes the axes. Projecting onto them undoes it.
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
		if k == 3 { // The last column is a point; the others are directions.
			column = column.sub(t)
		}
		column = vec{x: x.dot(column), y: y.dot(column), z: z.dot(column)}
		if scale != (vec{x: 1, y: 1, z: 1}) {
			column = vec{x: column.x / scale.x, y: column.y / scale.y, z: column.z / scale.z}
		}
		s.rows[0][k], s.rows[1][k], s.rows[2][k] = column.x, column.y, column.z
	}

	// Each negative scale flips the handedness.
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
	inParent := s.enter(joint).apply(point, 1)
	return c.rotation().inverse().rotate(inParent.sub(c.vector(Translation)))
}

// between returns the way from one of a joint's descendants, or the joint itself,
// to a descendant of that, in the joint's frame. Ancestors come first among the
// nodes, so comparing two of a chain tells which is above.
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
