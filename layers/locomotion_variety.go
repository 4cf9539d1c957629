package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// StartPhase is where loops begin.
type StartPhase uint8

// The places to begin.
const (
	StartPhaseZero StartPhase = iota // At the first frame, or for a gait, as the feet stand.
	// StartPhaseRandom draws it from the seed, so that a crowd is out of step.
	StartPhaseRandom
)

var startPhaseNames = []string{"zero", "random"}

// String returns the place's name in files.
func (p StartPhase) String() string { return names.Of(p, startPhaseNames) }

// MarshalText returns what UnmarshalText reads.
func (p StartPhase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a place's name.
func (p *StartPhase) UnmarshalText(text []byte) error {
	return names.Parse(p, "start phase", text, startPhaseNames)
}

// drawTempo returns how much faster than usual something is to go, as a fraction.
// With no spread, it draws nothing.
func (b *body) drawTempo(random *exact.Rand) float64 {
	spread := b.config.SpeedSpread
	if spread == 0 {
		return 0
	}
	return exact.Lerp(-spread, spread, random.Float())
}

// scatter moves a loop that has just begun to a random phase, if the config asks for that.
func (b *body) scatter(v *voice, random *exact.Rand) {
	if b.config.StartPhase == StartPhaseRandom {
		clip := &b.def.clips[v.clip]
		v.StartAt(exact.Scale(clip.length, random.Float()), clip.cues)
	}
}

// variety is the config's keys that the idle was begun under.
type variety struct {
	spread float64
	phase  StartPhase
}

func (b *body) variety() variety {
	return variety{spread: b.config.SpeedSpread, phase: b.config.StartPhase}
}

// vary draws the character's own tempo, and begins the idle again, if the config's variety has changed.
func (l *locomotion) vary() {
	b := l.body
	i := &l.idle
	if l.varied == b.variety() {
		return
	}
	l.varied = b.variety()
	i.tempo = b.drawTempo(&i.random)
	l.intent.mover.tempo = i.tempo

	vs := voices(i.voices[:])
	switch {
	case len(vs.used()) == 0:
	case b.now == 0 && !i.changing():
		// No pose has been shown yet.
		v := i.voiceOf(b, vs.newest().clip)
		clear(vs)
		vs.crossfade(b, v, 1, 0)
	case !i.changing():
		vs.crossfade(b, i.voiceOf(b, vs.newest().clip), 1, b.config.Idle.Crossfade)
		i.schedule(b, l.choice.stance)
	}
}

// A gait has to begin as the feet stand, or they would slide. So it drifts to its random
// phase, by taking steps that are quicker and shorter, or slower and longer.
const (
	mostDrift = 0.2                    // Of the rate.
	driftTime = 300 * time.Millisecond // The time constant with which it closes in.
)

// drawDrift sets how far a gait that is setting off has to drift.
func (g *gait) drawDrift(b *body, random *exact.Rand) {
	g.drift = 0
	if b.config.StartPhase == StartPhaseRandom {
		g.drift = random.Float() - 0.5
	}
}

// drifted returns a rate with the drift of an interval, given the cycles in a second at a rate of 1.
func (g *gait) drifted(rate, frequency float64, span interval) float64 {
	const done = 0.005
	most := exact.Mul(mostDrift, rate)
	change := exact.Clamp(g.drift/(frequency*exact.Seconds(driftTime)), -most, most)
	g.drift -= exact.Mul(change*frequency, exact.Seconds(span.length()))
	if g.drift < done && g.drift > -done {
		g.drift = 0
	}
	return rate + change
}
