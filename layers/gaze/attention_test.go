package gaze_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/gaze"
)

func TestTargetsComeInOrder(t *testing.T) {
	a := actor.New(t, still(), 1)
	expect := func(source gaze.Source) mgl32.Vec3 {
		t.Helper()
		require.Equal(t, source, sourceOf(a), "at %v", a.Now())
		assert.Less(t, eyesMiss(a, targetOf(a)), 1.0, "the eyes are on the %v", source)
		return targetOf(a)
	}

	a.Run(0.5)
	expect(gaze.Idle)

	a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 100})
	a.Run(1)
	expect(gaze.Path)

	partner := mgl32.Vec3{10, 1.5, 50}
	a.Converse(partner, layers.Speaking)
	a.Run(0.7)
	assert.Equal(t, partner, expect(gaze.Partner))

	thing := mgl32.Vec3{-10, 3, 50}
	_, err := a.PointAt(thing, layers.PointOptions{})
	require.NoError(t, err)
	a.Run(0.85)
	assert.Equal(t, thing, expect(gaze.Point))
	a.Run(0.1)
	assert.Equal(t, gaze.Partner, sourceOf(a), "the glance lasts 0.9 s, though the arm stays up")

	ordered := mgl32.Vec3{0, 9, 50}
	actor.Give(a, gaze.At{LookAt: ordered, Hold: time.Second})
	_, err = a.PointAt(thing, layers.PointOptions{})
	require.NoError(t, err)
	a.Run(0.7)
	assert.Equal(t, ordered, expect(gaze.Command))
	a.Run(1)
	expect(gaze.Partner)

	look(a, ordered)
	a.Run(5)
	expect(gaze.Command)
	actor.Give(a, gaze.Stop{StopLooking: true})
	a.Run(0.7)
	expect(gaze.Partner)
}

func TestThePathIsThreeToEightMetresAhead(t *testing.T) {
	ahead := func(gait layers.Gait) float32 {
		a := actor.New(t, still(), 1)
		a.Go(gait, mgl32.Vec3{0, 0, 100})

		var distance float32
		a.Run(4, func() {
			distance = targetOf(a).Z() - a.Root().Position.Z()
			require.Equal(t, gaze.Path, sourceOf(a))
			require.InDelta(t, 5.5, distance, 2.5+0.1)
		})
		return distance
	}
	assert.Greater(t, ahead(layers.GaitJog), ahead(layers.GaitWalk)+1)
}

func TestItLooksRoundACornerBeforeItTurns(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 6}, mgl32.Vec3{9, 0, 6})
	for a.Root().Position.Z() < 4.5 {
		a.Run(0.05)
	}
	assert.InDelta(t, 0, a.Root().Yaw, 0.05)
	assert.Greater(t, a.Facing(anim.Head).Yaw(), 30.0)
}

func TestIdleLooksOverTenMinutes(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Stepper.Rate = 20
	a.Run(0.05)

	var waits, yaws []float64
	last := targetOf(a)
	since := 0.0
	a.Run(600, func() {
		if target := targetOf(a); target != last {
			waits = append(waits, a.Seconds()-since)
			yaws = append(yaws, actor.Direction(target.Sub(eyeLevel())).Yaw())
			last = target
			since = a.Seconds()
		}
	})

	assert.InDelta(t, 1.7, slices.Min(waits), 0.1)
	assert.InDelta(t, 4.6, slices.Max(waits), 0.1)
	assert.InDelta(t, -25.5, slices.Min(yaws), 0.5)
	assert.InDelta(t, 25.5, slices.Max(yaws), 0.5)
	assert.Zero(t, a.Root().Yaw)
}

var manners = []struct {
	state                      layers.Dialogue
	engagement, head, aversion float64
	steps                      bool
}{
	{state: layers.Attending, engagement: 0.9, head: 0.85, steps: true, aversion: 0.15},
	{state: layers.Listening, engagement: 0.95, head: 0.85, steps: true, aversion: 0.08},
	{state: layers.Thinking, engagement: 0.7, head: 0.6, aversion: 0.7},
	{state: layers.Speaking, engagement: 1, head: 0.85, steps: true},
	{state: layers.Reacting, engagement: 1, head: 0.9, steps: true},
	{state: layers.Interrupted, engagement: 0.95, head: 0.9, steps: true},
	{state: layers.Settling, engagement: 0.6, head: 0.6, aversion: 0.25},
}

func TestAversionOverTenMinutes(t *testing.T) {
	for _, m := range manners {
		t.Run(m.state.String(), func(t *testing.T) {
			a := actor.New(t, still(), 7)
			a.Stepper.Rate = 10
			partner := mgl32.Vec3{0.3, 1.6, 2}
			a.Converse(partner, m.state)

			var said, shown float64
			a.Run(600, func() {
				if sourceOf(a) == gaze.Aversion {
					said++
				}
				if a.Miss(anim.LeftEye, partner) > 5 {
					shown++
				}
			})
			t.Logf("away for %.3f of the time by the trace, and %.3f by the eyes", said/6000, shown/6000)
			assert.InDelta(t, m.aversion, said/6000, 0.01)
			assert.InDelta(t, m.aversion, shown/6000, 0.015)
		})
	}
}

func TestEachStateTurnsTheHeadByItsShare(t *testing.T) {
	const bearing = 30
	for _, m := range manners {
		t.Run(m.state.String(), func(t *testing.T) {
			a := actor.New(t, still(), 1)
			a.Converse(around(bearing, 0), m.state)

			// The head is measured once the eyes have been on the partner for a while.
			for contact := 0; contact < 60; contact++ {
				a.Run(1.0 / 60)
				if sourceOf(a) != gaze.Partner {
					contact = 0
				}
			}
			assert.InDelta(t, bearing*m.engagement*m.head, a.Facing(anim.Head).Yaw(), 0.5)
			assert.Less(t, eyesMiss(a, around(bearing, 0)), 0.1)
		})
	}
}

func TestOnlySomeStatesTurnTheBody(t *testing.T) {
	for _, m := range manners {
		a := actor.New(t, still(), 1)
		a.Converse(around(150, 0), m.state)
		a.Run(4)

		want := 0.0
		if m.steps {
			want = 150
		}
		assert.InDelta(t, want, mgl32.RadToDeg(a.Root().Yaw), 1, "%v", m.state)
	}
}

func TestAnIdleCharacterIgnoresItsPartner(t *testing.T) {
	a := actor.New(t, still(), 1)
	require.NoError(t, a.SetPartner(around(60, 0)))

	furthest := 0.0
	a.Run(60, func() { furthest = max(furthest, math.Abs(a.Facing(anim.Head).Yaw())) })
	assert.Equal(t, gaze.Idle, sourceOf(a))
	assert.InDelta(t, 0.35*26, furthest, 1)
}

func TestAPartnerMayBeGivenByTheirFeet(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Converse(mgl32.Vec3{0, 0, 2}, layers.Speaking)
	a.Run(1)
	assert.InDelta(t, 0, a.Facing(anim.LeftEye).Pitch(), 0.1)
}

func TestAWalkerLetsGoOfAPartnerLeftBehind(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Converse(mgl32.Vec3{1.5, 1.6, 3}, layers.Speaking)
	a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 100})
	a.Run(1.5)
	assert.Equal(t, gaze.Partner, sourceOf(a))
	a.Run(5)
	assert.Equal(t, gaze.Path, sourceOf(a))
	assert.InDelta(t, 0, a.Facing(anim.Head).Yaw(), 3)
}
