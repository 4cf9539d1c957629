package layers

import (
	"iter"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/playback"
)

// setClip is a clip as one role of a set uses it.
type setClip struct {
	id      clipID
	source  anim.Source
	mask    anim.MaskID
	rank    anim.Rank
	length  time.Duration
	cues    *playback.Cues
	baked   *anim.Clip
	markers []anim.Marker // Those of cues.
	path    *measure.Path // Its root motion, if it has any.
	feet    *measure.Feet // For locomotion on a humanoid.

	// For gestures: what is added to the arm swing, and the mask while seated.
	walking     anim.Source
	walkingTime float64 // Its length over the clip's.
	seatedMask  anim.MaskID

	tumble  playback.Tumble // For an action that has the pelvis.
	hasLegs bool            // Whether its mask has the whole of the hips and the ankles.

	stroke time.Duration // For a cued gesture: see [insider.Stroke].
	broad  bool          // Whether a cued gesture is more than a nod.
}

// clipID is an index in a definition's clips. Zero is no clip.
type clipID int32

// voice is a setClip being played.
type voice struct {
	clip clipID // First, so that a look at an unused voice shares the last one's cache line.
	// leaving is set once it fades out for good. Until then it stays, even at no weight.
	leaving bool
	playback.Playback
}

// singleVoice starts one pass of a clip, at no weight.
func (b *body) singleVoice(at time.Duration, id clipID) voice {
	return b.voiceOf(at, id, playback.Options{To: b.def.clips[id].length, Repeat: 1, Speed: 1, Quiet: true})
}

// loopingVoice starts an endless loop of a clip now, at no weight.
func (b *body) loopingVoice(id clipID) voice {
	return b.voiceOf(b.now, id, playback.Options{To: b.def.clips[id].length, Speed: 1, Quiet: true})
}

// voiceOf starts a clip at no weight.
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

// gone reports whether the voice has left and faded out, so that its room can be freed.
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
	clip := &b.def.clips[v.clip]
	for {
		due := v.Due(clip.cues)
		if due > b.now {
			return 0
		}
		e := v.Next(clip.cues)
		if e.Kind >= playback.Loop {
			return e.Kind
		}
		b.emitMarker(due, port, clip, e)
	}
}

// markerEvents is the type of event for each thing that a playback does at a marker.
var markerEvents = [...]EventType{
	playback.Marker: EventMarker,
	playback.Open:   EventWindowOpen,
	playback.Close:  EventWindowClose,
}

func (b *body) emitMarker(at time.Duration, port string, clip *setClip, e playback.Event) {
	m := &clip.markers[e.Marker]
	b.emit(Event{
		Time:     at,
		Type:     markerEvents[e.Kind],
		Port:     port,
		Name:     m.Name,
		Duration: m.Duration,
		Payload:  m.Payload,
		origin:   origin{clip: clip.id, marker: int32(e.Marker)},
	})
}

// drain reports the markers that are due and passes over the other events.
func (v *voice) drain(b *body, port string) {
	for v.next(b, port) != 0 {
		continue
	}
}

// fill writes the voice's request at a desired weight. One that it returned would be copied
// while its fields were still being stored, which stalls BenchmarkTick.
func (v *voice) fill(r *arbiter.Request, b *body, age int, weight float64) {
	clip := &b.def.clips[v.clip]
	r.Time = v.At(b.now).Time
	r.Source = clip.source
	r.Mask = clip.mask
	r.Weight = float32(weight)
	r.Rank = clip.rank
	r.Age = int32(age)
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

// sweep is advance without the shortcut, which is kept apart so that it inlines.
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
		for i := range vs {
			if vs[i].clip == 0 || !yield(i, &vs[i]) {
				return
			}
		}
	}
}
