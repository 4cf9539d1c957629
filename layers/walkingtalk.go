package layers

import (
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// walkingTalk shows talk's gestures on the arms while the character moves. It
// has no state of its own, which is why a gesture's time carries on across.
type walkingTalk struct{ talk *talk }

func (w *walkingTalk) Ports() ([]string, arbiter.Capacity) {
	return []string{PortWalkingTalk}, arbiter.Capacity{Requests: w.talk.body.def.gestureRequests}
}

func (w *walkingTalk) Request(s *Step, ports []*arbiter.Port) {
	t, b := w.talk, w.talk.body
	moving := t.locomotion.moving.At(s.Now)
	if moving == 0 || b.def.arms < 0 {
		return
	}
	g := b.gains()
	levels, _ := t.levels(&g)
	added, softened := min(1, g.added*t.proximity), g.softened*min(1, g.talk*t.proximity, g.softCap)
	for i := range t.players {
		for age, v := range voices(t.players[i].voices[:]).all() {
			p, weight := &b.def.parts[v.part], moving*levels[i]*v.Weight.At(s.Now)
			r := v.request(b, i*playerVoices+age, weight*softened)
			r.Mask, r.Rank = b.def.arms, arbiter.RankWalkingTalk
			ports[0].Request(r)
			r.Source, r.Time, r.Weight = p.walking, time.Duration(exact.Mul(float64(r.Time), p.walkingTime)), float32(weight*added)
			ports[0].Request(r)
		}
	}
}

func (*walkingTalk) Due(time.Duration) time.Duration { return Never }
func (*walkingTalk) Advance(*Step)                   {}
func (*walkingTalk) Save(dst []byte) []byte          { return dst }
func (*walkingTalk) Restore([]byte) error            { return nil }
