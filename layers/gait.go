package layers

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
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
	clip    clipID // Zero if the set has no such clip.
	speed   float64
	heading float64 // The way that it travels, even with no clip.
	length  time.Duration
	cycle   float64 // In seconds.
	cycles  int64   // In the clip.
	offset  float64 // The part of the clip that lies before phase 0.
	contact [2]contact
	steps   bool // Whether the contacts were measured.
}

// contact is a foot's time on the ground, in cycles.
type contact struct{ middle, half float64 }

func (s *stride) timeAt(lap int64, phase float64) time.Duration {
	if s.cycles > 1 {
		phase = (float64(lap%s.cycles) + phase) / float64(s.cycles)
	}
	return playback.TimeIn(s.length, exact.Frac(s.offset+phase))
}

// gait is the state of the legs' cycle.
type gait struct {
	previous, next gaitMix           // At the ends of the control interval.
	clock          playback.Playback // One second long, so that its time is the phase.
	sense          float64           // 1 for the cycle as authored, -1 for reversed, or between.
	way            int32             // The stride whose heading is nearest the travel.
	lead           clipID            // The heaviest, which fires markers.
	planted        [2]bool
	steady         bool // Whether previous and next are the same.
	// planned is the velocity that the mix has settled on, which needs no planning again.
	planned exact.Vec
}

type gaitMix struct {
	shares   [strideCount]float32 // They sum to 1.
	amount   float32              // The weight of all of them against the idle.
	stretch  float32              // How much longer than authored the steps are, as a part.
	hipYaw   float32              // How far the legs turn from the facing to the travel.
	contacts [2]contact           // Blended by the shares.
	steps    bool                 // Whether they are known: whether all the strides' were measured.
}

const (
	mostStretch = 0.3
	// A way is kept until another is this much nearer the travel.
	wayLoyalty = 15 * degree
	// Sideways travel with no clip for it is walked forwards rather than backwards.
	backwardCost = 10 * degree
)

// mixAt returns the mix at a time in the control interval, using room if it must.
func (l *locomotion) mixAt(now time.Duration, room *gaitMix) *gaitMix {
	a := &l.gait.previous
	b := &l.gait.next
	if now >= l.to || l.gait.steady {
		return b
	}
	late := float32(float64(now-l.from) / float64(l.to-l.from))
	lerp := func(a, b float32) float32 { return float32(a*(1-late)) + float32(b*late) }
	for i := range room.shares {
		room.shares[i] = lerp(a.shares[i], b.shares[i])
	}
	room.amount, room.stretch, room.hipYaw, room.steps = lerp(a.amount, b.amount), lerp(a.stretch, b.stretch), lerp(a.hipYaw, b.hipYaw), a.steps && b.steps
	for side := range room.contacts {
		a := &a.contacts[side]
		b := &b.contacts[side]
		room.contacts[side] = contact{
			middle: exact.Lerp(a.middle, b.middle, float64(late)),
			half:   exact.Lerp(a.half, b.half, float64(late)),
		}
	}
	return room
}

