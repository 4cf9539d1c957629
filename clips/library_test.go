package clips_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/mannequin"
)

// onHips rebakes one of the mannequin's clips with the root still and the hips
// carrying its motion, plus a steady speed forwards, as Mixamo's clips are made.
func onHips(t *testing.T, name string, speed float32) *anim.Clip {
	m := mannequin.Model()
	source, err := m.Clip(name)
	require.NoError(t, err)
	hips, pose, a := m.Humanoid.Joint(anim.Hips), anim.NewPose(m.Skeleton), source.Animation()
	moves, turns := anim.Channel{Joint: hips}, anim.Channel{Joint: hips, Property: anim.Rotation}
	for i := range 121 {
		at := source.Duration() * time.Duration(i) / 120
		pose.Sample(source, at)
		p, q := pose.Position(hips), pose.Orientation(hips)
		moves.Times, moves.Values = append(moves.Times, at), append(moves.Values, p[0], p[1], p[2]+speed*float32(at.Seconds()))
		turns.Times, turns.Values = moves.Times, append(turns.Values, q.V[0], q.V[1], q.V[2], q.W)
	}
	channels := []anim.Channel{moves, turns}
	for _, c := range a.Channels {
		if c.Joint > hips {
			channels = append(channels, c)
		}
	}
	clip, err := anim.Bake(m.Skeleton, anim.Animation{Name: "carried", Channels: channels})
	require.NoError(t, err)
	return clip
}

func TestRootMotionComesOutOfThePoseWhole(t *testing.T) {
	m := mannequin.Model()
	own := func(name string) *anim.Clip {
		c, err := m.Clip(name)
		require.NoError(t, err)
		a := c.Animation()
		a.Name = "carried"
		c, err = anim.Bake(m.Skeleton, a)
		require.NoError(t, err)
		return c
	}
	for name, c := range map[string]struct {
		clip          *anim.Clip
		travel, turns float64
	}{
		"a step on the root":      {own("Step"), 0.7, 0},
		"a half turn on the root": {own("TurnRight180"), 0, -180},
		"a step on the hips":      {onHips(t, "Step", 0), 0.7, 0},
		"a walk on the hips":      {onHips(t, "Walk", 1.3), 1.387, 0},
		"a turn on the hips":      {onHips(t, "TurnLeft90", 0), 0, 90},
		"sitting stays put":       {onHips(t, "SitDown", 0), 0, 0},
	} {
		lib := clips.NewLibrary(m)
		require.NoError(t, lib.AddClip(c.clip))
		p, err := lib.Play("carried")
		require.NoError(t, err)
		length := c.clip.Duration()
		total := p.Path.Between(0, length, 0, 0, length)
		assert.InDelta(t, c.travel, total.Travel.Len(), 0.03, name)
		assert.InDelta(t, c.turns, total.Yaw*180/math.Pi, 0.5, name)

		authored, inPlace := anim.NewPose(m.Skeleton), anim.NewPose(m.Skeleton)
		for at := time.Duration(0); at <= length; at += length / 17 {
			authored.Sample(c.clip, at)
			inPlace.Sample(p.Clip, at)
			root := p.Path.Between(0, at, 0, 0, length)
			for j := m.Humanoid.Joint(anim.Hips); int(j) < m.Skeleton.Len(); j++ {
				world := mgl32.Rotate3DY(root.Yaw).Mul3x1(inPlace.Position(j)).Add(root.Travel)
				require.Less(t, world.Sub(authored.Position(j)).Len(), float32(0.001), "%s: root × pose is the clip, at %v", name, at)
			}
		}
	}
}

func TestAWalkMeasuresTheSameInPlaceAndOnTheMove(t *testing.T) {
	lib := clips.NewLibrary(mannequin.Model())
	inPlace, err := lib.Measure(onHips(t, "Walk", 0))
	require.NoError(t, err)
	moving, err := lib.Measure(onHips(t, "Walk", 1.3))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float32{0, 0, 1.3}, inPlace.Velocity[:], 0.01)
	assert.InDeltaSlice(t, []float32{0, 0, 1.3}, moving.Velocity[:], 0.01)
	assert.Equal(t, inPlace.Contacts, moving.Contacts)
	assert.Len(t, moving.Contacts[anim.Left], 1)
}

func TestStandardMasks(t *testing.T) {
	lib, h := clips.NewLibrary(mannequin.Model()), mannequin.Model().Humanoid
	joints := []anim.Joint{
		h.Joint(anim.Hips), h.Joint(anim.Spine), h.Joint(anim.UpperChest), h.Joint(anim.Head),
		h.Joint(anim.LeftHand) + 1, h.Joint(anim.RightShoulder), h.Joint(anim.LeftToes), // The first is a finger, which has no role.
	}
	for name, want := range map[string][]float32{
		"full": {1, 1, 1, 1, 1, 1, 1}, "upper": {0, 1.0 / 3, 1, 1, 1, 1, 0}, "lower": {1, 2.0 / 3, 0, 0, 0, 0, 1},
		"arms": {0, 0, 0, 0, 1, 1, 0}, "left_arm": {0, 0, 0, 0, 1, 0, 0}, "RightArm": {0, 0, 0, 0, 0, 1, 0},
	} {
		id, err := lib.Mask(name)
		require.NoError(t, err)
		for i, j := range joints {
			assert.InDelta(t, want[i], lib.Rig().Mask(id).Weight(j), 1e-6, "%s, joint %d", name, j)
		}
	}
}
