package main

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// sight is what can be seen of the game after a tick. The joints are in model space.
type sight struct {
	root, follower    mgl32.Vec3
	yaw               float32
	head, left, right mgl32.Vec3 // The head and the hands.
	clip              string     // The one with most of the hips.
	entered           string     // A state, if one was.
	grounded          bool
	hits              int
}

type film []sight

func (f film) last() sight { return f[len(f)-1] }

func (f film) travel() mgl32.Vec3 { return f.last().root.Sub(f[0].root) }

// most returns the greatest value of a measure.
func (f film) most(measure func(sight) float32) float32 {
	most := measure(f[0])
	for _, s := range f {
		most = max(most, measure(s))
	}
	return most
}

// speed returns the last tick's, at 60 a second.
func (f film) speed() float32 { return 60 * f[len(f)-2:].travel().Len() }

func (f film) states() (names []string) {
	for _, s := range f {
		if s.entered != "" {
			names = append(names, s.entered)
		}
	}
	return names
}

func (f film) plays(clip string) bool {
	return slices.ContainsFunc(f, func(s sight) bool { return s.clip == clip })
}

func look(t *testing.T, g *game) sight {
	c := g.player.hero
	roles := c.Definition().Model().Humanoid
	pose := c.Pose()
	s := sight{
		root:     c.Root().Position,
		follower: g.player.follower.Root().Position,
		yaw:      c.Root().Yaw,
		head:     pose.Position(roles.Joint(anim.Head)),
		left:     pose.Position(roles.Joint(anim.LeftHand)),
		right:    pose.Position(roles.Joint(anim.RightHand)),
		grounded: c.Grounded(),
		hits:     g.dummy.hits,
	}
	for _, e := range c.Events() {
		if e.Type == layers.EventStateChange {
			s.entered = e.Name
		}
	}

	why, err := c.Explain(roles.Joint(anim.Hips))
	require.NoError(t, err)
	var heaviest poise.Contribution
	for _, part := range why.Clips {
		if part.Share > heaviest.Share {
			heaviest = part
		}
	}
	s.clip = heaviest.Clip
	return s
}

// quaterniusClips are that library's names for the guide's clips.
var quaterniusClips = map[string]string{
	"Walk": "Walk_Loop", "Jog": "Jog_Fwd_Loop", "Sprint": "Sprint_Loop",
	"CrouchIdle": "Crouch_Idle_Loop", "CrouchWalk": "Crouch_Fwd_Loop",
	"TakeOff": "Jump_Start", "Fall": "Jump_Loop", "Land": "Jump_Land", "Dodge": "Roll_RM", "Death": "Death01",
}

func TestEachMoveHappens(t *testing.T) {
	eachRig(t, func(t *testing.T, o options) {
		g := start(t, o)
		films := map[string]film{}
		for i := range script {
			b := &script[i]
			g.watch = func() { films[b.name] = append(films[b.name], look(t, g)) }
			require.NoError(t, g.play(b))
		}

		for _, want := range []struct{ beat, clip string }{
			{"walk", "Walk"}, {"jog", "Jog"}, {"sprint", "Sprint"}, {"crouch", "CrouchIdle"}, {"sneak", "CrouchWalk"},
			{"jump", "TakeOff"}, {"jump", "Land"}, {"ledge", "Fall"}, {"recover", "Dodge"}, {"die", "Death"},
		} {
			if o.player != "" {
				want.clip = quaterniusClips[want.clip]
			}
			assert.True(t, films[want.beat].plays(want.clip), "%s plays %s", want.beat, want.clip)
		}

		checkMoving(t, films)
		checkFighting(t, films, g.dummy.position)
		checkFollowing(t, films)
	})
}

func checkMoving(t *testing.T, films map[string]film) {
	assert.Greater(t, films["walk"].speed(), float32(1))
	assert.Greater(t, films["jog"].speed(), 1.4*films["walk"].speed())
	assert.Greater(t, films["sprint"].speed(), 1.4*films["jog"].speed())
	assert.Zero(t, films["stop"].speed())

	standing := films["stand"].last().head.Y()
	assert.Less(t, films["crouch"].last().head.Y(), standing-0.3)
	assert.Less(t, films["sneak"].last().head.Y(), standing-0.3)
	assert.Greater(t, films["sneak"].travel().Len(), float32(1.5))

	for _, name := range []string{"jump", "leap"} {
		assert.InDelta(t, 0.75, films[name].most(func(s sight) float32 { return s.root.Y() }), 0.06, name)
		assert.True(t, films[name].last().grounded, name)

		landing := films[name][30:] // From past the top of the arc, since a take-off stretches the body.
		assert.Less(t, landing.most(func(s sight) float32 { return s.head.Y() }), standing+0.1, "%s: the hips stay down", name)
	}

	const terrace = stepCount * stepRise
	assert.InDelta(t, terrace, films["upstairs"].travel().Y(), 0.01)
	assert.InDelta(t, -terrace, films["downstairs"].travel().Y(), 0.01)
	assert.False(t, slices.ContainsFunc(films["downstairs"], func(s sight) bool { return !s.grounded }))
	assert.InDelta(t, -terrace, slices.Concat(films["ledge"], films["approach"]).travel().Y(), 0.01)
}

func checkFighting(t *testing.T, films map[string]film, foe mgl32.Vec3) {
	assert.Equal(t, []string{"attack1", "attack2", "attack3", "move"}, films["combo"].states())
	assert.Equal(t, 3, films["combo"].last().hits)
	assert.Greater(t, films["combo"].travel().Len(), float32(1), "the attacks follow the dummy")

	assert.InDelta(t, dodgeDistance, films["recover"].last().root.Sub(films["combo"].last().root).Len(), 0.02)

	for _, name := range []string{"strafe", "strafe back"} {
		s := films[name].last()
		assert.Greater(t, mgl32.Abs(films[name].travel().X()), float32(1), name)
		assert.Less(t, turn(s.yaw, yawOf(toward(s.root, foe))), 3.0, "%s faces the dummy", name)
		assert.Less(t, s.left.Sub(s.right).Len(), float32(0.15), "%s has both hands on the gun", name)
		assert.Greater(t, s.right.Y(), float32(1.2), name)
	}
	assert.Less(t, films["lower"].last().right.Y(), float32(1.05))

	before := films["lower"].last().head
	assert.Greater(t, films["hit"].most(func(s sight) float32 { return before.Z() - s.head.Z() }), float32(0.07))
	assert.InDelta(t, before.Z(), films["hit"].last().head.Z(), 0.03, "the head comes back")

	assert.Equal(t, []string{"dead"}, films["die"].states())
	assert.Less(t, films["die"].last().head.Y(), float32(0.3))
	assert.Less(t, films["die"].travel().Len(), float32(0.05), "a corpse ignores the stick")
}

func checkFollowing(t *testing.T, films map[string]film) {
	for _, name := range []string{"walk", "sneak", "upstairs", "combo", "die"} {
		s := films[name].last()
		assert.Less(t, flat(s.follower.Sub(s.root)).Len(), float32(followDistance+0.5), name)
	}
	assert.Greater(t, films["ledge"].most(func(s sight) float32 { return s.follower.Y() }), float32(0.5), "it climbs too")
}
