package layers

import (
	"math"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/playback"
)

// locomotion is the base layer: the idle, the gait, and the mover that drives them.
//
// The mover and the gait decide only at the start of a control interval, a
// sixtieth of a second on the character's own clock, and follow straight lines
// through it. So where the character is, and what it weighs, do not depend on
// the tick rate.
type locomotion struct {
	locomotionState
	body   *body
	action *action
}

type locomotionState struct {
	idle     idle
	mover    mover
	host     host
	gait     gait
	maneuver maneuver
	feet     feet

	from, to time.Duration // The present control interval.
	step     exact.Place   // The mover's displacement in the world and turn through it.
	moving   playback.Fade // How far talk has crossed to walking talk.
	awake    bool          // Whether the gait has not yet come to rest.
}

const controlRate = 60

// controlAfter returns the first end of a control interval after t.
func controlAfter(t time.Duration) time.Duration {
	const second = uint64(time.Second) // Unsigned division is quicker, and the clock is never negative.
	within := uint64(t) % second
	n := ((within+1)*controlRate + second - 1) / second
	return t + time.Duration(n*second/controlRate-within)
}

func (l *locomotion) start(random exact.Rand) {
	l.idle = idle{random: random, last: -1}
	l.changeIdle()
}

// walking reports whether talk has crossed, or is crossing, to walking talk.
func (l *locomotion) walking() bool { return l.moving.Target() > 0 }

func (l *locomotion) active() bool {
	return l.awake || l.mover.busy() || l.maneuver.kind != noManeuver ||
		l.body.hosted && (l.host.velocity != exact.Vec{} || (l.host.desired > 0) != l.maneuver.hinted && l.body.content().maneuvers.any)
}

func (l *locomotion) Due(now time.Duration) time.Duration {
	due := l.idle.change
	switch {
	case now < l.to:
		return min(due, l.to)
	case l.active():
		return min(due, controlAfter(now))
	}
	return due
}

func (l *locomotion) Advance(s *Step) {
	if s.Now > s.From && s.From >= l.to && l.active() {
		l.from, l.to = s.From, controlAfter(s.From)
		l.body.now = s.From
		l.control()
		l.body.now = s.Now
	}
	if s.Now > s.From && s.From < l.to {
		part := float64(s.Now-s.From) / float64(l.to-l.from)
		l.body.shift(l.step.Position.Scale(part), exact.Mul(l.step.Yaw, part))
		l.advanceGait()
		if s.Now == l.to {
			l.mover.settle(l.body)
		}
	}
	l.advanceIdle()
	voices(l.maneuver.voices[:]).advance(l.body, PortLocomotion)
}

// control decides the interval that begins now.
func (l *locomotion) control() {
	b := l.body
	h := exact.Seconds(l.to - l.from)
	l.step = l.plan(h)
	velocity := l.mover.velocity.Turned(-b.root.Yaw - l.step.Yaw)
	spin := l.mover.spin
	if b.hosted {
		velocity = l.host.legs(b, l.to-l.from, l.action.suspends())
		spin = 0
	}
	velocity = velocity.Scale(1 / b.scale)
	if !l.pins() && l.maneuver.kind == noManeuver && velocity == (exact.Vec{}) {
		// Nothing else would move the feet, so tread while turning.
		velocity.Z = exact.Mul(math.Abs(spin), 8*b.def.centimetre)
	}
	l.planGait(velocity, spin, h)

	// The gap between the thresholds keeps a speed near them from flickering.
	threshold := float32(0.2)
	if l.walking() {
		threshold = 0.1
	}
	if walking := l.gait.next.amount > threshold; walking != l.walking() {
		target := 0.0
		if walking {
			target = 1
		}
		l.moving.To(l.from, target, b.config.WalkingTalk.Blend, b.config.Curve)
	}
	l.awake = l.gait.next.amount > 0 || l.gait.previous.amount > 0 || velocity != exact.Vec{} || l.maneuver.voices[0].clip != 0
}

// stance is what locomotion shows at one time: its clips and their weights,
// which sum to 1.
type stance struct {
	mix      gaitMix
	phase    float64 // Of the gait's cycle.
	maneuver float64 // The weight of starts, stops and turns, which has been taken from mix.amount.
	count    int
	clips    [len(idle{}.voices) + strideCount + len(maneuver{}.voices)]stanceClip

	// Once predicted: where the clips put the legs, and how far each foot is into
	// a swing, from 0 while planted to 1.
	predicted bool
	legs      [2]measure.Leg
	swing     [2]float64
}

type stanceClip struct {
	clip   clipID
	time   time.Duration
	weight float64
}

func (st *stance) add(id clipID, t time.Duration, weight float64) {
	if weight > 0 {
		st.clips[st.count] = stanceClip{clip: id, time: t, weight: weight}
		st.count++
	}
}

// stance overwrites st, which may hold an earlier one.
func (l *locomotion) stance(st *stance) {
	b := l.body
	st.phase = 0
	st.maneuver = 0
	st.count = 0
	st.predicted = false
	if mix := l.mixAt(b.now, &st.mix); mix != &st.mix {
		st.mix = *mix
	}
	for _, v := range voices(l.maneuver.voices[:]).all() {
		weight := min(v.Weight.At(b.now), 1-st.maneuver)
		st.add(v.clip, v.At(b.now).Time, weight)
		st.maneuver += weight
	}
	amount := exact.Mul(float64(st.mix.amount), 1-st.maneuver)
	st.mix.amount = float32(amount)
	st.mix.stretch = float32(float64(st.mix.stretch) * (1 - st.maneuver))
	if idle := 1 - st.maneuver - amount; idle > 0 {
		for _, v := range voices(l.idle.voices[:]).all() {
			st.add(v.clip, v.At(b.now).Time, exact.Mul(idle, v.Weight.At(b.now)))
		}
	}
	if amount == 0 {
		return
	}
	at := l.gait.clock.At(b.now)
	st.phase = exact.Seconds(at.Time)
	strides := &b.content().strides
	for i, share := range &st.mix.shares {
		s := &strides[i]
		if share > 0 {
			st.add(s.clip, s.timeAt(at.Lap, st.phase), exact.Mul(amount, float64(share)))
		}
	}
}

func (l *locomotion) request(port *arbiter.Port, st *stance) {
	for age, c := range st.clips[:st.count] {
		source := l.body.def.clips[c.clip].source
		port.Request(arbiter.Request{
			Source: source,
			Time:   c.time,
			Weight: float32(c.weight),
			Rank:   arbiter.RankLocomotion,
			Age:    int32(age),
		})
	}
	if l.body.def.legs != nil {
		l.legGoals(port, st)
	}
}
