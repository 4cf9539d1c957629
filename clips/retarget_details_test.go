package clips_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/mannequin"
)

// rebuilt returns a model with its nodes changed, and without clips.
func rebuilt(t testing.TB, m *clips.Model, change func(*anim.Node)) *clips.Model {
	t.Helper()
	nodes := make([]anim.Node, m.Skeleton.Len())
	for j := range anim.Joint(len(nodes)) {
		nodes[j] = anim.Node{Name: m.Skeleton.Name(j), Parent: int(m.Skeleton.Parent(j)), Rest: m.Skeleton.Rest(j), Morphs: m.Skeleton.Morphs(j)}
		change(&nodes[j])
	}
	s, err := anim.NewSkeleton(nodes)
	require.NoError(t, err)
	return &clips.Model{Skeleton: s, Humanoid: m.Humanoid}
}

// playing returns a copy of a model whose only clip has these channels.
func playing(t testing.TB, m *clips.Model, channels ...anim.Channel) *clips.Model {
	t.Helper()
	c, err := anim.Bake(m.Skeleton, anim.Animation{Name: "made", Channels: channels})
	require.NoError(t, err)
	out := *m
	out.Clips = []*anim.Clip{c}
	return &out
}

func jointNamed(t testing.TB, m *clips.Model, name string) anim.Joint {
	t.Helper()
	j, err := m.Skeleton.Find(name)
	require.NoError(t, err)
	return j
}

// turning is a channel that takes a second to turn a joint from rest, in its parent.
func turning(t testing.TB, m *clips.Model, name string, q mgl32.Quat) anim.Channel {
	j := jointNamed(t, m, name)
	rest := m.Skeleton.Rest(j).Rotation
	return anim.RotationKeys(j, []anim.Key[mgl32.Quat]{{Value: rest}, {Time: time.Second, Value: q.Mul(rest)}})
}

func posedAt(m *clips.Model, at time.Duration) *anim.Pose {
	p := anim.NewPose(m.Skeleton)
	p.Sample(m.Clips[0], at)
	return p
}

// assertTurned asserts how far a joint is turned from rest, in the world, after a second.
func assertTurned(t *testing.T, m *clips.Model, name string, want mgl32.Quat) {
	t.Helper()
	j := jointNamed(t, m, name)
	got := posedAt(m, time.Second).Orientation(j).Mul(anim.NewPose(m.Skeleton).Orientation(j).Inverse())
	assert.Less(t, got.Mul(want.Inverse()).V.Len(), float32(0.002), "%s is turned by %v, not %v", name, got, want)
}

func longShins(n *anim.Node) {
	if n.Name == "leftFoot" || n.Name == "rightFoot" {
		n.Rest.Translation = n.Rest.Translation.Mul(1.25)
	}
}

func TestTheSameSkeletonIsBoundByName(t *testing.T) {
	source := motions(t)
	for _, prefix := range []string{"mixamorig:", "mixamorig1_", "Armature|", "Armature|mixamorig12:"} {
		// With no roles, only names can serve.
		target := rebuilt(t, source, func(n *anim.Node) { n.Name = prefix + n.Name })
		target.Humanoid = anim.Humanoid{}
		target = retargeted(t, source, target)
		target.Humanoid = source.Humanoid
		samePlaces(t, source, target, mgl32.Ident4(), 0.1, prefix)
	}
	nameless := rebuilt(t, source, func(n *anim.Node) { n.Name = "" })
	there := retargeted(t, source, nameless)
	there.Humanoid, nameless.Humanoid = anim.Humanoid{}, anim.Humanoid{}
	again := retargeted(t, there, rebuilt(t, nameless, func(*anim.Node) {}))
	again.Humanoid = source.Humanoid
	samePlaces(t, source, again, mgl32.Ident4(), 1.5, "no names")
}

func TestAFoxPlaysOnALargerFoxButNotOnAPerson(t *testing.T) {
	fox := withClips(t, asset(t, testassets.Fox), "Walk", "Jump")
	large := retargeted(t, fox, rebuilt(t, fox, func(n *anim.Node) { n.Rest.Translation = n.Rest.Translation.Mul(3) }))
	together(fox, large, 97*time.Millisecond, func(clip string, at time.Duration, a, b still) {
		for j := range a.world {
			require.Less(t, a.world[j].Col(3).Vec3().Mul(3).Sub(b.world[j].Col(3).Vec3()).Len(), float32(0.002), "%s at %v", clip, at)
		}
	})
	_, err := clips.Retarget(fox, mannequin.Model())
	assert.ErrorContains(t, err, `clip "Walk" is for another rig`)
	assert.ErrorContains(t, err, "the clips' rig has no humanoid roles; a humanoid needs its roles set, starting with hips")
}

