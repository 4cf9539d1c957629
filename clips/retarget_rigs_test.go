package clips_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
)

var xAxis, yAxis, zAxis = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

func about(axis mgl32.Vec3, degrees float32) mgl32.Quat {
	return mgl32.QuatRotate(mgl32.DegToRad(degrees), axis)
}

// draftJoint is a joint of a draft, placed in the world.
type draftJoint struct {
	name, parent string
	world        mgl32.Mat4
}

// draft is the mannequin's skeleton being turned into another rig.
type draft struct {
	joints []draftJoint
	space  mgl32.Mat4 // From the mannequin's world to this rig's.
	rename func(string) string
}

func newDraft(edits ...func(*draft)) *draft {
	s := mannequin.Model().Skeleton
	d := &draft{space: mgl32.Ident4(), rename: func(name string) string { return name }}
	for j, world := range anim.NewPose(s).Matrices(nil) {
		d.joints = append(d.joints, draftJoint{name: s.Name(anim.Joint(j)), world: world})
		if p := s.Parent(anim.Joint(j)); p != anim.NoJoint {
			d.joints[j].parent = s.Name(p)
		}
	}
	for _, edit := range edits {
		edit(d)
	}
	return d
}

func (d *draft) index(name string) int {
	return slices.IndexFunc(d.joints, func(j draftJoint) bool { return j.name == name })
}

func (d *draft) at(name string) mgl32.Vec3 { return d.joints[d.index(name)].world.Col(3).Vec3() }

// move transforms a joint and all below it, about that joint.
func (d *draft) move(top string, m mgl32.Mat4) {
	p := d.at(top)
	m = mgl32.Translate3D(p.Elem()).Mul4(m).Mul4(mgl32.Translate3D(p.Mul(-1).Elem()))
	for i := range d.joints {
		for k := i; k >= 0; k = d.index(d.joints[k].parent) {
			if d.joints[k].name == top {
				d.joints[i].world = m.Mul4(d.joints[i].world)
			}
		}
	}
}

// add puts a joint a part of the way from a child's parent to it: in the chain,
// or as a leaf.
func (d *draft) add(name, child string, part float32, inChain bool) {
	c := &d.joints[d.index(child)]
	j := draftJoint{name, c.parent, d.joints[d.index(c.parent)].world}
	j.world.SetCol(3, d.at(c.parent).Mul(1-part).Add(d.at(child).Mul(part)).Vec4(1))
	if inChain {
		c.parent = name
	}
	d.joints = append(d.joints, j)
}

// remove takes out the joints whose names contain any of the words.
func (d *draft) remove(words ...string) {
	for _, gone := range slices.Clone(d.joints) {
		if slices.ContainsFunc(words, func(w string) bool { return strings.Contains(gone.name, w) }) {
			gone = d.joints[d.index(gone.name)]
			for i := range d.joints {
				if d.joints[i].parent == gone.name {
					d.joints[i].parent = gone.parent
				}
			}
			d.joints = slices.Delete(d.joints, d.index(gone.name), d.index(gone.name)+1)
		}
	}
}

func otherAxes(d *draft) {
	random := rand.New(rand.NewPCG(1, 2))
	n := func() float32 { return float32(random.NormFloat64()) }
	for i := range d.joints {
		d.joints[i].world = d.joints[i].world.Mul4(mgl32.Quat{W: n(), V: mgl32.Vec3{n(), n(), n()}}.Normalize().Mat4())
	}
}

// rolledArms turns the arms' axes about their own lines, which changes no bone.
func rolledArms(d *draft) {
	for _, name := range []string{"leftUpperArm", "leftLowerArm", "rightUpperArm", "rightLowerArm"} {
		d.joints[d.index(name)].world = d.joints[d.index(name)].world.Mul4(about(xAxis, 90).Mat4())
	}
}

// aPose lowers the arms, bends the elbows, curls the fingers and spreads the legs.
func aPose(d *draft) {
	for side, sign := range map[string]float32{"left": 1, "right": -1} {
		for _, finger := range []string{"IndexProximal", "FingersProximal"} {
			d.move(side+finger, about(zAxis, -20*sign).Mat4())
		}
		d.move(side+"LowerArm", about(yAxis, -35*sign).Mat4())
		d.move(side+"UpperArm", about(zAxis, -50*sign).Mat4())
		d.move(side+"UpperLeg", about(zAxis, 6*sign).Mat4())
		d.move(side+"Foot", about(zAxis, -6*sign).Mat4())
	}
	d.move("hips", mgl32.Translate3D(0, 0.08-d.at("leftFoot")[1], 0))
}

// palmsForward rolls the hands, as on a rig in the anatomical position.
func palmsForward(d *draft) {
	d.move("leftHand", about(xAxis, -80).Mat4())
	d.move("rightHand", about(xAxis, -80).Mat4())
}

// mixamoStyle measures in centimetres under an armature that is scaled and turned.
func mixamoStyle(d *draft) {
	for i := range d.joints {
		d.joints[i].world = d.joints[i].world.Mul4(mgl32.Scale3D(0.01, 0.01, 0.01))
	}
	d.joints[0].world = d.joints[0].world.Mul4(about(xAxis, 90).Mat4())
	names := strings.NewReplacer(
		"root", "Armature", "hips", "Hips", "spine", "Spine", "upperChest", "Spine2", "chest", "Spine1", "left", "Left", "right", "Right",
		"UpperArm", "Arm", "LowerArm", "ForeArm", "UpperLeg", "UpLeg", "LowerLeg", "Leg", "Toes", "ToeBase",
		"Thumb", "HandThumb", "Index", "HandIndex", "Fingers", "HandMiddle", "Proximal", "1", "Distal", "2")
	d.rename = func(name string) string { return "mixamorig:" + names.Replace(name) }
}

