package layers

import (
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

const (
	// Energy is remembered at fixed instants, so that its rise over the last
	// tenth of a second does not depend on the tick rate.
	energyCell  = 10 * time.Millisecond
	energyCells = 10

	// A difference starts at nothing, so the fade-in only guards against a clip
	// that leaps. It may end anywhere, so it fades out.
	beatFadeIn  = 100 * time.Millisecond
	beatFadeOut = 200 * time.Millisecond
)

// accents are the clips that can be drawn for one tag.
type accents struct {
	clips   []clipID
	chances []chance
}

// beat adds short accents to the arms: on speech onsets, and on cue.
type beat struct {
	beatState
	body *body
	// tagFree is state too: when each of the definition's tags may be cued again.
	tagFree []time.Duration
}

type beatState struct {
	random        exact.Rand
	free, cueFree time.Duration // When the next onset, and the next cue, may fire.
	fired         time.Duration // When the last beat did.
	last          int32         // The beat last drawn, or -1.
	energy        float32
	history       [energyCells]float32 // At the latest multiples of energyCell, by multiple.
	voices        [3]voice
}

func (l *beat) start(random exact.Rand) {
	l.fired = -exact.MaxDuration
	l.random = random
	l.last = -1
	clear(l.tagFree)
}

func (l *beat) busy() bool { return l.voices[0].clip != 0 }

func (l *beat) voicesDue() time.Duration { return voices(l.voices[:]).due(l.body) }

// play starts an accent, and reports whether there was room for it.
func (l *beat) play(at time.Duration, id clipID, weight float64) bool {
	vs := voices(l.voices[:])
	if vs.full() {
		return false
	}
	v := l.body.singleVoice(at, id)
	v.Weight.To(at, weight, beatFadeIn, l.body.config.Curve)
	vs[len(vs.used())] = v
	return true
}

func (l *beat) fire(at time.Duration, strength float64) {
	b := l.body
	beats := &l.body.content().beats
	l.last = draw(beats.chances, &l.random, l.last, -1)
	id := beats.clips[l.last]

	played := l.play(at, id, exact.Mul(strength, b.config.Beat.Weight))
	if played {
		b.emit(Event{Time: at, Type: EventBeat, Port: PortBeat, Name: b.def.clips[id].baked.Name()})
	}
	l.fired = at
}

// rested reports whether an onset may fire. One onset lasts as long as the
// remembered energy, so it never fires twice.
func (l *beat) rested(at time.Duration) bool {
	c := l.body.config
	since := at - l.fired
	if at < l.free || since < energyCells*energyCell || c.Liveliness <= 0 {
		return false
	}
	return since >= exact.Duration(exact.Seconds(c.Beat.Refractory)/c.Liveliness)
}

// cue plays a gesture for a tag, and reports whether it did.
func (l *beat) cue(tag string) bool {
	b := l.body
	c := &l.body.config.Beat
	i := b.def.tags.find(tag)
	gestures := b.content().cues[i]
	if len(gestures.clips) == 0 {
		b.emit(Event{Time: b.now, Type: EventCueMissing, Port: PortBeat, Name: tag})
		return false
	}
	if why := l.refusal(i); why != "" {
		if b.speaker != nil {
			b.emit(Event{Time: b.now, Type: EventCueDropped, Port: PortBeat, Name: b.def.tags.names[i], Detail: why})
		}
		return false
	}

	id := gestures.clips[draw(gestures.chances, &l.random, -1, -1)]
	l.play(b.now, id, c.Weight)
	l.cueFree = b.now + c.CueGap
	l.tagFree[i] = b.now + c.CueCooldown
	l.free = max(l.free, b.now+b.def.clips[id].length) // A beat on top would blur its meaning.
	b.emit(Event{Time: b.now, Type: EventCue, Port: PortBeat, Name: b.def.tags.names[i]})
	return true
}

func (l *beat) Advance(s *Step) {
	l.listen(s.From, s.Now)
	if s.Now < l.body.calm {
		return
	}

	for _, v := range voices(l.voices[:]).all() {
		l.playOut(v)
	}
	voices(l.voices[:]).advance(l.body, PortBeat)
}

// playOut fires a voice's markers, and fades it out from when its clip ended. It
// may have begun and ended inside one step, so that need not be now.
func (l *beat) playOut(v *voice) {
	b := l.body
	clip := &b.def.clips[v.clip]
	for v.Live() {
		due := v.Due(clip.cues)
		if due > b.now {
			return
		}

		if e := v.Next(clip.cues); e.Kind == playback.Complete {
			v.leave(b, due, beatFadeOut)
		} else {
			b.emitMarker(due, PortBeat, clip, e)
		}
	}
}

// listen looks for an onset at a step's start, and at each remembered instant
// from there until its end. The energy is steady throughout.
func (l *beat) listen(from, to time.Duration) {
	if from == to {
		return
	}

	// A cell holds the energy of energyCells ago until it is written again.
	cell := (from + energyCell - 1) / energyCell
	if from%energyCell != 0 {
		l.onset(from, l.history[cell%energyCells])
	}
	for n := 0; n < energyCells && cell*energyCell < to; n++ {
		l.onset(cell*energyCell, l.history[cell%energyCells])
		l.history[cell%energyCells] = l.energy
		cell++
	}
}

// onset fires a beat if the energy has risen sharply from what it was before.
func (l *beat) onset(at time.Duration, before float32) {
	const window = float64(energyCells*energyCell) / float64(time.Second)
	if l.energy <= before {
		return
	}

	b := l.body
	c := &b.config.Beat
	sharp := l.energy >= float32(c.MinEnergy) && float64(l.energy-before) > c.MinRise*window
	wanted := b.dialogue == Speaking && c.Enabled
	if sharp && wanted && l.rested(at) && len(b.content().beats.clips) > 0 {
		l.fire(at, float64(l.energy))
	}
}

func (l *beat) request(port *arbiter.Port) {
	for age, v := range voices(l.voices[:]).all() {
		var r arbiter.Request
		v.fill(&r, l.body, age, v.Weight.At(l.body.now))
		port.Request(r)
	}
}
