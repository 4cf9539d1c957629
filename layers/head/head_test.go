package head_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/face"
	"github.com/poise/poise/layers/gaze"
	"github.com/poise/poise/layers/head"
)

// still has no clip for any cue or beat.
var still = sync.OnceValue(func() *poise.Definition {
	return actor.Still(head.New(head.DefaultConfig()), face.New(face.DefaultConfig()))
})

// swing is one angle of the head on each tick, in degrees.
type swing []float64

func (s swing) size() float64 { return max(slices.Max(s), -slices.Min(s)) }

// strokes counts the times that it goes past an angle to either side.
func (s swing) strokes(past float64) (count int) {
	for i := 1; i < len(s); i++ {
		if math.Abs(s[i]) > past && math.Abs(s[i-1]) <= past {
			count++
		}
	}
	return count
}

type swings struct{ yaw, pitch, roll swing }

// watch measures the head against where it was at first.
func watch(a *actor.Actor, seconds float64) (s swings) {
	undo := a.Turn(anim.Head).Inverse()
	a.Run(seconds, func() {
		turn := undo.Mul(a.Turn(anim.Head))
		facing := actor.Direction(turn.Rotate(mgl32.Vec3{0, 0, 1}))
		s.yaw = append(s.yaw, facing.Yaw())
		s.pitch = append(s.pitch, facing.Pitch())
		s.roll = append(s.roll, actor.Direction(turn.Rotate(mgl32.Vec3{1, 0, 0})).Pitch())
	})
	return s
}

func assertGesture(t *testing.T, gesture head.Gesture, s swings) {
	t.Helper()
	switch gesture {
	case head.Nod:
		assert.InDelta(t, -10, slices.Min(s.pitch), 0.2)
		assert.Equal(t, 2, s.pitch.strokes(4))
		assert.Less(t, s.yaw.size()+s.roll.size(), 0.2)
	case head.Shake:
		assert.InDelta(t, 13, s.yaw.size(), 0.3)
		assert.Greater(t, min(slices.Max(s.yaw), -slices.Min(s.yaw)), 8.0, "to both sides")
		assert.GreaterOrEqual(t, s.yaw.strokes(4), 3)
		assert.Less(t, s.pitch.size()+s.roll.size(), 0.2)
	case head.Tilt:
		assert.InDelta(t, 11, s.roll.size(), 0.2)
		assert.Equal(t, 1, s.roll.strokes(4))
		assert.Less(t, s.yaw.size()+s.pitch.size(), 2.0)
	}

	last := len(s.yaw) - 1
	assert.InDeltaSlice(t, []float64{0, 0, 0}, []float64{s.yaw[last], s.pitch[last], s.roll[last]}, 0.01, "it comes back")
}

var cues = map[head.Gesture]string{head.Nod: "yes", head.Shake: "no", head.Tilt: "unsure"}

func TestGesturesComeOnCommandAndOnCue(t *testing.T) {
	for gesture, cue := range cues {
		command := func(a *actor.Actor) { actor.Give(a, head.Make{Head: gesture}) }
		for name, ask := range map[string]func(*actor.Actor){
			"command": command,
			"cue":     func(a *actor.Actor) { a.Cue(cue) },
			"both":    func(a *actor.Actor) { command(a); a.Cue(cue) },
		} {
			t.Run(gesture.String()+" by "+name, func(t *testing.T) {
				a := actor.New(t, still(), 1)
				a.Run(0.5)
				ask(a)
				assertGesture(t, gesture, watch(a, 2))
			})
		}
	}
}

func TestOtherCuesAndGesturesDoNothing(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Cue("greeting")
	assert.Error(t, feature.Give(a.Character, head.Make{Head: head.Tilt + 1}))
	s := watch(a, 1)
	assert.Zero(t, s.yaw.size()+s.pitch.size()+s.roll.size())
}

