package layers

import (
	"math"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// stance is locomotion's third step: what it shows at one instant.
//
// In come the [idle] and the [choice]. Out come clips with their times and with
// weights that sum to 1 and, on request, where those clips put the legs. That is
// predicted from paths measured at load, so no pose is evaluated. A stance is
// scratch: it is taken afresh in each tick, and is all that [footing] knows of clips.
type stance struct {
	mix         gaitMix // Its amount and stretch are less whatever a maneuver takes.
	phase       float64 // Of the gait's cycle.
	frequency   float64 // The gait's cycles in a second; negative in reverse.
	maneuvering bool

	count int
	clips [len(idle{}.voices) + strideCount + len(maneuver{}.voices)]stanceClip

	// The rest is set only once it has been predicted.
	predicted bool
	legs      [mostLegs]measure.Leg // Where the clips put them.
	swing     [mostLegs]float64     // How far each foot is into a swing, from 0 while planted to 1.
	trust     float64               // How far to go by the gait's contacts; 0 if it has none, or no weight.
	airborne  [mostLegs]float64     // With any trust: the cycles that each foot is outside its contact.
}

type stanceClip struct {
	id     clipID
	time   time.Duration
	weight float64
}

// swingRamp is the fraction of a cycle in which a foot lifts or lands.
const swingRamp = 0.05

// take overwrites the stance with that of the present time. Maneuvers come first,
// the gait has its amount of what they leave, and the idle has the rest.
func (st *stance) take(b *body, idle *idle, c *choice, span interval) {
	g := &c.gait
	st.count = 0
	st.predicted = false
	st.maneuvering = c.maneuver.playing()

	maneuvers := 0.0
	for _, v := range voices(c.maneuver.voices[:]).all() {
		weight := min(v.Weight.At(b.now), 1-maneuvers)
		st.add(v.clip, v.At(b.now).Time, weight)
		maneuvers += weight
	}

	if mix := g.mixAt(b.now, span, &st.mix); mix != &st.mix {
		st.mix = *mix
	}
	amount := exact.Mul(float64(st.mix.amount), 1-maneuvers)
	st.mix.amount = float32(amount)
	st.mix.stretch = float32(float64(st.mix.stretch) * (1 - maneuvers))

	if rest := 1 - maneuvers - amount; rest > 0 {
		for _, v := range voices(idle.voices[:]).all() {
			st.add(v.clip, v.At(b.now).Time, exact.Mul(rest, v.Weight.At(b.now)))
		}
	}

	st.phase = 0
	st.frequency = g.clock.Speed()
	if amount == 0 {
		return
	}
	at := g.clock.At(b.now)
	st.phase = exact.Seconds(at.Time)
	strides := &b.content().strides
	for i, share := range &st.mix.shares {
		if share > 0 {
			s := &strides[i]
			st.add(s.clip, s.timeAt(at.Lap, st.phase), exact.Mul(amount, float64(share)))
		}
	}
}

func (st *stance) add(id clipID, t time.Duration, weight float64) {
	if weight > 0 {
		st.clips[st.count] = stanceClip{id: id, time: t, weight: weight}
		st.count++
	}
}

func (st *stance) request(b *body, port *arbiter.Port) {
	for age, c := range st.clips[:st.count] {
		port.Request(arbiter.Request{
			Source: b.def.clips[c.id].source,
			Time:   c.time,
			Weight: float32(c.weight),
			Rank:   arbiter.RankLocomotion,
			Age:    int32(age),
		})
	}
}

// predict works out the legs and their swing, unless it has already. The rig must have legs.
func (st *stance) predict(def *Definition) {
	if !st.predicted {
		st.predictAfresh(def)
	}
}

func (st *stance) predictAfresh(def *Definition) {
	st.predicted = true
	st.legs = [mostLegs]measure.Leg{}
	for i := range st.count {
		c := &st.clips[i]
		def.clips[c.id].feet.Add(&st.legs, c.time, c.weight)
	}

	st.trust = 0
	if st.mix.steps {
		st.trust = min(4*float64(st.mix.amount), 1) // In full from a quarter of the weight.
	}

	legs := st.legs[:len(def.legs)]
	for i := range legs {
		leg := &legs[i]

		// Outside the gait, and in one with no contacts, the toe's height tells: a
		// swing begins at 0.7 cm and is full a centimetre higher.
		swing := exact.Smoothstep((leg.Toe.Y-def.legs[i].floor)/def.centimetre - 0.7)
		if st.trust > 0 {
			st.airborne[i] = st.mix.contacts[i].airborne(st.phase)
			swing = exact.Lerp(swing, exact.Smoothstep(st.airborne[i]/swingRamp), st.trust)
		}
		st.swing[i] = swing

		if st.mix.stretch > 0 {
			longer := leg.Toe.Sub(leg.Hip).Level().Scale(float64(st.mix.stretch))
			leg.Toe = leg.Toe.Add(longer)
			leg.Ankle = leg.Ankle.Add(longer)
		}
	}

	if yaw := st.hipYaw(); yaw != 0 {
		turnLegs(legs, yaw)
	}
}

// turnLegs turns legs about the vertical through the mean of their hips.
func turnLegs(legs []measure.Leg, yaw float64) {
	pivot := legs[0].Hip
	for i := 1; i < len(legs); i++ {
		pivot = pivot.Lerp(legs[i].Hip, 1/float64(i+1))
	}
	pivot = pivot.Level()

	for i := range legs {
		leg := &legs[i]
		for _, joint := range [...]*exact.Vec{&leg.Hip, &leg.Ankle, &leg.Toe} {
			*joint = joint.Sub(pivot).Turned(yaw).Add(pivot)
		}
	}
}

// standing reports whether the clips are too still to move the feet.
func (st *stance) standing() bool { return st.mix.amount < 0.15 && !st.maneuvering }

// hipYaw returns how far the hips turn, which fades with the gait.
func (st *stance) hipYaw() float64 {
	return exact.Mul(float64(st.mix.hipYaw), exact.Smoothstep(2*float64(st.mix.amount)))
}

// lookAhead returns how many seconds of travel ahead of a foot the ground matters:
// none while it is planted, and in a gait, half the time until it lands. So a foot
// is not lifted for a step that it will stop short of. The stance must be predicted.
func (st *stance) lookAhead(leg int) float64 {
	const usual, longest = 0.06, 0.25
	seconds := usual
	if st.mix.steps && st.mix.amount > 0.5 {
		c := st.mix.contacts[leg]
		toLanding := exact.Frac(exact.Mul(c.middle-st.phase, math.Copysign(1, st.frequency)) - c.half)
		seconds = min(toLanding/max(2*math.Abs(st.frequency), 0.1), longest)
	}
	return seconds * st.swing[leg]
}
