package clips

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// CutOptions says what to make of a clip. The zero value is the whole of it.
type CutOptions struct {
	_ [0]func()

	// From and To are times in the clip. A zero To means its end.
	From, To time.Duration
	// Loop makes the cut end as it begins, by spreading the difference over its length.
	// With no times it takes the stride that loops best, or of a clip with no strides,
	// the best span of at least half.
	Loop bool
	// Speed is how much faster the cut plays, from 0.01 to 100. Zero means 1.
	Speed float64
	// Reverse makes it play backwards.
	Reverse bool
	// Still makes it one pose: the mean of the span's, in place and on the ground. That
	// of a walk is a fair way to stand. From may then equal To.
	Still bool
}

// Cut returns a span of a model's clip as a new clip. Its root motion starts from the
// origin, and it has the markers that lie within it.
func Cut(m *Model, c *anim.Clip, name string, o CutOptions) (*anim.Clip, error) {
	if m == nil || m.Skeleton == nil {
		return nil, errors.New("cutting needs a model with a skeleton")
	}
	if err := m.owns(c); err != nil {
		return nil, err
	}
	body := measure.NewBody(m.Skeleton, m.Humanoid)
	span, err := o.spanOf(body, c)
	if err != nil {
		return nil, err
	}

	// A clip that was not marked as a take may turn out to be one.
	inPlace, path, err := body.Extract(c)
	if err != nil {
		return nil, err
	}
	if o.Still {
		still, err := body.MeanPose(inPlace, span.from, span.to)
		if err != nil {
			return nil, err
		}
		return still.WithName(name), nil
	}

	a := span.animation(body.Skeleton, c)
	a.Name = name
	a.Rooting = inPlace.Rooting()
	cut, err := anim.Bake(body.Skeleton, a)
	if err != nil {
		return nil, err
	}

	if a.Rooting.Take {
		cut, err = body.Recentre(cut)
	} else {
		cut, err = body.Rebase(cut, path.At(span.start()))
	}
	if err == nil && o.Loop {
		cut, err = body.Close(cut)
	}
	if err != nil {
		return nil, err
	}
	return cut.WithCurves(span.curves(c)...)
}

// span is a stretch of a clip, and how it is to be played.
type span struct {
	from, to time.Duration
	speed    float64
	reverse  bool
}

func (o *CutOptions) spanOf(body *measure.Body, c *anim.Clip) (span, error) {
	// Times that were read off a report are rounded to the hundredth.
	const slack = 10 * time.Millisecond
	length := c.Duration()
	s := span{from: o.From, to: min(cmp.Or(o.To, length), length), speed: cmp.Or(o.Speed, 1), reverse: o.Reverse}
	switch {
	case c.Additive():
		return s, errors.New("an additive clip cannot be cut")
	case !(s.speed >= 0.01 && s.speed <= 100):
		return s, fmt.Errorf("the speed, %g, is out of range: it must be from 0.01 to 100", o.Speed)
	case s.from < 0 || s.to < s.from || s.to == s.from && !o.Still || o.To > length+slack:
		return s, fmt.Errorf("%g to %g s is not a span of clip %q, which is %g s long",
			exact.Seconds(o.From), exact.Seconds(cmp.Or(o.To, length)), c.Name(), exact.Seconds(length))
	case !o.Loop || o.Still || o.From != 0 || o.To != 0:
		return s, nil
	}

	cycle, err := body.BestCycle(c)
	s.from = cycle.From
	s.to = cycle.To
	return s, err
}

// start returns the time in the clip that the cut begins with.
func (s span) start() time.Duration {
	if s.reverse {
		return s.to
	}
	return s.from
}

// timeOf returns when in the cut a time of the clip comes.
func (s span) timeOf(t time.Duration) time.Duration {
	return exact.Scale((t - s.start()).Abs(), 1/s.speed)
}

// animation returns the span's keys and markers.
func (s span) animation(skeleton *anim.Skeleton, c *anim.Clip) anim.Animation {
	a := c.Animation()
	a.Duration = exact.Scale(s.to-s.from, 1/s.speed)

	first := anim.NewPose(skeleton)
	first.Sample(c, s.from)
	last := anim.NewPose(skeleton)
	last.Sample(c, s.to)
	for i, ch := range a.Channels {
		if len(ch.Times) > 1 {
			a.Channels[i] = s.channel(ch, first, last)
		}
	}

	a.Markers = nil
	for _, m := range c.Markers() {
		if marker, within := s.marker(m); within {
			a.Markers = append(a.Markers, marker)
		}
	}
	return a
}

// channel returns a linear channel's keys within the span, between those of its end poses.
func (s span) channel(whole anim.Channel, first, last *anim.Pose) anim.Channel {
	width := len(whole.Values) / len(whole.Times)
	times := []time.Duration{s.timeOf(s.from)}
	keys := [][]float32{measure.KeyOf(first, &whole)}
	for k, t := range whole.Times {
		if s.from < t && t < s.to {
			times = append(times, s.timeOf(t))
			keys = append(keys, whole.Values[k*width:][:width])
		}
	}
	times = append(times, s.timeOf(s.to))
	keys = append(keys, measure.KeyOf(last, &whole))

	if s.reverse {
		slices.Reverse(times)
		slices.Reverse(keys)
	}
	return anim.Channel{Joint: whole.Joint, Property: whole.Property, Times: times, Values: slices.Concat(keys...)}
}

// marker returns what the span has of a marker or its window.
func (s span) marker(m anim.Marker) (cut anim.Marker, within bool) {
	opens := max(m.Time, s.from)
	closes := min(m.Time+m.Duration, s.to)
	if opens > closes || opens == closes && m.Duration > 0 {
		return m, false
	}
	m.Time = min(s.timeOf(opens), s.timeOf(closes))
	m.Duration = (s.timeOf(closes) - s.timeOf(opens)).Abs()
	return m, true
}
