package layers

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
)

// maneuverClip is a measured start, stop, change of gait or turn.
type maneuverClip struct {
	id    clipID
	entry float64       // The gait's phase that matches its first frame.
	exit  float64       // The one that matches its last.
	onset time.Duration // Where a start gets going.
	skip  time.Duration // Where it is to begin.
}

// The turns that a start or a turn on the spot may have a clip for.
const (
	noTurn = iota
	left90
	right90
	left180
	right180
	turnCount
)

// turnKeys is their keys in a set.
var turnKeys = [turnCount]string{"forward", "left90", "right90", "left180", "right180"}

// byTurn returns the clips' names, with the one for no turn.
func (t *Turns) byTurn(forward string) [turnCount]string {
	return [...]string{noTurn: forward, left90: t.Left90, right90: t.Right90, left180: t.Left180, right180: t.Right180}
}

type clipsByTurn [turnCount]maneuverClip

// maneuverClips is a set's optional clips. Those by gait are indexed by
// walkStride and jogStride; for a change, the one that it leads to. Stops and
// changes then have a clip for each side.
type maneuverClips struct {
	starts  [2]clipsByTurn
	turns   clipsByTurn
	stops   [2][2]maneuverClip
	slow    [1]maneuverClip
	abrupt  [2]maneuverClip
	changes [2][2]maneuverClip
	any     bool
}

// standing stands in for a stride at the still end of a maneuver.
const standing = -1

// compileManeuvers adds the clips in an order that must not change, since
// snapshots hold their numbers.
func (c *compiler) compileManeuvers() {
	l := &c.set.Locomotion
	out := &c.out.maneuvers

	walkStarts := l.WalkStarts.byTurn(l.WalkStarts.Forward)
	jogStarts := l.JogStarts.byTurn(l.JogStarts.Forward)
	pivots := l.Turns.byTurn("")
	for i, key := range turnKeys {
		turns := i != noTurn
		out.starts[walkStride][i] = c.maneuver("walkStarts."+key, walkStarts[i], standing, walkStride, turns)
		out.starts[jogStride][i] = c.maneuver("jogStarts."+key, jogStarts[i], standing, jogStride, turns)
		out.turns[i] = c.maneuver("turns."+key, pivots[i], standing, standing, turns)
	}

	stop := func(key, clip string, from int) maneuverClip { return c.maneuver(key, clip, from, standing, false) }
	out.stops[walkStride][anim.Left] = stop("walkStops.left", l.WalkStops.Left, walkStride)
	out.stops[walkStride][anim.Right] = stop("walkStops.right", l.WalkStops.Right, walkStride)
	out.slow[0] = stop("walkStops.slow", l.WalkStops.Slow, walkStride)
	out.abrupt[walkStride] = stop("walkStops.abrupt", l.WalkStops.Abrupt, walkStride)
	out.stops[jogStride][0] = stop("jogStops.plant", l.JogStops.Plant, jogStride)
	out.abrupt[jogStride] = stop("jogStops.abrupt", l.JogStops.Abrupt, jogStride)

	change := func(key string, clips *GaitChanges, from, to int) {
		out.changes[to][anim.Left] = c.maneuver(key+".left", clips.Left, from, to, false)
		out.changes[to][anim.Right] = c.maneuver(key+".right", clips.Right, from, to, false)
	}
	change("jogToWalk", &l.JogToWalk, jogStride, walkStride)
	change("walkToJog", &l.WalkToJog, walkStride, jogStride)
}

// maneuver measures a clip that leads from one stride, or standing, to another.
// It is left out if the set lacks such a stride or the rig has no humanoid legs.
func (c *compiler) maneuver(key, clip string, from, to int, turns bool) maneuverClip {
	path := "locomotion." + key
	id := c.optional(path, clip, false, 0, arbiter.RankLocomotion)
	strides := c.out.strides
	lacks := func(stride int) bool { return stride != standing && strides[stride].clip == 0 }
	if id == 0 || c.legs == nil || lacks(from) || lacks(to) {
		return maneuverClip{}
	}

	added := &c.clips[id]
	if added.length < shortestSwitch {
		c.problems.Addf(path, "clip %q lasts %v, which is too short to take a step in", clip, added.length)
		return maneuverClip{}
	}
	added.feet = c.body.Feet(added.baked, movingFeetRate)
	if added.path == nil {
		added.path = backstage.Of(c.lib).Study(added.source).FootPath(turns)
	}

	m := maneuverClip{id: id}
	if from != standing {
		m.entry = c.matchPhase(&strides[from], added.feet, 0, matchSpan)
	}
	if to != standing {
		m.exit = c.matchPhase(&strides[to], added.feet, added.length, -matchSpan)
		m.onset = onset(added, strides[to].speed)
	}
	c.out.maneuvers.any = true
	return m
}
