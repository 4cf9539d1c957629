package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// body is a pose in the terms that a person would use. The pelvis, trunk and
// head each turn in the root's frame rather than in their parent's, so moving
// one leaves the others facing as they were.
type body struct {
	travel exact.Vec // Where the root is.
	facing float64   // How far the root has turned to the left.
	hips   exact.Vec // From their rest place. They sink further if a foot is out of reach.

	pelvis, trunk, head turn

	breath float64 // From 0, breathed out, to 1.
	arms   [2]arm
	feet   [2]foot

	// A game's moves also lie down and tumble, and put the hands in places.
	agile bool
	holds [2]hold
}

// turn is an attitude: bowed forward, turned to the left, tipped to the right, and
// twisted to the left about its own length, which yaw cannot do for a body that lies down.
type turn struct{ pitch, yaw, roll, twist float64 }

// arm reads the same on either side. At zero it hangs straight down from the
// trunk with a flat hand, the palm to the thigh.
type arm struct {
	shrug        float64 // Lifts the collarbone.
	forward, out float64 // Swing the upper arm.
	twist        float64 // Turns the upper arm, taking a bent forearm across the body.
	elbow        float64
	palm         float64 // With the forearm level, 90 is palm up and -90 palm down.
	wrist        float64 // Bends towards the palm.
	tilt         float64 // Bends towards the thumb.
	grip
}

// grip is how closed the thumb and the fingers are, from 0 to 1.
type grip struct{ thumb, index, fingers float64 }

var (
	relaxed  = grip{thumb: 0.35, index: 0.2, fingers: 0.3}
	open     = grip{thumb: 0.05, index: 0.04, fingers: 0.1}
	fist     = grip{thumb: 0.8, index: 0.7, fingers: 0.8}
	pointing = grip{thumb: 0.9, index: 0, fingers: 0.95}
)

// foot is a foot in model space.
type foot struct {
	ankle exact.Vec
	yaw   float64 // To the left.
	pitch float64 // Heel up.
	toes  float64 // Bent up from the line of the sole.
}

// stance returns the pose that every standing clip starts from.
func stance() body {
	b := body{hips: vec(0, -0.008, 0.012), pelvis: turn{pitch: 1}, trunk: turn{pitch: 1}, head: turn{pitch: 1}}
	for _, side := range sides {
		b.arms[side] = arm{shrug: -3, forward: -3, out: 8, twist: 11, elbow: 17, palm: -8, wrist: 5, grip: relaxed}
		b.feet[side] = home(side).rolled(0)
	}
	b.arms[anim.Right].elbow += 3 // Perfect symmetry looks mechanical.
	return b
}

// both applies a change to each arm.
func (b *body) both(change func(anim.Side, *arm)) {
	for _, side := range sides {
		change(side, &b.arms[side])
	}
}

// mirror returns the pose with left and right exchanged.
func (b body) mirror() body {
	b.travel.X = -b.travel.X
	b.facing = -b.facing
	b.hips.X = -b.hips.X
	for _, t := range [...]*turn{&b.pelvis, &b.trunk, &b.head} {
		t.yaw = -t.yaw
		t.roll = -t.roll
		t.twist = -t.twist
	}

	b.arms = [2]arm{b.arms[1], b.arms[0]}
	b.feet = [2]foot{b.feet[1], b.feet[0]}
	for _, side := range sides {
		f := &b.feet[side]
		f.ankle.X = -f.ankle.X
		f.yaw = -f.yaw
	}
	return b
}

// mix blends everything but the feet towards another pose.
func (b body) mix(to body, u float64) body {
	goals := to.dials()
	for n, d := range b.dials() {
		*d.value = exact.Lerp(*d.value, *goals[n].value, u)
	}
	return b
}

func (f foot) mix(to foot, u float64) foot {
	return foot{
		ankle: f.ankle.Lerp(to.ankle, u),
		yaw:   exact.Lerp(f.yaw, to.yaw, u),
		pitch: exact.Lerp(f.pitch, to.pitch, u),
		toes:  exact.Lerp(f.toes, to.toes, u),
	}
}

// reach sets an arm's swing, twist and elbow so that its wrist is at a place,
// with the elbow towards pole. Both are in the root's frame as if for the left
// arm, so x is outward. Set the hips and trunk first.
func (b *body) reach(side anim.Side, wrist, pole exact.Vec) {
	from, chest := b.shoulder(side)
	local := func(v exact.Vec) exact.Vec { return mirrored(side, chest.Inverse().Rotate(v)) }
	span := local(mirrored(side, wrist).Sub(from))
	elbowward := local(mirrored(side, pole))
	upper, lower, _ := bend(span, elbowward, offset(lowerArm).X, offset(hand).X)

	a := &b.arms[side]
	swing := upper.Level().Unit().Scale(exact.Degrees(upper.Angle(vec(0, -1, 0))))
	a.forward = swing.Z
	a.out = swing.X
	a.twist = -exact.Degrees(a.swing().Inverse().Rotate(lower).Yaw())
	a.elbow = exact.Degrees(upper.Angle(lower))
}

// shoulder returns where an upper arm starts and how the chest is turned, in
// the root's frame.
func (b *body) shoulder(side anim.Side) (exact.Vec, exact.Quat) {
	p := b.solve()
	at := p.hips
	q := p.local[hips]
	for j := spine; j <= upperChest; j++ {
		at = at.Add(q.Rotate(offset(j)))
		q = q.Mul(p.local[j])
	}

	collar := on(side, shoulder)
	inChest := offset(collar).Add(p.local[collar].Rotate(offset(on(side, upperArm))))
	return at.Add(q.Rotate(inChest)), q
}