// planGait sets the mix for the end of the control interval, and the rate of the
// cycle through it, from a velocity in model space.
func (l *locomotion) planGait(velocity exact.Vec, spin, h float64) {
	g := &l.gait
	set := l.body.content()
	c := &l.body.config.Locomotion
	if g.steady && velocity == g.planned && velocity != (exact.Vec{}) && l.maneuver.left == 0 {
		return
	}
	sense := g.sense
	way := g.way
	g.previous = g.next
	g.steady = true
	g.planned = exact.Vec{}
	speed := velocity.Len()
	resting := g.next.amount == 0
	if !set.walks() || resting && speed == 0 {
		g.clock.SetSpeed(l.from, 0, l.body.def.clips[g.lead].cues)
		return
	}
	// Nothing may change by more than this in an interval, or the pose would jump.
	limit := min(h/max(exact.Seconds(c.Crossfade), 1e-9), 1)
	change := limit
	if resting {
		change = 4 // None of it shows yet.
	}
	if speed > 0 {
		l.steerLegs(speed, velocity.Yaw(), change)
	}
	if resting {
		g.previous.shares = g.next.shares
		g.previous.contacts = g.next.contacts
		g.previous.steps = g.next.steps
		l.startCycle(l.firstPhase(spin))
	}

	var lengths [strideCount]time.Duration
	var weights [strideCount]float64
	distance := 0.0
	for i, share := range g.next.shares {
		s := &set.strides[i]
		if share > 0 {
			lengths[i] = exact.Duration(s.cycle)
			weights[i] = float64(share)
			distance += exact.Mul(weights[i], s.speed*s.cycle)
		}
	}
	mix := playback.NewMix(lengths[:], weights[:])
	cycles := mix.Rate / exact.Seconds(mix.Length) // In a second, as authored.
	l.follows(set.strides[mix.Lead].clip)

	// The rate takes up what it may of the difference, and the stride the rest.
	rate := exact.Clamp(speed/(distance*cycles), c.RateMin, c.RateMax)
	rate = l.timeStop(speed, rate, cycles)
	reach := speed / (distance * cycles * rate)
	g.next.amount = float32(exact.Toward(float64(g.next.amount), min(reach, 1), limit))
	g.next.stretch = float32(exact.Toward(float64(g.next.stretch), exact.Clamp(reach-1, 0, mostStretch), limit*mostStretch))
	g.clock.SetSpeed(l.from, g.sense*rate*cycles, l.body.def.clips[g.lead].cues)
	g.steady = g.previous == g.next
	if g.steady && sense == g.sense && way == g.way && l.maneuver.left == 0 {
		g.planned = velocity
	}
}