func TestRetargetingRefuses(t *testing.T) {
	source := motions(t)
	with := func(r anim.Role, j anim.Joint) *clips.Model {
		m := newDraft(otherAxes, mixamoStyle).model(t)
		m.Humanoid.Set(r, j)
		return m
	}
	foreign := *newDraft().model(t)
	foreign.Clips = source.Clips
	difference, err := source.Clips[0].Difference(anim.NewPose(source.Skeleton))
	require.NoError(t, err)
	additive := *source
	additive.Clips = []*anim.Clip{difference}
	for want, pair := range map[string][2]*clips.Model{
		"the model has no joint for leftFoot": {source, with(anim.LeftFoot, anim.NoJoint)},
		"is not below the leftLowerArm":       {source, with(anim.LeftHand, 2)},
		"joint 99, which does not exist":      {source, with(anim.Hips, 99)},
		"no length":                           {source, rebuilt(t, source, func(n *anim.Node) { n.Name, n.Rest.Translation = "x"+n.Name, mgl32.Vec3{} })},
		"another skeleton":                    {&foreign, source},
		"additive":                            {&additive, &foreign},
		"two models":                          {source, nil},
	} {
		_, err := clips.Retarget(pair[0], pair[1])
		assert.ErrorContains(t, err, want)
	}
}

func TestTravelScalesWithTheLegsAndStaysRootMotion(t *testing.T) {
	source := withClips(t, mannequin.Model(), "Step", "WalkStartLeft90", "TurnRight180", "SitDown")
	for name, m := range map[string]*clips.Model{
		"with a root": rebuilt(t, source, longShins),
		"without":     rebuilt(t, newDraft(func(d *draft) { d.remove("root") }).model(t), longShins),
	} {
		m = retargeted(t, source, m)
		growth := legLength(m) / legLength(source)
		require.Greater(t, growth, float32(1.1))
		for i, c := range source.Clips {
			want, err := clips.NewLibrary(source).Measure(c)
			require.NoError(t, err)
			got, err := clips.NewLibrary(m).Measure(m.Clips[i])
			require.NoError(t, err)
			assert.InDelta(t, 0, got.RootMotion.Travel.Sub(want.RootMotion.Travel.Mul(growth)).Len(), 0.05, "%s, %s", name, c.Name())
			assert.InDelta(t, want.RootMotion.Yaw, got.RootMotion.Yaw, 0.1, "%s, %s", name, c.Name())
		}
	}
}

func TestTwistIsSharedAlongALimb(t *testing.T) {
	plain, twisty := newDraft().model(t), newDraft(withTwists, otherAxes).model(t)
	m := retargeted(t, playing(t, plain, turning(t, plain, "leftHand", about(xAxis, 80)), turning(t, plain, "rightUpperArm", about(xAxis, 60))), twisty)
	assertTurned(t, m, "leftLowerArm", about(xAxis, 0))
	assertTurned(t, m, "leftLowerArm.001", about(xAxis, 40))
	assertTurned(t, m, "leftHand", about(xAxis, 80))
	assertTurned(t, m, "rightArmTwist", about(xAxis, 60*(1-0.7/2)))
	assertTurned(t, retargeted(t, m, plain), "leftLowerArm", about(xAxis, 40))
}

func TestAClipForAPartOfTheBodyStaysSo(t *testing.T) {
	source, target := mannequin.Model(), newDraft(aPose, otherAxes).model(t)
	m := retargeted(t, playing(t, source, turning(t, source, "head", about(yAxis, 30))), target)
	assertTurned(t, m, "head", about(yAxis, 30))
	for j := range anim.Joint(m.Skeleton.Len()) {
		assert.Equal(t, m.Skeleton.Name(j) == "head", m.Clips[0].Mask().Weight(j) == 1, m.Skeleton.Name(j))
	}
}

