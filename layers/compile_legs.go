package layers

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// align lines the clip up with the shared phase by its contacts.
func (s *stride) align(contacts [2][]measure.Contact) {
	left := contacts[anim.Left]
	right := contacts[anim.Right]
	if len(left) == 0 || len(right) == 0 {
		return
	}

	// A clip with several pairs of steps is several cycles.
	if len(left) == len(right) {
		s.cycles = int64(len(left))
		s.cycle /= float64(s.cycles)
	}

	byLength := func(a, b measure.Contact) int { return cmp.Compare(a.To-a.From, b.To-b.From) }
	for side := range contacts {
		longest := slices.MaxFunc(contacts[side], byLength)
		middle := (longest.From + longest.To) / 2
		s.contact[side].half = exact.Seconds(longest.To-longest.From) / (2 * s.cycle)
		if anim.Side(side) == anim.Left {
			s.offset = float64(middle) / float64(s.length)
		} else {
			s.contact[side].middle = s.phaseAt(middle)
		}
	}
	s.steps = true
}

// legTables is what a definition knows of its rig's legs.
type legTables struct {
	legs      []leg // Nil without humanoid legs.
	legLength float64
	stepping  int // How many feet the gait has contacts for. A rig without legs may still have two toes.
}

func bodyOf(model *clips.Model) *measure.Body { return measure.NewBody(model.Skeleton, model.Humanoid) }

func (d *Definition) measureLegs(_ ...*clips.Library) {
	b := d.body
	d.stepping = len(b.Toes)
	if b.Humanoid.HasLegs() && b.Limb(anim.LeftUpperLeg) != 0 {
		d.legLength = b.Limb(anim.LeftUpperLeg)
		d.legs = []leg{humanoidLeg(b, anim.Left), humanoidLeg(b, anim.Right)}
	}
}

// humanoidLeg measures a leg, whose knee bends towards what is forwards at rest.
func humanoidLeg(b *measure.Body, side anim.Side) leg {
	h := &b.Humanoid
	thigh := h.Joint(anim.LeftUpperLeg.On(side))
	rest := anim.NewPose(b.Skeleton)
	return leg{
		floor: b.RestPosition(b.Toes[side]).Y,
		reach: anim.Goal{
			Kind:   anim.Reach,
			Joint:  thigh,
			Middle: h.Joint(anim.LeftLowerLeg.On(side)),
			Tip:    h.Joint(anim.LeftFoot.On(side)),
			End:    b.Toes[side],
			Angle:  leastKneeBend,
			Axis:   exact.Q(rest.Orientation(thigh)).Inverse().Rotate(exact.Forward).Vec3(),
		},
	}
}

// pivotRate returns the turn, in radians a second, that takes an idle's outermost
// toe through three quarters of its greatest offset during one quick step.
func (c *compiler) pivotRate(idle clipID) float64 {
	var legs [mostLegs]measure.Leg
	c.clips[idle].feet.Add(&legs, 0, 1)

	radius := c.centimetre
	for i := range c.legs {
		radius = max(radius, legs[i].Toe.Level().Len())
	}
	return 0.75 * mostOffset * c.legLength / (radius * quickSettleTime)
}

// matchSpan is how far apart the two compared frames are, which tells a foot
// going forwards from one going back.
const matchSpan = 60 * time.Millisecond

// matchPhase returns the phase at which a stride's toes are most like a clip's at a time.
func (c *compiler) matchPhase(s *stride, feet *measure.Feet, t, span time.Duration) (best float64) {
	const tries = 100
	least := math.Inf(1)
	for i := range tries {
		phase := float64(i) / tries
		distance := 0.0
		for _, later := range [...]time.Duration{0, span} {
			var gap [mostLegs]measure.Leg
			feet.Add(&gap, t+later, 1)
			c.clips[s.clip].feet.Add(&gap, s.timeAt(0, phase+exact.Seconds(later)/s.cycle), -1)
			distance += gap[anim.Left].Toe.Len() + gap[anim.Right].Toe.Len()
		}

		if distance < least {
			best = phase
			least = distance
		}
	}
	return best
}

func (all *features) addFooting(d *Definition) {
	all.add("footIK", d.config.Locomotion.FootIK, when(d.legs != nil, "pins planted feet"), "humanoid legs")
	all.add("ground", true, when(d.legs != nil, "follows slopes and steps"), "humanoid legs")
}
