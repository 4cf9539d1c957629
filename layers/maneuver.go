package layers

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
)

type maneuverKind uint8

const (
	noManeuver maneuverKind = iota
	departing               // A start or a change of gait.
	arriving                // A stop that must end at a place.
	halting                 // A stop that ends wherever its clip does.
	pivoting                // A turn on the spot.
)

// maneuver plays a start, stop, change of gait or turn over the gait. Until its
// handoff, the clip's path moves the root in the mover's place, bent so that it
// ends at the place and facing that are wanted.
type maneuver struct {
	began, handoff time.Duration // On the character's clock, and in the clip.
	scale          float64       // Of the clip's travel.
	exit           float64
	heading        float64 // The yaw that a host's start is to end at.
	covered        float64 // The distance since the character last stood.
	left           float64 // The distance to a goal that lies straight ahead, or 0.
	kind           maneuverKind
	stride         int32 // The one that it leads to, or standing.
	braking        bool  // Whether a graceful stop waits for the right foot.
	hinted         bool  // Whether the host's wish to start has been acted on.
	voices         [2]voice
}

const (
	// A maneuver is given up if it would have to be bent by more than this.
	mostBend = 60 * degree
	// Stops and changes of gait need a straight run up to them.
	straight = 20 * degree
	// A stop's travel may be scaled this much.
	leastStopScale, mostStopScale = 0.6, 1.3
)

// intent is where the root is meant to go, by a route or by a host's hints.
type intent struct {
	going  bool
	cruise float64
	off    float64   // From the facing to the way to go.
	left   float64   // The distance to the end.
	end    exact.Vec // The way to the end, if it is in a straight line.
	final  bool      // Whether it is.
}

func (l *locomotion) intent() intent {
	b := l.body
	m := &l.mover
	h := &l.host
	switch {
	case m.routed():
		to := m.ahead(b)
		return intent{
			going:  true,
			cruise: m.cruise,
			off:    turnTo(to.Yaw(), b.root.Yaw),
			left:   to.Level().Len() + m.beyond,
			end:    to,
			final:  m.next+1 == m.count,
		}
	case !b.hosted || m.turning:
		return intent{}
	}
	in := intent{going: h.desired > 0, cruise: h.desired, off: h.steering, left: farthest}
	if l.maneuver.kind == departing {
		in.off = exact.Wrap(l.maneuver.heading - b.root.Yaw)
	}
	if h.left >= 0 {
		in.left = h.left
		in.end = exact.Heading(b.root.Yaw).Scale(h.left)
		in.final = true
	}
	return in
}

// plan returns the root's move for a control interval: a maneuver's, or the mover's.
func (l *locomotion) plan(h float64) exact.Place {
	b := l.body
	m := &l.mover
	mv := &l.maneuver
	suspended := l.action.suspends()
	if m.turning && !suspended {
		m.watch(b, 0, m.turn(b), h)
	}
	if !b.content().maneuvers.any {
		return m.plan(b, h, m.cruise, suspended)
	}
	in := l.intent()
	speed := l.speed()
	mv.covered += exact.Mul(speed, h)
	if speed == 0 {
		mv.covered = 0
	}
	mv.hinted = mv.hinted && in.going
	if mv.kind != noManeuver && (suspended || !l.sustains(&in)) {
		l.handOver()
	}
	mv.left = 0
	if in.final && math.Abs(in.off) <= straight {
		mv.left = in.left
	}
	waiting := false
	if mv.kind == noManeuver && !suspended && !voices(mv.voices[:]).full() {
		waiting = l.chooseManeuver(&in, speed, h)
	}
	mv.braking = mv.braking && waiting
	switch {
	case mv.kind != noManeuver:
		return l.drive(&in, h)
	case mv.braking:
		return exact.Place{Position: m.velocity.Scale(h)}
	case waiting:
		return m.plan(b, h, speed, false)
	}
	return m.plan(b, h, m.cruise, suspended)
}

// begin starts a clip, if there is one.
func (l *locomotion) begin(clip maneuverClip, kind maneuverKind, stride int32, scale float64) bool {
	b := l.body
	mv := &l.maneuver
	vs := voices(mv.voices[:])
	if clip.id == 0 || vs.full() {
		return false
	}
	c := &b.config.Locomotion
	// Its first frame matches what is showing, so it can come in quickly.
	vs.crossfade(b, b.newVoice(b.now, clip.id, 1, 1, false), 1, c.Crossfade*2/3)
	mv.kind = kind
	mv.stride = stride
	mv.scale = scale
	mv.exit = clip.exit
	mv.braking = false
	mv.began = b.now
	mv.handoff = exact.Scale(b.def.clips[clip.id].length, c.Handoff)
	return true
}

