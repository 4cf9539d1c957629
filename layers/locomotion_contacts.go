package layers

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// firstPhase returns where to begin the cycle: with one foot planted where it
// stands and the other about to swing. The one that swings is the one behind,
// or with the feet level, the one on the side of a turn.
func (g *gait) firstPhase(b *body, fw *footwork, spin float64) float64 {
	heaviest := slices.Index(g.next.shares[:], slices.Max(g.next.shares[:]))
	s := g.next.stride(b.content(), heaviest)
	if b.def.legs == nil || !s.steps {
		return 0
	}

	fw.predict(b.def)
	if b.def.creature {
		return s.likestPhase(b.def, fw)
	}

	way := exact.Heading(s.heading)
	ahead := func(side anim.Side) float64 { return fw.legs[side].Toe.Dot(way) }
	rightLead := exact.Mul(ahead(anim.Right)-ahead(anim.Left), g.sense)
	level := 5 * b.def.centimetre
	planted := anim.Left
	if rightLead > level || rightLead > -level && spin > 0 {
		planted = anim.Right
	}

	// A planted foot goes back at the stride's speed, so how far it is ahead of its
	// place in the middle of the contact tells how many cycles earlier to begin.
	c := s.contact[planted]
	var middle [mostLegs]measure.Leg
	b.def.clips[s.clip].feet.Add(&middle, s.timeAt(0, c.middle), 1)
	early := (ahead(planted) - middle[planted].Toe.Dot(way)) / (s.speed * s.cycle)
	return exact.Frac(c.middle - exact.Clamp(early, -c.half*0.8, c.half*0.8))
}

// likestPhase returns the phase at which a creature's toes are nearest to where the footwork has them.
func (s *stride) likestPhase(def *Definition, fw *footwork) (best float64) {
	const tries = 24
	least := math.Inf(1)
	for i := range tries {
		phase := float64(i) / tries
		var legs [mostLegs]measure.Leg
		def.clips[s.clip].feet.Add(&legs, s.timeAt(0, phase), 1)

		// A foot that is about to swing will find its own place.
		distance := 0.0
		for leg := range def.legs {
			gap := legs[leg].Toe.Sub(fw.legs[leg].Toe)
			if s.contact[leg].airborne(phase) > 0 {
				gap = gap.Scale(0.5)
			}
			distance += gap.Dot(gap)
		}
		if distance < least {
			best = phase
			least = distance
		}
	}
	return best
}

// contact is a foot's time on the ground, in cycles.
type contact struct{ middle, half float64 }

// airborne returns how far a phase is outside the contact; negative inside it.
func (c contact) airborne(phase float64) float64 {
	return math.Abs(exact.Frac(phase-c.middle+0.5)-0.5) - c.half
}

// blendContacts sets the contacts from the shares.
func (mix *gaitMix) blendContacts(set *content) {
	if mix.stride(set, slices.Index(mix.shares[:], slices.Max(mix.shares[:]))).manyLegged() {
		mix.blendCreature(set)
		return
	}

	const legs = 2
	mix.contacts = [mostLegs]contact{}
	mix.steps = true
	var whole float64 // The distance covered in a cycle.
	for i, share := range &mix.shares {
		if share > 0 {
			s := mix.stride(set, i)
			distance := exact.Mul(float64(share), s.speed*s.cycle)
			whole += distance
			mix.steps = mix.steps && s.steps
			for leg := range legs {
				mix.contacts[leg].middle += exact.Mul(float64(share), s.contact[leg].middle)
				// By distance, not time: a walk's long contact at a jog's stride would be a lunge.
				mix.contacts[leg].half += exact.Mul(distance, s.contact[leg].half)
			}
		}
	}

	for leg := range legs {
		mix.contacts[leg].half /= max(whole, tiny)
	}
}

// manyLegged reports whether the stride has contacts for more than a pair of legs.
func (s *stride) manyLegged() bool {
	return slices.ContainsFunc(s.contact[2:], func(c contact) bool { return c.half > 0 })
}

// blendCreature is blendContacts for legs whose order may change with the gait, as from a walk
// to a gallop. Each contact goes the shorter way round the cycle from where it was.
func (mix *gaitMix) blendCreature(set *content) {
	before := mix.contacts
	mix.manyLegs = true
	mix.contacts = [mostLegs]contact{}
	mix.steps = true
	var whole float64
	for i, share := range &mix.shares {
		if share == 0 {
			continue
		}

		s := mix.stride(set, i)
		distance := exact.Mul(float64(share), s.speed*s.cycle)
		whole += distance
		mix.steps = mix.steps && s.steps
		for leg, own := range &s.contact {
			if before[leg] == (contact{}) {
				before[leg] = own
			}
			middle := before[leg].middle + cyclesTo(own.middle, before[leg].middle)
			mix.contacts[leg].middle += exact.Mul(float64(share), middle)
			mix.contacts[leg].half += exact.Mul(distance, own.half)
		}
	}

	for leg := range mix.contacts {
		mix.contacts[leg].half /= max(whole, tiny)
	}
}

// cyclesTo returns the shorter way round the cycle to a phase from another.
func cyclesTo(phase, from float64) float64 { return exact.Frac(phase-from+0.5) - 0.5 }
