package propose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/poise/poise/internal/exact"
)

// stanceWords are those that make an idle and some loops into a stance of that name.
var stanceWords = []string{"crouch", "crawl", "swim", "armed", "combat", "rifle", "pistol", "sword", "bow", "injured"}

// sortStances makes a stance of each idle that has a loop to go forwards with.
func (s *sorter) sortStances() {
	for _, word := range stanceWords {
		themed := func(c *clip) bool { return c.says(word) && c.loops && c.lasts() }
		idle := s.best(func(c *clip) bool { return themed(c) && c.says("idle") && c.only(word, "idle") }, plainest)
		if idle == nil {
			continue
		}

		afloat := word == "swim"
		travels := func(c *clip) bool {
			return themed(c) && c.only(append([]string{word}, travelWords...)...) && (afloat || c.steps())
		}
		gaits := s.stanceGaits(travels, afloat)
		if gaits == nil {
			continue
		}

		at := "locomotion.stances." + word
		s.put(at+".idle", idle, "by name")
		if !afloat {
			s.sortWays(gaits, travels)
			s.putGaits(at+".gaits.-", gaits)
			continue
		}

		s.putGaits(at+".gaits.-", gaits, s.swimmingSpeed(gaits[0].forward)...)
		s.set.add(at+".afloat", "true", "the feet are not pinned, and take no steps")
	}
}

// stanceGaits returns the loops that go forwards, one for each speed. Afloat, there is only one.
func (s *sorter) stanceGaits(travels func(*clip) bool, afloat bool) (gaits []*gait) {
	loops := s.unused(func(c *clip) bool {
		return travels(c) && !c.says("back", "left", "right", "strafe") && (afloat || c.heads(0))
	})
	slices.SortStableFunc(loops, func(a, b *clip) int { return cmp.Compare(a.speed, b.speed) })

	gaitNames := []string{"walk", "jog", "sprint"}
	if afloat {
		gaitNames = gaitNames[:1]
	}
	for _, c := range loops {
		n := len(gaits)
		if n == 0 || n < len(gaitNames) && c.speed > gaits[n-1].forward.speed*gaitSpacing {
			c.used = true
			gaits = append(gaits, &gait{name: gaitNames[n], forward: c})
		}
	}
	return gaits
}

// swimmingSpeed returns the key that a loop needs whose speed cannot be measured from its root.
func (s *sorter) swimmingSpeed(c *clip) []string {
	const usual = 120 // The rig's centimetres a second.
	if exact.V(c.RootMotion.Travel).Level() != (exact.Vec{}) {
		return []string{}
	}
	s.lack(fmt.Sprintf("The speed of clip %s cannot be measured: check the one that stands in.", c.ref))
	return []string{fmt.Sprintf("speed: %.2g", usual*s.body.Centimetre())}
}

// The speeds of impact, in m/s, from which landings play.
const softImpact, hardImpact = 1.5, 8

// sortAir finds the pieces of a jump. A whole jump in one clip is left to be an action.
func (s *sorter) sortAir() {
	inPlace := func(c *clip) bool { return exact.V(c.RootMotion.Travel).Level() == exact.Vec{} }
	takeOff := s.best(func(c *clip) bool {
		rises := c.says("start", "up", "takeoff", "off", "launch", "begin")
		return rises && inPlace(c) && c.only("jump", "start", "up", "takeoff", "off", "launch", "begin") && c.says("jump", "takeoff")
	}, ownFirst)
	fall := s.best(func(c *clip) bool {
		held := c.says("fall", "air", "idle") || slices.Contains(tokens(c.described), "loop")
		return held && c.loops && c.says("jump", "fall", "air") && c.only("jump", "fall", "air", "idle")
	}, ownFirst)
	if takeOff == nil && fall == nil {
		return
	}

	if takeOff != nil {
		s.put("locomotion.air.takeOff", takeOff, "by name")
	}
	if fall != nil {
		s.put("locomotion.air.fall", fall, "by name")
	}

	landing := func(hard bool, impact float64) {
		c := s.best(func(c *clip) bool {
			plain := c.only("land", "jump", "fall", "to", "soft", "light", "hard", "heavy")
			return c.says("land") && plain && hard == c.says("hard", "heavy")
		}, ownFirst)
		if c != nil {
			s.put("locomotion.air.landings.-", c, "by name", fmt.Sprintf("speed: %g", impact))
		}
	}
	landing(false, softImpact)
	landing(true, hardImpact)
}
