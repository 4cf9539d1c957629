package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/playback/modelspace"
	"github.com/poise/poise/internal/playback/warping"
)

// actionTables is what a definition has measured for the actions of all its sets.
type actionTables struct {
	oriented     []anim.Joint // The joints that actions in model space turn, parents first.
	orientations map[clipID]*modelspace.Table
	warpJoints   warping.Joints
}

// orientGoals is the most goals that actions make: one for each joint, at each of their two ranks.
func (t *actionTables) orientGoals() int { return 2 * len(t.oriented) }

// measureOrientations prepares the clips of an action that plays in model space.
func (c *compiler) measureOrientations(path string, def *actionDef) {
	if def.main == 0 {
		return
	}
	if c.pelvisWeight(def.main) == 1 || c.clips[def.main].baked.Additive() {
		c.problems.Add(path, modelspace.ErrNoMask)
		return
	}

	if c.orientations == nil {
		c.orientations = map[clipID]*modelspace.Table{}
	}
	for _, id := range [...]clipID{def.intro, def.main, def.outro} {
		if id != 0 {
			clip := &c.clips[id]
			masked := modelspace.Clip{Baked: clip.baked, Path: clip.path, Mask: c.rig.Mask(clip.mask)}
			table := modelspace.Measure(c.body.Skeleton, &c.body.Humanoid, c.body.Pelvis, masked)
			c.orientations[id] = table
			c.oriented = table.Join(c.oriented)
		}
	}
}

// orient asks for the goals of the voices that play in model space.
func (a *action) orient(port *arbiter.Port) {
	b := a.body
	for _, rank := range [...]anim.Rank{arbiter.RankPosture, arbiter.RankAction} {
		for _, j := range b.def.oriented {
			mix := modelspace.Mix{Joint: j}
			for _, v := range voices(a.voices[:]).all() {
				if b.def.clips[v.clip].rank == rank {
					mix.Add(b.def.orientations[v.clip], v.At(b.now).Time, v.Weight.At(b.now))
				}
			}
			mix.Request(port, rank)
		}
	}
}
