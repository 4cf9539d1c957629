package tests

import (
	"errors"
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
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// traveller is a host whose world is fixed, wherever its character's origin is.
type traveller struct {
	*poise.Character
	presenter *poise.Presenter
}

func newTraveller(def *poise.Definition) traveller {
	h := traveller{Character: def.New(1)}
	h.presenter = poise.NewPresenter(h.Character)
	h.SetGroundFunc(func(at mgl32.Vec3) (layers.Ground, bool) {
		height := h.world(at).Z() / 5
		return layers.Ground{Height: h.local(0, height, 0).Y(), Normal: mgl32.Vec3{0, 1, -0.2}}, true
	})
	return h
}

func (h traveller) origin() mgl32.Vec3                { return exact.FromArray(h.Origin()).Vec3() }
func (h traveller) world(local mgl32.Vec3) mgl32.Vec3 { return local.Add(h.origin()) }
func (h traveller) local(x, y, z float32) mgl32.Vec3  { return mgl32.Vec3{x, y, z}.Sub(h.origin()) }

// command gives the commands of a tick, which between them use every kind of position.
func (h traveller) command(tick int) (err error) {
	switch tick {
	case 0:
		err = errors.Join(h.SetPartner(h.local(1, 0, 3)), h.SetDialogue(layers.Speaking))
	case 5:
		_, err = h.MoveTo([]mgl32.Vec3{h.local(0, 0, 1), h.local(1, 0, 2)}, layers.MoveOptions{})
	case 60:
		_, err = h.PointAt(h.local(3, 2, 5), layers.PointOptions{})
	case 120, 125:
		err = h.Track(h.Pointing(), h.local(3, 2+float32(tick)/1000, 5))
	case 180:
		_, err = h.PointAt(h.local(0, 0, 0), layers.PointOptions{Hold: time.Second / 2})
	case 300:
		_, err = h.Play("wave", layers.PlayOptions{Anchor: &layers.Anchor{Position: h.local(1.5, 0, 2), Yaw: 1}})
	case 500:
		err = h.Report(layers.Host{Position: h.local(1.5, 0.4, 2), Yaw: 1})
	}
	return err
}

const tolerance = 1e-4 // Metres.

func requireNear(t *testing.T, want, got mgl32.Vec3, tick int, what string) {
	t.Helper()
	require.Less(t, want.Sub(got).Len(), float32(tolerance), "tick %d: %s: want %v, got %v", tick, what, want, got)
}

func TestShiftingTheOriginShowsNoChange(t *testing.T) {
	still := newTraveller(poise.Mannequin())
	shifted := newTraveller(poise.Mannequin())
	placed := map[layers.EventType]bool{}

	for tick := range 540 {
		for _, h := range []traveller{still, shifted} {
			require.NoError(t, h.command(tick))
		}
		// One shift comes between the commands and their tick, and one between the tick and its frame.
		require.NoError(t, shifted.ShiftOrigin(shifted.local(float32(tick%7), 2, -3)))
		for _, h := range []traveller{still, shifted} {
			require.NoError(t, h.Tick(frame))
			h.presenter.Capture()
		}
		require.NoError(t, shifted.ShiftOrigin(shifted.local(-4, float32(tick%3), 0)))

		wantPose, wantRoot := still.presenter.At(still.Now() - frame/2)
		gotPose, gotRoot := shifted.presenter.At(shifted.Now() - frame/2)
		requireNear(t, wantRoot.Position, shifted.world(gotRoot.Position), tick, "the root")
		require.InDelta(t, wantRoot.Yaw, gotRoot.Yaw, tolerance, "tick %d", tick)
		for j := range anim.Joint(wantPose.Skeleton().Len()) {
			requireNear(t, wantPose.Position(j), gotPose.Position(j), tick, wantPose.Skeleton().Name(j))
		}

		require.Len(t, shifted.Events(), len(still.Events()), "tick %d", tick)
		for i, want := range still.Events() {
			got := shifted.Events()[i]
			require.Equal(t, want.Type, got.Type)
			if want.Port == layers.PortLocomotion || want.Port == layers.PortPoint {
				got.Position = shifted.world(got.Position)
				placed[want.Type] = true
			}
			requireNear(t, want.Position, got.Position, tick, string(want.Type))
		}
	}

	assert.Subset(t, placed, map[layers.EventType]bool{
		layers.EventFootstep: true, layers.EventArrived: true, layers.EventGlance: true, layers.EventCompleted: true,
	})
}

// beacon is a feature whose layer and stage each keep a place in the world.
type beacon struct {
	balloon
	place   mgl32.Vec3
	partner mgl32.Vec3
	stage   *beaconStage
}

func (b *beacon) ShiftOrigin(origin mgl32.Vec3) { b.place = b.place.Sub(origin) }
func (b *beacon) Advance(s *layers.Step)        { b.partner, _ = s.Partner() }

func (b *beacon) NewStage() feature.Stage {
	b.stage = &beaconStage{}
	return b.stage
}

type beaconStage struct {
	place mgl32.Vec3
	cuts  int
}

func (s *beaconStage) ShiftOrigin(origin mgl32.Vec3)                  { s.place = s.place.Sub(origin) }
func (s *beaconStage) Cut()                                           { s.cuts++ }
func (s *beaconStage) Present(*anim.Pose, layers.Root, time.Duration) {}

func TestFeaturesHearOfAShift(t *testing.T) {
	spec := poise.MannequinSpec()
	spec.Features = []*feature.Feature{feature.New(feature.Spec[struct{}, *beacon]{
		Name: "test.beacon",
		Compile: func(struct{}, *clips.Library) (func() *beacon, error) {
			return func() *beacon { return &beacon{} }, nil
		},
	})}
	c := must(poise.Define(spec)).New(1)
	presenter := poise.NewPresenter(c)
	presenter.Pose()

	require.NoError(t, c.SetPartner(mgl32.Vec3{0, 0, 5}))
	require.NoError(t, c.ShiftOrigin(mgl32.Vec3{1, 2, 3}))
	require.NoError(t, c.Tick(frame))
	presenter.Pose()

	layer, _ := feature.LayerOf[*beacon](c)
	assert.Equal(t, mgl32.Vec3{-1, -2, -3}, layer.place)
	assert.Equal(t, mgl32.Vec3{-1, -2, 2}, layer.partner)
	assert.Equal(t, beaconStage{place: mgl32.Vec3{-1, -2, -3}, cuts: 1}, *layer.stage)
}

func TestAStageThatCannotShiftIsCut(t *testing.T) {
	c := ballooning().New(1)
	presenter := poise.NewPresenter(c)
	presenter.Pose()
	require.NoError(t, c.Tick(time.Second))
	require.Equal(t, float32(1), height(presenter.Pose()))

	require.NoError(t, c.ShiftOrigin(mgl32.Vec3{1, 0, 0}))
	assert.Zero(t, height(presenter.Pose()))
}

func TestRollingBackOverAShift(t *testing.T) {
	c := poise.Mannequin().New(1)
	presenter := poise.NewPresenter(c)
	var before poise.Snapshot
	require.NoError(t, c.Save(&before))
	var kept poise.Frame
	c.Keep(&kept)

	origin := mgl32.Vec3{10, 0, 0}
	for range 2 {
		require.NoError(t, c.Restore(&before))
		assert.Zero(t, c.Origin())
		require.NoError(t, c.ShiftOrigin(origin))
		_, root := presenter.At(0)
		assert.Equal(t, mgl32.Vec3{-10, 0, 0}, root.Position)
	}

	other := poise.Mannequin().New(2)
	require.NoError(t, restoreBytes(other, bytesOf(t, c)))
	assert.Equal(t, [3]float64{10, 0, 0}, other.Origin())
	kept.ShiftOrigin(origin)
	assert.Equal(t, c.Root(), kept.Root())
}

func TestACrowdShiftsItsMembersAndRoots(t *testing.T) {
	crowd := must(poise.Mannequin().NewCrowd(poise.CrowdOptions{Capacity: 3}))
	ticked := must(crowd.Add(1))
	require.NoError(t, crowd.Tick(frame))
	fresh := must(crowd.Add(2))

	require.NoError(t, crowd.ShiftOrigin(mgl32.Vec3{1, 2, 3}))
	assert.Equal(t, []mgl32.Mat4{mgl32.Translate3D(-1, -2, -3), {}, {}}, crowd.Roots())
	for _, m := range []poise.Member{ticked, fresh} {
		assert.Equal(t, mgl32.Vec3{-1, -2, -3}, crowd.Character(m).Root().Position)
	}
	assert.Zero(t, testing.AllocsPerRun(10, func() { _ = crowd.ShiftOrigin(mgl32.Vec3{1, 0, 0}) }))
}

func TestABadShiftChangesNothing(t *testing.T) {
	c := poise.Mannequin().New(1)
	require.NoError(t, c.Warp(mgl32.Vec3{1e9, 0, 0}, 0))
	before := must(c.Checksum())
	assert.ErrorContains(t, c.ShiftOrigin(mgl32.Vec3{float32(math.NaN()), 0, 0}), "origin: NaN")
	assert.ErrorContains(t, c.ShiftOrigin(mgl32.Vec3{-1e9, 0, 0}), "the root from that origin")
	assert.Equal(t, before, must(c.Checksum()))

	var inTick error
	c.SetGroundFunc(func(mgl32.Vec3) (layers.Ground, bool) {
		inTick = c.ShiftOrigin(mgl32.Vec3{1, 0, 0})
		return layers.Ground{}, false
	})
	require.NoError(t, c.Tick(frame))
	assert.Error(t, inTick)
	assert.Zero(t, c.Origin())
}

func TestAShiftKeepsFeetStillFarAway(t *testing.T) {
	slide := func(far float64, more string) float64 {
		text := fmt.Sprintf("duration: 5\nscript: [warp: [%[1]g, 0, %[1]g], moveTo: [%[2]g, 0, %[3]g], %s]", far, far+3, far+4, more)
		run := must(scenario.Parse("s.yaml", []byte(text), scenario.Options{})).Start()
		run.Watch()
		require.NoError(t, run.Play(func() error { return nil }))
		require.True(t, run.Motion().Slide.Measured())
		return run.Motion().Slide.Value
	}

	assert.Greater(t, slide(1e5, "dialogue: idle"), 0.05)
	assert.InDelta(t, slide(0, "dialogue: idle"), slide(1e5, "shiftOrigin: [1e5, 0, 1e5]"), 1e-4)
}
