package propose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// Words that make a clip something other than plain travel on foot.
var (
	changeWords = []string{"start", "stop", "turn", "to", "enter", "exit", "end"}
	otherWays   = []string{
		"crouch", "crawl", "swim", "sneak", "push", "climb", "jump", "roll", "dodge", "sit",
		"lie", "dance", "attack", "hit",
	}
)

// The speeds that people choose, in metres a second.
const usualWalk, usualJog = 1.3, 2.8

const cannotMove = "No walk clip: the character cannot move."

func (s *sorter) sortLocomotion() {
	// A walk turns into a run at about this speed, in the rig's units.
	brisk := exact.Mul(200, s.body.Centimetre())
	walk := s.sortGait("walk", []string{"walk"}, func(c *clip) bool { return c.speed < brisk })
	jog := s.sortGait("jog", []string{"jog", "sprint"}, func(c *clip) bool { return c.speed >= brisk })
	if walk == nil && jog == nil {
		s.lack(cannotMove)
		s.adviseOnFacing()
		return
	}

	if walk == nil {
		s.lack("No walk clip: the character jogs everywhere.")
	} else if jog == nil {
		s.lack("No jog clip: the character walks everywhere.")
	}
	if walk != nil && jog != nil && jog.speed > 0 && jog.speed <= walk.speed {
		s.lack("The jog measures no faster than the walk: check both, or set config.locomotion.walkSpeed and jogSpeed.")
	}
	if !s.body.Humanoid.HasLegs() {
		s.sortMoreGaits(walk, jog)
		return
	}

	pace := cmp.Or(cmp.Or(walk, jog).speed, usualWalk)
	back := s.sortSideways("backward", "back", 180, pace)
	left := s.sortSideways("strafeLeft", "left", 90, pace)
	right := s.sortSideways("strafeRight", "right", -90, pace)
	s.completePair("locomotion.strafeLeft", left, "locomotion.strafeRight", right)
	if back == nil || left == nil && right == nil {
		s.lack("No full set of backward and strafe clips: the walk is reversed or turned at the hips.")
	}

	s.sortMoreGaits(walk, jog)

	before := len(s.proposal.Guesses)
	s.sortManeuvers(walk != nil, jog != nil)
	if len(s.proposal.Guesses) == before {
		s.lack("No start, stop or turn clips: the character blends instead.")
	}
}

// adviseOnFacing points out a loop of steps that may have been missed because the
// model faces another way. A humanoid has been turned already.
func (s *sorter) adviseOnFacing() {
	i := slices.IndexFunc(s.clips, func(c *clip) bool { return c.steps() && !c.heads(0) })
	if i >= 0 && !s.body.Humanoid.HasLegs() {
		s.lack(fmt.Sprintf("Clip %s steps in a loop, but not towards +Z. Export the model facing +Z, "+
			"or if it is a humanoid, give its roles with --roles so that it can be turned.", s.clips[i].ref))
	}
}

// sortGait finds a forward loop by its name, or failing that by its steps alone.
func (s *sorter) sortGait(key string, words []string, paced func(*clip) bool) *clip {
	named := func(c *clip) bool {
		forward := !c.says("back", "left", "right", "strafe") && (c.speed == 0 || c.heads(0))
		return c.plainlyOnFoot() && c.says(words...) && forward
	}
	// Of equal names, the model's own, and the mannequin's last; then the slower jog and the first walk.
	preferred := func(c *clip) float64 {
		rank := 3 * len(c.besides(words[0]))
		if c.stock() {
			rank += 2
		} else if c.borrowed {
			rank++
		}
		cost := float64(rank)
		if key == "jog" {
			cost += c.speed / (c.speed + exact.Mul(1000, s.body.Centimetre()))
		}
		return cost
	}

	c := s.best(named, preferred)
	why := ""
	if c != nil {
		why = c.known()
	} else {
		c = s.best(func(c *clip) bool {
			return c.plainlyOnFoot() && c.steps() && c.heads(0) && paced(c) && !c.says("walk", "jog", "sprint")
		}, plainest)
		why = "a guess: it steps forwards in a loop"
	}
	if c == nil {
		return nil
	}

	c = s.closeLoop(c)
	if c.speed == 0 {
		why += fmt.Sprintf("; its speed cannot be measured, so set config.locomotion.%sSpeed", key)
	} else {
		why += fmt.Sprintf("; %.2f m/s", c.speed)
	}
	s.put("locomotion."+key, c, why)
	return c
}

// closeLoop returns a gait that ends as it begins: the clip itself, or a cut that closes it.
func (s *sorter) closeLoop(c *clip) *clip {
	if c.loops || c.speed == 0 || c.take || c.cutFrom != nil || c.borrowed {
		return c
	}

	name := s.freeName(c.name + "Loop")
	baked, err := clips.Cut(s.scaled, c.baked, name, clips.CutOptions{Loop: true})
	if err != nil {
		return c
	}
	closed, err := s.describe(baked, name, c.described)
	if err != nil || !closed.steps() {
		return c
	}

	c.used = true
	closed.cutFrom = c
	s.addCut(closed, []string{"clip: " + c.ref, "loop: true"}, "it did not end as it begins")
	return closed
}

// sortSideways finds the loop that travels on a heading nearest to the walk's pace. A
// strafe of any speed is better than none, but a reversed walk is better than a backward
// run. A clip that is not named for it comes second and must not be slow, since a flinch
// or a sway also shifts the feet.
func (s *sorter) sortSideways(key, way string, heading, pace float64) *clip {
	travels := func(c *clip) bool { return c.plainlyOnFoot() && c.steps() && c.heads(heading) && !c.diagonal() }
	paced := func(c *clip) bool { return c.speed < 2*pace }
	named := func(c *clip) bool { return c.says(way, "strafe", "walk", "jog") && (way != "back" || paced(c)) }
	// A word too many counts for as much as a speed that is off by a tenth.
	misfit := func(c *clip) float64 { return plainest(c)/10 + max(c.speed/pace, pace/c.speed) }

	c := s.best(func(c *clip) bool { return travels(c) && named(c) }, misfit)
	why := ""
	if c == nil {
		c = s.best(func(c *clip) bool { return travels(c) && paced(c) && c.speed > pace/2 }, misfit)
		why = "a guess: "
	}
	if c != nil {
		s.put("locomotion."+key, c, fmt.Sprintf("%sit steps that way at %.2f m/s", why, c.speed))
	}
	return c
}

// completePair mirrors the clip at one path to the other, if that has none.
func (s *sorter) completePair(leftPath string, left *clip, rightPath string, right *clip) {
	if left != nil && right == nil {
		s.putMirrored(rightPath, left)
	} else if left == nil && right != nil {
		s.putMirrored(leftPath, right)
	}
}
