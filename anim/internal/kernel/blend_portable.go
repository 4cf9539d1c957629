package kernel

import (
	"math"
	"unsafe"
)

// blendPortable works the tracks of frames a and b into pose: see [Blend].
func blendPortable(pose, shares []Row, a, b *Row, t float32, l *Layout, additive bool) {
	still := l.still
	rotations := l.steps[:len(l.steps)-int(l.counts[linearRow])]
	for i := range rotations {
		s := &rotations[i]
		var fixed *[4]Row // The lanes that the frames leave out.
		if s.lanes() < Lanes {
			fixed = (*[4]Row)(still)
			still = still[4:]
		}

		share := rowAt(&shares[0], s.share)
		if blank(share) {
			continue
		}
		q := (*[4]Row)(pose[s.pose/rowBytes:])
		if additive {
			addRotations(q, a, b, fixed, t, share, s)
		} else {
			sumRotations(q, a, b, fixed, t, share, s)
		}
	}

	for i := len(rotations); i < len(l.steps); i++ {
		s := &l.steps[i]
		sum := rowAt(&pose[0], s.pose)
		share := rowAt(&shares[0], s.share)
		from := rowAt(a, s.at)
		to := rowAt(b, s.at)
		for k := uint(s.lo); k < min(uint(s.hi), Lanes); k++ {
			sum[k] += mul(lerp(from[k], to[k], t), share[k])
		}
	}
}

// rowAt follows one of a step's offsets, all of which [Blend] has checked at once.
func rowAt(first *Row, offset uint32) *Row { return (*Row)(unsafe.Add(unsafe.Pointer(first), offset)) }

// quats is the x, y, z and w rows of a track in a frame.
type quats struct{ x, y, z, w *Row }

func (s *step) rows(frame *Row) quats {
	x := rowAt(frame, s.at)
	n := uint32(s.stride)
	return quats{x: x, y: rowAt(x, n), z: rowAt(x, 2*n), w: rowAt(x, 3*n)}
}

// sumRotations adds a track's sample, times its share, to the sums in q. A
// quaternion and its negative are one rotation, so the sample takes the sign that
// is nearer the sum. [Normalize] brings the sums back to length 1.
func sumRotations(q *[4]Row, from, to *Row, fixed *[4]Row, t float32, share *Row, track *step) {
	a := track.rows(from)
	b := track.rows(to)
	for k, moves := range &track.mask {
		var x, y, z, w float32
		if moves != 0 {
			x = lerp(a.x[k], b.x[k], t)
			y = lerp(a.y[k], b.y[k], t)
			z = lerp(a.z[k], b.z[k], t)
			w = lerp(a.w[k], b.w[k], t)
		} else {
			x = fixed[0][k]
			y = fixed[1][k]
			z = fixed[2][k]
			w = fixed[3][k]
		}

		qx := q[0][k]
		qy := q[1][k]
		qz := q[2][k]
		qw := q[3][k]
		dot := (mul(x, qx) + mul(y, qy)) + (mul(z, qz) + mul(w, qw))
		s := signed(share[k], dot)
		q[0][k] = qx + mul(x, s)
		q[1][k] = qy + mul(y, s)
		q[2][k] = qz + mul(z, s)
		q[3][k] = qw + mul(w, s)
	}
}

// addRotations multiplies the rotations in q, on the right, by a track's sample:
// a turn in each joint's own frame. The share blends that turn in from the identity
// along the short arc, as share × sample + (1 − share) × identity.
func addRotations(q *[4]Row, from, to *Row, fixed *[4]Row, t float32, share *Row, track *step) {
	a := track.rows(from)
	b := track.rows(to)
	for k, moves := range &track.mask {
		var x, y, z, w float32
		if moves != 0 {
			x = lerp(a.x[k], b.x[k], t)
			y = lerp(a.y[k], b.y[k], t)
			z = lerp(a.z[k], b.z[k], t)
			w = lerp(a.w[k], b.w[k], t)
		} else {
			x = fixed[0][k]
			y = fixed[1][k]
			z = fixed[2][k]
			w = fixed[3][k]
		}

		s := signed(share[k], w)
		x = mul(x, s)
		y = mul(y, s)
		z = mul(z, s)
		w = mul(w, s) + (1 - share[k])

		qx := q[0][k]
		qy := q[1][k]
		qz := q[2][k]
		qw := q[3][k]
		q[0][k] = (mul(qw, x) + mul(qx, w)) + (mul(qy, z) - mul(qz, y))
		q[1][k] = (mul(qw, y) + mul(qy, w)) + (mul(qz, x) - mul(qx, z))
		q[2][k] = (mul(qw, z) + mul(qz, w)) + (mul(qx, y) - mul(qy, x))
		q[3][k] = (mul(qw, w) - mul(qx, x)) - (mul(qy, y) + mul(qz, z))
	}
}

// leastSquare keeps a vanished rotation from becoming NaN, whose bits differ by
// processor. Such a rotation stays zero, which gives an unturned matrix.
const leastSquare = 1e-30

func normalizePortable(pose []Row, blocks int) {
	for b := range blocks {
		q := (*[4]Row)(pose[b*BlockRows:])
		for k := range Lanes {
			x := q[0][k]
			y := q[1][k]
			z := q[2][k]
			w := q[3][k]

			square := (mul(x, x) + mul(y, y)) + (mul(z, z) + mul(w, w))
			if square < leastSquare {
				square = leastSquare
			}

			s := 1 / float32(math.Sqrt(float64(square)))
			q[0][k], q[1][k], q[2][k], q[3][k] = x*s, y*s, z*s, w*s
		}
	}
}
