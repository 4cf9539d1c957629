package layers

import (
	"math"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// maneuverClip is a measured start, stop, change of gait or turn.
type maneuverClip struct {
	id    clipID
	entry float64 // The gait's phase that matches its first frame.
	exit  float64 // The one that matches its last.
}

// The slots of a [Turns], in the order of its fields after Forward.
const (
	forwardSlot = iota
	left90Slot
	right90Slot
	left180Slot
	right180Slot
	angleSlots
)

// maneuverClips is a set's optional clips. Those by gait are indexed by
// walkStride and jogStride; for a change, the one that it leads to.
type maneuverClips struct {
	starts  [2][angleSlots]maneuverClip
	turns   [angleSlots]maneuverClip
	stops   [2][2]maneuverClip
	slow    [1]maneuverClip
	abrupt  [2]maneuverClip
	changes [2][2]maneuverClip
	any     bool
}

// standing stands in for a stride at the still end of a maneuver.
const standing = -1

func (c *compiler) compileManeuvers() {
	l := &c.set.Locomotion
	out := &c.out.maneuvers
	keys := [angleSlots]string{"forward", "left90", "right90", "left180", "right180"}
	bySlot := func(forward string, t *Turns) [angleSlots]string {
		return [...]string{forward, t.Left90, t.Right90, t.Left180, t.Right180}
	}
	for slot, key := range keys {
		turns := slot != forwardSlot
		for gait, starts := range [...]*Starts{walkStride: &l.WalkStarts, jogStride: &l.JogStarts} {
			path := [...]string{"walkStarts.", "jogStarts."}[gait] + key
			out.starts[gait][slot] = c.maneuver(path, bySlot(starts.Forward, &starts.Turns)[slot], standing, gait, turns)
		}
		out.turns[slot] = c.maneuver("turns."+key, bySlot("", &l.Turns)[slot], standing, standing, turns)
	}
	stop := func(key, clip string, from int) maneuverClip { return c.maneuver(key, clip, from, standing, false) }
	out.stops[walkStride] = [2]maneuverClip{stop("walkStops.left", l.WalkStops.Left, walkStride), stop("walkStops.right", l.WalkStops.Right, walkStride)}
	out.slow[0], out.abrupt[walkStride] = stop("walkStops.slow", l.WalkStops.Slow, walkStride), stop("walkStops.abrupt", l.WalkStops.Abrupt, walkStride)
	out.stops[jogStride][0], out.abrupt[jogStride] = stop("jogStops.plant", l.JogStops.Plant, jogStride), stop("jogStops.abrupt", l.JogStops.Abrupt, jogStride)
	for to, change := range [...]*GaitChanges{walkStride: &l.JogToWalk, jogStride: &l.WalkToJog} {
		key := [...]string{"jogToWalk.", "walkToJog."}[to]
		out.changes[to] = [2]maneuverClip{c.maneuver(key+"left", change.Left, 1-to, to, false), c.maneuver(key+"right", change.Right, 1-to, to, false)}
	}
}

// maneuver measures a clip that leads from one stride, or standing, to another.
// It is left out if the set lacks such a stride or the rig has no humanoid legs.
func (c *compiler) maneuver(key, clip string, from, to int, turns bool) maneuverClip {
	path := "locomotion." + key
	id := c.optional(path, clip, false, 0, arbiter.RankLocomotion)
	strides := &c.out.strides
	if id == 0 || c.legs == nil || from != standing && strides[from].clip == 0 || to != standing && strides[to].clip == 0 {
		return maneuverClip{}
	}
	p := &c.clips[id]
	if p.length < shortestSwitch {
		c.problems.Addf(path, "clip %q lasts %v, which is too short to take a step in", clip, p.length)
		return maneuverClip{}
	}
	p.feet = c.body.Feet(p.baked, 120)
	if p.path == nil {
		p.path = c.body.FootPath(p.baked, turns)
	}
	m := maneuverClip{id: id}
	if from != standing {
		m.entry = c.matchPhase(&strides[from], p.feet, 0, matchSpan)
	}
	if to != standing {
		m.exit = c.matchPhase(&strides[to], p.feet, p.length, -matchSpan)
	}
	c.out.maneuvers.any = true
	return m
}

// matchSpan is how far apart the two compared frames are, which tells a foot
// going forwards from one going back.
const matchSpan = 60 * time.Millisecond

// matchPhase returns the phase at which a stride's toes are most like a clip's at a time.
func (c *compiler) matchPhase(s *stride, feet *measure.Feet, t, span time.Duration) (best float64) {
	const tries = 100
	least := math.Inf(1)
	for i := range tries {
		phase := float64(i) / tries
		distance := 0.0
		for _, later := range [...]time.Duration{0, span} {
			var gap [2]measure.Leg
			feet.Add(&gap, t+later, 1)
			c.clips[s.clip].feet.Add(&gap, s.timeAt(0, phase+exact.Seconds(later)/s.cycle), -1)
			distance += gap[0].Toe.Len() + gap[1].Toe.Len()
		}
		if distance < least {
			best = phase
			least = distance
		}
	}
	return best
}
