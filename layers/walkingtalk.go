package layers

import (
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// requestWalking is the walking talk layer: it shows talk's gestures on the arms
// while the character moves. It has no state of its own, which is why a gesture's
// time carries on across.
//
// Each voice may override the arm swing, softened, and add its difference to it.
// Both show only while a change of mode is easing.
func (t *talk) requestWalking(port *arbiter.Port, g *gains, levels *[noPool]float64, moving float64) {
	b := t.body
	added := min(1, g.added*t.proximity)
	softened := g.softened * min(1, g.talk*t.proximity, g.softCap)

	for i := range t.players {
		if levels[i] == 0 {
			continue
		}
		for age, v := range voices(t.players[i].voices[:]).all() {
			weight := moving * levels[i] * v.Weight.At(b.now)
			var r arbiter.Request
			v.fill(&r, b, i*playerVoices+age, weight*softened)
			r.Mask = b.def.arms
			r.Rank = arbiter.RankWalkingTalk
			if softened > 0 {
				port.Request(r)
			}

			clip := &b.def.clips[v.clip]
			r.Source = clip.walking
			r.Time = time.Duration(exact.Mul(float64(r.Time), clip.walkingTime))
			r.Weight = float32(weight * added)
			port.Request(r)
		}
	}
}
