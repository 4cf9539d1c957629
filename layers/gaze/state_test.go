package gaze_test

// These tests are of the gaze together with the blinks, breath, nods and face that go by it.

import (
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/snapshottest"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/blink"
	"github.com/poise/poise/layers/breath"
	"github.com/poise/poise/layers/face"
	"github.com/poise/poise/layers/gaze"
	"github.com/poise/poise/layers/head"
	"github.com/poise/poise/poisetest"
)

var alive = sync.OnceValue(func() *poise.Definition {
	spec := poise.GuideSpec()
	spec.Features = []*feature.Feature{
		gaze.New(gaze.DefaultConfig()),
		blink.New(blink.DefaultConfig()),
		head.New(head.DefaultConfig()),
		breath.New(breath.DefaultConfig()),
		face.New(face.DefaultConfig()),
	}
	return testtools.Must(poise.Define(spec))
})

const (
	tick        = 20 * time.Millisecond
	sceneLength = 16 * time.Second
	sceneTicks  = int(sceneLength / tick)
)

// direct gives the commands of a scene that has every source, a step round and each gesture.
// They come on whole seconds, and are in range.
func direct(c *poise.Character) {
	origin := c.Origin()
	at := func(x, y, z float32) mgl32.Vec3 {
		return mgl32.Vec3{x - float32(origin[0]), y - float32(origin[1]), z - float32(origin[2])}
	}

	switch c.Now() {
	case 1 * time.Second:
		_ = c.SetPartner(at(1, 1.6, 2))
		_ = c.SetDialogue(layers.Listening)
	case 2 * time.Second:
		_ = feature.Give(c, head.Make{Head: head.Shake})
		_ = c.SetDialogue(layers.Thinking)
	case 4 * time.Second:
		_ = feature.Give(c, gaze.At{LookAt: at(-3, 2, -2), Hold: 2500 * time.Millisecond})
	case 7 * time.Second:
		_ = c.SetDialogue(layers.Speaking)
		_ = c.SetEnergy(0.9)
	case 9 * time.Second:
		_, _ = c.PointAt(at(3, 2, 1), layers.PointOptions{Hold: time.Second})
		c.Cue("unsure")
	case 11 * time.Second:
		_ = c.SetDialogue(layers.Idle)
		route := [1]mgl32.Vec3{at(2, 0, 3)}
		_, _ = c.MoveTo(route[:], layers.MoveOptions{Gait: layers.GaitJog})
	}
}

func play(t *testing.T, c *poise.Character, ticks int) []mgl32.Mat4 {
	for range ticks {
		direct(c)
		require.NoError(t, c.Tick(tick))
	}
	return c.Pose().Matrices(nil)
}

func TestATickAllocatesNothing(t *testing.T) {
	c := alive().New(1)
	c.Pose()
	assert.Zero(t, statetest.Allocations(func() {
		for range sceneTicks {
			direct(c)
			_ = c.Tick(tick)
			c.Pose()
		}
	}))
}

// assertAlike compares what two characters show, to a tolerance in degrees.
func assertAlike(t *testing.T, want, got *actor.Actor, degrees float64) {
	t.Helper()
	require.Equal(t, sourceOf(want), sourceOf(got), "at %v", got.Now())
	for _, role := range []anim.Role{anim.Chest, anim.Head, anim.LeftEye} {
		require.Less(t, want.Facing(role).Angle(got.Facing(role)), degrees, "%v at %v", role, got.Now())
	}
	for _, name := range []string{"eyeBlinkLeft", "browInnerUp"} {
		require.InDelta(t, want.Morph(name), got.Morph(name), degrees/20, "%s at %v", name, got.Now())
	}
}

func TestTheTickRateDoesNotMatter(t *testing.T) {
	for _, rate := range []int{10, 30, 50, 240} {
		for seed := range uint64(3) {
			want := actor.New(t, alive(), seed)
			got := actor.New(t, alive(), seed)
			got.Stepper.Rate = rate
			for got.Now() < sceneLength {
				for _, a := range []*actor.Actor{want, got} {
					direct(a.Character)
					a.Run(0.1)
				}
				assertAlike(t, want, got, 0.1)
			}
		}
	}
}

