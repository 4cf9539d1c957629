package layers

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// The ways that the legs can travel, from the facing. Snapshots hold these numbers.
const (
	forwardWay  = iota
	reversedWay // Backwards, by playing the forward loops in reverse.
	backWay     // With no loops of its own, it is the same.
	leftWay
	rightWay
	forwardLeftWay
	forwardRightWay
	backLeftWay
	backRightWay
	wayCount
)

// wayHeadings is the yaw from the facing to each way.
var wayHeadings = [wayCount]float64{
	reversedWay:     math.Pi,
	backWay:         math.Pi,
	leftWay:         math.Pi / 2,
	rightWay:        -math.Pi / 2,
	forwardLeftWay:  math.Pi / 4,
	forwardRightWay: -math.Pi / 4,
	backLeftWay:     3 * math.Pi / 4,
	backRightWay:    -3 * math.Pi / 4,
}

const (
	// A way is kept until another is this much nearer the travel.
	wayLoyalty = 15 * degree
	// Sideways travel with no clip for it is walked forwards rather than backwards.
	backwardCost = 10 * degree
	// A way whose loops are all far too slow or too fast costs up to this much.
	misfitCost = 180 * degree
)

// ladder is the strides that go one way, each faster than the one before.
type ladder []int32

func (l ladder) slowest(set *content) *stride { return &set.strides[l[0]] }

func (l ladder) fastest(set *content) *stride { return &set.strides[l[len(l)-1]] }

// course is the two strides that a speed lies between, and how they are played.
type course struct {
	slow, fast int32
	share      float64 // The faster's.
	sense      float64 // 1 as authored, or -1 in reverse.
	heading    float64 // The way that they then travel.
}

// course returns the blend that goes a way at a speed. The stance must have that
// way, unless it is backwards.
func (s *stance) course(b *body, way int32, speed float64) course {
	set := b.content()
	rungs := s.ways[way]
	sense := 1.0
	if len(rungs) == 0 {
		rungs = s.ways[forwardWay]
		sense = -1
	}

	for len(rungs) > 2 && speed >= set.strides[rungs[1]].speed {
		rungs = rungs[1:]
	}
	slow := rungs.slowest(set)
	c := course{slow: rungs[0], fast: rungs[0], sense: sense, heading: slow.heading}
	if len(rungs) > 1 {
		fast := &set.strides[rungs[1]]
		c.fast = rungs[1]
		c.share = fasterShare(slow, fast, speed, b.config.Locomotion.RateMax)
		c.heading += exact.Mul(c.share, exact.Wrap(fast.heading-slow.heading))
	}

	if sense < 0 {
		c.heading = math.Pi
	}
	return c
}

// fasterShare returns the faster stride's share of the blend that goes at a speed. A
// little above the walk's own speed, a quicker walk looks better than a hint of jog.
func fasterShare(slow, fast *stride, speed, rateMax float64) float64 {
	hurried := min(slow.speed*rateMax, exact.Lerp(slow.speed, fast.speed, 0.5))
	blended := exact.Lerp(slow.speed, fast.speed, exact.Unlerp(hurried, fast.speed, speed))

	// A blend covers the mean distance of a cycle in the mean time.
	gained := exact.Mul(blended-slow.speed, slow.cycle)
	lacking := exact.Mul(fast.speed-blended, fast.cycle)
	return gained / (gained + lacking)
}

// nearestWay returns the way that best suits the travel. Backwards is one even with no clip.
func (g *gait) nearestWay(b *body, s *stance, t *travel) int32 {
	if t.turning {
		return forwardWay
	}

	heading := t.velocity.Yaw()
	reversing := g.reverses(t)
	best := int32(forwardWay)
	least := math.Inf(1)
	for way := range int32(wayCount) {
		exists := len(s.ways[way]) > 0 || way == backWay
		if way == reversedWay {
			exists = t.agile && len(s.ways[backWay]) > 0
		}
		if !exists {
			continue
		}

		hipYaw := exact.Wrap(heading - s.course(b, way, t.pace).heading)
		cost := math.Abs(hipYaw)
		if reversing {
			// Stepping back the way that it came is quicker than swinging the hips round.
			cost += exact.Mul(0.5, math.Abs(hipYaw-float64(g.next.hipYaw)))
		}
		if way == g.way && g.next.amount > 0 {
			cost -= wayLoyalty
		}
		if way == backWay || way == reversedWay {
			cost += backwardCost
		}
		if way == reversedWay {
			cost += 2 * wayLoyalty // Loops that were made for it look better.
		}
		if t.agile {
			cost += exact.Mul(misfitCost, s.misfit(b, way, t.pace))
		}

		if cost < least {
			best = way
			least = cost
		}
	}
	return best
}

// misfit returns how much worse a way's loops suit a speed than the forward ones, from 0 to 1.
func (s *stance) misfit(b *body, way int32, speed float64) float64 {
	set := b.content()
	rungs := s.ways[way]
	if len(rungs) == 0 {
		return 0
	}

	forward := s.ways[forwardWay]
	speed = exact.Clamp(speed, forward.slowest(set).speed, forward.fastest(set).speed)
	least := exact.Mul(rungs.slowest(set).speed, 0.5)
	most := exact.Mul(rungs.fastest(set).speed, b.config.Locomotion.RateMax*(1+mostStretch))
	return max(1-speed/least, 1-most/speed, 0)
}
