package layers

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/problem"
)

// airClips is a set's clips for jumps and falls.
type airClips struct {
	takeOff, fall airClip
	landings      []airClip // The softest first.
}

// airClip is a measured take-off, fall or landing.
type airClip struct {
	id      clipID
	lands   bool
	speed   float64       // The least impact of a landing.
	begin   time.Duration // Where the feet leave the ground, or reach it.
	samples []airSample   // One for each airSpacing.
}

// airSample is one moment of an air clip.
type airSample struct {
	hips  exact.Vec // From where the idle has them.
	clear float64   // The height of the lowest toe over its rest; 0 without legs.
	// lift takes out any rise of the clip's own, since the root rises, but leaves the toes above the root.
	lift float64
}

const (
	airSpacing   = time.Second / 120
	airClearance = 3 // The least centimetres between a toe in the air and the root's level.
)

func (c *airClip) at(t time.Duration) airSample {
	i := min(int(t/airSpacing), len(c.samples)-2)
	fraction := min(float64(t-time.Duration(i)*airSpacing)/float64(airSpacing), 1)
	a := &c.samples[i]
	b := &c.samples[i+1]
	return airSample{hips: a.hips.Lerp(b.hips, fraction), lift: exact.Lerp(a.lift, b.lift, fraction)}
}

// find returns the air clip with an ID, or nil.
func (c *airClips) find(id clipID) *airClip {
	switch id {
	case c.takeOff.id:
		return &c.takeOff
	case c.fall.id:
		return &c.fall
	}
	for i := range c.landings {
		if c.landings[i].id == id {
			return &c.landings[i]
		}
	}
	return nil
}

// landingFor returns the hardest landing that an impact is enough for, or nil, and its weight.
func (c *airClips) landingFor(b *body, impact float64) (landing *airClip, weight float64) {
	for i := len(c.landings) - 1; i > 0; i-- {
		if impact >= c.landings[i].speed {
			return &c.landings[i], 1
		}
	}
	if len(c.landings) == 0 || impact < c.landings[0].speed {
		return nil, 0
	}
	return &c.landings[0], min(impact/(fullImpact*b.walkingPace()), 1)
}

func (c *compiler) compileAir() {
	idle := c.firstIdle()
	if idle == nil {
		return
	}
	pose := anim.NewPose(c.body.Skeleton)
	pose.Sample(idle, 0)
	standing := exact.V(pose.Position(c.body.Pelvis))
	c.out.hipHeight = standing.Y

	given := &c.set.Locomotion.Air
	out := &c.out.air
	out.takeOff = c.airClip("locomotion.air.takeOff", given.TakeOff, standing)
	out.takeOff.findLiftOff()
	out.fall = c.airClip("locomotion.air.fall", given.Fall, standing)

	for i := range given.Landings {
		path := problem.Index("locomotion.air.landings", i)
		if landing := c.landing(path, &given.Landings[i], standing); landing.id != 0 {
			out.landings = append(out.landings, landing)
		}
	}
	slices.SortStableFunc(out.landings, func(a, b airClip) int { return cmp.Compare(a.speed, b.speed) })
}

func (c *compiler) landing(path string, given *Landing, standing exact.Vec) airClip {
	c.checkRanges(path, given)
	if given.Clip == "" {
		c.problems.Addf(path+".clip", "a clip is required")
	}
	clip := c.airClip(path+".clip", given.Clip, standing)
	if clip.id == 0 {
		return clip
	}

	clip.lands = true
	clip.speed = given.Speed
	clip.findTouchdown(2 * c.centimetre)
	for i := range clip.samples {
		clip.samples[i].lift = 0
	}
	c.walkWith(path, clip.id, given.Clip, c.idleName)
	return clip
}

// airClip measures a clip, if one is named, given where the idle has the hips.
func (c *compiler) airClip(path, name string, standing exact.Vec) airClip {
	id := c.optional(path, name, false, 0, arbiter.RankLocomotion)
	if id == 0 {
		return airClip{}
	}
	added := &c.clips[id]
	added.feet = c.body.Feet(added.baked, movingFeetRate)

	clip := airClip{id: id, samples: make([]airSample, added.length/airSpacing+2)}
	pose := anim.NewPose(c.body.Skeleton)
	for i := range clip.samples {
		t := min(time.Duration(i)*airSpacing, added.length)
		pose.Sample(added.baked, t)

		s := &clip.samples[i]
		s.hips = exact.V(pose.Position(c.body.Pelvis)).Sub(standing)
		s.lift = -max(s.hips.Y, 0)
		if c.legs != nil {
			s.clear = c.lowestToe(added.feet, t)
			s.lift = max(s.lift, exact.Mul(airClearance, c.centimetre)-s.clear)
		}
	}
	return clip
}

// lowestToe returns the least height of any toe over its rest, at a time of a clip.
func (c *compiler) lowestToe(feet *measure.Feet, t time.Duration) float64 {
	var legs [mostLegs]measure.Leg
	feet.Add(&legs, t, 1)

	lowest := math.Inf(1)
	for i := range c.legs {
		lowest = min(lowest, legs[i].Toe.Y-c.legs[i].floor)
	}
	return lowest
}

func byHipHeight(a, b airSample) int { return cmp.Compare(a.hips.Y, b.hips.Y) }

// findLiftOff begins a take-off after its crouch: where the hips are most of the way up again.
func (c *airClip) findLiftOff() {
	const risen = 0.75
	if c.id == 0 {
		return
	}

	highest := slices.Index(c.samples, slices.MaxFunc(c.samples, byHipHeight))
	rising := c.samples[:highest+1]
	lowest := slices.Index(rising, slices.MinFunc(rising, byHipHeight))
	enough := exact.Lerp(rising[lowest].hips.Y, min(rising[highest].hips.Y, 0), risen)

	i := lowest
	for i < highest && rising[i].hips.Y < enough {
		i++
	}
	c.begin = time.Duration(i) * airSpacing
}

// findTouchdown begins a landing after its fall: where a toe is near the ground and the
// hips are no higher than in the idle, or else where they are lowest.
func (c *airClip) findTouchdown(near float64) {
	lowest := slices.Index(c.samples, slices.MinFunc(c.samples, byHipHeight))
	i := 0
	for i < lowest && (c.samples[i].clear > near || c.samples[i].hips.Y > 0) {
		i++
	}
	c.begin = time.Duration(i) * airSpacing
}