func TestJumpsMarkersAndJointsWithoutARoleSurvive(t *testing.T) {
	tail := func(d *draft) { d.add("tail", "leftUpperLeg", 0.2, false) }
	source, target := newDraft(tail).model(t), newDraft(tail, otherAxes, mixamoStyle).model(t)
	snap := turning(t, source, "hips", about(yAxis, 90))
	snap.Interpolation, snap.Times[1] = anim.Step, 333*time.Millisecond
	source = playing(t, source, snap, turning(t, source, "tail", about(xAxis, 40)))
	var err error
	source.Clips[0], err = source.Clips[0].WithMarkers(anim.Marker{Name: "hit", Time: 400 * time.Millisecond, Payload: 7})
	require.NoError(t, err)

	m := retargeted(t, source, target)
	assert.Equal(t, source.Clips[0].Markers(), m.Clips[0].Markers())
	assertTurned(t, m, "mixamorig:tail", about(yAxis, 90).Mul(about(xAxis, 40)))
	hand := m.Humanoid.Joint(anim.LeftHand)
	assert.InDelta(t, 0.725, posedAt(m, snap.Times[1]-1).Position(hand)[0], 0.001)
	assert.InDelta(t, -0.725, posedAt(m, snap.Times[1]).Position(hand)[2], 0.001)
}

func withFace(t testing.TB, m *clips.Model, joint string, morphs ...string) *clips.Model {
	return rebuilt(t, m, func(n *anim.Node) {
		if n.Morphs = nil; n.Name == joint {
			for _, name := range morphs {
				n.Morphs = append(n.Morphs, anim.Morph{Name: name, Rest: 0.125})
			}
		}
	})
}

func weightsAt(t testing.TB, m *clips.Model, joint string, at time.Duration) (weights []float32) {
	j := jointNamed(t, m, joint)
	for i := range m.Skeleton.Morphs(j) {
		weights = append(weights, posedAt(m, at).Morph(j, i))
	}
	return weights
}

func TestMorphTargetsAreMatchedByName(t *testing.T) {
	source := withFace(t, mannequin.Model(), "head", "jawOpen", "blinkLeft", "blinkRight")
	source = playing(t, source, anim.MorphKeys(jointNamed(t, source, "head"), []anim.Key[[]float32]{
		{Value: []float32{0, 0, 0}}, {Time: time.Second, Value: []float32{1, 0.5, 0}},
	}))
	other := retargeted(t, source, withFace(t, newDraft(otherAxes).model(t), "neck", "BlinkLeft", "frown", "jaw_open"))
	assert.InDeltaSlice(t, []float32{0.25, 0.125, 0.5}, weightsAt(t, other, "neck", time.Second/2), 1e-4)
	nameless := retargeted(t, source, withFace(t, source, "head", "", "", ""))
	assert.InDeltaSlice(t, []float32{1, 0.5, 0}, weightsAt(t, nameless, "head", time.Second), 1e-4)
	assert.InDeltaSlice(t, []float32{1, 0, 0.5}, weightsAt(t, mirrored(t, source), "head", time.Second), 1e-4)
}

func TestVRMAExpressionsDriveAnAvatarsMorphTargets(t *testing.T) {
	vrma := rigDocument("smile, other")
	vrma.set("extensions.VRMC_vrm_animation.expressions", `{"preset":{"happy":{"node":0}},"custom":{"smirk":{"node":0}}}`)
	source := vrma.load(t)
	source = playing(t, source, anim.TranslationKeys(0, []anim.Key[mgl32.Vec3]{{}, {Time: time.Second, Value: mgl32.Vec3{2}}}))
	for extension, text := range map[string]string{
		"VRMC_vrm.expressions": `{"preset":{"happy":{"morphTargetBinds":[{"node":1,"index":0,"weight":0.5}]}},
			"custom":{"smirk":{"isBinary":true,"morphTargetBinds":[{"node":1,"index":1,"weight":1}]}}}`,
		"VRM.blendShapeMaster.blendShapeGroups": `[{"name":"Joy","presetName":"joy","binds":[{"mesh":0,"index":0,"weight":50}]},
			{"name":"smirk","presetName":"unknown","isBinary":true,"binds":[{"mesh":0,"index":1,"weight":100}]}]`,
	} {
		d := rigDocument("body(face*)")
		d.set("meshes", `[{"primitives":[{"targets":[{},{},{}]}]}]`)
		d.set("extensions."+extension, text)
		m := retargeted(t, source, d.load(t))
		for at, want := range map[time.Duration][]float32{249: {0.249, 0, 0}, 251: {0.251, 1, 0}, 600: {0.5, 1, 0}} {
			assert.InDeltaSlice(t, want, weightsAt(t, m, "face", at*time.Millisecond), 1e-4, "%s at %d ms", extension, at)
		}
	}
	d := rigDocument("body")
	d.set("extensions.VRMC_vrm.expressions", `{"preset":{"happy":{"morphTargetBinds":[{"node":0,"index":0,"weight":1}]}}}`)
	assert.Contains(t, fmt.Sprint(d.load(t).Warnings), "morphTargetBinds[0].index: node 0 has 0 morph targets")
}

