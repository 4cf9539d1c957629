package layers

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

const (
	leastKneeBend = 14 * degree
	mostHeelLift  = 45 * degree

	// These are fractions of the leg's length.
	settleLift = 0.06  // How high a settling step goes.
	swingLift  = 0.035 // How far a swinging toe clears the ground.
	mostDrop   = 0.5   // How far the hips may sink.
	leastFold  = 0.4   // How near they may sink to an ankle.

	// A smaller angle, or fraction of the leg's length, is not worth a goal.
	negligible = 1e-4
)

// footingGoals returns the most that footing asks for. Locomotion has one to drop the hips, and
// five for each leg. Treading has two for the trunk, and four for each leg.
func (d *Definition) footingGoals() int { return 1 + 2 + (5+4)*len(d.legs) }

// placement is how one foot is to be placed, in model space.
type placement struct {
	toe      exact.Vec
	tilted   bool      // Whether the ground is not level,
	normal   exact.Vec // and if so, its normal.
	hinge    exact.Vec // The heel lifts about this,
	lift     float64   // by this angle.
	headroom float64   // How far the hips may rise, or if negative must drop.
	legroom  float64   // On stairs: how far they must rise, or may drop, for the leg not to fold flat.
}

// request asks for the goals of plain footing. The rig must have legs.
func (f *footing) request(b *body, port *arbiter.Port, fw *footwork) {
	if f.engaged != 0 && !f.careful && !b.def.creature && !fw.waiting.waits {
		f.requestBiped(b, port, fw)
	}
}

// requestBiped asks for the goals that put a humanoid's toes in their places, as far as
// locomotion has the legs.
func (f *footing) requestBiped(b *body, port *arbiter.Port, fw *footwork) {
	const rank = arbiter.RankLocomotion
	hips := b.def.body.Pelvis

	fw.predict(b.def)
	feet := f.feet(b)
	var placements [2]placement
	headroom := math.Inf(1)
	for i := range feet {
		placements[i].set(b, fw, f, i)
		headroom = min(headroom, placements[i].headroom)
	}

	weight := float32(exact.Smoothstep(f.engaged))
	length := b.def.legLength
	rise := max(headroom, -mostDrop*length)
	if f.careful && b.mindsStairs() {
		rise = shareSteps(&placements, min(headroom, f.level(b)))
	}
	if math.Abs(rise) > negligible*length {
		shift := anim.Goal{Kind: anim.Shift, Joint: hips, Weight: weight}
		shift.Axis[1] = float32(rise)
		port.Goal(&shift, rank, hips)
	}

	for i := range feet {
		placements[i].request(port, &b.def.legs[i], feet[i].twist, weight)
	}
}

// shareSteps returns how far the hips rise between feet that may be too far apart in height for
// both. The lower foot is then left in the air, since a leg that fell short would be drawn into a riser.
func shareSteps(placements *[2]placement, headroom float64) (rise float64) {
	rise = max(headroom, placements[0].legroom, placements[1].legroom)
	for i := range placements {
		p := &placements[i]
		p.toe.Y += max(rise-p.headroom, 0)
	}
	return rise
}

// request asks for one leg's goals: those that turn its joints, and then the reach.
func (p *placement) request(port *arbiter.Port, leg *leg, twist float64, weight float32) {
	const rank = arbiter.RankLocomotion
	reach := leg.reach
	thigh := reach.Joint
	ankle := reach.Tip
	toes := reach.End

	if math.Abs(twist) > negligible {
		requestTurn(port, thigh, exact.Up, twist, weight, rank, ankle)
	}
	if p.tilted {
		if tilt := exact.Up.Angle(p.normal); math.Abs(tilt) > negligible {
			requestTurn(port, ankle, exact.Up.Cross(p.normal), tilt, weight, rank, ankle)
		}
	}
	if toes != ankle && math.Abs(p.lift) > negligible {
		requestTurn(port, ankle, p.hinge, p.lift, weight, rank, ankle)
		requestTurn(port, toes, p.hinge, -p.lift, weight, rank, ankle) // The toes stay flat.
	}

	p.toe.Store(&reach.Target)
	reach.Weight = weight
	port.Goal(&reach, rank, ankle)
}

