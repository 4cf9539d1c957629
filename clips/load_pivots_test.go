package clips_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
)

// pivotKeys is where assimp puts the keys of a joint that has pivots.
type pivotKeys int

const (
	wholeOnJoint pivotKeys = iota // The joint's keys repeat its pivots.
	onPivots                      // The pivots have the keys, and the joint none.
)

// throughAssimp returns a model's only clip in the shape that assimp gives a Mixamo file: with
// a translation, a pre-rotation and a rotation node above each joint.
func throughAssimp(t *testing.T, m *clips.Model, keys pivotKeys) *clips.Model {
	t.Helper()
	const translation, preRotation, rotation, joint, perJoint = 1, 2, 3, 4, 4 // Node 0 is the scene's.
	s := m.Skeleton
	nodes := []anim.Node{{Name: "RootNode", Parent: -1, Rest: anim.Identity()}}
	for j := range anim.Joint(s.Len()) {
		first := perJoint * int(j)
		for i, part := range []string{"_$AssimpFbx$_Translation", "_$AssimpFbx$_PreRotation", "_$AssimpFbx$_Rotation", ""} {
			nodes = append(nodes, anim.Node{Name: s.Name(j) + part, Parent: first + i, Rest: anim.Identity()})
		}
		nodes[first+translation].Parent = perJoint*int(s.Parent(j)) + joint
		nodes[first+translation].Rest.Translation = s.Rest(j).Translation
		nodes[first+preRotation].Rest.Rotation = s.Rest(j).Rotation
	}
	pivoted, err := anim.NewSkeleton(nodes)
	require.NoError(t, err)

	a := m.Clips[0].Animation()
	a.Name = "mixamo.com"
	for i := range a.Channels {
		ch := &a.Channels[i]
		part := joint
		if keys == onPivots && ch.Property == anim.Translation {
			part = translation
		}
		if keys == onPivots && ch.Property == anim.Rotation {
			part = rotation
			for v := range slices.Chunk(ch.Values, 4) {
				q := s.Rest(ch.Joint).Rotation.Inverse().Mul(mgl32.Quat{V: mgl32.Vec3(v), W: v[3]})
				copy(v, []float32{q.X(), q.Y(), q.Z(), q.W})
			}
		}
		ch.Joint = pivoted.Joint(perJoint*int(ch.Joint) + part)
	}
	c, err := anim.Bake(pivoted, a)
	require.NoError(t, err)
	return reloaded(t, &clips.Model{Skeleton: pivoted, Clips: []*anim.Clip{c}})
}

func reloaded(t *testing.T, m *clips.Model) *clips.Model {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, m))
	m, err := clips.Decode(file.Bytes(), clips.Options{})
	require.NoError(t, err)
	return m
}

func TestWhatAssimpWritesFromMixamoRetargets(t *testing.T) {
	source := withClips(t, mannequin.Model(), "Walk")
	inCentimetres := func(d *draft) {
		for i := range d.joints {
			world := &d.joints[i].world
			world.SetCol(3, world.Col(3).Vec3().Mul(100).Vec4(1))
		}
		d.rename = func(name string) string { return "mixamorig:" + strings.ToUpper(name[:1]) + name[1:] }
	}
	download := retargeted(t, source, newDraft(without("root"), otherAxes, inCentimetres).model(t))
	original, err := clips.NewLibrary(source).Measure(source.Clips[0])
	require.NoError(t, err)

	for name, keys := range map[string]pivotKeys{"keys on joints": wholeOnJoint, "keys on pivots": onPivots} {
		t.Run(name, func(t *testing.T) {
			converted := throughAssimp(t, download, keys)
			fromMetres := mgl32.Scale3D(100, 100, 100)
			samePlaces(t, source, converted, fromMetres, 2, "as loaded")
			samePlaces(t, source, reloaded(t, converted), fromMetres, 2, "written and loaded again")
			samePlaces(t, source, retargeted(t, source, converted), fromMetres, 2, "as the model")

			back := retargeted(t, converted, source)
			samePlaces(t, source, back, mgl32.Ident4(), 2, "as the source")
			var twist worst
			together(source, back, 100*time.Millisecond, func(clip string, at time.Duration, a, b still) {
				for j := range a.world {
					twist.note(degreesBetween(a.world[j].Col(1).Vec3(), b.world[j].Col(1).Vec3()), clip, at, anim.Hips)
				}
			})
			twist.below(t, 0.5, "degrees at any joint, the root included")

			// The walk is on the spot, so the hips' sway must not count as root motion.
			library := clips.NewLibrary(converted)
			measured, err := library.Measure(converted.Clips[0])
			require.NoError(t, err)
			assert.InDelta(t, 100*original.Velocity.Z(), measured.Velocity.Z(), 2)
			played, err := library.Prepare("mixamo.com", clips.PrepareOptions{})
			require.NoError(t, err)
			assert.Zero(t, played.Motion(0, 300*time.Millisecond))
		})
	}
}
