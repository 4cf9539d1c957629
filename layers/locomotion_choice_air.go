package layers

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// air chooses the clips of a jump or a fall, which play over all else of locomotion.
type air struct {
	release playback.Fade // How far the feet have let go of the ground.
	added   bool          // Whether the landing is added to the pose even at a standstill.
	voices  [3]voice
}

const (
	takeOffFade = 100 * time.Millisecond
	fallFade    = 250 * time.Millisecond // Slow, so that a drop from a kerb hardly shows.
	landFade    = 80 * time.Millisecond
	recoverFade = 250 * time.Millisecond

	letGoTime = 80 * time.Millisecond
	gripTime  = 50 * time.Millisecond

	// strideLanding is how much of a landing is added to a stride.
	strideLanding = 0.35
	// The softest landing plays in full from this many times a walking pace.
	fullImpact = 5
)

// show crossfades to a clip from where it was measured to begin. With no such clip, or no
// room, whatever is showing fades out.
func (a *air) show(b *body, clip *airClip, weight float64, fade time.Duration) {
	vs := voices(a.voices[:])
	if clip.id == 0 || vs.full() {
		vs.stop(b, fade)
		return
	}

	v := b.singleVoice(b.now, clip.id)
	if clip == &b.content().air.fall {
		v = b.loopingVoice(clip.id)
	}
	v.StartAt(clip.begin, b.def.clips[clip.id].cues)
	vs.crossfade(b, v, weight, fade)
}

// takeOff shows the start of a jump or a fall.
func (c *choice) takeOff(b *body, m *mover, jumped bool) {
	if c.maneuver.playing() {
		c.handOver(b, m)
	}
	c.airy = true
	c.air.release.To(b.now, 1, letGoTime, b.config.Curve)

	clips := &b.content().air
	switch {
	case jumped && clips.takeOff.id != 0:
		c.air.show(b, &clips.takeOff, 1, takeOffFade)
	case jumped:
		c.air.show(b, &clips.fall, 1, takeOffFade)
	default:
		c.air.show(b, &clips.fall, 1, fallFade)
	}
}

// land shows the landing for a speed of impact, and returns its name.
func (c *choice) land(b *body, impact float64) (clip string) {
	a := &c.air
	vs := voices(a.voices[:])
	hidden := vs.stays() && vs.newest().Weight.At(b.now) == 1
	if hidden && c.gait.next.amount > 0 {
		c.gait.landOnFoot(b)
	}
	c.regrip(b, gripTime)

	landing, weight := b.content().air.landingFor(b, impact)
	if landing == nil {
		vs.stop(b, landFade)
		return ""
	}
	if len(vs.used()) < 2 {
		a.added = c.stance != 0 // The clip would stand a crouching character up.
	}
	a.show(b, landing, weight, landFade)
	return b.def.clips[landing.id].baked.Name()
}

// landOnFoot puts the cycle where the next foot comes down just as the air's clips have gone.
func (g *gait) landOnFoot(b *body) {
	if !g.next.steps {
		return
	}

	sense := 1.0
	if g.clock.Speed() < 0 {
		sense = -1
	}
	leg := g.nextToLand(b)
	contact := g.next.contacts[leg]
	frequency := g.clock.Speed()
	lead := exact.Mul(math.Abs(frequency), exact.Seconds(landFade))
	g.startCycle(b, exact.Frac(contact.middle-exact.Mul(sense, contact.half+lead)))
	g.setFrequency(b, frequency)
}

// nextToLand returns the leg after the one whose footstep was last heard.
func (g *gait) nextToLand(b *body) int { return int(g.stepped) % b.def.stepping }

// regrip has the feet take hold of the ground, or let go of it in a stance that is afloat.
func (c *choice) regrip(b *body, over time.Duration) {
	target := 0.0
	if c.inStance(b).afloat {
		target = 1
	}
	if target != c.air.release.Target() {
		c.air.release.To(b.now, target, over, b.config.Curve)
		c.airy = true
	}
}

// planAir goes on from a clip that is running out, and reports whether anything has yet to settle.
func (c *choice) planAir(b *body, aloft bool) (awake bool) {
	a := &c.air
	vs := voices(a.voices[:])
	clips := &b.content().air
	ending := func() bool {
		v := vs.newest()
		return !v.Repeats() && b.def.clips[v.clip].length-v.At(b.now).Time <= recoverFade
	}

	switch {
	case aloft && clips.fall.id != 0 && !vs.full() && (!vs.stays() || ending()):
		a.show(b, &clips.fall, 1, fallFade)
	case !aloft && vs.stays() && ending():
		vs.stop(b, recoverFade)
	}

	awake = aloft || len(vs.used()) > 0 || b.now < a.release.End()
	c.airy = awake || a.release.Target() > 0
	return awake
}

// offGround reports whether the feet have let go of the ground, or are letting go.
func (c *choice) offGround() bool { return c.airy && c.air.release.Target() > 0 }
