package layers

import (
	"iter"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/playback"
)

// part is a clip as one role of a set uses it.
type setClip struct {
	id      clipID
	source  anim.Source
	mask    anim.MaskID
	rank    anim.Rank
	length  time.Duration
	cues    *playback.Cues
	baked   *anim.Clip
	markers []anim.Marker // Those of cues.
	path    *measure.Path
	feet    *measure.Feet // For locomotion on a humanoid.

	// For gestures: what is added to the arm swing, and the mask while seated.
	walking     anim.Source
	walkingTime float64 // Its length over the clip's.
	seatedMask  anim.MaskID
}

// clipID is an index in a definition's parts. Zero is no part.
type clipID int32

// voice is a part being played.
type voice struct {
	clip clipID // First, so that a look at an unused voice shares the last one's cache line.
	// leaving is set once it fades out for good. Until then it stays, even at no weight.
	leaving bool
	playback.Playback
}

// newVoice starts a whole part at no weight. loud asks for Loop events.
func (b *body) newVoice(now time.Duration, id clipID, repeat int, speed float64, loud bool) voice {
	p := &b.def.clips[id]
	return b.voiceOf(now, id, playback.Options{To: p.length, Repeat: repeat, Speed: speed, Quiet: !loud})
}

func (b *body) voiceOf(now time.Duration, id clipID, o playback.Options) voice {
	b.calm = 0
	return voice{Playback: playback.Start(now, o, b.def.clips[id].cues), clip: id}
}

// leave fades the voice out from its present weight, with no more events.
func (v *voice) leave(b *body, at, fade time.Duration) {
	v.Stop(at, fade, b.config.Curve)
	v.leaving = true
	b.calm = 0
}

func (v *voice) gone(now time.Duration) bool {
	return v.leaving && v.Gone(now)
}

// due returns when the voice next has an event or has faded out.
func (v *voice) due(b *body) time.Duration {
	due := v.Due(b.def.clips[v.clip].cues)
	if v.leaving && !v.Live() {
		return min(due, v.Weight.End())
	}
	return due
}

// next reports the markers that are due, and stops at a wrap or the completion
// to return it. It returns 0 when nothing more is due.
func (v *voice) next(b *body, port string) playback.Kind {
	p := &b.def.clips[v.clip]
	for {
		due := v.Due(p.cues)
		if due > b.now {
			return 0
		}
		e := v.Next(p.cues)
		if e.Kind >= playback.Loop {
			return e.Kind
		}
		b.emitMarker(due, port, p, e)
	}
}

func (b *body) emitMarker(at time.Duration, port string, p *setClip, e playback.Event) {
	kind := [...]EventType{playback.Marker: EventMarker, playback.Open: EventWindowOpen, playback.Close: EventWindowClose}[e.Kind]
	m := &p.markers[e.Marker]
	b.emit(Event{
		Time:     at,
		Type:     kind,
		Port:     port,
		Name:     m.Name,
		Duration: m.Duration,
		Payload:  m.Payload,
		origin:   origin{clip: p.id, marker: int32(e.Marker)},
	})
}

// drain reports the markers that are due and passes over the other events.
func (v *voice) drain(b *body, port string) {
	for v.next(b, port) != 0 {
		continue
	}
}

// request returns the voice's request at a desired weight.
func (v *voice) request(b *body, age int, weight float64) arbiter.Request {
	p := &b.def.clips[v.clip]
	return arbiter.Request{
		Time:   v.At(b.now).Time,
		Source: p.source,
		Mask:   p.mask,
		Weight: float32(weight),
		Rank:   p.rank,
		Age:    int32(age),
	}
}

// voices is a layer's room for voices. Those in use come first, oldest first.
type voices []voice

func (vs voices) used() voices {
	n := 0
	for n < len(vs) && vs[n].clip != 0 {
		n++
	}
	return vs[:n]
}

func (vs voices) full() bool { return vs[len(vs)-1].clip != 0 }

// newest returns the latest voice. There must be one.
func (vs voices) newest() *voice { return &vs[len(vs.used())-1] }

// stop fades every voice out from its present weight.
func (vs voices) stop(b *body, fade time.Duration) {
	for i := range vs.used() {
		vs[i].leave(b, b.now, fade)
	}
}

// crossfade brings v in as all the others go, which keeps a steady sum of
// weights steady. There must be room.
func (vs voices) crossfade(b *body, v voice, weight float64, fade time.Duration) {
	vs.stop(b, fade)
	v.Weight.To(b.now, weight, fade, b.config.Curve)
	vs[len(vs.used())] = v
}

func (vs voices) due(b *body) time.Duration {
	due := Never
	for i := range vs.used() {
		due = min(due, vs[i].due(b))
	}
	return due
}

// advance drains the voices and drops those that have faded out.
func (vs voices) advance(b *body, port string) {
	if b.now >= b.calm {
		vs.sweep(b, port)
	}
}

func (vs voices) sweep(b *body, port string) {
	used := vs.used()
	kept := 0
	for i := range used {
		used[i].drain(b, port)
		if used[i].gone(b.now) {
			continue
		}
		if kept != i {
			used[kept] = used[i]
		}
		kept++
	}
	clear(used[kept:])
}

// all visits the voices with their ages.
func (vs voices) all() iter.Seq2[int, *voice] {
	return func(yield func(int, *voice) bool) {
		for i := 0; i < len(vs) && vs[i].clip != 0 && yield(i, &vs[i]); i++ {
			continue
		}
	}
}