func inSpace(m mgl32.Mat4) func(*draft) { return func(d *draft) { d.space = m } }

func withTwists(d *draft) {
	for _, side := range []string{"left", "right"} {
		d.add(side+"ArmTwist", side+"LowerArm", 0.3, false)
		d.add(side+"LowerArm.001", side+"Hand", 0.5, true)
		d.add(side+"UpperLeg.001", side+"LowerLeg", 0.5, true)
	}
}

// leftHandedRight reflects the frames of the right limbs with a negative scale.
func leftHandedRight(d *draft) {
	for i := range d.joints {
		if strings.HasPrefix(d.joints[i].name, "right") {
			d.joints[i].world = d.joints[i].world.Mul4(mgl32.Scale3D(-1, 1, 1))
		}
	}
}

// midStride poses the body as a file of clips may rest.
func midStride(d *draft) {
	d.move("leftFoot", about(xAxis, 25).Mat4())
	d.move("leftLowerLeg", about(xAxis, 50).Mat4())
	d.move("leftUpperLeg", about(xAxis, -40).Mat4())
	d.move("rightUpperArm", about(zAxis, 70).Mat4())
	d.move("chest", about(xAxis, 20).Mat4())
	d.move("hips", mgl32.Translate3D(0.1, -0.05, 0.2).Mul4(about(yAxis, 20).Mat4()))
}

// model builds the rig, and finds its roles by its names.
func (d *draft) model(t testing.TB) *clips.Model {
	t.Helper()
	var nodes []anim.Node
	for _, j := range d.joints {
		local, parent := d.space.Mul4(j.world), d.index(j.parent)
		if parent >= 0 {
			local = d.joints[parent].world.Inv().Mul4(j.world)
		}
		x, y, z := mgl32.Extract3DScale(local)
		x = float32(math.Copysign(float64(x), float64(local.Det())))
		turn := mgl32.Mat4ToQuat(local.Mul4(mgl32.Scale3D(1/x, 1/y, 1/z)))
		nodes = append(nodes, anim.Node{
			Name: d.rename(j.name), Parent: parent,
			Rest: anim.Transform{Translation: local.Col(3).Vec3(), Rotation: turn, Scale: mgl32.Vec3{x, y, z}},
		})
	}
	s, err := anim.NewSkeleton(nodes)
	require.NoError(t, err)
	return &clips.Model{Skeleton: s, Humanoid: clips.FindRoles(s)}
}

// withClips returns a copy of a model that has only some of its clips.
func withClips(t testing.TB, m *clips.Model, names ...string) *clips.Model {
	t.Helper()
	out := *m
	out.Clips = nil
	for _, name := range names {
		c, err := m.Clip(name)
		require.NoError(t, err)
		out.Clips = append(out.Clips, c)
	}
	return &out
}

// retargeted returns a copy of a model that has another's clips.
func retargeted(t testing.TB, from, onto *clips.Model) *clips.Model {
	t.Helper()
	out := *onto
	var err error
	out.Clips, err = clips.Retarget(from, onto)
	require.NoError(t, err)
	return &out
}

// still is a model's joints in the world at one moment.
type still struct {
	*clips.Model
	world []mgl32.Mat4
}

func (s still) at(r anim.Role) mgl32.Vec3 { return s.world[s.Humanoid.Joint(r)].Col(3).Vec3() }

func (s still) bone(r anim.Role) mgl32.Vec3 { return s.at(r + 1).Sub(s.at(r)) }

func atRest(m *clips.Model) still { return still{m, anim.NewPose(m.Skeleton).Matrices(nil)} }

// together visits two models' clips at the same times, which include both ends
// and mostly fall between keys.
func together(a, b *clips.Model, step time.Duration, visit func(clip string, at time.Duration, a, b still)) {
	p, q := anim.NewPose(a.Skeleton), anim.NewPose(b.Skeleton)
	first, second := still{Model: a}, still{Model: b}
	for i, c := range a.Clips {
		for at := time.Duration(0); at < c.Duration()+step; at += step {
			p.Sample(c, at)
			q.Sample(b.Clips[i], at)
			first.world, second.world = p.Matrices(first.world), q.Matrices(second.world)
			visit(c.Name(), at, first, second)
		}
	}
}

func degreesBetween(a, b mgl32.Vec3) float64 {
	return math.Atan2(float64(a.Cross(b).Len()), float64(a.Dot(b))) * 180 / math.Pi
}

// worst keeps the greatest of some errors, and where it was.
type worst struct {
	value float64
	clip  string
	at    time.Duration
	role  anim.Role
}

func (w *worst) note(value float64, clip string, at time.Duration, role anim.Role) {
	if !(value <= w.value) {
		*w = worst{value, clip, at, role}
	}
}

func (w *worst) below(t *testing.T, limit float64, what string) {
	t.Helper()
	report := t.Logf
	if !(w.value < limit) {
		report = t.Errorf
	}
	report("%s: %.2f (limit %g) at the %v, %v into %s", what, w.value, limit, w.role, w.at, w.clip)
}
