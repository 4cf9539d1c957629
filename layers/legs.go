package layers

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// legs is what leg IK needs to know of a rig.
type legs struct {
	length float64
	floor  [2]float64   // Each toe's height at rest.
	reach  [2]anim.Goal // Lacking only target and weight.
}

const (
	leastKneeBend = 14 * degree
	mostHeelLift  = 45 * degree
	// These are parts of the leg's length.
	settleLift, swingLift = 0.06, 0.035
	mostDrop              = 0.5

	// legGoalCount is three for the hips and spine, one to drop them, and five for each leg.
	legGoalCount = 14
)

// footing is how one foot is to be placed, in model space.
type footing struct {
	toe, normal exact.Vec
	hinge       exact.Vec // The heel lifts about this,
	lift        float64   // by this angle.
	headroom    float64   // How far the hips may rise, or if negative must drop.
}

// legGoals turns the legs to the travel and puts each toe in its place.
func (l *locomotion) legGoals(port *arbiter.Port, st *stance) {
	b := l.body
	f := &l.feet
	def := l.body.def.legs
	const rank, negligible = arbiter.RankLocomotion, 1e-4
	hips := b.def.body.Pelvis
	turn := func(j anim.Joint, axis exact.Vec, angle float64, weight float32, by anim.Joint) {
		if math.Abs(angle) > negligible {
			requestTurn(port, j, axis, angle, weight, rank, by)
		}
	}
	if yaw := st.hipYaw(); math.Abs(yaw) > negligible {
		turn(hips, exact.Up, yaw, 1, hips)
		b.twistSpine(port, -0.8*yaw, 1, rank, hips) // The chest stays nearly to the front.
	}
	if f.engaged == 0 {
		return
	}
	weight := float32(exact.Smoothstep(f.engaged))
	l.predict(st)
	var feet [2]footing
	l.footing(&feet[0], st, 0)
	l.footing(&feet[1], st, 1)
	if shift := max(min(feet[0].headroom, feet[1].headroom), -mostDrop*def.length); math.Abs(shift) > negligible*def.length {
		drop := anim.Goal{Kind: anim.Shift, Joint: hips, Weight: weight}
		drop.Axis[1] = float32(shift)
		port.Goal(&drop, rank, hips)
	}
	for side := range feet {
		goal := def.reach[side]
		ft := &feet[side]
		turn(goal.Joint, exact.Up, f.foot[side].twist, weight, goal.Tip)
		if ft.normal != exact.Up {
			turn(goal.Tip, exact.Up.Cross(ft.normal), exact.Up.Angle(ft.normal), weight, goal.Tip)
		}
		if goal.End != goal.Tip {
			turn(goal.Tip, ft.hinge, ft.lift, weight, goal.Tip)
			turn(goal.End, ft.hinge, -ft.lift, weight, goal.Tip) // The toes stay flat.
		}
		ft.toe.Store(&goal.Target)
		goal.Weight = weight
		port.Goal(&goal, rank, goal.Tip)
	}
}

// footing moves a foot from where the clips have it to its pin and its ground.
func (l *locomotion) footing(out *footing, st *stance, side int) {
	b := l.body
	def := l.body.def.legs
	ft := &l.feet.foot[side]
	leg := &st.legs[side]
	out.toe, out.normal = leg.Toe.Add(ft.offset), ft.ground.now.normal(b.shown().Yaw)
	out.toe.Y = def.floor[side] + l.toeHeight(st, side, max(out.toe.Y-def.floor[side], 0)) +
		exact.Mul(settleLift*def.length, exact.Smoothstep(2*min(ft.stepping, 1-ft.stepping)))
	ground := l.groundHeight(side)
	heel := leg.Ankle.Sub(leg.Toe).Turned(ft.twist)
	out.toe.Y += ground
	if out.normal != exact.Up {
		heel = exact.Between(exact.Up, out.normal).Rotate(heel)
	}
	raised := max(ground+heel.Y-(leg.Ankle.Y-leg.Toe.Y), 0)

	// A foot that is left too far behind lifts its heel before the hips sink to it.
	longest := max(leg.Hip.Sub(leg.Ankle).Len(), 0.98*def.length)
	toHip := leg.Hip.Sub(out.toe)
	if short := toHip.Sub(heel).Len() - longest; short > 0 && heel != (exact.Vec{}) {
		ahead := exact.Heading(st.hipYaw() + ft.twist)
		lean := func(v exact.Vec) float64 { return v.Unit().Dot(ahead) }
		behind := exact.Smoothstep(toHip.Dot(ahead)/(0.3*def.length) + 0.3)
		out.hinge = exact.Up.Cross(ahead)
		out.lift = exact.Mul(behind, exact.Clamp(exact.Mul(lean(toHip)-lean(heel), 0.6), 0, min(short/heel.Len(), mostHeelLift)))
		heel = exact.AxisAngle(out.hinge, out.lift).Rotate(heel)
	}

	// The hips rise no further than the ankle has, and drop until it is within reach.
	span := toHip.Sub(heel)
	level := min(span.Level().Len(), 0.7*longest)
	out.headroom = min(raised, math.Sqrt(exact.Mul(longest, longest)-exact.Mul(level, level))-span.Y)
}

// toeHeight corrects the height at which a blend of gaits has a toe: it is
// pressed to the ground through its contact and kept clear in its swing. Neither
// acts at the ends of the contact, where the toe moves fastest.
func (l *locomotion) toeHeight(st *stance, side int, height float64) float64 {
	def := l.body.def
	c := st.mix.contacts[side]
	if !st.mix.steps || st.mix.amount == 0 {
		return height
	}
	out := c.airborne(st.phase)
	gait := min(4*float64(st.mix.amount), 1)
	if out < 0 {
		return exact.Lerp(height, min(height, 0.4*def.centimetre), exact.Mul(gait, exact.Smoothstep(-2*out/c.half)))
	}
	return max(height, swingLift*def.legs.length*gait*exact.Smoothstep(out/(2*swingRamp)))
}
