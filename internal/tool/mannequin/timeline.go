package mannequin

import "github.com/poise/poise/internal/exact"

// How late the elbow and the hand follow their keys. The delay down the limb is
// what makes a gesture overlap and follow through.
const (
	elbowLag = 0.03
	handLag  = 0.07
)

// dial is one number of a body that a timeline moves.
type dial struct {
	value *float64
	lag   float64
}

// dials lists everything but the feet, which stay put or follow a trail.
func (b *body) dials() []dial {
	const count = 8 + 3*4 + 2*11
	all := make([]dial, 0, count)
	add := func(lag float64, values ...*float64) {
		for _, v := range values {
			all = append(all, dial{value: v, lag: lag})
		}
	}

	add(0, &b.travel.X, &b.travel.Y, &b.travel.Z, &b.facing, &b.hips.X, &b.hips.Y, &b.hips.Z, &b.breath)
	for _, t := range [...]*turn{&b.pelvis, &b.trunk, &b.head} {
		add(0, &t.pitch, &t.yaw, &t.roll, &t.twist)
	}
	for _, side := range sides {
		a := &b.arms[side]
		add(0, &a.shrug, &a.forward, &a.out, &a.twist)
		add(elbowLag, &a.elbow)
		add(handLag, &a.palm, &a.wrist, &a.tilt, &a.thumb, &a.index, &a.fingers)
	}
	return all
}

// track is a series of keys that some dials glide through.
type track struct {
	times []float64
	keys  [][]float64 // By key, then by dial.
}

// timeline is a track of key poses.
type timeline struct {
	first, last body
	track
}

// from starts a timeline at a pose.
func from(b body) *timeline { return (&timeline{first: b}).to(0, b) }

// to adds a whole pose at a time.
func (l *timeline) to(t float64, b body) *timeline {
	var values []float64
	for _, d := range b.dials() {
		values = append(values, *d.value)
	}
	l.last = b
	l.times = append(l.times, t)
	l.keys = append(l.keys, values)
	return l
}

// then adds the previous key, changed, at a time.
func (l *timeline) then(t float64, change func(b *body)) *timeline {
	b := l.last
	change(&b)
	return l.to(t, b)
}

// end comes to rest in a pose, early enough for the hands to arrive by length.
func (l *timeline) end(length float64, b body) motion {
	l.to(length-handLag, b)
	return motion{length: length, at: func(t float64) body { return l.at(t, false) }}
}

// loop passes through the first key again at length, without stopping.
func (l *timeline) loop(length float64) motion {
	l.to(length, l.first)
	return motion{length: length, at: func(t float64) body { return l.at(t, true) }}
}

func (l *timeline) at(t float64, loop bool) body {
	b := l.first
	last := len(l.times) - 1
	for n, d := range b.dials() {
		late := t - d.lag
		if loop {
			late = exact.Mul(exact.Frac(late/l.times[last]), l.times[last])
		}

		*d.value = l.value(n, late, loop)
	}
	return b
}

// value returns where dial n is at a time.
func (l *track) value(n int, t float64, loop bool) float64 {
	i := 0
	for i < len(l.times)-2 && t >= l.times[i+1] {
		i++
	}

	span := l.times[i+1] - l.times[i]
	u := exact.Unlerp(l.times[i], l.times[i+1], t)
	return hermite(l.keys[i][n], l.keys[i+1][n], span*l.slope(i, n, loop), span*l.slope(i+1, n, loop), u)
}

// slope returns how fast dial n moves at key i.
func (l *track) slope(i, n int, loop bool) float64 {
	spans := len(l.times) - 1
	if !loop && (i == 0 || i == spans) {
		return 0
	}

	mean := func(k int) float64 {
		k %= spans
		return (l.keys[k+1][n] - l.keys[k][n]) / (l.times[k+1] - l.times[k])
	}
	return glide(mean(i+spans-1), mean(i))
}

// with changes every pose of a motion.
func (m motion) with(change func(b *body, t float64)) motion {
	return motion{
		length: m.length,
		at: func(t float64) body {
			b := m.at(t)
			change(&b, t)
			return b
		},
	}
}

// breathing adds a whole number of breaths to a motion, starting breathed out.
func (m motion) breathing(breaths float64) motion {
	return m.with(func(b *body, t float64) { b.breath += swell(1, breaths*t/m.length) })
}
