package kernel

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// Hierarchy is a checked list of parents.
type Hierarchy struct {
	parents []int32
	// links lists the joints by depth. In their own order most follow their parent
	// and would wait for its matrix (BenchmarkOne).
	links []link
	roots int // How many of the links, the first ones, have no parent.
	nodes []node
	depth int // Of the deepest joint; 0 for a root.
}

// link locates a joint's data, in bytes: its own and its parent's model-space
// matrices, and its local matrix in the scratch of [Matrices].
type link struct{ matrix, parent, local int32 }

const matrixBytes = int32(unsafe.Sizeof(mgl32.Mat4{}))

// MaxJoints keeps offsets in bytes within 32 bits.
const MaxJoints = 1 << 24

// NewHierarchy takes each joint's parent, -1 for a root, which for a [Solver] must
// be in depth-first order. It panics unless parents come before their children and
// number at most [MaxJoints].
func NewHierarchy(parents []int32) Hierarchy {
	h := Hierarchy{parents: slices.Clone(parents)}
	depths := make([]int, len(parents))
	for i, p := range parents {
		j := int32(i)
		if p < -1 || p >= j || j == MaxJoints {
			panic("kernel: a parent follows its child, or there are too many joints")
		}

		if p >= 0 {
			depths[j] = depths[p] + 1
			h.depth = max(h.depth, depths[j])
		} else {
			h.roots++
		}
		h.links = append(h.links, link{matrix: j * matrixBytes, parent: p * matrixBytes, local: localOffset(j)})
	}

	slices.SortStableFunc(h.links, func(a, b link) int {
		return depths[a.matrix/matrixBytes] - depths[b.matrix/matrixBytes]
	})
	h.nodes = newNodes(parents)
	return h
}

// localOffset returns where localsVector leaves the first row of a joint's local
// matrix, in bytes. Joints k and k+4 of a block each take half of its row k.
func localOffset(j int32) int32 {
	row := j/Lanes*LocalRows + j%4
	half := j % Lanes / 4
	return row*rowBytes + half*rowBytes/2
}
