package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The three attacks hold a sword in the right fist. Each steps in with one foot as it cuts, and
// draws the other up as it recovers. The next begins from the pose in which the last one's cut ends.

// comboTime is when a cut has ended, and the next attack fits exactly.
const comboTime = 0.48

// windows returns an attack's markers: "lunge" until the middle of the cut, "hit" while the blade
// cuts, and soon after, "combo".
func windows(start, hit, combo float64) []anim.Marker {
	return []anim.Marker{
		{Name: "lunge", Duration: exact.Authored(start + exact.Mul(hit, 0.5))},
		{Name: "hit", Time: exact.Authored(start), Duration: exact.Authored(hit)},
		{Name: "combo", Time: exact.Authored(start + hit + 0.06), Duration: exact.Authored(combo)},
	}
}

// cut is the circle that a wrist goes round. It passes straight ahead of the centre, going one way.
type cut struct {
	centre, way exact.Vec
	elbow       exact.Vec
}

// at returns the hand so many degrees past straight ahead, with the blade trailing the arm by lag.
func (c cut) at(time, angle, radius, lag float64) hold {
	spoke := func(degrees float64) exact.Vec {
		sin, cos := exact.Sincos(exact.Radians(degrees))
		return exact.Forward.Scale(cos).Add(c.way.Unit().Scale(sin))
	}
	return hold{
		time:    time,
		weight:  1,
		wrist:   c.centre.Add(spoke(angle).Scale(radius)),
		elbow:   c.elbow,
		thumb:   spoke(angle - lag),
		fingers: spoke(angle - lag + 90), // The edge leads.
	}
}

// carrying returns the hand between cuts, with the wrist as straight as the blade allows.
func carrying(time, weight float64, wrist, blade exact.Vec) hold {
	return hold{time: time, weight: weight, wrist: wrist, elbow: vec(-0.8, -0.7, -0.3), thumb: blade.Unit()}
}

// lowered returns the hand as it goes back to hanging.
func lowered(time float64) hold { return carrying(time, 0, vec(-0.26, 0.92, 0.14), vec(0.1, 0.2, 1)) }

// wound returns a key of an attack: how far the root has come, how high the hips are, how far the
// trunk is bowed and wound to the left, and the free arm. The head keeps facing the foe.
func wound(travel, height, bow, yaw float64, free arm) func(*body) {
	return func(b *body) {
		b.travel.Z = travel
		b.carry(height, 0, exact.Mul(0.5, bow), bow, exact.Mul(0.3, bow))
		b.pelvis.yaw = exact.Mul(0.45, yaw)
		b.trunk.twist = yaw
		b.head.yaw = exact.Mul(0.15, yaw)
		b.arms[anim.Left] = free
		b.arms[anim.Right] = arm{shrug: 4, forward: 20, out: 20, elbow: 50, grip: fist}
	}
}

// The free arm balances the sword's.
var (
	guarding = arm{forward: 42, out: 30, twist: 25, elbow: 72, palm: -30, grip: relaxed}
	drawn    = arm{forward: -34, out: 36, twist: 5, elbow: 66, grip: fist}
	flung    = arm{shrug: 3, forward: -12, out: 56, elbow: 34, palm: -20, grip: open}
)

// recovered ends an attack in the idle's stance.
func (l *timeline) recovered(length, travel float64) motion {
	last := stance()
	last.travel.Z = travel
	return l.end(length, last)
}

// oneStep returns the trail of a foot that takes one step, from and to so far ahead of its home.
func oneStep(side anim.Side, from, to, peel, leave, land float64) trail {
	ahead := func(z float64) spot { return home(side).moved(vec(0, 0, z), 0) }
	return trail{
		{spot: ahead(from), peel: peel, leave: leave, push: 34, swing: swing{lift: 0.04, peak: 0.4, clear: 0.02}},
		{spot: ahead(to), land: land, flat: land + 0.07, peel: 9, leave: 9, strike: -12},
	}
}

// following starts a timeline from where an attack's cut ends, and returns the sword hand there.
func following(attack motion) (*timeline, hold) {
	b := attack.at(comboTime)
	b.travel = exact.Vec{}
	return from(b), b.holds[anim.Right].when(0, 1)
}

