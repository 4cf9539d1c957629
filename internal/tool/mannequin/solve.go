package mannequin

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// posture is a body as joint rotations.
type posture struct {
	hips  exact.Vec // In the root's frame.
	local [jointCount]exact.Quat
}

func aboutX(degrees float64) exact.Quat { return exact.AxisAngle(exact.Left, exact.Radians(degrees)) }
func aboutY(degrees float64) exact.Quat { return exact.AxisAngle(exact.Up, exact.Radians(degrees)) }
func aboutZ(degrees float64) exact.Quat {
	return exact.AxisAngle(exact.Forward, exact.Radians(degrees))
}

func (t turn) quat() exact.Quat {
	q := aboutY(t.yaw).Mul(aboutX(t.pitch)).Mul(aboutZ(t.roll))
	if t.twist == 0 {
		return q
	}
	return q.Mul(aboutY(t.twist))
}

// swing returns the rotation that lifts the upper arm from hanging, with no twist.
func (a *arm) swing() exact.Quat {
	axis := vec(-a.forward, 0, a.out)
	return exact.AxisAngle(axis.Unit(), exact.Radians(axis.Len()))
}

func (b *body) solve() posture {
	var p posture
	p.local[root] = aboutY(b.facing)
	p.bendSpine(b)
	for _, side := range sides {
		p.bendArm(side, &b.arms[side], b.breath)
	}
	p.stand(b)
	for _, side := range sides {
		if h := &b.holds[side]; h.weight > 0 {
			p.takeHold(side, h)
		}
	}
	return p
}

// bendSpine shares the turns from pelvis to trunk to head among the joints
// between. A breath arches the middle of the back, which lifts the ribs.
func (p *posture) bendSpine(b *body) {
	pelvis := b.pelvis.quat()
	trunk := b.trunk.quat()
	face := b.head.quat()
	inRoot := [...]exact.Quat{
		hips:       pelvis,
		spine:      pelvis.Nlerp(trunk, 0.35),
		chest:      pelvis.Nlerp(trunk, 0.7).Mul(aboutX(-0.6 * b.breath)),
		upperChest: trunk.Mul(aboutX(-1.8 * b.breath)),
		neck:       trunk.Nlerp(face, 0.45).Mul(aboutX(4)),
		head:       face,
	}

	parent := exact.Identity
	for j := hips; j <= head; j++ {
		p.local[j] = parent.Inverse().Mul(inRoot[j])
		parent = inRoot[j]
	}
}

// bendArm poses a left arm and mirrors it to the side. The elbow is a pure
// hinge; the forearm's roll is in the ball of the wrist.
func (p *posture) bendArm(side anim.Side, a *arm, breath float64) {
	collar := aboutZ(a.shrug + exact.Mul(1.6, breath))
	left := [...]exact.Quat{
		shoulder:   collar,
		upperArm:   collar.Inverse().Mul(a.swing()).Mul(aboutY(-a.twist)).Mul(aboutZ(-90)),
		lowerArm:   aboutY(-a.elbow),
		hand:       aboutX(-a.palm).Mul(aboutZ(-a.wrist)).Mul(aboutY(-a.tilt)),
		thumb:      aboutX(55 * a.thumb).Mul(aboutY(14 * a.thumb)),
		thumbTip:   aboutY(40 * a.thumb).Mul(aboutZ(-25 * a.thumb)),
		index:      aboutZ(-80 * a.index),
		indexTip:   aboutZ(-115 * a.index),
		fingers:    aboutZ(-80 * a.fingers),
		fingersTip: aboutZ(-115 * a.fingers),
	}

	for j := shoulder; j <= fingersTip; j++ {
		q := left[j]
		if side == anim.Right {
			q.Y = -q.Y
			q.Z = -q.Z
		}
		p.local[on(side, j)] = q
	}
}

const (
	// longestLeg is the hip-to-ankle distance at which a knee is still bent by
	// about 8 degrees. Near straight, a millimetre of reach snaps it open.
	longestLeg = 0.8285
	// sinkEase is the height over which the hips give way to that limit.
	sinkEase = 0.008
)

// stand places the hips, no higher than both feet allow, and bends the legs.
func (p *posture) stand(b *body) {
	pelvis := p.local[hips]
	toRoot := p.local[root].Inverse()

	var legs [2]exact.Vec // From hip joint to ankle.
	var excess [2]float64 // How far the hips must sink for each leg to reach.
	p.hips = bones[hips].at.Add(b.hips)
	for _, side := range sides {
		top := p.hips.Add(pelvis.Rotate(offset(on(side, upperLeg))))
		legs[side] = toRoot.Rotate(b.feet[side].ankle.Sub(b.travel)).Sub(top)
		level := legs[side].Level()
		excess[side] = -legs[side].Y - math.Sqrt(max(exact.Mul(longestLeg, longestLeg)-level.Dot(level), 0))
	}
	sink := smoothMax(0, smoothMax(excess[0], excess[1], sinkEase/2), sinkEase)
	p.hips.Y -= sink

	for _, side := range sides {
		f := &b.feet[side]
		heading := toRoot.Mul(aboutY(f.yaw))
		// The knee tracks over the foot; the upward part keeps that defined when seated.
		pole := heading.Rotate(vec(0, 0.3, 1))
		span := legs[side].Add(vec(0, sink, 0))
		if b.agile {
			// This is defined face down and upside down too. A leg that rests on its heel falls outward.
			splay := exact.Mul(0.6*outward(side), exact.Smoothstep(exact.Unlerp(0, 60, -f.pitch)))
			across := heading.Rotate(exact.Left)
			pole = span.Unit().Cross(across).Add(across.Scale(splay))
		}
		upper, lower, hinge := bend(span, pole, offset(lowerLeg).Len(), offset(ankle).Len())
		thigh := along(offset(lowerLeg), upper, hinge)
		shin := along(offset(ankle), lower, hinge)

		p.local[on(side, upperLeg)] = pelvis.Inverse().Mul(thigh)
		p.local[on(side, lowerLeg)] = thigh.Inverse().Mul(shin)
		p.local[on(side, ankle)] = shin.Inverse().Mul(heading).Mul(aboutX(f.pitch))
		p.local[on(side, toes)] = aboutX(-f.toes)
	}
}

// smoothMax is max with its corner rounded where a and b are within width. It
// is never less than either.
func smoothMax(a, b, width float64) float64 {
	h := max(width-math.Abs(a-b), 0)
	return max(a, b) + h*h/(4*width)
}

// bend returns the directions of two bones that span a vector, their joint
// towards pole, and the axis of that joint.
func bend(span, pole exact.Vec, first, second float64) (upper, lower, hinge exact.Vec) {
	line := span.Unit()
	d := span.Len()
	aside := pole.Reject(line).Unit()

	// The law of cosines gives the angle between the first bone and the line.
	cos := exact.Clamp((exact.Mul(first, first)+exact.Mul(d, d)-exact.Mul(second, second))/(2*first*d), -1, 1)
	upper = line.Scale(cos).Add(aside.Scale(math.Sqrt(1 - exact.Mul(cos, cos))))
	return upper, span.Sub(upper.Scale(first)).Unit(), aside.Cross(line)
}

// along returns the rotation that takes a leg bone from its rest offset to a
// direction, and +X to hinge.
func along(rest, direction, hinge exact.Vec) exact.Quat {
	frame := func(x, y exact.Vec) exact.Quat { return exact.Basis(x, y, x.Cross(y)) }
	return frame(hinge, direction).Mul(frame(exact.Left, rest.Unit()).Inverse())
}
