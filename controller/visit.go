package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/playback"
)

// maxCrossings is how many awaited crossings of one instant are remembered for
// waits that begin later in it: one for each bit of a branch's mask.
const maxCrossings = 64

// visit is one stay in a leaf state: its clock, flows, playbacks and hook data.
// A machine has a second during a handover.
type visit struct {
	m *machine
	stay
	branches  []branch // Oldest first.
	plays     []play   // Oldest first.
	queue     []int32  // Responses.
	crossings []crossing
	hookData  []uint64
}

// stay is the fixed-size struct of a visit.
type stay struct {
	origin    time.Duration // When the visit's clock read zero.
	frozenAt  time.Duration // What it reads while it stands still, or none.
	blendEnd  time.Duration // Never, once that has been notified.
	state     int32
	blendFrom uint8 // The depth of the outermost state that is still blending in.
	completed bool  // Its completion has been notified, and there is no new work.
	moveOn    bool  // It has yet to go on to its next state, or to return.
	refused   bool  // An automatic response has found the stack full.
}

// vacant is the stay of a visit that has not begun.
var vacant = stay{frozenAt: none, blendEnd: never, state: none}

// crossing is an awaited marker that was crossed in this instant.
type crossing struct {
	play             uint32
	id, clip, marker int32
}

func newVisit(m *machine) visit {
	capacity := m.c.def.capacities
	flows := 1 + min(m.def.keeps, capacity.SideFlows)
	return visit{
		m:         m,
		stay:      vacant,
		branches:  make([]branch, 0, flows*m.def.branches),
		plays:     make([]play, 0, capacity.Playbacks),
		queue:     make([]int32, 0, capacity.Queue),
		crossings: make([]crossing, 0, maxCrossings),
		hookData:  make([]uint64, m.def.hookWords),
	}
}

// begin starts a visit to a leaf, or to none. The first kept states of its lineage
// were active already, and the rest blend in over a time.
func (v *visit) begin(leaf int32, kept int, blend time.Duration) {
	if v.blendEnd != never {
		kept = min(kept, int(v.blendFrom)) // An ancestor that stays has yet to blend in.
	}

	now := v.m.c.now
	v.stay = stay{
		origin:    now,
		frozenAt:  none,
		blendEnd:  now + blend,
		state:     leaf,
		blendFrom: uint8(kept),
	}
	if leaf == none {
		v.blendEnd = never
	}
	v.crossings = v.crossings[:0]
}

func (v *visit) stateName() string {
	if v.state == none {
		return ""
	}
	return v.m.def.states[v.state].name
}

// clock returns how long the visit has run.
func (v *visit) clock() time.Duration {
	if v.frozenAt != none {
		return v.frozenAt
	}
	return v.m.c.now - v.origin
}

// freeze stops or restarts the visit's clock, and with it every playback that the
// host has not paused. The clock goes on from where it stood.
func (v *visit) freeze(frozen bool) {
	c := v.m.c
	elapsed := v.clock()
	v.origin = c.now - elapsed
	v.frozenAt = none
	if frozen {
		v.frozenAt = elapsed
	}

	for i := range v.plays {
		v.plays[i].SetPaused(c.now, frozen || v.plays[i].paused)
	}
	c.stale = true
}

// setRunning freezes or unfreezes the visit, if that is a change.
func (v *visit) setRunning(running bool) {
	if frozen := v.frozenAt != none; frozen == running {
		v.freeze(!running)
	}
}

// due returns when the crossfade, a playback or a timed wait next needs settling,
// on the controller's clock.
func (v *visit) due() time.Duration {
	due := v.blendEnd
	for i := range v.plays {
		p := &v.plays[i]
		due = min(due, p.Due(v.m.c.lead(p).cues))
	}
	for i := range v.branches {
		if wake := v.branches[i].wake; wake != never && v.frozenAt == none {
			due = min(due, v.origin+wake)
		}
	}
	return due
}

// takeEvent takes one playback's event that is due, or else the crossfade's end.
func (v *visit) takeEvent() bool {
	m := v.m
	c := m.c
	for i := range v.plays {
		p := &v.plays[i]
		if cues := c.lead(p).cues; p.Due(cues) <= c.now {
			event := p.Next(cues)
			v.report(p, c.leadIndex(p), event)
			return true
		}
	}
	if v.blendEnd > c.now {
		return false
	}

	v.blendEnd = never
	m.notify(Notification{Kind: KindBlended, Name: m.stateName()})
	for _, s := range m.def.lineage(v.state)[v.blendFrom:] {
		m.act(m.def.states[s].onBlended)
	}
	return true
}

// playbackKinds is the kind of notification for each event of a playback.
var playbackKinds = [...]Kind{
	playback.Marker:   KindMarker,
	playback.Open:     KindWindowOpen,
	playback.Close:    KindWindowClose,
	playback.Loop:     KindLoop,
	playback.Complete: KindComplete,
}

// report acts on a playback's event and notifies it.
func (v *visit) report(p *play, clip int32, e playback.Event) {
	def := v.m.c.def
	id := def.plays[p.def].id
	n := Notification{
		Kind:     playbackKinds[e.Kind],
		State:    v.stateName(),
		Name:     def.ids.names[id],
		Playback: def.ids.names[id],
		Clip:     def.clips[clip].name,
	}
	from := noPayload
	switch e.Kind {
	case playback.Loop:
	case playback.Complete:
		v.finish(p)
	default:
		marker := &def.clips[clip].markers[e.Marker]
		if e.Kind == playback.Marker && marker.awaited {
			v.cross(crossing{play: p.serial, id: id, clip: clip, marker: int32(e.Marker)})
		}
		if marker.silent {
			return
		}
		n.Name = marker.Name
		n.MarkerID = marker.ID
		from = origin{clip: clip, index: int32(e.Marker)}
	}
	v.m.notifyWith(n, from)
}

// windowOpen reports whether a playback is inside the window of a marker with a
// name or id.
func (v *visit) windowOpen(name string) bool {
	for i := range v.plays {
		p := &v.plays[i]
		clip := v.m.c.lead(p)
		for k := range clip.markers {
			if p.WindowOpen(clip.cues, k) && clip.markers[k].called(name) {
				return true
			}
		}
	}
	return false
}

// completing reports whether the visit has run out of work and not yet said so.
func (v *visit) completing() bool {
	if v.state == none || v.completed {
		return false
	}
	if len(v.branches) > 0 || len(v.queue) > 0 {
		return false
	}
	return !slices.ContainsFunc(v.plays, func(p play) bool { return p.Live() })
}

func (v *visit) complete() {
	v.completed = true
	v.moveOn = true
	v.m.notify(Notification{Kind: KindStateComplete, Name: v.m.stateName()})
}

// leaving reports whether a change of state is next in the queue or follows completing.
func (v *visit) leaving() bool { return v.moveOn || v.queued() != nil }

// queued returns the head of the queue once the main flow has ended.
func (v *visit) queued() *responseDef {
	if len(v.queue) == 0 || slices.ContainsFunc(v.branches, func(b branch) bool { return b.owner == mainFlow }) {
		return nil
	}
	return &v.m.c.def.responses[v.queue[0]]
}
