package layers

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// The loops that the gait blends.
const (
	walkStride = iota
	jogStride
	backStride
	leftStride
	rightStride
	strideCount
)

// stride is a measured locomotion loop. On the phase that they all share, 0 is
// the middle of the left foot's contact.
type stride struct {
	clip    clipID  // Zero if the set has no such clip.
	speed   float64 // In model space.
	heading float64 // The way that it travels, even with no clip.
	length  time.Duration
	cycle   float64 // In seconds.
	cycles  int64   // In the clip.
	offset  float64 // The fraction of the clip that lies before phase 0.
	contact [mostLegs]contact
	steps   bool // Whether the contacts were measured.
}

// timeAt returns the time in the clip at a phase of the gait's lap.
func (s *stride) timeAt(lap int64, phase float64) time.Duration {
	if s.cycles > 1 {
		phase = (float64(lap%s.cycles) + phase) / float64(s.cycles)
	}
	return playback.TimeIn(s.length, exact.Frac(s.offset+phase))
}

// strideSpeed returns a stride's own speed in the world.
func (b *body) strideSpeed(stride int32) float64 { return b.content().strides[stride].speed * b.scale }

// strideFor returns the walk or the jog, whichever is nearer a speed in the world.
func (b *body) strideFor(speed float64) int32 {
	s := &b.content().strides
	if s[jogStride].clip != 0 && 2*speed > (s[walkStride].speed+s[jogStride].speed)*b.scale {
		return jogStride
	}
	return walkStride
}

// gaitMix is a blend of strides.
type gaitMix struct {
	shares   [strideCount]float32 // They sum to 1.
	amount   float32              // The weight of all of them against the idle.
	stretch  float32              // How much longer than authored the steps are, as a fraction.
	hipYaw   float32              // How far the legs turn from the facing to the travel.
	contacts [mostLegs]contact    // Blended by the shares.
	steps    bool                 // Whether they are known: whether all the strides' were measured.
}

// lerp sets the mix to a fraction of the way from a to b.
func (mix *gaitMix) lerp(a, b *gaitMix, fraction float32) {
	lerp := func(a, b float32) float32 { return float32(a*(1-fraction)) + float32(b*fraction) }
	for i := range mix.shares {
		mix.shares[i] = lerp(a.shares[i], b.shares[i])
	}
	mix.amount = lerp(a.amount, b.amount)
	mix.stretch = lerp(a.stretch, b.stretch)
	mix.hipYaw = lerp(a.hipYaw, b.hipYaw)

	mix.steps = a.steps && b.steps
	for leg := range mix.contacts {
		mix.contacts[leg] = contact{
			middle: exact.Lerp(a.contacts[leg].middle, b.contacts[leg].middle, float64(fraction)),
			half:   exact.Lerp(a.contacts[leg].half, b.contacts[leg].half, float64(fraction)),
		}
	}
}

// shiftShares moves the shares towards a target, none by more than most. They all
// go the same fraction of their way, so they still sum to 1.
func (mix *gaitMix) shiftShares(target *[strideCount]float64, most float64) {
	widest := 0.0
	for i, share := range &mix.shares {
		widest = max(widest, math.Abs(target[i]-float64(share)))
	}

	fraction := min(most/max(widest, tiny), 1)
	for i, share := range &mix.shares {
		mix.shares[i] = float32(exact.Lerp(float64(share), target[i], fraction))
	}
}

// authored returns the mix's heaviest stride and, at a playback rate of 1, its
// cycles in a second and the distance that it covers in a cycle.
func (mix *gaitMix) authored(set *content) (lead clipID, frequency, distance float64) {
	var lengths [strideCount]time.Duration
	var weights [strideCount]float64
	for i, share := range &mix.shares {
		if share > 0 {
			s := &set.strides[i]
			lengths[i] = exact.Duration(s.cycle)
			weights[i] = float64(share)
			distance += exact.Mul(weights[i], s.speed*s.cycle)
		}
	}

	blend := playback.NewMix(lengths[:], weights[:])
	return set.strides[blend.Lead].clip, blend.Rate / exact.Seconds(blend.Length), distance
}

// jogShare returns the jog's share of the blend that goes at a speed. A little
// above the walk's own speed, a quicker walk looks better than a hint of jog.
func (c *content) jogShare(speed, rateMax float64) float64 {
	walk := &c.strides[walkStride]
	jog := &c.strides[jogStride]
	if jog.clip == 0 || jog.speed <= walk.speed {
		return 0
	}

	fastestWalk := min(walk.speed*rateMax, exact.Lerp(walk.speed, jog.speed, 0.5))
	blended := exact.Lerp(walk.speed, jog.speed, exact.Unlerp(fastestWalk, jog.speed, speed))

	// A blend covers the mean distance of a cycle in the mean time.
	gained := exact.Mul(blended-walk.speed, walk.cycle)
	lacking := exact.Mul(jog.speed-blended, jog.cycle)
	return gained / (gained + lacking)
}

// stride returns the stride that one of the mix's shares is of.
func (mix *gaitMix) stride(set *content, slot int) *stride { return &set.strides[slot] }
