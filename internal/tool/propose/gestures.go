package propose

import (
	"fmt"

	"github.com/poise/poise/anim"
)

var (
	introWords = []string{"intro", "enter", "start", "begin", "down"}
	outroWords = []string{"outro", "exit", "end", "stop", "land", "up"}
)

// gestureKinds gives the loops of the dialogue states, and what to say if there is none.
var gestureKinds = [...]struct{ key, lacking string }{
	{key: "talk", lacking: "No talk clip: speaking shows no gestures."},
	{key: "listen", lacking: "No listen clip: the character idles while it listens."},
	{key: "think", lacking: "No think clip: the character idles while it thinks."},
}

func (s *sorter) sortGestures() {
	var mask []string
	if !s.hasMask("upper") {
		mask = []string{"mask: full"}
	}

	for _, kind := range gestureKinds {
		fits := func(c *clip) bool {
			busy := c.says(otherWays...) || c.says("walk", "jog", "phone")
			return c.says(kind.key) && c.lasts() && c.stands && !busy
		}
		loops := s.unused(func(c *clip) bool { return fits(c) && !c.isEnd() })
		for i, c := range loops {
			keys := mask
			if i == 0 {
				keys = append(s.takeEnds(fits), mask...)
			}
			s.put(kind.key+".-", c, c.known(), keys...)
		}
		if loops == nil {
			s.lack(kind.lacking)
		}
	}
}

func (s *sorter) hasMask(name string) bool {
	_, err := s.library.Mask(name)
	return err == nil
}

// takeEnds returns the keys for the intro and outro among the clips that pass a test.
func (s *sorter) takeEnds(test func(*clip) bool) (keys []string) {
	take := func(key string, words []string) {
		if c := s.best(func(c *clip) bool { return test(c) && c.says(words...) }, plainest); c != nil {
			c.used = true
			keys = append(keys, key+": "+c.ref)
		}
	}
	take("intro", introWords)
	take("outro", outroWords)
	return keys
}

func (s *sorter) sortPointing() {
	if !s.body.Humanoid.HasArm(anim.Left) && !s.body.Humanoid.HasArm(anim.Right) {
		return
	}

	points := func(c *clip) bool { return c.Pointing != nil && c.stands && c.speed == 0 }
	all := s.unused(func(c *clip) bool { return points(c) && c.says("point") })
	why := "by name"
	if all == nil {
		all = s.unused(func(c *clip) bool { return points(c) && !c.armsOut && c.says("interact", "press", "show") })
		why = "a guess"
	}

	var byArm [2]*clip
	for _, c := range all {
		byArm[c.Pointing.Arm] = c
		measured := fmt.Sprintf("the %v arm is out at %.2f s", c.Pointing.Arm, c.Pointing.Apex.Seconds())
		s.put("pointing.-", c, why+"; "+measured)
	}
	s.completePair("pointing.-", byArm[anim.Left], "pointing.-", byArm[anim.Right])
	if all == nil {
		s.lack("No pointing clip: the arms are raised procedurally.")
	}
}
