package layers

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

const (
	// The arm covers 90° to either side and 60° up or down. These are seen from
	// the body's axis, so they allow for the shoulder being off it.
	aimYawLimit, aimPitchLimit = 95 * degree, 64 * degree
	// aimSpeed, a second, bounds how fast the arm follows, so that it swings over
	// when a target passes behind or the character is warped.
	aimSpeed = 540 * degree
	// A new target this near the old is followed like a moving one, and a moving
	// one that leaps this far is eased to like a new one.
	leastReaim, leastLeap = 5 * degree, 12 * degree

	// A clip can reach a target this far from its own direction, and this far
	// across the body.
	clipReach, acrossReach = 75 * degree, 30 * degree
	// The clip in use is kept unless another is this much closer.
	clipLoyalty = 20 * degree
	// The spine takes this fraction of the turn from the clip's direction, up to a limit.
	twistFraction, twistLimit = 0.45, 45 * degree

	// aimGoals is two to turn the spine, one to turn the upper arm and one to aim it.
	// Another may extend the index finger.
	aimGoals = 5
)

// bearing is a target's place from a pointer's pivot. Nearness is one over the
// distance, which blends evenly where distance would not.
type bearing struct{ yaw, pitch, nearness float64 }

func (a bearing) plus(b bearing, k float64) bearing {
	return bearing{
		yaw:      a.yaw + exact.Mul(b.yaw, k),
		pitch:    a.pitch + exact.Mul(b.pitch, k),
		nearness: a.nearness + exact.Mul(b.nearness, k),
	}
}

func (a bearing) direction() exact.Vec {
	sin, cos := exact.Sincos(a.pitch)
	return exact.Heading(a.yaw).Scale(cos).Add(exact.Vec{Y: sin})
}

// bear returns a target's bearing within the arm's range.
func (p *pointer) bear(b *body, target mgl32.Vec3) bearing {
	v := b.toModel(exact.V(target)).Sub(p.pivot)
	return bearing{
		yaw:      exact.Clamp(v.Yaw(), -aimYawLimit, aimYawLimit),
		pitch:    exact.Clamp(exact.Atan2(v.Y, v.Level().Len()), -aimPitchLimit, aimPitchLimit),
		nearness: 1 / max(v.Len(), b.def.armLength), // Any nearer, it could lie behind the shoulder.
	}
}

// beyond reports whether a target is further round than the arm can go.
func (p *pointer) beyond(b *body, target mgl32.Vec3) bool {
	v := b.toModel(exact.V(target)).Sub(p.pivot)
	return v.Z < 0 && math.Abs(v.Yaw()) > aimYawLimit
}

// choose returns the pointer for the run's target: the closest clip that can
// reach it, or else the procedural arm on its side.
func (p *point) choose(current int32) int32 {
	best := int32(0)
	bestCost := math.Inf(1)
	for i := range int32(len(p.body.content().pointers)) {
		def := p.def(i)
		to := def.bear(p.body, p.run.target)
		cost := to.direction().Angle(def.direction)

		// across is how far the target is on the other arm's side.
		across := to.yaw
		if def.arm == anim.Left {
			across = -across
		}
		if i == current {
			cost -= clipLoyalty
			across -= clipLoyalty
		}

		// A penalty of a whole turn outweighs any angle, so these make three tiers.
		reaches := cost <= clipReach && across <= acrossReach
		switch {
		case def.procedural && (i != current || !reaches):
			cost += 2 * math.Pi
		case !reaches:
			cost += 4 * math.Pi
		}

		if cost < bestCost {
			best = i
			bestCost = cost
		}
	}
	return best
}

// aim is where one pointing arm is aimed.
type aim struct {
	followed bearing       // Chases the target's bearing, and is usually on it.
	offset   bearing       // From there to where the arm was when the target changed.
	reaim    playback.Fade // From 1 to 0: how much of the offset is left.
	target   mgl32.Vec3
}

func newAim(b *body, def *pointer, target mgl32.Vec3) aim {
	return aim{target: target, followed: def.bear(b, target)}
}

