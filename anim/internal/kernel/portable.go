package kernel

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// mul rounds a product so that it cannot fuse with a later sum.
func mul(a, b float32) float32 { return float32(a * b) }

func lerp(a, b, t float32) float32 { return a - mul(a-b, t) }

// signed returns x, negated if by has its sign bit set.
func signed(x, by float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(by)&(1<<31))
}

// blank reports whether every lane is +0, as the vector test does.
func blank(r *Row) bool {
	words := (*[Lanes]uint32)(unsafe.Pointer(r))
	return words[0]|words[1]|words[2]|words[3]|words[4]|words[5]|words[6]|words[7] == 0
}

func sharesPortable(dst, left, masks []Row, items []Item) {
	rows := len(left)
	for r := range left {
		open := Row{1, 1, 1, 1, 1, 1, 1, 1}
		for end := len(items); end > 0; {
			first := end - int(items[end-1].Group)
			if it := &items[first]; first == end-1 {
				shareAlone(&dst[first*rows+r], &open, &masks[int(it.Mask)+r], it)
				end = first
				continue
			}
			var cover Row
			for _, it := range items[first:end] {
				mask := &masks[int(it.Mask)+r]
				for k := range cover {
					cover[k] += mul(it.Cover, mask[k])
				}
			}
			above := open
			scaled := open
			for k, c := range cover {
				if c > 1 {
					scaled[k] /= c
					c = 1
				}
				open[k] = mul(open[k], 1-c)
			}
			for i := first; i < end; i++ {
				it := items[i]
				from := &scaled
				if it.Cover == 0 {
					from = &above
				}
				mask := &masks[int(it.Mask)+r]
				share := &dst[i*rows+r]
				for k := range share {
					share[k] = mul(mul(it.Weight, mask[k]), from[k])
				}
			}
			end = first
		}
		left[r] = open
	}
}

// shareAlone is the short way for a rank of one item, as most are (BenchmarkSeven).
func shareAlone(share, open, mask *Row, it *Item) {
	weight := it.Weight
	cover := it.Cover
	switch {
	case blank(mask):
		*share = Row{}
	case cover == 0:
		for k, m := range mask {
			share[k] = mul(mul(weight, m), open[k])
		}
	default:
		for k, m := range mask {
			wanted := mul(weight, m)
			share[k], open[k] = mul(wanted, open[k]), mul(open[k], 1-wanted)
		}
	}
}

func blendPortable(pose, shares []Row, a, b *Row, t float32, l *Layout, additive bool) {
	still := l.still
	rotations := l.steps[:len(l.steps)-int(l.counts[linearRow])]
	for i := range rotations {
		s := &rotations[i]
		var fixed *[4]Row
		if s.lanes() < Lanes {
			fixed = (*[4]Row)(still)
			still = still[4:]
		}
		switch share := rowAt(&shares[0], s.share); {
		case blank(share):
		case additive:
			addRotations((*[4]Row)(pose[s.pose/rowBytes:]), a, b, fixed, t, share, s)
		default:
			sumRotations((*[4]Row)(pose[s.pose/rowBytes:]), a, b, fixed, t, share, s)
		}
	}
	for i := len(rotations); i < len(l.steps); i++ {
		s := &l.steps[i]
		sum := rowAt(&pose[0], s.pose)
		share := rowAt(&shares[0], s.share)
		va := rowAt(a, s.at)
		vb := rowAt(b, s.at)
		for k := uint(s.lo); k < min(uint(s.hi), Lanes); k++ {
			sum[k] += mul(lerp(va[k], vb[k], t), share[k])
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
		s := signed(share[k], (mul(x, qx)+mul(y, qy))+(mul(z, qz)+mul(w, qw)))
		q[0][k], q[1][k], q[2][k], q[3][k] = qx+mul(x, s), qy+mul(y, s), qz+mul(z, s), qw+mul(w, s)
	}
}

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

func matricesPortable(dst []mgl32.Mat4, pose []Row, parents []int32, base *mgl32.Mat4) {
	for j, parent := range parents {
		block := (*[BlockRows]Row)(pose[j/Lanes*BlockRows:])
		k := j & (Lanes - 1)
		x := block[0][k]
		y := block[1][k]
		z := block[2][k]
		w := block[3][k]
		x2 := x + x
		y2 := y + y
		z2 := z + z
		xx := mul(x, x2)
		yy := mul(y, y2)
		zz := mul(z, z2)
		xy := mul(x, y2)
		xz := mul(x, z2)
		yz := mul(y, z2)
		wx := mul(w, x2)
		wy := mul(w, y2)
		wz := mul(w, z2)
		sx := block[Scale][k]
		sy := block[Scale+1][k]
		sz := block[Scale+2][k]
		p := base
		m := &dst[j]
		if parent >= 0 {
			p = &dst[parent]
		}
		m[0], m[1], m[2] = turn(p, mul(1-(yy+zz), sx), mul(xy+wz, sx), mul(xz-wy, sx))
		m[4], m[5], m[6] = turn(p, mul(xy-wz, sy), mul(1-(xx+zz), sy), mul(yz+wx, sy))
		m[8], m[9], m[10] = turn(p, mul(xz+wy, sz), mul(yz-wx, sz), mul(1-(xx+yy), sz))
		tx, ty, tz := turn(p, block[Translation][k], block[Translation+1][k], block[Translation+2][k])
		m[12], m[13], m[14] = tx+p[12], ty+p[13], tz+p[14]
		m[3], m[7], m[11], m[15] = 0, 0, 0, 1
	}
}

// turn applies the linear part of p to a vector.
func turn(p *mgl32.Mat4, x, y, z float32) (float32, float32, float32) {
	return float32(p[0]*x) + float32(p[4]*y) + float32(p[8]*z),
		float32(p[1]*x) + float32(p[5]*y) + float32(p[9]*z),
		float32(p[2]*x) + float32(p[6]*y) + float32(p[10]*z)
}

func skinPortable(dst, model []mgl32.Mat4, joints []int32, inverseBind []mgl32.Mat4) {
	for i, j := range joints {
		a := &model[j]
		b := &inverseBind[i]
		var m mgl32.Mat4
		for c := 0; c < 16; c += 4 {
			for r := range 4 {
				m[c+r] = (mul(a[r], b[c]) + mul(a[4+r], b[c+1])) + (mul(a[8+r], b[c+2]) + mul(a[12+r], b[c+3]))
			}
		}
		dst[i] = m
	}
}