func TestAShiftOfTheOriginChangesNothing(t *testing.T) {
	want := actor.New(t, alive(), 1)
	got := actor.New(t, alive(), 1)
	for side := float32(1); got.Now() < sceneLength; side = -side {
		require.NoError(t, got.ShiftOrigin(mgl32.Vec3{64 * side, 8 * side, -32 * side}))
		for _, a := range []*actor.Actor{want, got} {
			direct(a.Character)
			a.Run(0.1)
		}
		assertAlike(t, want, got, 0.1)
	}
}

func TestAWarpDoesNotWindUpTheHead(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Run(1)
	require.NoError(t, a.Warp(mgl32.Vec3{40, 5, 7}, 2.5))
	a.Run(2, func() {
		require.Less(t, math.Abs(a.FacingFrom(anim.Hips, anim.Head).Yaw()), 12.0, "at %v", a.Now())
		require.Less(t, a.FacingFrom(anim.Head, anim.LeftEye).Angle(actor.Direction{0, 0, 1}), 28.0, "at %v", a.Now())
	})
}

func TestASnapshotHoldsEverything(t *testing.T) {
	c := alive().New(1)
	for c.Now() < sceneLength {
		play(t, c, 37)
		var saved, received poise.Snapshot
		require.NoError(t, c.Save(&saved))
		require.NoError(t, received.UnmarshalBinary(testtools.Must(saved.MarshalBinary())))

		other := alive().New(2)
		require.NoError(t, other.Restore(&received))
		require.Equal(t, c.Pose().Matrices(nil), other.Pose().Matrices(nil))
		require.Equal(t, play(t, c, 20), play(t, other, 20))
		require.Equal(t, testtools.Must(c.Checksum()), testtools.Must(other.Checksum()))
	}
}

func TestACrowdAgreesWithItsCharactersAlone(t *testing.T) {
	crowd, err := alive().NewCrowd(poise.CrowdOptions{
		Capacity: 20, Threads: 2, Before: func(_ poise.Member, c *poise.Character) { direct(c) },
	})
	require.NoError(t, err)
	defer crowd.Close()

	// The second round's members take over the characters of the first.
	for round := range uint64(2) {
		seeds := map[poise.Member]uint64{}
		for i := range uint64(20) {
			seeds[testtools.Must(crowd.Add(100*round+i))] = 100*round + i
		}
		for range 300 {
			require.NoError(t, crowd.Tick(tick))
		}
		for member, seed := range seeds {
			require.Equal(t, play(t, alive().New(seed), 300), crowd.Matrices()[member.Index()*crowd.Stride():][:crowd.Stride()])
			crowd.Remove(member)
		}
	}
}

func TestARecordingReplays(t *testing.T) {
	c := alive().New(1)
	recording, err := c.Record()
	require.NoError(t, err)

	// A golden file of the live run, bit for bit, is what the replay is held to.
	options := &poisetest.Options{File: filepath.Join(t.TempDir(), "live.golden"), Exact: true, Definition: alive()}
	t.Setenv("POISE_UPDATE", "1")
	poisetest.Run(t, c, options, func(r *poisetest.Recorder) {
		for range sceneTicks {
			direct(c)
			r.Tick(tick)
		}
	})

	path := filepath.Join(t.TempDir(), "recorded.scenario.yaml")
	require.NoError(t, os.WriteFile(path, testtools.Must(recording.Scenario("")), 0o600))
	t.Setenv("POISE_UPDATE", "0")
	poisetest.Scenario(t, path, options)
}

// assertSane requires a finite pose, and a state that can be restored.
func assertSane(t *testing.T, c *poise.Character, what string) {
	t.Helper()
	for _, m := range c.Pose().Matrices(nil) {
		require.Less(t, math.Abs(float64(m.Det()+m.Col(3).Len())), math.Inf(1), what)
	}
	var saved poise.Snapshot
	require.NoError(t, c.Save(&saved), what)
	require.NoError(t, c.Restore(&saved), what)
}