// track takes a target that is moving, and eases to it if it has leapt.
func (a *aim) track(b *body, def *pointer, target mgl32.Vec3) {
	// Most moves are too small a fraction of the distance to be a leap in any direction.
	moved := exact.V(target).Sub(exact.V(a.target))
	away := exact.V(target).Sub(b.shown().Position).Level()
	a.target = target
	if moved.Dot(moved) > away.Dot(away)*(leastReaim*leastReaim) {
		a.retarget(b, def, target, leastLeap)
	}
}

// retarget eases to a target that is more than least away, and follows a nearer one.
func (a *aim) retarget(b *body, def *pointer, target mgl32.Vec3, least float64) {
	to := def.bear(b, target)
	a.target = target
	if !a.reaim.Out(b.now) {
		least = leastLeap // Starting the ease again on every call would never let it get going.
	}

	jump := a.followed.plus(to, -1)
	if max(math.Abs(jump.yaw), math.Abs(jump.pitch)) > least {
		a.followed = to
		a.offset = jump.plus(a.offset, a.reaim.At(b.now))
		a.reaim = playback.Steady(1)
		a.reaim.To(b.now, 0, b.config.Point.Reaim, b.config.Curve)
	}
}

// follow chases the target's bearing for dt, at no more than aimSpeed.
func (a *aim) follow(b *body, def *pointer, dt time.Duration) {
	to := def.bear(b, a.target)
	step := exact.Mul(aimSpeed, exact.Seconds(dt))
	a.followed = bearing{
		yaw:      exact.Toward(a.followed.yaw, to.yaw, step),
		pitch:    exact.Toward(a.followed.pitch, to.pitch, step),
		nearness: exact.Toward(a.followed.nearness, to.nearness, step/b.def.armLength),
	}
}

// bearing returns where the arm is aimed now.
func (a *aim) bearing(b *body) bearing {
	to := a.followed.plus(a.offset, a.reaim.At(b.now))
	return bearing{
		yaw:      exact.Clamp(to.yaw, -aimYawLimit, aimYawLimit),
		pitch:    exact.Clamp(to.pitch, -aimPitchLimit, aimPitchLimit),
		nearness: exact.Clamp(to.nearness, 1/farthest, 1/b.def.armLength),
	}
}

// goals turns the spine some of the way and the upper arm the rest. The elbow
// keeps the clip's bend, so it can never bend backwards.
func (a *pointingArm) goals(b *body, def *pointer, port *arbiter.Port, r *arbiter.Request) {
	// The correction comes and goes with the arm's rise and fall.
	raised := exact.Unlerp(0, float64(def.apex), float64(r.Time))
	if a.lowering {
		raised = 1 - exact.Unlerp(float64(def.apex), float64(b.def.clips[def.clip].length), float64(r.Time))
	}
	weight := float32(float64(r.Weight) * exact.Smoothstep(raised))
	h := &b.def.body.Humanoid
	upperArm := h.Joint(anim.LeftUpperArm.On(def.arm))

	to := a.bearing(b)
	direction := to.direction()

	twist := 0.0
	if len(b.def.twisters) > 0 {
		twist = exact.Clamp(twistFraction*(to.yaw-def.yaw), -twistLimit, twistLimit)
	}
	b.twistSpine(port, twist, weight, r.Rank, upperArm)

	from := def.direction.Turned(twist)
	requestTurn(port, upperArm, from.Cross(direction), from.Angle(direction), weight, r.Rank, upperArm)

	// Aiming takes up what is left: the sway of the body under the arm. It comes
	// last in a fade, since on an arm that is still mostly swinging it would whip.
	share := float64(weight) * float64(b.arbiter.Exposure(r.Rank, upperArm))
	goal := anim.Goal{
		Kind:   anim.Aim,
		Joint:  upperArm,
		Tip:    h.Joint(anim.LeftHand.On(def.arm)),
		Weight: weight * float32(share*share*share),
	}
	def.pivot.Add(direction.Scale(1 / to.nearness)).Store(&goal.Target)
	port.Goal(&goal, r.Rank, upperArm)

	if def.procedural && b.config.Point.Finger && def.finger.Weight > 0 {
		finger := def.finger
		finger.Weight = weight
		port.Goal(&finger, r.Rank, finger.Joint)
	}
}
