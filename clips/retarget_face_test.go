package clips_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

// onHead adds joints below the head.
func onHead(names ...string) func(*draft) {
	return func(d *draft) {
		for _, name := range names {
			world := mgl32.Translate3D(0, 0, 0.05).Mul4(d.joints[d.index("head")].world)
			d.joints = append(d.joints, draftJoint{name: name, parent: "head", world: world})
		}
	}
}

func TestTheJawAndEyesAreRetargetedByRole(t *testing.T) {
	source := newDraft(onHead("jaw", "leftEye", "rightEye")).model(t)
	turns := map[anim.Role]mgl32.Quat{anim.Jaw: about(xAxis, 25), anim.LeftEye: about(yAxis, 15), anim.RightEye: about(yAxis, 0)}
	var a anim.Animation
	for r, q := range turns {
		a.Channels = append(a.Channels, anim.Channel{
			Joint:    source.Humanoid.Joint(r),
			Property: anim.Rotation,
			Times:    []time.Duration{0},
			Values:   []float32{q.X(), q.Y(), q.Z(), q.W},
		})
	}
	c, err := anim.Bake(source.Skeleton, a)
	require.NoError(t, err)
	source.Clips = []*anim.Clip{c}

	face := onHead("UpperJaw", "CC_Base_JawRoot", "eye.L", "eye.R")
	for name, d := range map[string]*draft{"the same body": newDraft(face), "another": newDraft(face, otherAxes, mixamoStyle)} {
		m := retargeted(t, source, d.model(t))
		rest := anim.NewPose(m.Skeleton)
		pose := anim.NewPose(m.Skeleton)
		pose.Sample(m.Clips[0], 0)
		for r, want := range turns {
			j := m.Humanoid.Joint(r)
			got := pose.Orientation(j).Mul(rest.Orientation(j).Inverse())
			assert.Less(t, degreesBetween(want.Rotate(zAxis), got.Rotate(zAxis)), 0.05, "%s: %v", name, r)
		}

		assert.Contains(t, m.Skeleton.Name(m.Humanoid.Joint(anim.Jaw)), "JawRoot")
		assert.Zero(t, m.Clips[0].Mask().Weight(m.Humanoid.Joint(anim.RightEye)), "an eye that rests is not keyed")
	}
}
