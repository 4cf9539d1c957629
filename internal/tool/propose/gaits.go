package propose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/internal/exact"
)

// gait is an entry of a list of gaits in the making.
type gait struct {
	name    string
	forward *clip
	keyed   bool             // Whether the set has it under a key of its own, as the walk and the jog.
	ways    map[string]*clip // Its other loops, by key.
}

// way is a direction that a gait may have a loop for.
type way struct {
	key     string
	heading float64 // In degrees.
}

var ways = [...]way{
	{key: "backward", heading: 180},
	{key: "left", heading: 90},
	{key: "right", heading: -90},
	{key: "forwardLeft", heading: 45},
	{key: "forwardRight", heading: -45},
	{key: "backwardLeft", heading: 135},
	{key: "backwardRight", heading: -135},
}

// Two gaits differ in speed by at least this factor.
const gaitSpacing = 1.25

// way returns the key of the direction that a loop of steps goes in, or "" for forwards. Only
// one that is named for a diagonal has that, since plain strafes are often made on one.
func (c *clip) way() string {
	ahead := slices.ContainsFunc(tokens(c.described), func(word string) bool {
		return word == "fwd" || strings.HasPrefix(word, "forward")
	})
	diagonal := c.says("left", "right") && (ahead || c.says("back"))

	for _, w := range ways {
		if diagonal == (math.Mod(w.heading, 90) != 0) && c.heads(w.heading) && (diagonal || !c.heads(0)) {
			off := exact.Wrap(exact.V(c.Velocity).Yaw() - exact.Radians(w.heading))
			if math.Abs(off) <= exact.Radians(45) {
				return w.key
			}
		}
	}
	return ""
}

func (c *clip) diagonal() bool {
	return strings.HasSuffix(c.way(), "Left") || strings.HasSuffix(c.way(), "Right")
}

// sortMoreGaits lists the gaits that are slower than the walk or faster than the jog, and
// gives all of them any loops that are left for other directions.
func (s *sorter) sortMoreGaits(walk, jog *clip) {
	var gaits []*gait
	if walk != nil && walk.speed > 0 {
		gaits = append(gaits, &gait{name: "walk", forward: walk, keyed: true})
	}
	if jog != nil && jog.speed > 0 {
		gaits = append(gaits, &gait{name: "jog", forward: jog, keyed: true})
	}
	if gaits == nil {
		return
	}

	cycles := func(c *clip) bool { return c.steps() && c.stands && c.lasts() && !c.says(changeWords...) }
	slowest := gaits[0].forward.speed
	fastest := gaits[len(gaits)-1].forward.speed
	add := func(name string, test func(*clip) bool) {
		forward := func(c *clip) bool { return cycles(c) && c.heads(0) && !c.says("left", "right") && test(c) }
		if c := s.best(forward, ownFirst); c != nil {
			c.used = true
			gaits = append(gaits, &gait{name: name, forward: c})
		}
	}
	add("sneak", func(c *clip) bool { return c.only("sneak", "walk") && c.says("sneak") && c.speed*gaitSpacing < slowest })
	add("sprint", func(c *clip) bool { return c.only("sprint", "jog", "fast") && c.speed > fastest*gaitSpacing })

	// A built-in loop for another direction is left over only where the user's own has its place.
	s.sortWays(gaits, func(c *clip) bool { return cycles(c) && !c.stock() && c.plainlyOnFoot() && c.only(travelWords...) })
	s.putGaits("locomotion.gaits.-", gaits)
}

// ownFirst is the cost that prefers any of the user's clips to a built-in one, and then the plainest.
func ownFirst(c *clip) float64 {
	if c.stock() {
		return math.MaxFloat64
	}
	return plainest(c)
}

// travelWords are all that the name of a loop for plain travel may say.
var travelWords = []string{"walk", "jog", "sprint", "strafe", "back", "left", "right", "fast", "slow"}

// only reports whether the name has words, and none but these.
func (c *clip) only(words ...string) bool { return len(c.words) > 0 && len(c.besides(words...)) == 0 }

// sortWays gives each loop that does not go forwards to the gait that is nearest its speed.
func (s *sorter) sortWays(gaits []*gait, suits func(*clip) bool) {
	for _, c := range s.unused(func(c *clip) bool { return suits(c) && c.way() != "" }) {
		misfit := func(g *gait) float64 { return max(c.speed/g.forward.speed, g.forward.speed/c.speed) }
		nearest := gaits[0]
		for _, g := range gaits {
			if misfit(g) < misfit(nearest) {
				nearest = g
			}
		}

		if nearest.ways == nil {
			nearest.ways = map[string]*clip{}
		}
		if nearest.ways[c.way()] == nil {
			nearest.ways[c.way()] = c
			c.used = true
		}
	}
}

// putGaits writes gaits as items at a path, with any more keys.
func (s *sorter) putGaits(at string, gaits []*gait, more ...string) {
	for _, g := range gaits {
		keys := []string{"name: " + g.name}
		var speeds []string
		use := func(key string, c *clip) {
			why := "by name"
			if c.steps() && more == nil {
				why = fmt.Sprintf("%.2f m/s", c.speed)
			}
			keys = append(keys, key+": "+c.ref)
			speeds = append(speeds, why)
			s.guess(strings.TrimSuffix(at, "-")+g.name+"."+key, c, why)
		}

		if !g.keyed {
			use("forward", g.forward)
		}
		for _, w := range ways {
			if c := g.ways[w.key]; c != nil {
				use(w.key, c)
			}
		}
		if speeds != nil {
			s.set.add(at, flow(append(keys, more...)), strings.Join(speeds, ", "))
		}
	}
}
