package layers

import (
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// The pools of gestures.
const (
	talkPool = iota
	listenPool
	thinkPool
	noPool
)

// talk plays the pool that the dialogue state picks, on the upper body.
type talk struct {
	talkState
	body       *body
	locomotion *locomotion
	action     *action
}

type talkState struct {
	players   [noPool]player
	speechEnd time.Duration // Never if not known.
	heard     float64       // The energy last given.
	energy    float64       // That, smoothed; 1 until the host gives any.
	proximity float64       // The scale for the distance to the partner, smoothed.
	pool      uint8         // The one that is wanted.
	given     bool          // Whether the host has given an energy.
	cut       bool          // Whether the present Interrupted state has been acted on.
}

func (t *talk) start(seed uint64) {
	t.speechEnd = Never
	t.heard = 1
	t.energy = 1
	t.proximity = 1
	t.pool = noPool
	for i, stream := range [noPool]string{PortTalk, "listen", "think"} {
		t.players[i] = player{pool: uint8(i), random: exact.NewRand(seed, stream), gesture: -1}
	}
}

func (t *talk) voicesDue() time.Duration {
	due := Never
	for i := range t.players {
		due = min(due, t.players[i].due(t.body))
	}
	return due
}

func (t *talk) hear(energy float64) {
	if !t.given && t.players[talkPool].stage == silent {
		t.energy = energy // Nothing shows yet, so there is nothing to ease.
	}
	t.heard = energy
	t.given = true
}

// busy reports whether a gesture is playing that a change of set would cut.
// Listening can last for ever, so it is an idle moment.
func (t *talk) busy() bool {
	if t.players[talkPool].stage != silent || t.players[thinkPool].stage != silent {
		return true
	}
	listening := voices(t.players[listenPool].voices[:])
	return len(listening.used()) > 1
}

// swapped moves a listening character over to a new set's pool.
func (t *talk) swapped() {
	b := t.body
	listen := &t.players[listenPool]
	for i := range t.players {
		t.players[i].gesture = -1
	}

	switch {
	case listen.stage == silent:
	case len(b.content().pools[listenPool].gestures) > 0:
		listen.change(b)
	default:
		listen.drop(b, 0, b.config.Talk.FadeOut)
	}
	if !listen.active() {
		t.pool = noPool // So that a pool which only the new set has is started.
	}
}

// wanted returns the pool that should play now, and until when that holds
// without another command.
func (t *talk) wanted(now time.Duration) (pool uint8, until time.Duration) {
	c := &t.body.config.Talk
	switch t.body.dialogue {
	case Speaking:
		if t.speechEnd == Never {
			return talkPool, Never
		}
		if release := t.speechEnd - c.ReleaseLead; now < release {
			return talkPool, release
		}
	case Listening, Attending:
		return listenPool, Never
	case Thinking:
		think := t.body.since + c.ThinkDelay
		switch {
		case now >= think:
			return thinkPool, Never
		case t.pool == listenPool: // Carry on, so that the arms do not drop in between.
			return listenPool, think
		}
		return noPool, think
	}
	return noPool, Never
}

// outdated reports whether talk has yet to act on the wanted pool, or on an interruption.
func (t *talk) outdated(wanted uint8) bool {
	return wanted != t.pool || t.cut != (t.body.dialogue == Interrupted)
}

func (t *talk) Due(now time.Duration) time.Duration {
	pool, due := t.wanted(now)
	if t.outdated(pool) {
		return now
	}
	return due
}

func (t *talk) Advance(s *Step) {
	b := t.body
	if t.players[talkPool].stage != frozen {
		t.energy = approach(t.energy, t.heard, s.Now-s.From, b.config.Talk.EnergySmoothing)
		t.proximity = approach(t.proximity, t.proximityScale(), s.Now-s.From, b.config.Proximity.Smoothing)
	}

	if s.Now >= b.calm {
		for i := range t.players {
			t.players[i].advance(b)
		}
	}

	if pool, _ := t.wanted(s.Now); t.outdated(pool) {
		t.choose(pool)
	}
}

// proximityScale returns how much the distance to the partner scales gestures.
func (t *talk) proximityScale() float64 {
	if !t.body.hasPartner {
		return 1
	}
	c := &t.body.config.Proximity
	return exact.Lerp(c.NearScale, c.FarScale, exact.Unlerp(c.Near, c.Far, t.body.partnerDistance()))
}

// choose starts one pool and lets go of the others.
func (t *talk) choose(pool uint8) {
	b := t.body
	c := &t.body.config.Talk
	t.pool = pool
	t.cut = b.dialogue == Interrupted

	fadeIn := c.ListenFadeIn
	if pool == talkPool {
		fadeIn = c.FadeIn
	}

	fadeOut := c.FadeOut
	starts := pool != noPool && len(b.content().pools[pool].gestures) > 0
	if starts {
		fadeOut = fadeIn // The two make one crossfade.
	}
	if t.cut {
		fadeOut = exact.Scale(c.FadeOut, c.InterruptScale)
	}

	for i := range t.players {
		p := &t.players[i]
		switch {
		case p.pool == pool && starts:
			p.play(b, fadeIn)
		case p.pool == talkPool && t.cut:
			p.freeze(b, fadeOut)
		case p.pool == talkPool && p.active():
			p.release(b, c.ReleaseDelay, c.FadeOut, c.ReleaseSpeed)
		case p.active():
			p.release(b, 0, fadeOut, 1)
		}
	}
}

// takeLevels writes over zeros each player's fade times its energy factor, and reports whether
// any shows. Fades that overlap by more than a whole are scaled down together.
func (t *talk) takeLevels(levels *[noPool]float64, g *gains) (showing bool) {
	sum := 0.0
	for i := range t.players {
		if p := &t.players[i]; p.stage != silent {
			levels[i] = p.fade.At(t.body.now)
			sum += levels[i]
		}
	}

	if sum > 1 {
		for i := range levels {
			levels[i] /= sum
		}
	}
	levels[talkPool] = exact.Mul(levels[talkPool], exact.Lerp(g.lowEnergy, 1, t.energy))
	return sum > 0
}

// request asks for talk and for walking talk, which share the gestures between them,
// at the fraction of their weights that cues leave.
func (t *talk) request(port, walkingPort *arbiter.Port, left float64) {
	b := t.body
	var g gains
	b.takeGains(&g)
	var levels [noPool]float64
	if !t.takeLevels(&levels, &g) {
		return
	}

	moving := t.locomotion.walkingWeight()
	if moving < 1 {
		t.requestStanding(port, &g, &levels, (1-moving)*left)
	}
	if moving > 0 && b.def.arms >= 0 {
		t.requestWalking(walkingPort, &g, &levels, moving*left)
	}
}

func (t *talk) requestStanding(port *arbiter.Port, g *gains, levels *[noPool]float64, standing float64) {
	b := t.body
	gain := standing * min(1, g.talk*t.proximity)
	seated := t.action.posture()
	for i := range t.players {
		for age, v := range voices(t.players[i].voices[:]).all() {
			weight := gain * levels[i] * v.Weight.At(b.now)
			var r arbiter.Request
			v.fill(&r, b, i*playerVoices+age, weight)

			// A full-body gesture would stand a seated character up.
			if clip := &b.def.clips[v.clip]; seated > 0 && clip.seatedMask != clip.mask {
				upper := r
				upper.Mask = clip.seatedMask
				upper.Weight = float32(weight * seated)
				r.Weight = float32(weight * (1 - seated))
				port.Request(upper)
			}
			port.Request(r)
		}
	}
}