// steerLegs moves the shares, the sense of the cycle and the hips towards those
// for a speed and heading, by at most a part of their range.
func (l *locomotion) steerLegs(speed, heading, part float64) {
	g := &l.gait
	set := l.body.content()
	way := g.way
	best := math.Inf(1)
	for i := range int32(strideCount) {
		if i == jogStride || set.strides[i].clip == 0 && i != backStride {
			continue
		}
		cost := math.Abs(exact.Wrap(heading - set.strides[i].heading))
		if i == g.way && g.next.amount > 0 {
			cost -= wayLoyalty
		}
		if i == backStride {
			cost += backwardCost
		}
		if cost < best {
			way = i
			best = cost
		}
	}
	g.way = way

	var target [strideCount]float64
	sense := 1.0
	if set.strides[way].clip == 0 {
		way = walkStride
		sense = -1
	}
	target[way] = 1
	if way == walkStride {
		jog := set.jogShare(speed, l.body.config.Locomotion.RateMax)
		target[walkStride], target[jogStride] = 1-jog, jog
	}
	// All the shares move by the same part of their way, so they still sum to 1.
	widest := 0.0
	for i, share := range g.next.shares {
		widest = max(widest, math.Abs(target[i]-float64(share)))
	}
	for i, share := range g.next.shares {
		g.next.shares[i] = float32(exact.Lerp(float64(share), target[i], min(part/max(widest, 1e-9), 1)))
	}
	set.blendContacts(&g.next)
	g.sense = exact.Toward(g.sense, sense, 2*part)
	g.next.hipYaw = float32(exact.Toward(float64(g.next.hipYaw), exact.Wrap(heading-set.strides[g.way].heading), part*math.Pi/2))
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

// firstPhase returns where to begin the cycle: with one foot planted where it
// stands and the other about to swing. The one that swings is the one behind,
// or with the feet level, the one on the side of a turn.
func (l *locomotion) firstPhase(spin float64) float64 {
	b := l.body
	g := &l.gait
	s := &b.content().strides[slices.Index(g.next.shares[:], slices.Max(g.next.shares[:]))]
	if b.def.legs == nil || !s.steps {
		return 0
	}
	var st stance
	l.stance(&st)
	l.predict(&st)
	legs := &st.legs
	way := exact.Heading(s.heading)
	ahead := func(side int) float64 { return legs[side].Toe.Dot(way) }
	planted := 0
	if lead := exact.Mul(ahead(1)-ahead(0), g.sense); lead > 5*b.def.centimetre || lead > -5*b.def.centimetre && spin > 0 {
		planted = 1
	}
	c := s.contact[planted]
	var middle [2]measure.Leg
	b.def.clips[s.clip].feet.Add(&middle, s.timeAt(0, c.middle), 1)
	early := (ahead(planted) - middle[planted].Toe.Dot(way)) / (s.speed * s.cycle)
	return exact.Frac(c.middle - exact.Clamp(early, -c.half*0.8, c.half*0.8))
}

// startCycle puts the gait at a phase.
func (l *locomotion) startCycle(phase float64) {
	g := &l.gait
	l.follows(0)
	g.planned = exact.Vec{}
	g.clock = playback.Start(l.body.now, playback.Options{To: time.Second}, nil)
	g.clock.StartAt(exact.Duration(phase), nil)
	for side := range g.planted {
		g.planted[side] = g.next.contacts[side].airborne(phase) <= 0
	}
}

// follows makes a part the one whose markers the cycle fires.
func (l *locomotion) follows(id clipID) {
	b := l.body
	g := &l.gait
	if id == g.lead {
		return
	}
	var room [8]int
	old := &b.def.clips[g.lead]
	for _, marker := range g.clock.Relead(b.now, time.Second, old.cues, b.def.clips[id].cues, room[:0]) {
		b.emitMarker(b.now, PortLocomotion, old, playback.Event{Kind: playback.Close, Marker: marker})
	}
	g.lead = id
}

// blendContacts sets a mix's contacts from its shares.
func (c *content) blendContacts(mix *gaitMix) {
	mix.contacts = [2]contact{}
	mix.steps = true
	var whole float64 // The distance covered in a cycle.
	for i, share := range mix.shares {
		s := &c.strides[i]
		if share > 0 {
			distance := exact.Mul(float64(share), s.speed*s.cycle)
			whole = whole + distance
			mix.steps = mix.steps && s.steps
			for side := range mix.contacts {
				// By distance, not time: a walk's long contact at a jog's stride would be a lunge.
				mix.contacts[side].middle += exact.Mul(float64(share), s.contact[side].middle)
				mix.contacts[side].half += exact.Mul(distance, s.contact[side].half)
			}
		}
	}
	for side := range mix.contacts {
		mix.contacts[side].half /= max(whole, 1e-9)
	}
}

// airborne returns how far a phase is outside the contact; negative inside it.
func (c contact) airborne(phase float64) float64 {
	return math.Abs(exact.Frac(phase-c.middle+0.5)-0.5) - c.half
}

// advanceGait fires the markers and footsteps of a step.
func (l *locomotion) advanceGait() {
	b := l.body
	g := &l.gait
	if g.lead == 0 {
		return
	}
	if lead := &b.def.clips[g.lead]; g.clock.Due(lead.cues) <= b.now {
		v := voice{Playback: g.clock, clip: g.lead}
		v.drain(b, PortLocomotion)
		g.clock = v.Playback
	}
	var room gaitMix
	mix := l.mixAt(b.now, &room)
	phase := g.clock.Phase(b.now)
	if !mix.steps {
		return
	}
	for side := range g.planted {
		out := mix.contacts[side].airborne(phase)
		if speed := math.Abs(g.clock.Speed()); out <= 0 && !g.planted[side] && mix.amount > 0.1 && speed > 0 && l.maneuver.kind == noManeuver {
			l.footstep(max(b.now+exact.Duration(out/speed), l.from), side)
		}
		g.planted[side] = out <= 0
	}
}

// footstep reports a foot landing, unless something else has the legs.
func (l *locomotion) footstep(at time.Duration, side int) {
	if b := l.body; b.exposure(arbiter.RankLocomotion) > 0.5 {
		b.emit(Event{
			Time:     at,
			Type:     EventFootstep,
			Port:     PortLocomotion,
			Name:     anim.Side(side).String(),
			Position: l.probes()[side].Vec3(),
		})
	}
}