func TestACuesOwnClip(t *testing.T) {
	cued := func(clip, mask string, features ...*feature.Feature) swings {
		spec := actor.StillSpec(features...)
		spec.Set.Actions["agree"] = layers.Action{Clip: clip, Mask: mask, Tags: []string{"yes"}}
		a := actor.New(t, testtools.Must(poise.Define(spec)), 1)
		a.Run(0.5)
		require.True(t, a.Cue("yes"))
		return watch(a, 3)
	}

	gestures := head.New(head.DefaultConfig())
	own := cued("Nod", "upper")
	assert.Greater(t, own.pitch.size(), 4.0)
	assert.Equal(t, own, cued("Nod", "upper", gestures), "one that nods is not doubled")
	assertGesture(t, head.Nod, cued("GestureYou", "arms", gestures))
}

func TestTheGuideAnswersEachCue(t *testing.T) {
	for gesture, cue := range cues {
		a := actor.New(t, poise.Guide(), 1)
		a.Converse(mgl32.Vec3{0, 1.6, 2}, layers.Reacting)
		a.Run(1)
		a.Cue(cue)
		s := watch(a, 1.5)
		assert.Greater(t, [...]swing{head.Nod: s.pitch, head.Shake: s.yaw, head.Tilt: s.roll}[gesture].size(), 5.0, cue)
	}
}

func TestANodTurnsWithTheFaceAndLeavesTheEyesOnTheirTarget(t *testing.T) {
	a := actor.New(t, actor.Still(gaze.New(gaze.DefaultConfig()), head.New(head.DefaultConfig())), 1)
	target := mgl32.Vec3{30, 1.6, 20}
	actor.Give(a, gaze.At{LookAt: target})
	a.Run(3)

	actor.Give(a, head.Make{Head: head.Nod})
	assertGesture(t, head.Nod, watch(a, 1))

	actor.Give(a, head.Make{Head: head.Shake})
	a.Run(1.2, func() { require.Less(t, a.Miss(anim.LeftEye, target), 0.1) })
}

func TestAListenerNodsNowAndThen(t *testing.T) {
	a := actor.New(t, still(), 1)
	a.Stepper.Rate = 20
	require.NoError(t, a.SetDialogue(layers.Listening))
	pitch := watch(a, 300).pitch

	// Each nod has two strokes, and they come 5.5 s apart on average.
	assert.InDelta(t, 2*300/5.5, pitch.strokes(1.5), 12)
	assert.Less(t, pitch.size(), 7.0, "they are smaller than a yes")

	require.NoError(t, a.SetDialogue(layers.Thinking))
	a.Run(1)
	assert.Less(t, watch(a, 30).pitch.size(), 0.001)
}

func TestASpeakersHeadAndBrowsMarkItsBeats(t *testing.T) {
	// With no clip for beats, as with one.
	for _, tags := range [][]string{nil, {"beat"}} {
		spec := actor.StillSpec(head.New(head.DefaultConfig()), face.New(face.DefaultConfig()))
		spec.Set.Actions["beat"] = layers.Action{Clip: "Beat", Mask: "arms", Tags: tags}
		a := actor.New(t, testtools.Must(poise.Define(spec)), 1)
		require.NoError(t, a.SetDialogue(layers.Speaking))

		say := func(energy float32, seconds float64) (dip, brows float64) {
			require.NoError(t, a.SetEnergy(energy))
			a.Run(seconds, func() {
				dip = max(dip, -a.Facing(anim.Head).Pitch())
				brows = max(brows, a.Morph("browInnerUp"))
			})
			return dip, brows
		}

		for range 3 {
			say(0.05, 1)
			dip, brows := say(0.05, 2)
			assert.Zero(t, dip+brows)

			dip, brows = say(0.9, 0.6)
			assert.InDelta(t, 3.3, dip, 0.3, "%v", tags)
			assert.InDelta(t, 0.3, brows, 0.2, "%v", tags)
		}
	}
}

func TestAFullBodyActionTakesTheHead(t *testing.T) {
	a := actor.New(t, still(), 1)
	plain := actor.New(t, actor.Still(), 1)
	for _, each := range []*actor.Actor{a, plain} {
		each.Act("stretch")
		each.Run(1)
	}
	actor.Give(a, head.Make{Head: head.Nod})
	assert.Equal(t, watch(plain, 0.5), watch(a, 0.5))
}
