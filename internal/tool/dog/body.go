package dog

import (
	"math"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// body is a pose. Its zero is the rest pose.
type body struct {
	rise  float64 // Of the pelvis.
	pitch float64 // Of the middle of the back.
	arch  float64 // Tucks the pelvis and the chest under it.

	neck, head float64 // Their pitches, whatever the back's.
	look       float64 // Turns the head to the left.
	tail       float64 // Lifts the tail.
	wag        [2]float64

	paws [len(legs)]paw
}

// paw is the end of a leg.
type paw struct {
	moved exact.Vec // From its place at rest.
	heel  float64   // Tips the bone above it forward.
	curl  float64   // Points the toes down.
}

func pitched(degrees float64) exact.Quat { return exact.AxisAngle(exact.Left, exact.Radians(degrees)) }
func turned(degrees float64) exact.Quat  { return exact.AxisAngle(exact.Up, exact.Radians(degrees)) }

// solve returns how each joint is turned in model space.
func (b *body) solve() (q [jointCount]exact.Quat) {
	q[root] = exact.Identity
	q[pelvis] = pitched(b.pitch - b.arch)
	q[back] = pitched(b.pitch)
	q[chest] = pitched(b.pitch + b.arch)
	q[neck] = turned(0.4 * b.look).Mul(pitched(b.neck))
	q[head] = turned(b.look).Mul(pitched(b.head))
	q[tail] = turned(b.wag[0]).Mul(pitched(b.tail))
	q[tailTip] = turned(b.wag[1]).Mul(pitched(b.tail))

	var at [jointCount]exact.Vec
	at[pelvis] = bones[pelvis].at.Add(vec(0, b.rise, 0))
	place := func(j anim.Joint) exact.Vec { return at[bones[j].parent].Add(q[bones[j].parent].Rotate(offset(j))) }
	at[back] = place(back)
	at[chest] = place(chest)

	for i, leg := range legs {
		p := &b.paws[i]
		q[leg+toe] = pitched(p.curl)
		q[leg+ankle] = pitched(p.heel)
		end := bones[leg+toe].at.Add(p.moved).Sub(q[leg+ankle].Rotate(offset(leg + toe)))
		q[leg+hip], q[leg+knee] = bend(offset(leg+knee), offset(leg+ankle), end.Sub(place(leg)))
	}
	return q
}

// bend turns two bones so that they cover a span, bent the way that they are at rest.
func bend(first, second, span exact.Vec) (upper, lower exact.Quat) {
	a := first.Len()
	b := second.Len()
	d := min(span.Len(), 0.995*(a+b))
	line := span.Unit()

	// The law of cosines gives the angle between the first bone and the line.
	angle := exact.Acos((exact.Mul(a, a) + exact.Mul(d, d) - exact.Mul(b, b)) / (2 * a * d))
	hinge := second.Cross(first).Unit()
	middle := exact.AxisAngle(hinge, angle).Rotate(line).Scale(a)
	return exact.Between(first.Unit(), middle.Unit()), exact.Between(second.Unit(), line.Scale(d).Sub(middle).Unit())
}

// loop is a clip before it is sampled.
type loop struct {
	name   string
	length float64
	rate   float64 // Keys a second.
	at     func(phase float64) body
}

// animation samples the loop into keys for every joint.
func (l loop) animation() anim.Animation {
	spans := math.Round(l.length * l.rate)
	times := make([]time.Duration, int(spans)+1)
	channels := make([]anim.Channel, jointCount+1)
	for j := range jointCount {
		channels[j] = anim.Channel{Joint: j, Property: anim.Rotation, Times: times}
	}
	carriage := &channels[jointCount]
	*carriage = anim.Channel{Joint: pelvis, Property: anim.Translation, Times: times}

	for i := range times {
		phase := float64(i) / spans
		times[i] = exact.Authored(exact.Mul(l.length, phase))
		b := l.at(exact.Frac(phase))

		at := bones[pelvis].at.Add(vec(0, b.rise, 0)).Vec3()
		carriage.Values = append(carriage.Values, at[:]...)
		inModel := b.solve()
		for j, q := range inModel {
			if parent := bones[j].parent; parent != anim.NoJoint {
				q = inModel[parent].Inverse().Mul(q)
			}
			channels[j].Values = append(channels[j].Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		}
	}
	return anim.Animation{Name: l.name, Channels: channels}
}