func mirrored(t testing.TB, m *clips.Model) *clips.Model {
	t.Helper()
	out := *m
	out.Clips = nil
	for _, c := range m.Clips {
		image, err := clips.Mirror(m, c, c.Name())
		require.NoError(t, err)
		out.Clips = append(out.Clips, image)
	}
	return &out
}

// assertMirrors asserts that each role's image across the body's middle is where
// the mirrored clips put its twin.
func assertMirrors(t *testing.T, m *clips.Model, space mgl32.Mat4, limit float64) {
	t.Helper()
	var miss worst
	reflect, rest := space.Mul4(mgl32.Scale3D(-1, 1, 1)).Mul4(space.Inv()), atRest(m)
	images := mirrored(t, m)
	together(m, images, 53*time.Millisecond, func(clip string, at time.Duration, a, b still) {
		for _, r := range anim.Roles() {
			twin := r.On(anim.Left)
			if twin == r {
				twin = r.On(anim.Right)
			}
			if !m.Humanoid.Has(r) {
				continue
			}
			// A point of the flesh off the joint shows its roll too.
			flesh := func(s still, r anim.Role, offset mgl32.Vec3) mgl32.Vec3 {
				j := m.Humanoid.Joint(r)
				return mgl32.TransformCoordinate(rest.at(r).Add(mgl32.TransformNormal(offset, space)), s.world[j].Mul4(rest.world[j].Inv()))
			}
			want := mgl32.TransformCoordinate(flesh(a, r, mgl32.Vec3{0.03, 0.03, 0.03}), reflect)
			miss.note(1000*float64(flesh(b, twin, mgl32.Vec3{-0.03, 0.03, 0.03}).Sub(want).Len()), clip, at, r)
		}
	})
	miss.below(t, limit, "from the mirror image, in mm")
	for i, c := range m.Clips {
		assert.Less(t, images.Clips[i].Bytes(), c.Bytes()*3/2)
	}
}

func TestAMirroredClipIsTheMirrorImage(t *testing.T) {
	source := motions(t)
	assertMirrors(t, source, mgl32.Ident4(), 0.5)
	for _, d := range []*draft{
		newDraft(withTwists, aPose, otherAxes, mixamoStyle, inSpace(about(yAxis, 90).Mat4())), newDraft(otherAxes, leftHandedRight),
	} {
		assertMirrors(t, retargeted(t, source, d.model(t)), d.space, 0.5)
	}
	t.Run("Quaternius", func(t *testing.T) {
		assertMirrors(t, withClips(t, asset(t, testassets.Quaternius), "Interact", "Roll_RM", "Sword_Attack_RM"), mgl32.Ident4(), 1)
	})
	t.Run("knight", func(t *testing.T) {
		assertMirrors(t, withClips(t, asset(t, testassets.Knight), "Dodge_Left", "Throw"), mgl32.Ident4(), 1)
	})
}

func TestMirroringChangesTheSideOfTurnsMarkersAndOtherJoints(t *testing.T) {
	m := withClips(t, mannequin.Model(), "WalkStartLeft90")
	c, err := m.Clips[0].WithMarkers(anim.Marker{Name: "footL"}, anim.Marker{Name: "right_step"}, anim.Marker{Name: "Roll"})
	require.NoError(t, err)
	image, err := clips.Mirror(m, c, "other way")
	require.NoError(t, err)
	assert.Equal(t, "other way", image.Name())
	assert.Subset(t, image.Markers(), []anim.Marker{{Name: "footR", ID: "footR"}, {Name: "left_step", ID: "left_step"}, {Name: "Roll", ID: "Roll"}})
	measured, err := clips.NewLibrary(m).Measure(image)
	require.NoError(t, err)
	assert.InDelta(t, -math.Pi/2, measured.RootMotion.Yaw, 0.01)

	m = newDraft(func(d *draft) {
		d.add("strap1", "leftShoulder", 0.8, false)
		d.add("strap2", "rightShoulder", 0.8, false)
		d.add("holster", "leftUpperLeg", 0.9, false)
	}).model(t)
	m = mirrored(t, playing(t, m, turning(t, m, "strap1", about(zAxis, 30)), turning(t, m, "holster", about(zAxis, 20))))
	assertTurned(t, m, "strap1", about(zAxis, 0))
	assertTurned(t, m, "strap2", about(zAxis, -30))
	assertTurned(t, m, "holster", about(zAxis, 20))

	m.Humanoid.Set(anim.RightFoot, anim.NoJoint)
	_, err = clips.Mirror(m, m.Clips[0], "")
	assert.ErrorContains(t, err, "cannot be mirrored: the model has no joint for rightFoot")
}

