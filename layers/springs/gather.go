package springs

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc/springbone"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/roles"
)

// The defaults of a chain, on a rig whose joints span as much as a person's with arms out.
const (
	personSize       = 2.3
	defaultStiffness = 1.5
	defaultDrag      = 0.3
	defaultRadius    = 0.02
)

// gathered is the model's springs and the config's together. Speeds and radii are in
// model space, and points in their joint's own.
type gathered struct {
	model     *clips.Model
	rest      []mgl32.Mat4
	bones     map[anim.Joint]gatheredBone
	colliders []springbone.Collider
}

// gatheredBone is a bone with all that its spring gave it.
type gatheredBone struct {
	springbone.Bone
	tip       exact.Vec
	center    anim.Joint
	colliders []int
}

func gather(config Config, lib *clips.Library) (*gathered, error) {
	m := lib.Model()
	g := &gathered{model: m, rest: anim.NewPose(m.Skeleton).Matrices(nil), bones: map[anim.Joint]gatheredBone{}}
	g.addModel(backstage.Of(lib).Springs())

	var problems problem.List
	tips := tipsOf(m.Skeleton)
	for i, chain := range config.Chains {
		problems.Add(problem.Index("chains", i), g.addChain(chain, tips))
		if len(g.bones) > springbone.MostBones {
			problems.Addf(problem.Index("chains", i), "over the limit of %d joints that swing", springbone.MostBones)
			return nil, problems
		}
	}

	pairs := len(g.bones) * len(config.Colliders)
	for _, b := range g.bones {
		pairs += len(b.colliders)
	}
	switch {
	case len(g.colliders)+len(config.Colliders) > springbone.MostColliders:
		problems.Addf("colliders", "over the limit of %d colliders", springbone.MostColliders)
	case pairs > springbone.MostPairs:
		problems.Addf("colliders", "over the limit of %d pairs of a joint and a collider", springbone.MostPairs)
	default:
		problems.Add("colliders", g.addColliders(config.Colliders))
	}
	return g, problems.Err()
}

// addModel adds the model's own springs, scaled as the model was.
func (g *gathered) addModel(set springbone.Set) {
	const endLength = 0.07 // What VRM 0.x gives the last joint of a chain.
	s := g.model.Skeleton
	scale := float64(s.Base().At(1, 1))

	for _, c := range set.Colliders {
		c.Radius = exact.Mul(c.Radius, scale)
		g.colliders = append(g.colliders, c)
	}

	for _, spring := range set.Springs {
		for _, b := range spring.Bones {
			b.Stiffness = exact.Mul(b.Stiffness, scale)
			b.Gravity = b.Gravity.Scale(scale)
			b.Radius = exact.Mul(b.Radius, scale)

			tip := exact.V(s.Rest(b.Joint).Translation).Unit().Scale(endLength)
			if b.Tail != anim.NoJoint {
				tip = g.offsetIn(b.Joint, b.Tail)
			}
			g.bones[b.Joint] = gatheredBone{Bone: b, tip: tip, center: spring.Center, colliders: spring.Colliders}
		}
	}
}

// offsetIn returns where a descendant rests in a joint's own space.
func (g *gathered) offsetIn(j, descendant anim.Joint) exact.Vec {
	s := g.model.Skeleton
	if s.Parent(descendant) == j {
		return exact.V(s.Rest(descendant).Translation)
	}
	return finiteOrZero(frameOf(g.rest[j]).enterPoint(frameOf(g.rest[descendant]).origin))
}

func (g *gathered) addChain(chain Chain, tips []exact.Vec) error {
	var problems problem.List
	root, err := g.find(chain.Root)
	problems.Add("root", err)
	center := anim.NoJoint
	if chain.Center != "" {
		center, err = g.find(chain.Center)
		problems.Add("center", err)
	}
	if len(problems) > 0 {
		return problems
	}

	s := g.model.Skeleton
	size := s.Size() / personSize
	tuned := springbone.Bone{
		Tail:      anim.NoJoint,
		Stiffness: exact.Mul(valueOr(chain.Stiffness, defaultStiffness), size),
		Gravity:   exact.Up.Scale(-exact.Mul(chain.Gravity, size)),
		Drag:      valueOr(chain.Drag, defaultDrag),
		Radius:    valueOr(chain.Radius, exact.Mul(defaultRadius, size)),
	}

	swings := false
	for j := root; s.Contains(root, j); j++ {
		tuned.Joint = j
		if tip := tips[j]; tip.Len() > 0 {
			g.bones[j] = gatheredBone{Bone: tuned, tip: tip, center: center, colliders: g.bones[j].colliders}
			swings = true
		}
	}
	if !swings {
		problems.Addf("root", "joint %q has no length to swing: it and all below it lie where its parent does", chain.Root)
	}
	return problems.Err()
}

// tipsOf returns where each joint's bone would end in a named chain: at the middle of its
// children, or with none, as far on again as it is from its parent.
func tipsOf(s *anim.Skeleton) []exact.Vec {
	tips := make([]exact.Vec, s.Len())
	children := make([]int, s.Len())
	for j := anim.Joint(s.Len() - 1); j >= 0; j-- { // Children first.
		own := localOf(s.Rest(j))
		if children[j] > 0 {
			tips[j] = tips[j].Scale(1 / float64(children[j]))
		} else {
			tips[j] = finiteOrZero(own.frame().Enter(own.translation))
		}

		if parent := s.Parent(j); parent != anim.NoJoint {
			tips[parent] = tips[parent].Add(own.translation)
			children[parent]++
		}
	}
	return tips
}

// addColliders adds the config's colliders, for every bone to heed.
func (g *gathered) addColliders(all []Collider) error {
	var problems problem.List
	var added []int
	for i, c := range all {
		added = append(added, len(g.colliders))
		problems.Add(problem.Index("", i), g.addCollider(c))
	}

	for j, b := range g.bones {
		b.colliders = slices.Concat(b.colliders, added)
		g.bones[j] = b
	}
	return problems.Err()
}

func (g *gathered) addCollider(c Collider) error {
	var problems problem.List
	joint, err := g.find(c.Joint)
	problems.Add("joint", err)
	to := joint
	if c.To != "" {
		to, err = g.find(c.To)
		problems.Add("to", err)
	}
	if c.Radius == 0 {
		problems.Addf("radius", "a collider needs a radius, in metres")
	}
	if len(problems) > 0 {
		return problems
	}

	own := frameOf(g.rest[joint])
	beside := func(j anim.Joint) exact.Vec {
		return finiteOrZero(own.enterPoint(frameOf(g.rest[j]).origin.Add(exact.V(c.Offset))))
	}
	g.colliders = append(g.colliders, springbone.Collider{Joint: joint, Offset: beside(joint), Tail: beside(to), Radius: c.Radius})
	return nil
}

func (g *gathered) find(name string) (anim.Joint, error) {
	if name == "" {
		return anim.NoJoint, errors.New("a joint's name is required")
	}
	return roles.FindJointOrRole(g.model.Skeleton, &g.model.Humanoid, name)
}

func valueOr(given *float64, absent float64) float64 {
	if given == nil {
		return absent
	}
	return *given
}

// finiteOrZero deals with a point that has entered the space of a joint whose scale is zero.
func finiteOrZero(v exact.Vec) exact.Vec {
	if !v.Finite() {
		return exact.Vec{}
	}
	return v
}
