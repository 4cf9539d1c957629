package clips

import (
	"maps"

	"github.com/poise/poise/anim"
)

// jointSet holds some joints. Nil holds none.
type jointSet map[anim.Joint]bool

func (s jointSet) has(j anim.Joint) bool { return s[j] }

func (s jointSet) with(more jointSet) jointSet {
	both := jointSet{}
	maps.Copy(both, s)
	maps.Copy(both, more)
	return both
}

// scenery is the nodes of a file that are unlikely to be its character's joints.
type scenery struct {
	meshes jointSet // Those that hold a mesh, and are in no skin.
	hidden jointSet // Those outside the default scene.
}

// byName lists the joints to bar from roles, for each search by name until one finds some.
func (s scenery) byName() []jointSet {
	if len(s.hidden) == 0 {
		return []jointSet{s.meshes}
	}
	return []jointSet{s.meshes.with(s.hidden), s.meshes}
}

// byShape is byName for inferring. It ends with a figure of rigid parts, which are all meshes.
func (s scenery) byShape() []jointSet {
	if len(s.meshes) == 0 {
		return s.byName()
	}
	return append(s.byName(), s.hidden)
}

func (l *loader) readScenery(skins []anim.Skin) scenery {
	s := scenery{meshes: jointSet{}, hidden: l.readHidden()}
	for j := range anim.Joint(l.skeleton.Len()) {
		if l.node(j).Get("mesh").Exists() {
			s.meshes[j] = true
		}
	}
	for _, skin := range skins {
		for _, j := range skin.Joints {
			delete(s.meshes, j)
		}
	}
	return s
}

// readHidden returns the joints outside the default scene, or the first if none is the default.
// Scenes only choose among rigs, so a fault in them is passed over in silence.
func (l *loader) readHidden() jointSet {
	shown := jointSet{}
	read := l.Quietly(func() {
		scenes := l.Root.Get("scenes")
		if scenes.Len() == 0 {
			return
		}
		scene := scenes.At(0)
		if ref := l.Root.Get("scene"); ref.Exists() {
			scene = ref.Follow("scenes")
		}
		for _, ref := range scene.Get("nodes").Items() {
			shown[l.joint(ref)] = true
		}
	})
	if !read || len(shown) == 0 {
		return nil
	}

	hidden := jointSet{}
	for j := range anim.Joint(l.skeleton.Len()) {
		parent := l.skeleton.Parent(j)
		if !shown[j] && (parent == anim.NoJoint || hidden[parent]) {
			hidden[j] = true
		}
	}
	return hidden
}