// set fills in a zero placement. It moves the foot of leg i from where the clips
// have it to its pin and its ground.
func (p *placement) set(b *body, fw *footwork, f *footing, i int) {
	foot := &f.room[i]
	length := b.def.legLength
	floor := b.def.legs[i].floor
	leg := &fw.legs[i]

	settled := f.settled(b)
	p.toe = leg.Toe.Add(foot.offset.Scale(settled))
	height := toeHeight(b.def, fw, i, max(p.toe.Y-floor, 0))
	ground := f.height(b, &foot.ground)
	p.toe.Y = floor + height + exact.Mul(settleLift*length, foot.arc()) + ground
	if f.careful {
		t := &f.care.toes[i]
		p.toe.Y = floor + t.height - exact.Mul(t.lag, 1-settled) + ground
	}

	if under := f.slopeUnder(foot); under.slopes() {
		p.normal = under.normal(b.shown().Yaw)
		p.tilted = p.normal != exact.Up
	}

	// heel is the way from the toe to the ankle.
	heel := leg.Ankle.Sub(leg.Toe).Turned(foot.twist)
	if p.tilted {
		heel = exact.Between(exact.Up, p.normal).Rotate(heel)
	}
	raised := max(ground+heel.Y-(leg.Ankle.Y-leg.Toe.Y), 0)
	stairs := f.careful && b.mindsStairs()
	toHip := leg.Hip.Sub(p.toe)
	if stairs {
		toHip.Y += f.level(b)
	}

	// A foot that is left too far behind lifts its heel before the hips sink to it.
	longest := max(leg.Hip.Sub(leg.Ankle).Len(), 0.98*length)
	if short := toHip.Sub(heel).Len() - longest; short > 0 && heel != (exact.Vec{}) {
		ahead := exact.Heading(fw.hipYaw() + foot.twist)
		behind := exact.Smoothstep(toHip.Dot(ahead)/(0.3*length) + 0.3)

		// The foot leans towards the line of the leg, but no more than makes up the shortfall.
		lean := toHip.Unit().Dot(ahead) - heel.Unit().Dot(ahead)
		most := min(short/heel.Len(), mostHeelLift)
		p.hinge = exact.Up.Cross(ahead)
		p.lift = exact.Mul(behind, exact.Clamp(exact.Mul(lean, 0.6), 0, most))
		heel = exact.AxisAngle(p.hinge, p.lift).Rotate(heel)
	}

	// The hips rise no further than the ankle has, and drop until it is within reach.
	span := toHip.Sub(heel)
	widest := 0.7
	if stairs {
		// On the level a long stride may fall a little short, but here it would catch a riser.
		plane := &f.care.support.plane
		widest = exact.Lerp(widest, 0.9, min(3*exact.Vec{X: plane.fallX, Z: plane.fallZ}.Len(), 1))
	}
	level := min(span.Level().Len(), widest*longest)
	highest := math.Sqrt(exact.Mul(longest, longest) - exact.Mul(level, level))
	p.headroom = min(raised, highest-span.Y)
	if stairs {
		p.headroom = f.level(b) + highest - span.Y
		folded := min(exact.Mul(leastFold, length), leg.Hip.Y-leg.Ankle.Y)
		p.legroom = f.level(b) + folded - span.Y - exact.Mul(0.5, span.Level().Len())
	}
}

// toeHeight corrects the height at which a blend of gaits has a toe: it is
// pressed to the ground through its contact and kept clear in its swing. Neither
// acts at the ends of the contact, where the toe moves fastest.
func toeHeight(def *Definition, fw *footwork, leg int, height float64) float64 {
	if fw.trust == 0 {
		return height
	}

	out := fw.airborne[leg]
	if out < 0 {
		pressed := min(height, 0.4*def.centimetre)
		depth := exact.Smoothstep(-2 * out / fw.mix.contacts[leg].half)
		return exact.Lerp(height, pressed, exact.Mul(fw.trust, depth))
	}
	clearance := swingLift * def.legLength * fw.trust * exact.Smoothstep(out/(2*swingRamp))
	return max(height, clearance)
}
