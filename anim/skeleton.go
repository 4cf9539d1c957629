package anim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Joint is a position in a skeleton. Joints are in depth-first order, so a
// parent comes before its children and a subtree is one run.
type Joint int32

// NoJoint is the parent of a root, and the joint of a role that a rig lacks.
const NoJoint Joint = -1

// Node describes one joint to [NewSkeleton].
type Node struct {
	_      struct{}
	Name   string
	Parent int // Index among the nodes, or -1 for a root.
	Rest   Transform
	Morphs []Morph // The morph targets of the mesh on this node.
	// Scenery says that the node is no part of the rig, as a camera or a light is not. It is
	// posed like any other, but does not count towards [Skeleton.Size].
	Scenery bool
}

// Morph is one morph target.
type Morph struct {
	_    struct{}
	Name string
	Rest float32
}

// Skeleton is a hierarchy of joints with their rest pose. It is immutable.
type Skeleton struct {
	_ [0]func()
	*tree
	quarters int        // Of a turn about +Y, from 0 to 3.
	scale    float32    // The same on every axis.
	base     mgl32.Mat4 // That turn and scale: the parent of every root.
	ties     *ties      // Nil unless it is tied.
}

// tree is what a skeleton shares with its turned and scaled copies.
type tree struct {
	joints    []joint
	byNode    []Joint
	hierarchy kernel.Hierarchy
	blocks    int // Of eight joints; the last is padded.
	morphs    int // Of all the joints together.
	rest      []kernel.Row
	blank     []kernel.Row    // rest with zero rotations: where a blend starts.
	restFrame [1]kernel.Sheet // The rest rotations, for the share that no entry takes.
	whole     kernel.Layout   // Every row of a pose, for slots.
	size      float64         // Before any scale of the base.
}

type joint struct {
	name       string
	node       int
	parent     Joint
	end        Joint // One past its last descendant.
	morphs     []Morph
	firstMorph int // The place of its first morph among the whole skeleton's.
	scenery    bool
}

// NewSkeleton builds a skeleton from nodes in any order.
func NewSkeleton(nodes []Node) (*Skeleton, error) {
	if len(nodes) == 0 || len(nodes) > kernel.MaxJoints {
		return nil, fmt.Errorf("anim: a skeleton needs at least one node, and at most %d", kernel.MaxJoints)
	}
	for i := range nodes {
		if err := checkNode(&nodes[i], len(nodes)); err != nil {
			return nil, fmt.Errorf("anim: node %d %q: %w", i, nodes[i].Name, err)
		}
	}

	t := order(nodes)
	if i := slices.Index(t.byNode, NoJoint); i >= 0 {
		return nil, fmt.Errorf("anim: node %d %q: its ancestors form a cycle", i, nodes[i].Name)
	}

	s := &Skeleton{tree: t, scale: 1, base: mgl32.Ident4()}
	s.layOut(nodes)
	rest := NewPose(s).Matrices(nil)
	s.size = s.sizeIn(rest)
	if !exact.Finite(diagonal(rest)) {
		return nil, errors.New("anim: the rest pose is too large to compute")
	}
	return s, nil
}

func checkNode(n *Node, count int) error {
	if n.Parent < -1 || n.Parent >= count {
		return fmt.Errorf("parent %d does not exist", n.Parent)
	}
	if !n.Rest.valid() {
		return errors.New("the rest transform is not finite or has a zero rotation")
	}
	for i, m := range n.Morphs {
		if !exact.Finite(float64(m.Rest)) {
			return fmt.Errorf("morph %d: the rest weight is not finite", i)
		}
	}
	return nil
}

