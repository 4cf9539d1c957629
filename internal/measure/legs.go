package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// MostLegs is how many legs a body can have.
const MostLegs = 8

// Chain is the joints of a leg. Each descends from the one before, but Toe may be Ankle.
type Chain struct {
	Name                  string
	Hip, Knee, Ankle, Toe anim.Joint
}

// humanoidLegs returns the left and the right leg, or nil if the roles lack them.
func (b *Body) humanoidLegs() (legs []Chain) {
	h := &b.Humanoid
	if !h.HasLegs() {
		return nil
	}

	for side := range anim.Side(2) {
		legs = append(legs, Chain{
			Name:  side.String(),
			Hip:   h.Joint(anim.LeftUpperLeg.On(side)),
			Knee:  h.Joint(anim.LeftLowerLeg.On(side)),
			Ankle: h.Joint(anim.LeftFoot.On(side)),
			Toe:   b.Toes[side],
		})
	}
	return legs
}

// SetLegs makes the body a creature that stands on some legs, in place of any that its
// roles give. With none it changes nothing.
func (b *Body) SetLegs(legs []Chain) {
	if len(legs) > 0 {
		b.Legs = legs
		b.Creature = true
	}
}

// Length returns the length of a leg's two bones from hip to ankle.
func (b *Body) Length(leg Chain) float64 {
	knee := b.RestPosition(leg.Knee)
	return b.RestPosition(leg.Hip).Sub(knee).Len() + b.RestPosition(leg.Ankle).Sub(knee).Len()
}

// Trunk returns the nearest joint that the pelvis and all the legs descend from, or NoJoint.
func (b *Body) Trunk() anim.Joint {
	trunk := b.Pelvis
	for _, leg := range b.Legs {
		for trunk != anim.NoJoint && (trunk == leg.Hip || !b.Skeleton.Contains(trunk, leg.Hip)) {
			trunk = b.Skeleton.Parent(trunk)
		}
	}
	return trunk
}

// FindLegs returns the legs that the rest pose stands on, from the front, and the left of
// each pair first. It returns nil unless they come in pairs, and are no more than MostLegs.
func (b *Body) FindLegs() []Chain {
	var sides [2][]Chain
	for j := b.Pelvis + 1; b.Skeleton.Contains(b.Pelvis, j); j++ {
		leg, side, found := b.legFrom(j)
		if !found {
			continue
		}

		sides[side] = append(sides[side], leg)
		for top := j; b.Skeleton.Contains(top, j+1); {
			j++
		}
	}

	pairs := len(sides[anim.Left])
	if pairs != len(sides[anim.Right]) || 2*pairs > MostLegs {
		return nil
	}

	frontFirst := func(x, y Chain) int { return cmp.Compare(b.RestPosition(y.Toe).Z, b.RestPosition(x.Toe).Z) }
	slices.SortStableFunc(sides[anim.Left], frontFirst)
	slices.SortStableFunc(sides[anim.Right], frontFirst)

	var legs []Chain
	for pair := range pairs {
		for side := range anim.Side(2) {
			leg := sides[side][pair]
			leg.Name = legName(pair, pairs, side)
			legs = append(legs, leg)
		}
	}
	return legs
}

// legName names a leg by its side, and by its pair's place from the front.
func legName(pair, pairs int, side anim.Side) string {
	suffix := [...]string{"Left", "Right"}[side]
	switch {
	case pairs == 1:
		return side.String()
	case pair == 0:
		return "front" + suffix
	case pair == pairs-1:
		return "hind" + suffix
	case pairs == 3:
		return "middle" + suffix
	}
	return fmt.Sprintf("middle%s%d", suffix, pair)
}

// legFrom returns the leg that hangs from a joint: a branch whose ends are all to one side,
// and which reaches the ground.
func (b *Body) legFrom(top anim.Joint) (leg Chain, side anim.Side, found bool) {
	s := b.Skeleton
	pelvis := b.RestPosition(b.Pelvis)
	var ends [2]int
	toe := anim.NoJoint
	for j := top; s.Contains(top, j); j++ {
		if s.Contains(j, j+1) {
			continue
		}

		at := b.RestPosition(j)
		if math.Abs(at.X-pelvis.X) < b.Centimetre() {
			return Chain{}, 0, false
		}
		side = anim.Left
		if at.X < pelvis.X {
			side = anim.Right
		}
		ends[side]++

		if at.Y < pelvis.Y/4 && (toe == anim.NoJoint || at.Z > b.RestPosition(toe).Z) {
			toe = j
		}
	}
	if toe == anim.NoJoint || ends[1-side] > 0 {
		return Chain{}, 0, false
	}

	joints := Between(s, top, toe)
	if len(joints) < 3 {
		return Chain{}, 0, false
	}

	// A first bone that lies nearer level than upright is a shoulder blade or half a pelvis.
	first := b.RestPosition(joints[1]).Sub(b.RestPosition(joints[0]))
	if len(joints) > 3 && math.Abs(first.Y) <= first.Level().Len() {
		joints = joints[1:]
	}
	return Chain{Hip: joints[0], Knee: joints[1], Ankle: joints[2], Toe: toe}, side, true
}

// Between returns the joints from one down to a descendant, both included.
func Between(s *anim.Skeleton, top, end anim.Joint) []anim.Joint {
	joints := []anim.Joint{end}
	for j := end; j != top; {
		j = s.Parent(j)
		joints = append(joints, j)
	}
	slices.Reverse(joints)
	return joints
}

// Bend returns the way that a creature's knee goes as its leg folds, in the hip's own frame.
// The knee of a leg that rests straight goes the way that it does in some clips, or else forwards.
func (b *Body) Bend(leg Chain, clips []*anim.Clip) exact.Vec {
	const leastBend = 0.05 // Of the leg's length.
	least := leastBend * b.Length(leg)
	best := kneeOut(b.rest, leg)

	p := anim.NewPose(b.Skeleton)
	for i := 0; i < len(clips) && best.Len() < least; i++ {
		const tries = 8
		for k := range tries {
			p.Sample(clips[i], exact.Scale(clips[i].Duration(), float64(k)/tries))
			if out := kneeOut(p, leg); out.Len() > best.Len() {
				best = out
			}
		}
	}

	if best.Len() < least {
		return exact.Q(b.rest.Orientation(leg.Hip)).Inverse().Rotate(exact.Forward)
	}
	return best.Unit()
}

// kneeOut returns the way to a knee from the line between its hip and ankle, in the hip's frame.
func kneeOut(p *anim.Pose, leg Chain) exact.Vec {
	hip := position(p, leg.Hip)
	line := position(p, leg.Ankle).Sub(hip).Unit()
	out := position(p, leg.Knee).Sub(hip).Reject(line)
	return exact.Q(p.Orientation(leg.Hip)).Inverse().Rotate(out)
}
