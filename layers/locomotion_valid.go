package layers

import (
	"time"

	"github.com/poise/poise/internal/snapshot"
)

func (l *locomotion) valid() bool {
	b := l.body
	validChoice := l.idle.valid(b) && l.choice.gait.valid(b) && l.choice.maneuver.valid(b)
	return validChoice && l.intent.mover.valid() && l.interval.valid(b.now)
}

func (i interval) valid(now time.Duration) bool {
	begun := 0 <= i.from && i.from <= now
	return begun && i.from <= i.to && i.to <= controlAfter(i.from)
}

func (m *mover) valid() bool { return 0 <= m.next && m.next <= m.count && m.count <= maxWaypoints }

// predictable reports whether footwork can predict the legs from a clip.
func (d *Definition) predictable(id clipID) bool { return d.legs == nil || d.clips[id].feet != nil }

func (i *idle) valid(b *body) bool {
	vs := voices(i.voices[:])
	if !vs.valid(b) || !vs.stays() {
		return false
	}

	for _, v := range vs.all() {
		// The next variant needs the room of one that is leaving.
		lingers := v != vs.newest() && (!v.gone(i.due) || v.Live())
		if lingers || !b.def.predictable(v.clip) {
			return false
		}
	}
	return true
}

func (g *gait) valid(b *body) bool {
	if !snapshot.Within(g.lead, len(b.def.clips)) || !snapshot.Within(g.way, strideCount) {
		return false
	}
	if _, cycle := g.clock.Range(); g.clock.Live() && cycle != time.Second {
		return false
	}
	return g.clock.Valid(b.now, b.def.clips[g.lead].cues, fastestVoice) && g.previous.valid(b) && g.next.valid(b)
}

func (mix *gaitMix) valid(b *body) bool {
	for i, share := range mix.shares {
		shows := share > 0 && mix.amount > 0
		if share < 0 || share > 1 || shows && b.content().strides[i].clip == 0 {
			return false
		}
	}
	return mix.amount >= 0 && mix.amount <= 1
}

func (mv *maneuver) valid(b *body) bool {
	vs := voices(mv.voices[:])
	if !vs.valid(b) || mv.playing() && !vs.stays() {
		return false
	}

	for _, v := range vs.all() {
		if b.def.clips[v.clip].path == nil || !b.def.predictable(v.clip) {
			return false
		}
	}
	return mv.kind <= pivoting && (mv.stride == standing || snapshot.Within(mv.stride, strideCount))
}
