package clips

import (
	"cmp"
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

// A rig's size says how finely its clips are baked, and what is a small move for it. glTF does not
// say which nodes are the rig, and exporters add cameras, lights and props, often as bare nodes.

// withScenery returns the loader's skeleton, in which the nodes that are no part of the rig are
// marked. nodes are those that it was made from.
func (l *loader) withScenery(nodes []anim.Node) (*anim.Skeleton, error) {
	s := l.skeleton
	inRig := l.findRig()
	if !slices.Contains(inRig, false) {
		return s, nil
	}

	for j, in := range inRig {
		nodes[s.Node(anim.Joint(j))].Scenery = !in
	}
	return anim.NewSkeleton(nodes)
}

// findRig returns, by joint, whether it is part of the rig. That grows from the skins' joints, and
// from the animated nodes unless those that it would add are fewer, and so are props.
func (l *loader) findRig() []bool {
	f := l.newRigFinder()
	seeds := l.skinned()
	inRig := f.grow(seeds)
	if len(seeds) > 0 && !slices.Contains(inRig, false) {
		return inRig
	}

	others := jointSet{}
	for j := range l.animated() {
		if !f.stageOnly[j] && (len(seeds) == 0 || !inRig[j]) {
			others[j] = true
		}
	}
	if len(others) < len(seeds) {
		return inRig
	}
	return f.grow(seeds.with(others))
}

// skinned returns the joints of every skin. A fault is reported when the skins are read.
func (l *loader) skinned() jointSet {
	all := jointSet{}
	l.Quietly(func() {
		for _, skin := range l.Root.Get("skins").Items() {
			for _, ref := range skin.Get("joints").Items() {
				all[l.joint(ref)] = true
			}
		}
	})
	delete(all, anim.NoJoint)
	return all
}

// animated returns the joints that any clip moves, turns or scales. A fault is reported when the
// clips are read.
func (l *loader) animated() jointSet {
	all := jointSet{}
	l.Quietly(func() {
		for _, animation := range l.Root.Get("animations").Items() {
			for _, channel := range animation.Get("channels").Items() {
				if source, ok := l.readTarget(channel); ok && source.property != anim.Weights {
					all[source.joint] = true
				}
			}
		}
	})
	return all
}

// rigFinder has what is known of each joint of a file.
type rigFinder struct {
	skeleton  *anim.Skeleton
	places    []exact.Vec // At rest.
	stage     []bool      // Whether it is a camera or a light.
	stageOnly []bool      // Whether it is, or carries nothing else, as a camera's dolly does.
}

func (l *loader) newRigFinder() *rigFinder {
	s := l.skeleton
	f := &rigFinder{skeleton: s, places: make([]exact.Vec, s.Len()), stage: make([]bool, s.Len()), stageOnly: make([]bool, s.Len())}
	carriesMore := make([]bool, s.Len())
	for i, matrix := range slices.Backward(anim.NewPose(s).Matrices(nil)) {
		j := anim.Joint(i)
		node := l.node(j).Peek()
		hasMesh := node.Get("mesh").Exists()
		hasChildren := s.Contains(j, j+1)

		f.places[j] = exact.Origin(&matrix)
		f.stage[j] = isStage(node) && !hasMesh
		f.stageOnly[j] = (f.stage[j] || hasChildren) && !hasMesh && !carriesMore[j]
		if parent := s.Parent(j); parent != anim.NoJoint && !f.stageOnly[j] {
			carriesMore[parent] = true
		}
	}
	return f
}

func isStage(node gltfdoc.Peeked) bool {
	return node.Get("camera").Exists() || node.Get("extensions").Get("KHR_lights_punctual").Exists()
}

// grow returns, by joint, whether it is part of the rig that some joints are known to be in. With
// none, that is every joint. Cameras and lights never are.
//
// The rig has all that hangs from those joints, and from their ancestors. An ancestor at the origin
// is not followed down, since it is likely to hold a whole scene. Other nodes count if they are near.
func (f *rigFinder) grow(seeds jointSet) []bool {
	s := f.skeleton
	inRig := make([]bool, s.Len())
	leadsToSeed := make([]bool, s.Len())
	for j := anim.Joint(s.Len() - 1); j >= 0; j-- {
		inRig[j] = len(seeds) == 0 || seeds[j] || leadsToSeed[j] && f.places[j] != exact.Vec{}
		if parent := s.Parent(j); parent != anim.NoJoint && (seeds[j] || leadsToSeed[j]) {
			leadsToSeed[parent] = true
		}
	}
	for j := range anim.Joint(s.Len()) {
		if parent := s.Parent(j); parent != anim.NoJoint && inRig[parent] {
			inRig[j] = true
		}
	}

	for j := range inRig {
		inRig[j] = inRig[j] && !f.stage[j]
	}
	f.addNear(inRig)
	return inRig
}

// addNear adds to a rig the nodes that make it hardly larger, such as its armature and its meshes.
// It takes the nearest first.
func (f *rigFinder) addNear(inRig []bool) {
	const mostGrowth = 1.25 // Baking keeps this far within what it promises.
	box := emptyExtent()
	var others []int
	for j, place := range f.places {
		if inRig[j] {
			box = box.with(place)
		} else if !f.stage[j] {
			others = append(others, j)
		}
	}

	most := exact.Mul(mostGrowth, box.diagonal())
	sizeWith := func(j int) float64 { return box.with(f.places[j]).diagonal() }
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(sizeWith(a), sizeWith(b)) })
	for _, j := range others {
		if sizeWith(j) <= most {
			box = box.with(f.places[j])
			inRig[j] = true
		}
	}
}

// extent is a box round some points.
type extent struct{ low, high exact.Vec }

func emptyExtent() extent {
	far := exact.Vec{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	return extent{low: far, high: far.Scale(-1)}
}

func (b extent) with(point exact.Vec) extent {
	return extent{low: b.low.Min(point), high: b.high.Max(point)}
}

func (b extent) diagonal() float64 { return b.high.Sub(b.low).Len() }
