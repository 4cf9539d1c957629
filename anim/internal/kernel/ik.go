package kernel

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// Solver does inverse kinematics on one pose. Its goals are in model space, and
// one that has no finite answer changes nothing.
//
// It works in a joint's own frame: from its origin and along its turned axes, but
// in its parent's units. That is exact under any scale or mirroring isAncestor.
//
// The vector versions do only the usual case. They decline the others, having changed
// nothing, and the portable ones then start over.
type Solver struct {
	// The vector kernels read these four.
	pose  []Row
	nodes []node
	// spaces holds those of one chain from the scene down, since goals in a row
	// mostly share their ancestors. Those up to the offset known are current.
	spaces []space
	known  int32

	// The last reach's least bend in radians, and its cosine, which the next mostly shares.
	leastBend, straightest float32
}

// node is a joint as IK sees it. The scene is the first, so joint j is node j+1.
type node struct {
	cell   int32 // Where its rotation's x is in a pose, in bytes.
	parent nodeAt
	space  int32 // Where its space is kept, in bytes: by its depth.
	end    int32 // One past its last descendant.
}

// nodeAt locates a node, in bytes.
type nodeAt int32

// space is the map from model space to a joint's. A zero scale on the way makes it
// non-finite.
type space struct {
	rows   [3][4]float32 // Of an affine matrix.
	mirror float32       // Its sign is set if the space is left-handed.
	node   nodeAt
	_      [2]uint32 // Pads a space to 64 bytes.
}

const (
	nodeBytes  = nodeAt(unsafe.Sizeof(node{}))
	spaceBytes = int32(unsafe.Sizeof(space{}))
)

// newNodes returns the nodes of joints that are in depth-first order.
func newNodes(parents []int32) []node {
	nodes := make([]node, len(parents)+1)
	for i, p := range parents {
		j := int32(i)
		nodes[j+1] = node{
			cell:   j/Lanes*BlockRows*rowBytes + j%Lanes*4,
			parent: nodeOf(p),
			space:  nodes[p+1].space + spaceBytes,
			end:    j + 1,
		}
	}

	for j := len(parents) - 1; j >= 0; j-- {
		parent := &nodes[parents[j]+1]
		parent.end = max(parent.end, nodes[j+1].end)
	}
	return nodes
}

// NewSolver returns the solver for a pose. base is the parent of roots, and must
// be a turn about Y with the same scale on every axis.
func NewSolver(pose []Row, h *Hierarchy, base *mgl32.Mat4) Solver {
	_ = pose[rowsFor(len(h.parents))*BlockRows-1]
	s := Solver{pose: pose, nodes: h.nodes, spaces: make([]space, h.depth+2), straightest: 1}

	// The scene's space undoes base, whose inverse is its transpose over its scale squared.
	scale := base.At(1, 1)
	for i := range s.spaces[0].rows {
		for k := range 3 {
			s.spaces[0].rows[i][k] = base.At(k, i) / scale / scale
		}
	}
	return s
}

// Forget must be called after anything but the solver has changed the pose.
func (s *Solver) Forget() { s.known = 0 }

// at returns a joint's node, and panics if there is no such joint.
func (s *Solver) at(j int32) nodeAt {
	_ = &s.nodes[1:][j]
	return nodeOf(j)
}

func nodeOf(j int32) nodeAt { return nodeAt(j+1) * nodeBytes }

// isAncestor reports whether j is a descendant of top. It panics if top is no joint.
func (s *Solver) isAncestor(top, j int32) bool { return j < s.nodes[1:][top].end && top < j }

// Turn rotates a joint by an angle about an axis.
func (s *Solver) Turn(joint int32, axis *mgl32.Vec3, angle float64) {
	if !exact.Finite(angle) {
		return
	}

	n := s.at(joint)
	sin, cos := exact.Sincos(exact.Mul(angle, 0.5))
	if !uses(turnKernel) || !turnVector(s, n, axis, float32(sin), float32(cos)) {
		s.turn(n, vecOf(axis), float32(sin), float32(cos))
	}
}

// Shift moves a joint by a vector times a weight.
func (s *Solver) Shift(joint int32, by *mgl32.Vec3, weight float32) {
	n := s.at(joint)
	if !uses(shiftKernel) || !shiftVector(s, n, by, weight) {
		s.shift(n, vecOf(by), weight)
	}
}

// Aim turns a joint, by a weight, until the line from it to a descendant passes
// through a target. If tip is the joint, the line is axis in its own frame.
func (s *Solver) Aim(joint, tip int32, axis, target *mgl32.Vec3, weight float32) {
	if tip != joint && !s.isAncestor(joint, tip) {
		return
	}

	n := s.at(joint)
	to := s.at(tip)
	usual := uses(aimKernel) && !(weight < 1) && n != to
	if !usual || !aimVector(s, n, to, target) {
		s.aim(n, to, vecOf(axis), vecOf(target), weight)
	}
}

// limb is the arguments of a reach, which the vector kernel reads too.
type limb struct {
	joint, middle, tip, end nodeAt // end is tip if there is none.
	target, hint            *mgl32.Vec3
	weight                  float32
	straightest             float32 // The cosine of the least bend.
}

// Reach bends a limb until its tip, or end if that descends from it, is at a
// target. The middle of a straight limb goes towards hint, which is in the joint's
// frame. The limb keeps the least bend, or what it had if that is less.
func (s *Solver) Reach(joint, middle, tip, end int32, hint, target *mgl32.Vec3, leastBend, weight float32) {
	if !s.isAncestor(joint, middle) || !s.isAncestor(middle, tip) {
		return
	}
	if !s.isAncestor(tip, end) {
		end = tip
	}

	if leastBend != s.leastBend {
		s.leastBend = leastBend
		s.straightest = float32(exact.Cos(float64(leastBend)))
	}

	var l limb
	l.joint = nodeOf(joint)
	l.middle = nodeOf(middle)
	l.tip = nodeOf(tip)
	l.end = nodeOf(end)
	l.target = target
	l.hint = hint
	l.weight = weight
	l.straightest = s.straightest
	if !uses(reachKernel) || !reachVector(s, &l) {
		s.reach(&l)
	}
}
