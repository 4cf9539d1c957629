package layers

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// The first of a set's strides, which are there even with no clip.
const (
	walkStride = iota
	jogStride
	backStride
	leftStride
	rightStride
	firstStrides
)

// mixSlots is how many strides can play at once: two gaits, and those that they are
// taking over from after changes of speed, way and stance.
const mixSlots = 8

// stride is a measured locomotion loop. On the phase that they all share, 0 is
// the middle of the left foot's contact.
type stride struct {
	clip     clipID  // Zero if the set has no such clip.
	speed    float64 // In model space.
	heading  float64 // The way that it travels, even with no clip.
	length   time.Duration
	cycle    float64 // In seconds.
	cycles   int64   // In the clip.
	offset   float64 // The fraction of the clip that lies before phase 0.
	contact  [mostLegs]contact
	steps    bool // Whether the contacts were measured.
	retraced bool // Whether the clip plays backwards as the phase goes forwards.
}

// timeAt returns the time in the clip at a phase of the gait's lap.
func (s *stride) timeAt(lap int64, phase float64) time.Duration {
	if s.cycles > 1 {
		phase = (float64(lap%s.cycles) + phase) / float64(s.cycles)
	}
	if s.retraced {
		phase = -phase
	}
	return playback.TimeIn(s.length, exact.Frac(s.offset+phase))
}

// strideSpeed returns a stride's own speed in the world.
func (b *body) strideSpeed(stride int32) float64 { return b.content().strides[stride].speed * b.scale }

// strideFor returns the walk or the jog, whichever is nearer a speed in the world.
func (b *body) strideFor(speed float64) int32 {
	s := b.content().strides
	if s[jogStride].clip != 0 && 2*speed > (s[walkStride].speed+s[jogStride].speed)*b.scale {
		return jogStride
	}
	return walkStride
}

// gaitMix is a blend of strides.
type gaitMix struct {
	shares   [mixSlots]float32 // They sum to 1.
	amount   float32           // The weight of all of them against the idle.
	stretch  float32           // How much longer than authored the steps are, as a fraction.
	hipYaw   float32           // How far the legs turn from the facing to the travel.
	lift     float32           // How much higher than authored the feet swing.
	sink     float32           // How much lower the hips are.
	contacts [mostLegs]contact // Blended by the shares.
	steps    bool              // Whether they are known: whether all the strides' were measured.
	manyLegs bool              // Whether any but the first two contacts count.
	// offsets is the number of each share's stride, less that of the share.
	offsets [mixSlots]int16
}

// stride returns the stride that one of the mix's shares is of.
func (mix *gaitMix) stride(set *content, slot int) *stride { return &set.strides[mix.number(slot)] }

func (mix *gaitMix) number(slot int) int { return slot + int(mix.offsets[slot]) }

// shareOf returns how much of the mix plays a clip.
func (mix *gaitMix) shareOf(set *content, clip clipID) (sum float32) {
	for slot, share := range &mix.shares {
		if share > 0 && mix.stride(set, slot).clip == clip {
			sum += share
		}
	}
	return sum
}

// slotFor returns the slot that has a stride, or else gives it one that has no share and is
// not yet wanted. If there is none, it returns that of the heaviest, so that the others empty.
func (mix *gaitMix) slotFor(stride int32, wanted *[mixSlots]float64) int {
	free := -1
	heaviest := 0
	for slot, share := range &mix.shares {
		if mix.number(slot) == int(stride) {
			return slot
		}
		if share == 0 && wanted[slot] == 0 {
			free = slot
		}
		if share > mix.shares[heaviest] {
			heaviest = slot
		}
	}

	if free < 0 {
		return heaviest
	}
	mix.offsets[free] = int16(int(stride) - free)
	return free
}

// lerp sets the mix to a fraction of the way from a to b.
func (mix *gaitMix) lerp(a, b *gaitMix, fraction float32) {
	lerp := func(a, b float32) float32 { return float32(a*(1-fraction)) + float32(b*fraction) }
	for i := range mix.shares {
		mix.shares[i] = lerp(a.shares[i], b.shares[i])
	}
	mix.offsets = b.offsets
	mix.amount = lerp(a.amount, b.amount)
	mix.stretch = lerp(a.stretch, b.stretch)
	mix.lift = lerp(a.lift, b.lift)
	mix.sink = lerp(a.sink, b.sink)
	mix.hipYaw = lerp(a.hipYaw, b.hipYaw)

	mix.steps = a.steps && b.steps
	mix.manyLegs = a.manyLegs || b.manyLegs
	legs := 2
	if mix.manyLegs {
		legs = mostLegs
	}
	for leg := range legs {
		mix.contacts[leg] = contact{
			middle: exact.Lerp(a.contacts[leg].middle, b.contacts[leg].middle, float64(fraction)),
			half:   exact.Lerp(a.contacts[leg].half, b.contacts[leg].half, float64(fraction)),
		}
	}
}

// trimContacts takes from each end of the contacts what a foot's pin takes to close and to open. At
// a sprint the ground goes far in that time, and the foot would be left out of the leg's reach.
// So it takes more with the speed, which is given in walking paces.
func (mix *gaitMix) trimContacts(legs int, paces float64) {
	trim := exact.Mul(swingRamp, exact.Lerp(0.5, 1, exact.Unlerp(3, 6, paces)))
	for leg := range legs {
		c := &mix.contacts[leg]
		c.half = max(c.half-trim, exact.Mul(0.45, c.half))
	}
}

// shiftShares moves the shares towards a target, none by more than most. They all
// go the same fraction of their way, so they still sum to 1.
func (mix *gaitMix) shiftShares(target *[mixSlots]float64, most float64) {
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
	var lengths [mixSlots]time.Duration
	var weights [mixSlots]float64
	for i, share := range &mix.shares {
		if share > 0 {
			s := mix.stride(set, i)
			lengths[i] = exact.Duration(s.cycle)
			weights[i] = float64(share)
			distance += exact.Mul(weights[i], s.speed*s.cycle)
		}
	}

	blend := playback.NewMix(lengths[:], weights[:])
	return mix.stride(set, blend.Lead).clip, blend.Rate / exact.Seconds(blend.Length), distance
}
