package layers

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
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
	began   time.Duration // On the character's clock.
	handoff time.Duration // In the clip.
	scale   float64       // Of the clip's travel.
	exit    float64       // The gait's phase that matches the clip's last frame.
	heading float64       // The yaw that a host's start is to end at.
	covered float64       // The distance since the character last stood.
	left    float64       // The distance to a goal that lies straight ahead, or 0.
	kind    maneuverKind
	stride  int32         // The one that it leads to, or standing.
	braking bool          // Whether a graceful stop waits for the right foot.
	hinted  bool          // Whether the host's wish to start has been acted on.
	skipped time.Duration // The part of the clip that was left out, which began counts.
	voices  [2]voice
}

const (
	// A maneuver is given up if it would have to be bent by more than this.
	mostBend = 60 * degree
	// Stops and changes of gait need a run up that is this straight.
	straight = 20 * degree
	// A host has this long to fall in with a maneuver's velocity.
	hostGrace = 150 * time.Millisecond
)

// playing reports whether a maneuver has the root. Its clip fades out after that.
func (mv *maneuver) playing() bool { return mv.kind != noManeuver }

// observe keeps track, in every interval, of what picking a maneuver depends on.
func (mv *maneuver) observe(w *wish, speed, dt float64) {
	mv.covered += exact.Mul(speed, dt)
	if speed == 0 {
		mv.covered = 0
	}

	mv.hinted = mv.hinted && w.going

	mv.left = 0
	if w.final && math.Abs(w.off) <= straight {
		mv.left = w.left
	}
}

// begin starts a clip that leads to a stride, if there is a clip and room for it.
func (mv *maneuver) begin(b *body, clip maneuverClip, kind maneuverKind, stride int32, scale float64) {
	vs := voices(mv.voices[:])
	c := &b.config.Locomotion
	handoff := exact.Scale(b.def.clips[clip.id].length, c.Handoff)
	if clip.id == 0 || vs.full() || clip.skip >= handoff {
		return
	}

	// Its first frame matches what is showing, so it can come in quickly.
	v := b.singleVoice(b.now, clip.id)
	v.StartAt(clip.skip, b.def.clips[clip.id].cues)
	vs.crossfade(b, v, 1, c.Crossfade*2/3)

	mv.kind = kind
	mv.stride = stride
	mv.scale = scale
	mv.exit = clip.exit
	mv.braking = false
	mv.skipped = clip.skip
	mv.began = b.now - clip.skip
	mv.handoff = handoff
}

// path returns the path of the maneuver that is playing.
func (mv *maneuver) path(b *body) *measure.Path {
	return b.def.clips[voices(mv.voices[:]).newest().clip].path
}

// sustained reports whether the maneuver should go on for another interval: whether
// it is short of its handoff, and can still be bent to do what is wanted.
func (mv *maneuver) sustained(b *body, in *intent, w *wish) bool {
	m := &in.mover
	elapsed := b.now - mv.began
	if elapsed >= mv.handoff {
		return false
	}
	if b.hosted && elapsed-mv.skipped > hostGrace {
		defiance := in.host.velocity.Sub(m.velocity).Len()
		if defiance > exact.Mul(70*b.def.centimetre, b.scale) {
			return false
		}
	}

	path := mv.path(b)
	now := path.At(elapsed)
	end := path.At(mv.handoff)
	travel := exact.Mul(end.Position.Sub(now.Position).Len(), b.scale)
	bendsTo := func(angle float64) bool { return math.Abs(exact.Wrap(angle-(end.Yaw-now.Yaw))) <= mostBend }

	if w.blended && mv.kind != pivoting {
		return false
	}
	switch mv.kind {
	case departing:
		if w.steered && !mv.steeredAlike(b, w) {
			return false
		}
		return w.going && bendsTo(w.off) && w.left > travel
	case arriving:
		inRange := math.Abs(w.left-travel) <= end.Position.Len()*b.scale
		ahead := math.Abs(w.off) < mostBend || w.left < 10*b.def.centimetre*b.scale
		return w.final && inRange && ahead
	case pivoting:
		return m.turning && bendsTo(m.turn(b))
	}
	return !w.going && !m.turning
}

// drive returns the maneuver's move for a control interval of dt seconds, and
// leaves the mover able to take over from it.
func (mv *maneuver) drive(b *body, m *mover, w *wish, span interval, dt float64) exact.Place {
	from := span.from - mv.began
	to := min(span.to-mv.began, mv.handoff)
	last := to == mv.handoff

	path := mv.path(b)
	now := path.At(from)
	next := path.At(to)
	end := path.At(mv.handoff)

	step := exact.Place{Position: now.To(next).Position.Scale(mv.scale * b.scale).Turned(b.root.Yaw)}
	if last {
		// The handoff falls inside the interval, and the speed should not dip for that.
		step.Position = step.Position.Scale(float64(span.length()) / float64(to-from))
	}

	// bend returns the clip's turn plus a fraction of what it would leave of an angle.
	bend := func(angle float64) float64 {
		done := exact.Smoothstep(float64(from) / float64(mv.handoff))
		then := exact.Smoothstep(float64(to) / float64(mv.handoff))
		missing := exact.Wrap(angle - (end.Yaw - now.Yaw))
		return next.Yaw - now.Yaw + exact.Mul(missing, exact.Unlerp(done, 1, then))
	}

	switch mv.kind {
	case departing:
		length := step.Position.Len()
		step.Position = b.climb(step.Position, w.end, length/max(w.end.Level().Len(), length, tiny))
		step.Yaw = bend(w.off)
	case arriving:
		// The root covers the same fraction of what is left as the clip does.
		fraction := exact.Unlerp(now.Position.Len(), end.Position.Len(), next.Position.Len())
		if last || now.Position.Len() >= end.Position.Len() {
			fraction = 1
		}
		step.Position = b.climb(w.end.Level().Scale(fraction), w.end, fraction)
		m.finished = last && m.routed()
	case pivoting:
		step = exact.Place{Yaw: bend(m.turn(b))}
		m.finished = last
	}

	m.velocity = step.Position.Level().Scale(1 / dt)
	m.spin = 0
	if last && mv.kind != departing {
		m.velocity = exact.Vec{}
	}
	return step
}
