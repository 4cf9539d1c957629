package clips

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
)

const (
	constraintExtension = "VRMC_node_constraint"
	constraintLeftOut   = "the constraint is left out"

	// mostConstraints bounds the work of a pose, and of putting them in order.
	mostConstraints = 1024
)

// The axes of constraints, by their names in a file.
var (
	rollAxes = map[string]mgl32.Vec3{"X": {1, 0, 0}, "Y": {0, 1, 0}, "Z": {0, 0, 1}}
	aimAxes  = map[string]mgl32.Vec3{
		"PositiveX": {1, 0, 0}, "PositiveY": {0, 1, 0}, "PositiveZ": {0, 0, 1},
		"NegativeX": {-1, 0, 0}, "NegativeY": {0, -1, 0}, "NegativeZ": {0, 0, -1},
	}
)

// readConstraints returns the nodes' constraints, each after those that it depends on.
// A faulty one costs only itself.
func (l *loader) readConstraints() []anim.Constraint {
	var all []anim.Constraint
	for j := range anim.Joint(l.skeleton.Len()) {
		if !l.node(j).Peek().Get("extensions").Get(constraintExtension).Exists() {
			continue
		}

		var c anim.Constraint
		if !l.Optional(constraintLeftOut, func() { c = l.readConstraint(j) }) {
			continue
		}
		if len(all) == mostConstraints {
			l.constraintOf(j).Warn("over the limit of %d constraints; none is used", mostConstraints)
			return nil
		}
		all = append(all, c)
	}
	return l.orderConstraints(all)
}

func (l *loader) constraintOf(j anim.Joint) *gltfdoc.Value {
	return l.node(j).Get("extensions").Get(constraintExtension)
}

func (l *loader) readConstraint(j anim.Joint) anim.Constraint {
	l.constraintOf(j).Get("specVersion").NeedVRMVersion()
	kinds := l.constraintOf(j).Get("constraint").Need()

	c := anim.Constraint{Joint: j}
	var keys *gltfdoc.Value
	switch {
	case kinds.Get("roll").Exists():
		keys = kinds.Get("roll")
		c.Kind = anim.RollConstraint
		c.Axis = readAxis(keys.Get("rollAxis"), rollAxes)
	case kinds.Get("aim").Exists():
		keys = kinds.Get("aim")
		c.Kind = anim.AimConstraint
		c.Axis = readAxis(keys.Get("aimAxis"), aimAxes)
	case kinds.Get("rotation").Exists():
		keys = kinds.Get("rotation")
		c.Kind = anim.RotationConstraint
	default:
		kinds.Fail("want roll, aim or rotation")
		return c
	}

	c.Source = l.joint(keys.Get("source"))
	c.Weight = float32(keys.Get("weight").Clamped(1, 0, 1))
	if c.Source == j {
		keys.Get("source").Fail("a node cannot be its own source")
	}
	return c
}

func readAxis(v *gltfdoc.Value, axes map[string]mgl32.Vec3) mgl32.Vec3 {
	axis, known := axes[v.Need().Text()]
	if !known {
		v.Fail("want one of %s, not %.40q", strings.Join(slices.Sorted(maps.Keys(axes)), ", "), v.Text())
	}
	return axis
}

// orderConstraints puts each after those that it depends on. The one that closes a cycle is left out.
func (l *loader) orderConstraints(all []anim.Constraint) (ordered []anim.Constraint) {
	begun := make([]bool, len(all))
	done := make([]bool, len(all))

	var visit func(i int)
	visit = func(i int) {
		begun[i] = true
		defer func() { done[i] = true }()

		for other := range all {
			switch {
			case done[other] || !dependsOn(l.skeleton, &all[i], all[other].Joint):
			case begun[other]:
				l.constraintOf(all[i].Joint).Warn("it depends on its own result, through node %d; %s",
					l.skeleton.Node(all[i].Source), constraintLeftOut)
				return
			default:
				visit(other)
			}
		}
		ordered = append(ordered, all[i])
	}

	for i := range all {
		if !begun[i] {
			visit(i)
		}
	}
	return ordered
}

// dependsOn reports whether a joint's rotation makes a difference to a constraint.
func dependsOn(s *anim.Skeleton, c *anim.Constraint, j anim.Joint) bool {
	if c.Kind != anim.AimConstraint {
		return j == c.Source
	}
	isAbove := func(below anim.Joint) bool { return j != below && s.Contains(j, below) }
	return isAbove(c.Source) || isAbove(c.Joint)
}