// handOver gives the root back to the mover and the pose back to the gait.
func (l *locomotion) handOver() {
	b := l.body
	mv := &l.maneuver
	vs := voices(mv.voices[:])
	if v := vs.newest(); mv.stride != standing && b.now >= v.Weight.End() {
		// The gait is hidden, so it can be put in step with the clip.
		toEnd := exact.Seconds(b.def.clips[v.clip].length - v.At(b.now).Time)
		l.startCycle(exact.Frac(mv.exit - toEnd/b.content().strides[mv.stride].cycle))
	}
	vs.stop(b, b.config.Locomotion.Crossfade)
	mv.kind = noManeuver
	if b.hosted && !l.mover.routed() {
		l.mover.velocity = exact.Vec{}
	}
}

// pathLeft returns the maneuver's path now and at its handoff.
func (l *locomotion) pathLeft() (now, end exact.Place) {
	mv := &l.maneuver
	path := l.body.def.clips[voices(mv.voices[:]).newest().clip].path
	return path.At(l.body.now - mv.began), path.At(mv.handoff)
}

// sustains reports whether the maneuver should go on for another interval.
func (l *locomotion) sustains(in *intent) bool {
	b := l.body
	m := &l.mover
	mv := &l.maneuver
	defied := b.hosted && b.now-mv.began > 150*time.Millisecond &&
		l.host.velocity.Sub(m.velocity).Len() > exact.Mul(70*b.def.centimetre, b.scale)
	if b.now-mv.began >= mv.handoff || defied {
		return false
	}
	now, end := l.pathLeft()
	bends := func(angle float64) bool { return math.Abs(exact.Wrap(angle-(end.Yaw-now.Yaw))) <= mostBend }
	travel := exact.Mul(end.Position.Sub(now.Position).Len(), b.scale)
	switch mv.kind {
	case departing:
		return in.going && bends(in.off) && in.left > travel
	case arriving:
		return in.final && math.Abs(in.left-travel) <= end.Position.Len()*b.scale && (math.Abs(in.off) < mostBend || in.left < 10*b.def.centimetre*b.scale)
	case pivoting:
		return m.turning && bends(m.turn(b))
	}
	return !in.going && !m.turning
}

// drive returns the maneuver's move for a control interval.
func (l *locomotion) drive(in *intent, h float64) exact.Place {
	b := l.body
	m := &l.mover
	mv := &l.maneuver
	now, end := l.pathLeft()
	t0 := b.now - mv.began
	t1 := min(l.to-mv.began, mv.handoff)
	next := b.def.clips[voices(mv.voices[:]).newest().clip].path.At(t1)
	last := t1 == mv.handoff
	step := exact.Place{Position: now.To(next).Position.Scale(mv.scale * b.scale).Turned(b.root.Yaw)}
	if last {
		// The handoff falls inside the interval, and the speed should not dip for that.
		step.Position = step.Position.Scale(float64(l.to-l.from) / float64(t1-t0))
	}
	// bend returns the clip's turn plus a part of what it would leave to turn.
	bend := func(angle float64) float64 {
		done := exact.Smoothstep(float64(t0) / float64(mv.handoff))
		then := exact.Smoothstep(float64(t1) / float64(mv.handoff))
		return next.Yaw - now.Yaw + exact.Mul(exact.Wrap(angle-(end.Yaw-now.Yaw)), exact.Unlerp(done, 1, then))
	}
	switch mv.kind {
	case departing:
		step.Yaw = bend(in.off)
		step.Position = m.climb(b, in.end, step.Position, step.Position.Len()/max(in.end.Level().Len(), step.Position.Len(), 1e-9))
	case arriving:
		part := exact.Unlerp(now.Position.Len(), end.Position.Len(), next.Position.Len())
		if last || now.Position.Len() >= end.Position.Len() {
			part = 1
		}
		step.Position, m.finished = m.climb(b, in.end, in.end.Level().Scale(part), part), last && m.routed()
	case pivoting:
		step = exact.Place{Yaw: bend(m.turn(b))}
		m.finished = last
	}
	m.velocity = step.Position.Level().Scale(1 / h)
	m.spin = 0
	if last && mv.kind != departing {
		m.velocity = exact.Vec{}
	}
	return step
}
