package anim

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// gauge measures how far a compressed clip moves the skin from where its source has it. It poses
// both with the kernels that will play them.
//
// It looks at every frame of the source. From one to the next each lane's error is a straight
// line, but the skin's is not, since the joints above it turn. So it bounds how far that can bulge,
// and looks halfway wherever the bulge could pass the bound.
type gauge struct {
	*compressor
	clips    [2]*Clip // The source, and the compressed one.
	poses    [2]*Pose
	matrices [2][]mgl32.Mat4
	all      []kernel.Row // A share of 1 for every lane.

	lanes  []gaugedLane // Those that can stray or move.
	spans  []gaugedSpan
	looks  [2 + mostHalves]look // For the two ends of a span, and for each halving.
	chains []chain              // Scratch, by joint.
	faults []fault
}

// mostHalves is how often a span may be halved before it counts as a fault.
const mostHalves = 6

type gaugedLane struct {
	*laneFit
	lever, pace float64
}

// gaugedSpan is a time in which neither clip has a frame or a jump.
type gaugedSpan struct {
	from, to time.Duration
	measured bool    // Whether it has been, since the last change to it.
	mended   bool    // Whether a frame has been put back for it since it was last looked at.
	worst    float64 // In metres.
}

// look is the two clips at one time.
type look struct {
	time   time.Duration
	values []exact.Quat // Of each lane in the source, before rotations are normalized.
	drifts []exact.Quat // From those to the compressed clip's.
	sums   []float64    // By joint: how far the skin would be off if all the drifts above it lay one way.
	errors []float64    // By joint: how far it is off.
}

// chain is sums over a joint and its ancestors, from one look to another.
type chain struct {
	turn  float64 // Of the source's motion, in radians or the like.
	swing float64 // Of the changes in drift, in metres at the skin.
}

func newGauge(z *compressor, small *Clip) *gauge {
	s := z.skeleton
	g := &gauge{
		compressor: z,
		clips:      [2]*Clip{z.source, small},
		poses:      [2]*Pose{NewPose(s), NewPose(s)},
		all:        slices.Repeat([]kernel.Row{{1, 1, 1, 1, 1, 1, 1, 1}}, s.maskRows()),
		chains:     make([]chain, s.Len()),
	}

	for _, l := range z.lanes() {
		if l.joint != NoJoint && (l.moves() || l.bases != l.low) {
			pace := z.levers.pace(l, s.Parent(l.joint))
			g.lanes = append(g.lanes, gaugedLane{laneFit: l, lever: z.levers.of(l), pace: pace})
		}
	}

	g.spans = spansOf(timesOfReels(z.reels))
	return g
}

// spansOf returns the span that starts at each of some times. One that leads to a jump ends just
// before it, and the last has no length.
func spansOf(times []time.Duration) (spans []gaugedSpan) {
	for i, t := range times {
		span := gaugedSpan{from: t, to: t}
		switch {
		case startsJump(times, i):
			continue
		case startsJump(times, i+1):
			span.to = times[i+1] - 1
		case i+1 < len(times):
			span.to = times[i+1]
		}
		spans = append(spans, span)
	}
	return spans
}

// measure looks at the spans that have changed, and returns where they may pass the bound.
func (g *gauge) measure() []fault {
	g.faults = g.faults[:0]
	a := &g.looks[0]
	b := &g.looks[1]
	b.time = -1
	for i := range g.spans {
		span := &g.spans[i]
		if span.measured {
			continue
		}

		a, b = b, a
		if a.time != span.from {
			g.look(a, span.from)
		}
		g.look(b, span.to)
		span.worst = g.between(a, b, 0)
		span.mended = false
		span.measured = span.worst <= g.bound
	}
	return g.faults
}

// worst returns the greatest error that any span may have.
func (g *gauge) worst() (most float64) {
	for i := range g.spans {
		most = max(most, g.spans[i].worst)
	}
	return most
}

// between returns a distance that the skin is never off by more than between two looks.
// If that passes the bound, it has noted a fault.
func (g *gauge) between(a, b *look, halvings int) float64 {
	limit, joint := g.ceiling(a, b)
	if limit <= g.bound {
		return limit
	}

	worse := a
	if b.errors[joint] > a.errors[joint] {
		worse = b
	}
	const nearly = 0.98 // Of the bound. Closer to it than this, halving is not worth the time.
	if halvings == mostHalves || !(worse.errors[joint] <= exact.Mul(nearly, g.bound)) {
		g.blame(worse, joint)
		return math.Inf(1)
	}

	middle := &g.looks[2+halvings]
	g.look(middle, a.time+(b.time-a.time)/2)
	first := g.between(a, middle, halvings+1)
	if first > g.bound {
		return first
	}
	return max(first, g.between(middle, b, halvings+1))
}

// ceiling returns the most that any skin can be off by between two looks, and whose skin that is.
//
// The error at the skin is a sum of each lane's drift, carried by the motion of its chain. It
// leaves the straight line between its ends by an eighth of its second derivative, which is at most
// sum × turn² + 2 × swing × turn. Twice that is taken, for the uneven pace of normalized rotations.
func (g *gauge) ceiling(a, b *look) (limit float64, joint Joint) {
	clear(g.chains)
	if b.time-a.time > 1 { // Or else there is no time between them.
		g.addMotion(a, b)
	}

	for j := range g.chains {
		c := &g.chains[j]
		if p := g.skeleton.joints[j].parent; p != NoJoint {
			c.turn += g.chains[p].turn
			c.swing += g.chains[p].swing
		}

		sum := max(a.sums[j], b.sums[j])
		if sum == 0 {
			continue
		}
		bulge := exact.Mul(exact.Mul(sum, c.turn)+exact.Mul(2, c.swing), c.turn/4)
		most := max(a.errors[j], b.errors[j]) + bulge + g.levers.joints[j].noise
		if math.IsNaN(most) {
			return math.Inf(1), Joint(j)
		}
		if most > limit {
			limit = most
			joint = Joint(j)
		}
	}
	return limit, joint
}

// addMotion gives each joint's chain what its own lanes do between two looks.
func (g *gauge) addMotion(a, b *look) {
	for i := range g.lanes {
		l := &g.lanes[i]
		sign := -1.0
		if l.property == Rotation && a.values[i].Dot(b.values[i]) < 0 {
			sign = 1
		}

		swing := length(a.drifts[i].Add(b.drifts[i].Scale(sign)))
		motion := length(a.values[i].Add(b.values[i].Scale(sign)))
		c := &g.chains[l.joint]
		c.swing += exact.Mul(l.lever, swing)
		c.turn += exact.Mul(l.pace, motion+swing)
	}
}

func length(q exact.Quat) float64 { return math.Sqrt(q.Dot(q)) }
