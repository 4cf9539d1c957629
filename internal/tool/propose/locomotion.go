package propose

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/internal/exact"
)

// Words that make a clip something other than plain travel on foot.
var (
	changeWords = []string{"start", "stop", "turn", "to", "enter", "exit", "end"}
	otherWays   = []string{"crouch", "crouched", "crawl", "swim", "sneak", "push", "climb", "jump", "roll", "dodge", "sit", "lie", "dance", "attack", "hit"}
)

func (s *sorter) sortLocomotion() {
	// A walk turns into a run at about this speed, in the rig's units.
	brisk := exact.Mul(200, s.body.Centimetre())
	walk := s.sortGait("walk", []string{"walk"}, func(c *clip) bool { return c.speed < brisk })
	jog := s.sortGait("jog", []string{"jog", "sprint"}, func(c *clip) bool { return c.speed >= brisk })
	if walk == nil && jog == nil {
		s.lack("No walk clip: the character cannot move.")
		if i := slices.IndexFunc(s.clips, func(c *clip) bool { return c.steps() && !c.heads(0) }); i >= 0 && !s.body.Humanoid.HasLegs() {
			s.lack(fmt.Sprintf("Clip %s steps in a loop, but not towards +Z. Export the model facing +Z, or if it is a humanoid, "+
				"give its roles with --roles so that it can be turned.", s.clips[i].ref))
		}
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
		return
	}
	pace := cmp.Or(walk, jog).speed
	back := s.sortSideways("backward", "back", 180, pace)
	left := s.sortSideways("strafeLeft", "left", 90, pace)
	right := s.sortSideways("strafeRight", "right", -90, pace)
	s.completePair("locomotion.strafeLeft", left, "locomotion.strafeRight", right)
	if back == nil || left == nil && right == nil {
		s.lack("No full set of backward and strafe clips: the walk is reversed or turned at the hips.")
	}
	before := len(s.proposal.Guesses)
	s.sortManeuvers(walk != nil, jog != nil)
	if len(s.proposal.Guesses) == before {
		s.lack("No start, stop or turn clips: the character blends instead.")
	}
}

// sortGait finds a forward loop by its name, or failing that by its steps alone.
func (s *sorter) sortGait(slot string, words []string, paced func(*clip) bool) *clip {
	plain := func(c *clip) bool { return c.lasts() && c.stands && !c.says(changeWords...) && !c.says(otherWays...) }
	c := s.best(func(c *clip) bool {
		return plain(c) && c.says(words...) && !c.says("back", "left", "right", "strafe") && (c.speed == 0 || c.heads(0))
	}, func(c *clip) float64 {
		// Of equal names, the model's own; then the slower jog and the first walk.
		rank := 2 * len(c.besides(words[0]))
		if c.borrowed {
			rank++
		}
		cost := float64(rank)
		if slot == "jog" {
			cost += c.speed / (c.speed + exact.Mul(1000, s.body.Centimetre()))
		}
		return cost
	})
	why := "by name"
	if c == nil {
		c = s.best(func(c *clip) bool {
			return plain(c) && c.steps() && c.heads(0) && paced(c) && !c.says("walk", "jog", "sprint")
		}, plainest)
		why = "a guess: it steps forwards in a loop"
	}
	switch {
	case c == nil:
	case c.speed == 0:
		s.put("locomotion."+slot, c, fmt.Sprintf("%s; its speed cannot be measured, so set config.locomotion.%sSpeed", why, slot))
	default:
		s.put("locomotion."+slot, c, fmt.Sprintf("%s; %.2f m/s", why, c.speed))
	}
	return c
}

// sortSideways finds a loop that travels on a heading at about the walk's pace.
// One that is not named for it comes second and must not be slow, since a flinch
// or a sway also shifts the feet.
func (s *sorter) sortSideways(slot, way string, heading, pace float64) *clip {
	travels := func(c *clip) bool {
		return c.lasts() && c.stands && c.steps() && c.heads(heading) && c.speed < 2*pace && !c.says(changeWords...) && !c.says(otherWays...)
	}
	c := s.best(func(c *clip) bool { return travels(c) && c.says(way, "strafe", "walk", "jog") }, plainest)
	why := ""
	if c == nil {
		c = s.best(func(c *clip) bool { return travels(c) && c.speed > pace/2 }, plainest)
		why = "a guess: "
	}
	if c != nil {
		s.put("locomotion."+slot, c, fmt.Sprintf("%sit steps that way at %.2f m/s", why, c.speed))
	}
	return c
}