// forehand cuts down from over the right shoulder.
func forehand() motion {
	c := cut{centre: vec(-0.06, 1.24, 0.16), way: vec(1, -0.62, 0), elbow: vec(-0.5, -1, -0.1)}
	return from(stance()).
		then(0.19, wound(0.04, 0.91, -3, -42, guarding)).
		then(0.33, wound(0.23, 0.85, 12, 6, flung)).
		then(0.42, wound(0.29, 0.82, 22, 42, drawn)).
		then(comboTime, wound(0.3, 0.82, 23, 48, drawn)).
		then(0.6, wound(0.33, 0.84, 19, 42, drawn)).
		recovered(1.1, 0.55).
		stepping(oneStep(anim.Left, 0, 0.55, 0.48, 0.68, 0.95), oneStep(anim.Right, 0, 0.55, 0.03, 0.11, 0.32)).
		holding(anim.Right,
			lowered(0),
			carrying(0.11, 0.9, vec(-0.4, 1.25, 0.16), vec(-0.2, 1, 0.1)),
			c.at(0.21, -100, 0.44, 75), c.at(0.265, -66, 0.46, 82), c.at(0.31, -24, 0.5, 72),
			c.at(0.35, 20, 0.52, 52), c.at(0.39, 54, 0.5, 32), c.at(comboTime, 72, 0.47, 20), c.at(0.6, 68, 0.45, 24),
			carrying(0.8, 0.9, vec(-0.05, 1, 0.36), vec(0.4, 0.4, 1)),
			lowered(1.05),
		)
}

// backhand cuts level, from the left.
func backhand() motion {
	c := cut{centre: vec(-0.1, 1.2, 0.14), way: vec(-1, 0.08, 0), elbow: vec(-0.5, -0.9, -0.1)}
	start, held := following(forehand())
	return start.
		then(0.18, wound(0.17, 0.87, 10, 58, drawn)).
		then(0.33, wound(0.46, 0.85, 11, 4, flung)).
		then(0.42, wound(0.54, 0.83, 12, -36, flung)).
		then(comboTime, wound(0.55, 0.83, 12, -43, flung)).
		then(0.6, wound(0.58, 0.85, 10, -38, flung)).
		recovered(1.1, 0.8).
		stepping(oneStep(anim.Left, -0.3, 0.8, 0, 0.07, 0.33), oneStep(anim.Right, 0.25, 0.8, 0.48, 0.68, 0.95)).
		holding(anim.Right,
			held,
			carrying(0.11, 1, vec(0.29, 1.13, 0.27), vec(0.4, 1, -0.1)),
			c.at(0.21, -72, 0.42, 85), c.at(0.265, -48, 0.46, 84), c.at(0.31, -10, 0.5, 70),
			c.at(0.345, 30, 0.55, 54), c.at(0.39, 72, 0.58, 42), c.at(comboTime, 102, 0.58, 34), c.at(0.6, 98, 0.56, 38),
			carrying(0.82, 0.9, vec(-0.42, 1.02, 0.18), vec(-0.4, 0.5, 1)),
			lowered(1.05),
		)
}

// overhead rises, and brings the blade straight down in a lunge.
func overhead() motion {
	c := cut{centre: vec(-0.13, 1.24, 0.16), way: vec(0.1, -1, 0), elbow: vec(-1, -0.5, 0.2)}
	start, held := following(backhand())
	return start.
		then(0.3, wound(0.26, 0.94, -12, -26, arm{shrug: 5, forward: 78, out: 24, elbow: 40, palm: -40, grip: open})).
		then(0.48, wound(0.56, 0.83, 14, 4, guarding)).
		then(0.57, wound(0.65, 0.72, 36, 22, drawn)).
		then(0.66, wound(0.66, 0.71, 39, 24, drawn)).
		then(0.85, wound(0.69, 0.76, 32, 18, drawn)).
		recovered(1.45, 0.95).
		stepping(oneStep(anim.Left, 0.25, 0.95, 0.42, 0.95, 1.26), oneStep(anim.Right, -0.3, 0.95, 0, 0.14, 0.48)).
		holding(anim.Right,
			held,
			hold{time: 0.16, weight: 1, wrist: vec(-0.52, 1.5, 0.04), elbow: c.elbow, thumb: vec(-0.2, 0.9, -0.3), fingers: vec(-1, 0.2, 0.1)},
			c.at(0.32, -112, 0.56, 84), c.at(0.41, -84, 0.54, 88), c.at(0.46, -42, 0.54, 74),
			c.at(0.5, 4, 0.56, 52), c.at(0.55, 42, 0.64, 36), c.at(0.64, 54, 0.7, 32), c.at(0.85, 52, 0.64, 38),
			lowered(1.35),
		)
}
