// Package kernel holds the inner loops of posing, eight joints at a time, and of IK.
//
// Each loop has a portable version, which defines the result, and a vector one that
// matches it bit for bit. _asm generates those for AVX2, NEON and WebAssembly's SIMD128
// from one description, and the purego build tag leaves them out. They check no bounds,
// so each exported function first checks the furthest index that its loop will reach.
package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Lanes is how many joints make a block.
const Lanes = 8

// Row is one number for each joint of a block, or eight morph weights.
type Row = [Lanes]float32

// A pose is BlockRows rows for each block, then rows of morph weights. These
// are the first rows of each property within a block.
const (
	Rotation    = 0 // x, y, z, w
	Translation = 4 // x, y, z
	Scale       = 7 // x, y, z
	BlockRows   = 10
)

// LocalRows is how many rows of scratch [Matrices] needs for each block.
const LocalRows = 12

// Item is one plan entry as [Shares] sees it.
type Item struct {
	Mask   uint32  // First row of its mask.
	Weight float32 // Desired weight.
	Cover  float32 // Weight if it overrides, which is then at most 1; 0 if it adds.
	Group  uint32  // Its place in its rank, from 1: on the last item, how many the rank has.
}

// Shares writes len(left) rows to dst for each item, its share of every lane,
// and to left what no override takes. Items run from the lowest rank up.
func Shares(dst, left, masks []Row, items []Item) {
	rows := len(left)
	_ = dst[: rows*len(items) : len(dst)]
	_ = left[0]
	for i := range items {
		it := &items[i]
		// A group of 0 wraps round, and so fails too.
		if int(it.Mask)+rows > len(masks) || it.Group-1 > uint32(i) {
			panic("kernel: an item's mask or rank is out of range")
		}
	}

	if uses(sharesKernel) && len(items) > 0 {
		sharesVector(&dst[0], &left[0], rows, &masks[0], &items[0], len(items))
		return
	}
	sharesPortable(dst, left, masks, items)
}

// Normalize brings the rotations of the first blocks of pose to length 1.
func Normalize(pose []Row, blocks int) {
	_ = pose[blocks*BlockRows-1]
	if uses(normalizeKernel) {
		normalizeVector(&pose[0], blocks)
		return
	}
	normalizePortable(pose, blocks)
}

// Matrices writes each joint's model-space matrix. base is the parent of roots.
func Matrices(dst []mgl32.Mat4, scratch, pose []Row, h *Hierarchy, base *mgl32.Mat4) {
	n := len(h.parents)
	blocks := rowsFor(n)

	_ = dst[n-1]
	_ = scratch[blocks*LocalRows-1]
	_ = pose[blocks*BlockRows-1]

	if uses(localsKernel | chainKernel) {
		localsVector(&scratch[0], &pose[0], blocks, &dst[0])
		chainVector(&dst[0], &scratch[0], &h.links[0], h.roots, n-h.roots, base)
		return
	}
	matricesPortable(dst, pose, h.parents, base)
}

// Skin writes model[joints[i]] × inverseBind[i] for each i.
func Skin(dst, model []mgl32.Mat4, joints []int32, inverseBind []mgl32.Mat4) {
	if len(joints) == 0 {
		return
	}

	_ = dst[len(joints)-1]
	_ = inverseBind[len(joints)-1]
	for _, j := range joints {
		_ = &model[j]
	}

	if uses(skinKernel) {
		skinVector(&dst[0], &model[0], &joints[0], &inverseBind[0], len(joints))
		return
	}
	skinPortable(dst, model, joints, inverseBind)
}
