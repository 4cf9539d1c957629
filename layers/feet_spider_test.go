package layers_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/snapshottest"
	"github.com/poise/poise/layers"
)

// spiderStep returns the keys of a hip that sweeps back for 60% of a second, and lifts to go forwards.
func spiderStep(hip anim.Joint, side, phase float64) anim.Channel {
	channel := anim.Channel{Joint: hip, Property: anim.Rotation}
	for key := range 41 {
		cycle := math.Mod(float64(key)/40+phase, 1)
		sweep := 1 - 2*cycle/0.6
		lift := 0.0
		if cycle > 0.6 {
			swing := (cycle - 0.6) / 0.4
			sweep = 2*swing - 1
			lift = math.Sin(math.Pi * swing)
		}

		turn := mgl32.QuatRotate(float32(-side*0.35*sweep), mgl32.Vec3{0, 1, 0})
		q := turn.Mul(mgl32.QuatRotate(float32(side*0.25*lift), mgl32.Vec3{0, 0, 1}))
		channel.Times = append(channel.Times, time.Duration(key)*25*ms)
		channel.Values = append(channel.Values, q.V[0], q.V[1], q.V[2], q.W)
	}
	return channel
}

// spider has eight legs of two bones, which go out to the sides with their knees above their hips.
func spider(t *testing.T) *poise.Definition {
	var nodes []anim.Node
	add := func(parent int, x, y, z float64) int {
		rest := anim.Transform{
			Translation: mgl32.Vec3{float32(x), float32(y), float32(z)},
			Rotation:    mgl32.QuatIdent(),
			Scale:       mgl32.Vec3{1, 1, 1},
		}
		nodes = append(nodes, anim.Node{Name: fmt.Sprint("joint", len(nodes)), Parent: parent, Rest: rest})
		return len(nodes) - 1
	}

	body := add(-1, 0, 0.35, 0)
	walk := anim.Animation{Name: "Walk"}
	for leg := range 8 {
		side := float64(1 - 2*(leg%2))
		pair := leg / 2
		hip := add(body, 0.15*side, 0, 0.45-0.3*float64(pair))
		knee := add(hip, 0.25*side, 0.2, 0)
		add(knee, 0.25*side, -0.55, 0)
		walk.Channels = append(walk.Channels, spiderStep(anim.Joint(hip), side, float64((leg+pair)%2)/2))
	}

	skeleton, err := anim.NewSkeleton(nodes)
	require.NoError(t, err)
	model := &clips.Model{Skeleton: skeleton}
	for _, a := range []anim.Animation{walk, {Name: "Idle", Duration: time.Second}} {
		clip, err := anim.Bake(skeleton, a)
		require.NoError(t, err)
		model.Clips = append(model.Clips, clip)
	}
	model.Legs = model.FindLegs()

	set := layers.Set{Idle: []layers.Variant{{Clip: "Idle"}}, Locomotion: layers.Locomotion{Walk: "Walk"}}
	def, err := poise.Define(poise.Spec{Model: model, Set: &set})
	require.NoError(t, err)
	return def
}

func TestFeetHoldOnEightLegs(t *testing.T) {
	def := spider(t)
	for _, ground := range []string{levelGround, crossSlope, "ground: {from: 1, step: 0.28, rise: 0.1}"} {
		r := try(t, def, 60, 9, ground, "{moveTo: [[0, 0, 3], [1, 0, 3.5]]}")
		require.Equal(t, []string{
			"frontLeft", "frontRight", "middleLeft1", "middleRight1", "middleLeft2", "middleRight2", "hindLeft", "hindRight",
		}, r.Legs)
		assert.Less(t, r.Slide.Value, 0.02, "%s\n%v", ground, r.Report)
		assert.Less(t, r.Penetration.Value, 0.02, "%s\n%v", ground, r.Report)
		for _, contacts := range r.Contacts {
			assert.Greater(t, contacts, 4)
		}
	}
}

func TestForgedFeetDoNotPanic(t *testing.T) {
	script := []string{carefulFeetOn, "{platform: {velocity: [0.1, 0, 0]}}", "{moveTo: [0, 0, 30], gait: walk}"}
	for _, c := range []*poise.Character{
		try(t, spider(t), 60, 1, halfwayUp, script...).run.Character,
		try(t, basic(t), 60, 1, halfwayUp, append(script, "{at: 0.9, action: sit}")...).run.Character,
	} {
		var saved poise.Snapshot
		require.NoError(t, c.Save(&saved))
		data, err := saved.MarshalBinary()
		require.NoError(t, err)

		accepted := 0
		for what, forged := range snapshottest.Forgeries(data, 0, 5) {
			if saved.UnmarshalBinary(forged) != nil || c.Restore(&saved) != nil {
				continue
			}
			accepted++
			require.NotPanics(t, func() {
				for range 2 {
					_ = c.Tick(20 * ms)
					c.Pose()
				}
			}, what)
		}
		assert.Positive(t, accepted)
	}
}
