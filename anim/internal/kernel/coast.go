package kernel

// These serve inertial transitions. They work on whole blocks, and leave morph weights alone.

// Trend turns two samples of a motion into a pose and its rate of change. With d the way from
// pose to other, it moves pose by at × d, and overwrites other with span × d.
func Trend(pose, other []Row, blocks int, at, span float32) {
	needBlocks(blocks, pose, other)
	if uses(trendKernel) {
		trendVector(&pose[0], &other[0], blocks, at, span)
		return
	}
	for b := range blocks {
		trend(blockOf(pose, b), blockOf(other, b), at, span)
	}
}

// Offsets writes to first what must be added to the pose to for it to be the pose from, and
// to second what that becomes as both change by their rates. Neither turns past half a turn.
func Offsets(first, second, from, fromRate, to, toRate []Row, blocks int) {
	needBlocks(blocks, first, second, from, fromRate, to, toRate)
	if uses(offsetsKernel) {
		offsetsVector(&first[0], &second[0], &from[0], &fromRate[0], &to[0], &toRate[0], blocks)
		return
	}
	for b := range blocks {
		old := motion{pose: blockOf(from, b), rate: blockOf(fromRate, b)}
		next := motion{pose: blockOf(to, b), rate: blockOf(toRate, b)}
		offsets(blockOf(first, b), blockOf(second, b), old, next)
	}
}

// Coast adds to a pose a share of what lies a fraction t of the way between two offsets,
// and brings its rotations back to length 1.
func Coast(pose, first, second []Row, blocks int, t, share float32) {
	needBlocks(blocks, pose, first, second)
	if uses(coastKernel) {
		coastVector(&pose[0], &first[0], &second[0], blocks, t, share)
	} else {
		for b := range blocks {
			coast(blockOf(pose, b), blockOf(first, b), blockOf(second, b), t, share)
		}
	}
	Normalize(pose, blocks)
}

func needBlocks(blocks int, poses ...[]Row) {
	for _, pose := range poses {
		_ = pose[blocks*BlockRows-1]
	}
}

type block [BlockRows]Row

func blockOf(pose []Row, b int) *block { return (*block)(pose[b*BlockRows:]) }

func (b *block) rotation(k int) quat { return quat{x: b[0][k], y: b[1][k], z: b[2][k], w: b[3][k]} }

func (b *block) setRotation(k int, q quat) { b[0][k], b[1][k], b[2][k], b[3][k] = q.x, q.y, q.z, q.w }

// motion is a block of a pose, with its rate of change.
type motion struct{ pose, rate *block }

func trend(pose, other *block, at, span float32) {
	for k := range Lanes {
		p := pose.rotation(k)
		q := other.rotation(k)
		dot := (mul(p.x, q.x) + mul(p.y, q.y)) + (mul(p.z, q.z) + mul(p.w, q.w))
		for i := range BlockRows {
			there := other[i][k]
			if i < Translation {
				there = signed(there, dot)
			}
			way := there - pose[i][k]
			pose[i][k] += mul(way, at)
			other[i][k] = mul(way, span)
		}
	}
}

// undoThen returns the inverse of a, times b.
func undoThen(a, b quat) [4]float32 {
	return [4]float32{
		(mul(a.w, b.x) - mul(a.x, b.w)) + (mul(a.z, b.y) - mul(a.y, b.z)),
		(mul(a.w, b.y) - mul(a.y, b.w)) + (mul(a.x, b.z) - mul(a.z, b.x)),
		(mul(a.w, b.z) - mul(a.z, b.w)) + (mul(a.y, b.x) - mul(a.x, b.y)),
		(mul(a.w, b.w) + mul(a.x, b.x)) + (mul(a.y, b.y) + mul(a.z, b.z)),
	}
}

func offsets(first, second *block, from, to motion) {
	for k := range Lanes {
		// The offset changes by the rule for the derivative of a product.
		turn := undoThen(to.pose.rotation(k), from.pose.rotation(k))
		byFrom := undoThen(to.pose.rotation(k), from.rate.rotation(k))
		byTo := undoThen(to.rate.rotation(k), from.pose.rotation(k))
		for i := range turn {
			first[i][k] = signed(turn[i], turn[3])
			second[i][k] = signed((turn[i]+byFrom[i])+byTo[i], turn[3])
		}
		if !(second[3][k] > 0) {
			second[3][k] = 0
		}

		for i := Translation; i < BlockRows; i++ {
			gap := from.pose[i][k] - to.pose[i][k]
			first[i][k] = gap
			second[i][k] = gap + (from.rate[i][k] - to.rate[i][k])
		}
	}
}

func coast(pose, first, second *block, t, share float32) {
	for k := range Lanes {
		offset := func(i int) float32 { return mul(lerp(first[i][k], second[i][k], t), share) }
		x := offset(0)
		y := offset(1)
		z := offset(2)
		w := offset(3) + (1 - share)

		q := pose.rotation(k)
		pose.setRotation(k, quat{
			x: (mul(q.w, x) + mul(q.x, w)) + (mul(q.y, z) - mul(q.z, y)),
			y: (mul(q.w, y) + mul(q.y, w)) + (mul(q.z, x) - mul(q.x, z)),
			z: (mul(q.w, z) + mul(q.z, w)) + (mul(q.x, y) - mul(q.y, x)),
			w: (mul(q.w, w) - mul(q.x, x)) - (mul(q.y, y) + mul(q.z, z)),
		})

		for i := Translation; i < BlockRows; i++ {
			pose[i][k] += offset(i)
		}
	}
}
