package arbiter

import "github.com/poise/poise/anim"

// The ranks of the built-in layers, lowest first. Any rank between, above or
// below them may be used too.
const (
	RankLocomotion  anim.Rank = 0
	RankController  anim.Rank = 1000 // The first machine; each later one is one higher.
	RankPosture     anim.Rank = 1999 // Actions that allow overlays, such as sitting.
	RankTalk        anim.Rank = 2000
	RankWalkingTalk anim.Rank = 3000
	RankBeat        anim.Rank = 4000
	RankPoint       anim.Rank = 5000
	RankStream      anim.Rank = 6000
	RankAction      anim.Rank = 7000

	// The rest are for goals, which no clip of ours covers.

	RankInertia anim.Rank = 8000 // What is left of the motion before an inertial transition.
	RankGround  anim.Rank = 9000 // Feet under actions.
	RankHands   anim.Rank = 9500 // Aim, reach and the shapes of hands.
)