// completePair mirrors the clip of one slot into the other, if that has none.
func (s *sorter) completePair(leftSlot string, left *clip, rightSlot string, right *clip) {
	if left != nil && right == nil {
		s.putMirrored(rightSlot, left)
	} else if left == nil && right != nil {
		s.putMirrored(leftSlot, right)
	}
}

// turn returns the slot for how a clip turns, such as "left90": by its root
// motion, else by its name.
func (c *clip) turn() string {
	degrees := exact.Degrees(float64(c.RootMotion.Yaw))
	side := "left"
	if math.Abs(degrees) < 45 {
		degrees = 90
		if strings.Contains(c.described, "180") {
			degrees = 180
		}
		if c.says("right") {
			degrees = -degrees
		} else if !c.says("left") {
			return "forward"
		}
	}
	if degrees < 0 {
		side = "right"
	}
	if math.Abs(degrees) > 135 {
		return side + "180"
	}
	return side + "90"
}

func (s *sorter) sortManeuvers(walks, jogs bool) {
	fill := func(slot string, test func(*clip) bool) *clip {
		c := s.best(func(c *clip) bool { return c.lasts() && c.stands && !c.says(otherWays...) && test(c) }, plainest)
		if c != nil {
			why := "by name"
			if degrees := exact.Degrees(float64(c.RootMotion.Yaw)); math.Abs(degrees) >= 45 {
				why += fmt.Sprintf("; it turns %.0f°", degrees)
			}
			s.put("locomotion."+slot, c, why)
		}
		return c
	}
	pair := func(group, suffix string, test func(c *clip, slot string) bool) {
		left := fill(group+".left"+suffix, func(c *clip) bool { return test(c, "left"+suffix) })
		right := fill(group+".right"+suffix, func(c *clip) bool { return test(c, "right"+suffix) })
		s.completePair("locomotion."+group+".left"+suffix, left, "locomotion."+group+".right"+suffix, right)
	}
	turns := func(group string, test func(*clip) bool) {
		for _, angle := range []string{"90", "180"} {
			pair(group, angle, func(c *clip, slot string) bool { return test(c) && c.turn() == slot })
		}
	}
	// A clip that names no foot serves for the left.
	feet := func(group string, test func(*clip) bool) {
		pair(group, "", func(c *clip, slot string) bool { return test(c) && c.says("right") == (slot == "right") })
	}
	leads := func(from, to string) func(*clip) bool {
		return func(c *clip) bool {
			i := slices.Index(c.words, "to")
			return i > 0 && i+1 < len(c.words) && c.words[i-1] == from && c.words[i+1] == to
		}
	}
	for _, gait := range []string{"walk", "jog"} {
		if gait == "walk" && !walks || gait == "jog" && !jogs {
			continue
		}
		starts := func(c *clip) bool {
			return !c.says("back") && (c.says(gait) && c.says("start") || leads("idle", gait)(c))
		}
		stops := func(c *clip) bool {
			return !c.says("back") && (c.says(gait) && c.says("stop") || leads(gait, "idle")(c))
		}
		fill(gait+"Starts.forward", func(c *clip) bool { return starts(c) && c.turn() == "forward" })
		turns(gait+"Starts", starts)
		fill(gait+"Stops.abrupt", func(c *clip) bool { return stops(c) && c.says("abrupt", "sudden", "quick") })
		if gait == "jog" {
			fill("jogStops.plant", stops)
			continue
		}
		fill("walkStops.slow", func(c *clip) bool { return stops(c) && c.says("slow") })
		feet("walkStops", stops)
	}
	if walks && jogs {
		feet("walkToJog", leads("walk", "jog"))
		feet("jogToWalk", leads("jog", "walk"))
	}
	turns("turns", func(c *clip) bool { return c.says("turn") && !c.says("walk", "jog", "sprint", "head") })
}
