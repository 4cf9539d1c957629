package propose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/internal/exact"
)

// leastTurn is the degrees of root motion from which a clip counts as turning.
const leastTurn = 45

// sortManeuvers finds the starts, stops, changes of gait and turns on the spot.
func (s *sorter) sortManeuvers(walks, jogs bool) {
	if walks {
		s.sortStarts("walk")
		s.sortStops("walk")
	}
	if jogs {
		s.sortStarts("jog")
		s.sortStops("jog")
	}
	if walks && jogs {
		s.fillByFoot("walkToJog", func(c *clip) bool { return c.leads("walk", "jog") })
		s.fillByFoot("jogToWalk", func(c *clip) bool { return c.leads("jog", "walk") })
	}
	s.fillByTurn("turns", func(c *clip) bool { return c.says("turn") && !c.says("walk", "jog", "sprint", "head") })
}

func (s *sorter) sortStarts(gait string) {
	starts := func(c *clip) bool {
		named := c.says(gait) && c.says("start")
		return !c.says("back") && (named || c.leads("idle", gait))
	}
	s.fill(gait+"Starts.forward", func(c *clip) bool { return starts(c) && c.turn() == "forward" })
	s.fillByTurn(gait+"Starts", starts)
}

func (s *sorter) sortStops(gait string) {
	stops := func(c *clip) bool {
		named := c.says(gait) && c.says("stop")
		return !c.says("back") && (named || c.leads(gait, "idle"))
	}
	s.fill(gait+"Stops.abrupt", func(c *clip) bool { return stops(c) && c.says("abrupt", "sudden", "quick") })
	if gait == "jog" {
		s.fill("jogStops.plant", stops)
		return
	}
	s.fill("walkStops.slow", func(c *clip) bool { return stops(c) && c.says("slow") })
	s.fillByFoot("walkStops", stops)
}

// fill puts the plainest standing clip that passes a test at a path below
// locomotion. It returns that clip, or nil.
func (s *sorter) fill(at string, test func(*clip) bool) *clip {
	c := s.best(func(c *clip) bool { return c.lasts() && c.stands && !c.says(otherWays...) && test(c) }, plainest)
	if c == nil {
		return nil
	}

	why := "by name"
	if degrees := exact.Degrees(float64(c.RootMotion.Yaw)); math.Abs(degrees) >= leastTurn {
		why += fmt.Sprintf("; it turns %.0f°", degrees)
	}
	s.put("locomotion."+at, c, why)
	return c
}

// fillPair fills a group's left and right keys that end in a suffix. If only one
// has a clip, the other gets its mirror image.
func (s *sorter) fillPair(group, suffix string, test func(c *clip, key string) bool) {
	leftKey := "left" + suffix
	rightKey := "right" + suffix
	left := s.fill(group+"."+leftKey, func(c *clip) bool { return test(c, leftKey) })
	right := s.fill(group+"."+rightKey, func(c *clip) bool { return test(c, rightKey) })
	s.completePair("locomotion."+group+"."+leftKey, left, "locomotion."+group+"."+rightKey, right)
}

// fillByTurn fills a group's quarter and half turns.
func (s *sorter) fillByTurn(group string, test func(*clip) bool) {
	for _, angle := range []string{"90", "180"} {
		s.fillPair(group, angle, func(c *clip, key string) bool { return test(c) && c.turn() == key })
	}
}

// fillByFoot fills a group's clip for each foot. One that names no foot serves for the left.
func (s *sorter) fillByFoot(group string, test func(*clip) bool) {
	s.fillPair(group, "", func(c *clip, key string) bool { return test(c) && c.says("right") == (key == "right") })
}

// leads reports whether the name has the words "FROM to TO".
func (c *clip) leads(from, to string) bool {
	i := slices.Index(c.words, "to")
	return i > 0 && i+1 < len(c.words) && c.words[i-1] == from && c.words[i+1] == to
}

// turn returns the key for how a clip turns, such as "left90": by its root
// motion, else by its name.
func (c *clip) turn() string {
	degrees := exact.Degrees(float64(c.RootMotion.Yaw))
	if math.Abs(degrees) < leastTurn {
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

	side := "left"
	if degrees < 0 {
		side = "right"
	}
	if math.Abs(degrees) > 135 {
		return side + "180"
	}
	return side + "90"
}