func TestRandomCommandsLeaveItSane(t *testing.T) {
	for seed := range uint64(10) {
		c := alive().New(seed)
		monkey := statetest.NewMonkey(alive(), seed)
		for range 200 {
			require.NoError(t, monkey.Poke(c))
			switch monkey.IntN(8) {
			case 0:
				reach := [...]float32{0, 0.2, 5, 9e8}[monkey.IntN(4)]
				require.NoError(t, feature.Give(c, gaze.At{LookAt: monkey.Near(c, reach, eyeLevel().Y())}))
			case 1:
				require.NoError(t, feature.Give(c, gaze.Stop{StopLooking: true}))
			case 2:
				require.NoError(t, feature.Give(c, head.Make{Head: head.Gesture(monkey.IntN(3))}))
			}
			require.NoError(t, c.Tick(time.Duration(monkey.IntN(300))*time.Millisecond))
			assertSane(t, c, c.Now().String())
		}
	}
}

// parts returns the layers whose states are forged.
func parts(c *poise.Character) []layers.Layer {
	g, _ := feature.LayerOf[*gaze.Layer](c)
	b, _ := feature.LayerOf[*blink.Layer](c)
	h, _ := feature.LayerOf[*head.Layer](c)
	r, _ := feature.LayerOf[*breath.Layer](c)
	return []layers.Layer{g, b, h, r}
}

// midScene is a snapshot in the middle of a jump of the eyes and a shake of the head.
var midScene = sync.OnceValue(func() *poise.Snapshot {
	c := alive().New(1)
	for c.Now() < 4140*time.Millisecond {
		direct(c)
		if c.Now() == 4*time.Second {
			_ = feature.Give(c, head.Make{Head: head.Shake})
		}
		_ = c.Tick(tick)
	}
	saved := new(poise.Snapshot)
	_ = c.Save(saved)
	return saved
})

// tryState gives one part a state. It must refuse that, or else run on in good order.
func tryState(t *testing.T, c *poise.Character, part int, state []byte, what string) {
	require.NoError(t, c.Restore(midScene()))
	if parts(c)[part].Restore(state) != nil {
		return
	}
	for _, dt := range []time.Duration{tick, 300 * time.Millisecond} {
		require.NoError(t, c.Tick(dt), what)
		assertSane(t, c, what)
	}
}

func TestAForgedStateIsRefusedOrHarmless(t *testing.T) {
	c := alive().New(1)
	for part := range parts(c) {
		require.NoError(t, c.Restore(midScene()))

		// Forgeries takes the last four bytes for a checksum.
		state := append(parts(c)[part].Save(nil), 0, 0, 0, 0)
		for what, forged := range snapshottest.Forgeries(state, part, 7) {
			tryState(t, c, part, forged[:len(forged)-4], what)
		}
	}
}

func FuzzRestore(f *testing.F) {
	c := alive().New(1)
	require.NoError(f, c.Restore(midScene()))
	for part, layer := range parts(c) {
		f.Add(uint8(part), layer.Save(nil))
	}
	f.Fuzz(func(t *testing.T, part uint8, state []byte) { tryState(t, c, int(part)%len(parts(c)), state, "") })
}

func TestAConfigThatContradictsItselfIsRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"gaze: {idle: {intervalMin: 5}}":         "presence.gaze: idle.intervalMin is more than idle.intervalMax",
		"gaze: {path: {near: 9}}":                "presence.gaze: path.near is more than path.far",
		"gaze: {head: {yaw: 100}}":               "presence.gaze.head.yaw",
		"head: {listening: {intervalMax: 1}}":    "presence.head: listening.intervalMin is more than",
		"breath: {shift: {intervalMin: 13}}":     "presence.breath: shift.intervalMin is more than",
		"gaze: {dialogue: {idle: {steps: 2.5}}}": "presence.gaze.dialogue.idle.steps",
	} {
		path := filepath.Join(t.TempDir(), "c.yaml")
		text := "model: builtin:mannequin\nset: {idle: Idle}\npresence: {" + keys + "}"
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := poise.Load(path)
		assert.ErrorContains(t, err, want)
	}
}