// The hash only shows that platforms agree. Where the mannequin or the method
// changes, so may it.
func TestRetargetingGivesTheSameBitsEverywhere(t *testing.T) {
	source := withClips(t, mannequin.Model(), "Jog", "SitDown")
	m := mirrored(t, retargeted(t, source, rebuilt(t, source, func(n *anim.Node) {
		if longShins(n); n.Name == "leftUpperLeg" || n.Name == "rightUpperLeg" {
			n.Rest.Translation[0] *= 2.5
		}
	})))
	hash := fnv.New64a()
	together(m, m, 31*time.Millisecond, func(_ string, _ time.Duration, a, _ still) {
		require.NoError(t, binary.Write(hash, binary.LittleEndian, a.world))
	})
	assert.Equal(t, "c1895318e7d0c011", fmt.Sprintf("%016x", hash.Sum64()))
}

func TestKeysAtDifferentTimesDoNotMultiply(t *testing.T) {
	source := mannequin.Model()
	var channels []anim.Channel
	for j := range anim.Joint(source.Skeleton.Len()) {
		var keys []anim.Key[mgl32.Quat]
		for i := range 30 {
			keys = append(keys, anim.Key[mgl32.Quat]{Time: time.Duration(i*35+int(j)) * time.Millisecond, Value: about(xAxis, float32(i%3))})
		}
		channels = append(channels, anim.RotationKeys(j, keys))
	}
	source = playing(t, source, channels...)
	m := retargeted(t, source, newDraft(otherAxes).model(t))
	samePlaces(t, source, m, mgl32.Ident4(), 3, "between keys")
	assert.Less(t, m.Clips[0].Bytes(), 2*source.Clips[0].Bytes())
}

func BenchmarkRetarget(b *testing.B) {
	library, target := asset(b, testassets.Quaternius), asset(b, humanMale)
	for _, copies := range []int{1, 10} {
		source := *library
		source.Clips = slices.Repeat(library.Clips, copies)
		b.Run(fmt.Sprintf("libraries=%d", copies), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				retargeted(b, &source, target)
			}
		})
	}
}

func BenchmarkMirror(b *testing.B) {
	m := withClips(b, asset(b, testassets.Quaternius), "Interact")
	b.ReportAllocs()
	for b.Loop() {
		mirrored(b, m)
	}
}

func TestOddRigsGiveFiniteClipsOrAnError(t *testing.T) {
	random, source, converted := rand.New(rand.NewPCG(3, 4)), withClips(t, mannequin.Model(), "Beat"), 0
	numbers := []float32{0, 0, -1, 1e-20, 1e6, 0.3}
	for range 80 {
		odd := rebuilt(t, source, func(n *anim.Node) {
			switch x := numbers[random.IntN(len(numbers))]; random.IntN(30) {
			case 0, 1:
				n.Rest.Translation = n.Rest.Translation.Mul(x)
			case 2:
				n.Rest.Scale[random.IntN(3)] = x
			case 3:
				n.Rest.Rotation = about(xAxis, 180)
			case 4:
				n.Name = ""
			}
		})
		odd.Humanoid.Set(anim.Roles()[random.IntN(30)], anim.Joint(random.IntN(odd.Skeleton.Len()+1)-1))
		var err error
		if odd.Clips, err = clips.Retarget(source, odd); err != nil {
			continue
		}
		converted++
		_, _ = clips.Retarget(odd, newDraft(mixamoStyle).model(t)) // Either may fail, but not panic.
		_, _ = clips.Mirror(odd, odd.Clips[0], "")
		for _, m := range posedAt(odd, time.Second/4).Matrices(nil) {
			require.True(t, exact.Finite(m[:]...))
		}
	}
	assert.Greater(t, converted, 10)
}
