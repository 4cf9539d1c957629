package anim

import (
	"math"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files/compiled"
)

// CodeSkeleton writes or reads a skeleton that is not tied, as the nodes that it is made from.
func (insider) CodeSkeleton(c *compiled.Codec, s **Skeleton) {
	var nodes []Node
	var quarters int
	var scale float32
	if !c.Reading() {
		nodes = (*s).nodes()
		quarters = (*s).quarters
		scale = (*s).scale
	}

	compiled.Int(c, &quarters, 0, 3)
	c.Float(&scale)
	compiled.List(c, "nodes", &nodes, func(n *Node) { n.code(c) })
	if !c.Reading() || c.Failed() {
		return
	}

	made, err := newSkeletonAsGiven(nodes)
	if err == nil {
		made, err = made.Scaled(float64(scale))
	}
	c.Fail(err)
	if err == nil {
		*s = made.Turned(quarters)
	}
}

func (s *Skeleton) nodes() []Node {
	nodes := make([]Node, s.Len())
	for j, info := range s.joints {
		parent := -1
		if info.parent != NoJoint {
			parent = s.Node(info.parent)
		}
		nodes[info.node] = Node{Name: info.name, Parent: parent, Rest: s.Rest(Joint(j)), Morphs: info.morphs, Scenery: info.scenery}
	}
	return nodes
}

func (n *Node) code(c *compiled.Codec) {
	c.Text(&n.Name)
	compiled.Int(c, &n.Parent, -1, math.MaxInt32)
	c.Floats(n.Rest.Translation[:])
	c.Floats(n.Rest.Rotation.V[:])
	c.Float(&n.Rest.Rotation.W)
	c.Floats(n.Rest.Scale[:])
	c.Bool(&n.Scenery)
	compiled.List(c, "morphs", &n.Morphs, func(m *Morph) {
		c.Text(&m.Name)
		c.Float(&m.Rest)
	})

	const rounding = 1e-5
	q := exact.Q(n.Rest.Rotation)
	c.Need(math.Abs(q.Dot(q)-1) < rounding, "its rotation is not of length 1")
}

// newSkeletonAsGiven is [NewSkeleton] for rotations that have been normalized once, and
// whose last bits a second time might change.
func newSkeletonAsGiven(nodes []Node) (*Skeleton, error) {
	s, err := NewSkeleton(nodes)
	if err != nil {
		return nil, err
	}

	rest := Pose{skeleton: s, rows: s.rest}
	for j, info := range s.joints {
		rest.setRotation(Joint(j), exact.Q(nodes[info.node].Rest.Rotation))
	}
	s.setLayouts()
	s.size = s.sizeIn(NewPose(s).Matrices(nil))
	return s, nil
}