// order lists the nodes depth first. Those that no root leads to get NoJoint.
func order(nodes []Node) *tree {
	t := &tree{byNode: make([]Joint, len(nodes))}

	children := make([][]int, len(nodes)+1) // The first holds the roots.
	for i := len(nodes) - 1; i >= 0; i-- {
		children[nodes[i].Parent+1] = append(children[nodes[i].Parent+1], i)
		t.byNode[i] = NoJoint
	}

	// The children are listed last first, so that the stack gives them in order.
	for stack := children[0]; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = append(stack[:len(stack)-1], children[i+1]...)

		n := &nodes[i]
		j := Joint(len(t.joints))
		parent := NoJoint
		if n.Parent >= 0 {
			parent = t.byNode[n.Parent]
		}
		t.byNode[i] = j
		t.joints = append(t.joints, joint{
			name:       n.Name,
			node:       i,
			parent:     parent,
			end:        j + 1,
			morphs:     slices.Clone(n.Morphs),
			firstMorph: t.morphs,
			scenery:    n.Scenery,
		})
		t.morphs += len(n.Morphs)
	}

	for _, j := range slices.Backward(t.joints) {
		if j.parent != NoJoint {
			t.joints[j.parent].end = max(t.joints[j.parent].end, j.end)
		}
	}
	return t
}

func (t *tree) need(j Joint) {
	if uint(j) >= uint(len(t.joints)) {
		panic("anim: the skeleton has no such joint; a role that a rig lacks is NoJoint")
	}
}

// sizeIn measures the rig in a pose. If every joint is scenery, they all count.
func (t *tree) sizeIn(matrices []mgl32.Mat4) float64 {
	rig := make([]mgl32.Mat4, 0, len(matrices))
	for j := range matrices {
		if !t.joints[j].scenery {
			rig = append(rig, matrices[j])
		}
	}
	if len(rig) == 0 {
		return diagonal(matrices)
	}
	return diagonal(rig)
}

// diagonal measures the bounding box of the matrices' origins.
func diagonal(matrices []mgl32.Mat4) float64 {
	var span [3]float64
	for axis := range span {
		lo := math.Inf(1)
		hi := math.Inf(-1)
		for i := range matrices {
			x := float64(matrices[i][12+axis])
			lo = min(lo, x)
			hi = max(hi, x)
		}
		span[axis] = hi - lo
	}
	return exact.Vec{X: span[0], Y: span[1], Z: span[2]}.Len()
}

// Len returns the number of joints.
func (s *Skeleton) Len() int { return len(s.joints) }

// Name returns a joint's name, which may be empty or repeated.
func (s *Skeleton) Name(j Joint) string { return s.joints[j].name }

// Parent returns a joint's parent, or [NoJoint].
func (s *Skeleton) Parent(j Joint) Joint { return s.joints[j].parent }

// Contains reports whether j is top or one of its descendants.
func (s *Skeleton) Contains(top, j Joint) bool { return top <= j && j < s.joints[top].end }

// Node returns the index of the node that a joint was made from.
func (s *Skeleton) Node(j Joint) int { return s.joints[j].node }

// Joint returns the joint made from a node.
func (s *Skeleton) Joint(node int) Joint { return s.byNode[node] }

// Rest returns a joint's local transform at rest.
func (s *Skeleton) Rest(j Joint) Transform {
	rest := Pose{skeleton: s, rows: s.rest}
	return rest.Local(j)
}

// Morphs returns a joint's morph targets. The caller must not change them.
func (s *Skeleton) Morphs(j Joint) []Morph { return s.joints[j].morphs }

// Scenery reports whether a joint is no part of the rig; see [Node].
func (s *Skeleton) Scenery(j Joint) bool { return s.joints[j].scenery }

// Size returns the diagonal of the joints' bounding box at rest, without those that are scenery.
func (s *Skeleton) Size() float64 { return exact.Mul(s.size, float64(s.scale)) }

// Find returns the only joint with this name, byte for byte.
func (s *Skeleton) Find(name string) (Joint, error) {
	found := NoJoint
	for j := range s.joints {
		if s.joints[j].name != name {
			continue
		}
		if found != NoJoint {
			return NoJoint, fmt.Errorf("joint name %q is ambiguous: nodes %d and %d both have it",
				name, s.Node(found), s.joints[j].node)
		}
		found = Joint(j)
	}
	if found != NoJoint {
		return found, nil
	}

	all := make([]string, len(s.joints))
	for j := range all {
		all[j] = s.joints[j].name
	}
	return NoJoint, names.Unknown("joint", name, all)
}
