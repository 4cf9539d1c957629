package layers

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// The names that every set has for gaits, whose numbers are those of their strides.
var firstGaitNames = [...]string{walkStride: "walk", jogStride: "jog"}

// strideWays is the way that each of the first strides goes.
var strideWays = [firstStrides]int{backStride: backWay, leftStride: leftWay, rightStride: rightWay}

// mostStrides is how many loops a mix can number.
const mostStrides = math.MaxInt16 / 2

// byWay returns a gait's clips, with their keys.
func (g *GaitClips) byWay() [wayCount]struct{ key, clip string } {
	return [wayCount]struct{ key, clip string }{
		forwardWay:      {key: "forward", clip: g.Forward},
		backWay:         {key: "backward", clip: g.Backward},
		leftWay:         {key: "left", clip: g.Left},
		rightWay:        {key: "right", clip: g.Right},
		forwardLeftWay:  {key: "forwardLeft", clip: g.ForwardLeft},
		forwardRightWay: {key: "forwardRight", clip: g.ForwardRight},
		backLeftWay:     {key: "backwardLeft", clip: g.BackwardLeft},
		backRightWay:    {key: "backwardRight", clip: g.BackwardRight},
	}
}

// compileOwnStance makes the first stance, from the set's idles and all its gaits.
func (c *compiler) compileOwnStance() {
	l := &c.set.Locomotion
	out := c.out
	for _, name := range firstGaitNames {
		out.gaitNames.add(name)
	}

	own := stance{idles: out.idles, idleChances: out.idleChances}
	for i, way := range strideWays {
		s := out.strides[i]
		if s.clip == 0 {
			continue
		}

		number := int32(i)
		if len(l.Gaits) > 0 {
			number = c.addStride(s) // The first two are about to be overwritten.
		}
		own.ways[way] = append(own.ways[way], number)
		if way != forwardWay {
			continue
		}

		name := int32(i)
		if l.Walk == "" && len(l.Gaits) > 0 {
			name = jogStride
		}
		own.gaits = append(own.gaits, namedGait{name: name, speed: s.speed})
	}

	if len(l.Gaits) > 0 {
		c.addGaits("locomotion", &own, l.Gaits)
		c.findWalkAndJog(&own)
	} else if forward := own.ways[forwardWay]; len(forward) == 2 && own.gaits[1].speed <= own.gaits[0].speed {
		own.ways[forwardWay] = forward[:1]
	}

	out.stanceNames.add(StanceStand)
	out.stances = []stance{own}
}

func (c *compiler) addStride(s stride) int32 {
	c.out.strides = append(c.out.strides, s)
	return int32(len(c.out.strides) - 1)
}

// addGaits measures a list of gaits, and sorts each way's strides by speed.
func (c *compiler) addGaits(path string, s *stance, gaits []GaitClips) {
	s.listed = true
	for i := range gaits {
		c.addGait(problem.Index(path+".gaits", i), s, &gaits[i])
	}
	if len(c.out.strides) > mostStrides {
		c.problems.Addf(path+".gaits", "a set has room for %d loops", mostStrides)
	}

	speed := func(stride int32) float64 { return c.out.strides[stride].speed }
	for way, rungs := range s.ways {
		slices.SortStableFunc(rungs, func(a, b int32) int { return cmp.Compare(speed(a), speed(b)) })
		s.ways[way] = slices.CompactFunc(rungs, func(a, b int32) bool { return speed(a) == speed(b) })
	}
}

func (c *compiler) addGait(path string, s *stance, g *GaitClips) {
	c.checkRanges(path, g)
	text := cmp.Or(g.Name, g.Forward)
	name, _ := c.out.gaitNames.add(text)
	known := slices.ContainsFunc(s.gaits, func(other namedGait) bool { return other.name == name })
	switch {
	case g.Forward == "" && !known:
		c.problems.Addf(path+".forward", "a gait needs a clip that goes forwards")
		return
	case g.Forward != "" && known || isAuto(text):
		c.problems.Addf(path+".name", "the name %q is taken", text)
	}

	for way, named := range g.byWay() {
		loop := c.stride(path+"."+named.key, named.clip, loopOptions{
			heading: wayHeadings[way],
			speed:   g.Speed,
			afloat:  s.afloat,
		})
		if loop.clip == 0 {
			continue
		}
		if loop.speed == 0 {
			c.problems.Addf(path+"."+named.key, "clip %q does not seem to travel, so the gait needs a speed", named.clip)
			continue
		}

		s.ways[way] = append(s.ways[way], c.addStride(loop))
		if way == forwardWay {
			s.gaits = append(s.gaits, namedGait{name: name, speed: loop.speed})
		}
	}
}

// findWalkAndJog sets the strides that routes and maneuvers know as the walk and the jog. If no
// gaits have those names, they are the one nearest a walking pace and the next that is faster.
func (c *compiler) findWalkAndJog(s *stance) {
	if !s.walks() {
		return
	}
	strides := c.out.strides
	forward := s.ways[forwardWay]
	rungAt := func(speed float64) int {
		return slices.IndexFunc(forward, func(i int32) bool { return strides[i].speed == speed })
	}

	walk := rungAt(s.gaitSpeed(walkStride, exact.Mul(defaultWalkSpeed*100, c.centimetre)))
	next := strides[forward[min(walk+1, len(forward)-1)]]
	jog := rungAt(s.gaitSpeed(jogStride, next.speed))

	strides[walkStride] = strides[forward[walk]]
	strides[jogStride] = stride{}
	if jog > walk {
		strides[jogStride] = strides[forward[jog]]
	}
}

// compileStances adds the other stances. Each has the number that earlier profiles gave
// its name, so that a character stays in it through a change of profile.
func (c *compiler) compileStances() {
	out := c.out
	if len(c.sets) > 0 {
		for _, name := range c.sets[len(c.sets)-1].stanceNames.names[1:] {
			out.stanceNames.add(name)
			out.stances = append(out.stances, stance{})
		}
	}

	stances := c.set.Locomotion.Stances
	for _, name := range slices.Sorted(maps.Keys(stances)) {
		path := "locomotion.stances." + name
		i, fresh := out.stanceNames.add(name)
		if fresh {
			out.stances = append(out.stances, stance{})
		}
		if name == "" || i == 0 || out.stances[i].idles != nil {
			c.problems.Addf(path, "the name is empty or repeats another stance's")
			continue
		}
		out.stances[i] = c.stance(path, stances[name])
	}
}

// stance compiles a stance, which takes what it lacks from the set's own.
func (c *compiler) stance(path string, given Stance) stance {
	s := c.out.stances[0]
	s.afloat = given.Afloat
	if len(given.Idle) == 0 && len(given.Gaits) == 0 {
		c.problems.Addf(path, "a stance needs an idle or gaits")
	}

	if len(given.Idle) > 0 {
		s.idles, s.idleChances = c.idleVariants(path+".idle", given.Idle)
	}
	if len(given.Gaits) > 0 {
		s.ways = [wayCount]ladder{}
		s.gaits = nil
		c.addGaits(path, &s, given.Gaits)
	}
	return s
}
