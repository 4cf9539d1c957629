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
	"github.com/poise/poise/internal/tool/mannequin"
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
		p, err := lib.Prepare("carried", clips.PrepareOptions{})
		require.NoError(t, err)
		length := c.clip.Duration()
		total := p.Motion(0, length)
		assert.InDelta(t, c.travel, total.Travel.Len(), 0.03, name)
		assert.InDelta(t, c.turns, total.Yaw*180/math.Pi, 0.5, name)

		authored, inPlace := anim.NewPose(m.Skeleton), anim.NewPose(m.Skeleton)
		for at := time.Duration(0); at <= length; at += length / 17 {
			authored.Sample(c.clip, at)
			inPlace.Sample(p.Clip, at)
			root := p.Motion(0, at)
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

func TestGaitsOfRigsWithoutRoles(t *testing.T) {
	velocity := func(file, name string) mgl32.Vec3 {
		m := withClips(t, asset(t, file), name)
		measured, err := clips.NewLibrary(m).Measure(m.Clips[0])
		require.NoError(t, err)
		return measured.Velocity
	}
	// In the run, the forefeet go back at about 70 and 430 units a second while they
	// are down, and the hind feet, which are not measured, at 200 to 275.
	assert.InDelta(t, 240, velocity("assets/khronos/Fox.glb", "Run")[2], 40)
	assert.InDelta(t, 145, velocity("assets/khronos/Fox.glb", "Walk")[2], 15)
	sideways := velocity("assets/khronos/cesium_man.gltf", "0")
	assert.InDeltaSlice(t, []float32{0.85, 0, 0}, sideways[:], 0.1)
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

func TestMotionGoesOnThroughLoops(t *testing.T) {
	lib := clips.NewLibrary(mannequin.Model())
	step, err := lib.Prepare("Step", clips.PrepareOptions{})
	require.NoError(t, err)
	length := step.Clip.Duration()
	once := step.Motion(0, length).Travel[2]
	assert.InDelta(t, 0.7, once, 0.03)
	assert.InDelta(t, 3*once, step.Motion(length/3, 3*length+length/3).Travel[2], 1e-5)
	assert.InDelta(t, -once, step.Motion(length/2, -length/2).Travel[2], 1e-5)
	assert.InDelta(t, step.Motion(length/2, length).Travel[2], step.Motion(-length/2, 0).Travel[2], 1e-5)
	assert.Zero(t, testing.AllocsPerRun(10, func() { step.Motion(0, 2*length) }))
	assert.Zero(t, clips.Playable{}.Motion(0, length))
}

func TestPreparingAdditives(t *testing.T) {
	lib := clips.NewLibrary(mannequin.Model())
	prepare := func(name string, o clips.PrepareOptions) clips.Playable {
		p, err := lib.Prepare(name, o)
		require.NoError(t, err)
		return p
	}
	plain, own := prepare("Step", clips.PrepareOptions{}), prepare("Step", clips.PrepareOptions{Additive: true})
	assert.False(t, lib.Rig().Additive(plain.Source))
	assert.True(t, lib.Rig().Additive(own.Source))
	assert.Zero(t, own.Motion(0, time.Second))
	assert.Equal(t, own.Source, prepare("Step", clips.PrepareOptions{Additive: true, Reference: "Step"}).Source)
	assert.NotEqual(t, own.Source, prepare("Step", clips.PrepareOptions{Additive: true, Reference: "Jog"}).Source)

	_, err := lib.Prepare("Step", clips.PrepareOptions{Reference: "Jog"})
	assert.ErrorContains(t, err, "only an additive clip")
	_, err = lib.Prepare("Step", clips.PrepareOptions{Additive: true, Reference: "Jgo"})
	assert.ErrorContains(t, err, `unknown clip "Jgo"`)
}

func TestALibraryRefusesClipsOfAnotherSkeleton(t *testing.T) {
	other, err := clips.Decode(lift, clips.Options{})
	require.NoError(t, err)
	for _, c := range []*anim.Clip{other.Clips[0], nil} {
		lib := clips.NewLibrary(&clips.Model{Skeleton: mannequin.Model().Skeleton, Clips: []*anim.Clip{c}})
		_, err = lib.Prepare("0", clips.PrepareOptions{})
		assert.ErrorContains(t, err, "is nil")
		_, err = lib.Measure(c)
		assert.ErrorContains(t, err, "another skeleton")
		assert.ErrorContains(t, lib.AddClip(c), "another skeleton")
	}
}
