package springs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc/springbone"
)

// tables is what all the stages of a definition share.
type tables struct {
	skeleton  *anim.Skeleton
	base      frame  // The skeleton's.
	nodes     []node // In the order of work. The first stands for the root and the base.
	bones     []bone
	colliders []springbone.Collider
}

// none is the index of a bone or a node that there is not.
const none = -1

// node is a joint whose place a step needs: a bone, a collider's, a centre, or one above those.
type node struct {
	joint     anim.Joint
	parent    int
	bone      int
	swung     bool  // Whether it is a bone, or below one.
	colliders []int // Those that move with it.
}

// bone is a joint that swings, with its tuning in model space.
type bone struct {
	node      int
	center    int       // The node that its tip is remembered in, or none for the world.
	tip       exact.Vec // In its own space.
	hasTail   bool      // Whether that is a joint which the model's file names.
	stiffness float64
	gravity   exact.Vec
	drag      float64
	radius    float64
	colliders []int // Those that it heeds.
}

func newTables(g *gathered) *tables {
	s := g.model.Skeleton
	t := &tables{skeleton: s, base: frameOf(s.Base()), colliders: g.colliders}
	t.nodes = []node{{joint: anim.NoJoint, parent: none, bone: none}}

	tops := g.tops()
	nodeOf := map[anim.Joint]int{anim.NoJoint: 0}
	for _, j := range g.order(tops) {
		nodeOf[j] = len(t.nodes)
		t.nodes = append(t.nodes, node{joint: j, parent: nodeOf[s.Parent(j)], bone: none, swung: tops[j] != anim.NoJoint})
	}
	for i, c := range g.colliders {
		holder := &t.nodes[nodeOf[c.Joint]]
		holder.colliders = append(holder.colliders, i)
	}

	for i := range t.nodes {
		b, swings := g.bones[t.nodes[i].joint]
		if !swings {
			continue
		}

		// A centre that swung would feed its own swing back, so its chain's anchor stands for it.
		center := none
		switch {
		case b.center == anim.NoJoint:
		case tops[b.center] == anim.NoJoint:
			center = nodeOf[b.center]
		default:
			center = nodeOf[s.Parent(tops[b.center])]
		}

		t.nodes[i].bone = len(t.bones)
		t.bones = append(t.bones, bone{
			node:      i,
			center:    center,
			tip:       b.tip,
			hasTail:   b.Tail != anim.NoJoint,
			stiffness: b.Stiffness,
			gravity:   b.Gravity,
			drag:      b.Drag,
			radius:    b.Radius,
			colliders: b.colliders,
		})
	}
	return t
}

// tops returns for each joint the highest bone at or above it, or NoJoint.
func (g *gathered) tops() []anim.Joint {
	s := g.model.Skeleton
	tops := make([]anim.Joint, s.Len())
	for j := range anim.Joint(s.Len()) {
		parent := s.Parent(j)
		_, swings := g.bones[j]
		switch {
		case parent != anim.NoJoint && tops[parent] != anim.NoJoint:
			tops[j] = tops[parent]
		case swings:
			tops[j] = j
		default:
			tops[j] = anim.NoJoint
		}
	}
	return tops
}

// order lists the joints that a step needs, parents first. Those that nothing swings lead, and
// then come the chains that carry colliders, so that the rest meet those where they now are.
func (g *gathered) order(tops []anim.Joint) (joints []anim.Joint) {
	s := g.model.Skeleton
	needed := make([]bool, s.Len())
	need := func(j anim.Joint) {
		for ; j != anim.NoJoint && !needed[j]; j = s.Parent(j) {
			needed[j] = true
		}
	}

	carries := map[anim.Joint]bool{} // By top.
	for _, c := range g.colliders {
		need(c.Joint)
		carries[tops[c.Joint]] = true
	}
	for j, b := range g.bones {
		need(j)
		need(b.center)
	}

	for j := range anim.Joint(s.Len()) {
		if needed[j] {
			joints = append(joints, j)
		}
	}
	turn := func(j anim.Joint) int {
		switch {
		case tops[j] == anim.NoJoint:
			return 0
		case carries[tops[j]]:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(joints, func(a, b anim.Joint) int { return cmp.Compare(turn(a), turn(b)) })
	return joints
}

// describeRoots names the first few bones whose parents do not swing.
func (t *tables) describeRoots() string {
	const most = 3
	var names []string
	for _, b := range t.bones {
		if n := &t.nodes[b.node]; t.nodes[n.parent].bone == none {
			names = append(names, cmp.Or(t.skeleton.Name(n.joint), fmt.Sprint("node ", t.skeleton.Node(n.joint))))
		}
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
