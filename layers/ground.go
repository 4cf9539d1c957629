package layers

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// Ground is the ground at one place.
type Ground struct {
	_      struct{}
	Height float32    // In world space.
	Normal mgl32.Vec3 // Zero means straight up.
}

// GroundFunc returns the ground at a point of the world, or false if there is none.
// It is called in the middle of a tick, and must not command the character.
type GroundFunc func(at mgl32.Vec3) (Ground, bool)

// Probes returns where in the world the left and right foot need to know the ground.
func (s *Stack) Probes() [2]mgl32.Vec3 {
	p := s.locomotion.probes()
	return [2]mgl32.Vec3{p[0].Vec3(), p[1].Vec3()}
}

// SetGround gives the ground at the two probes, until the next call. Leg IK then
// plants the feet on it and lowers the hips to reach. Call it between a tick and
// its pose: it revises the tick's plan.
func (s *Stack) SetGround(left, right Ground) error {
	if err := cmp.Or(s.needSet(), left.check(), right.check()); err != nil {
		return err
	}
	if s.ticking {
		return errInTick
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add("setGround", [2][]float32{left.numbers(), right.numbers()})
		j.BeforePose()
	}
	l := &s.locomotion
	for side, g := range [...]Ground{left, right} {
		l.feet.foot[side].ground.give(g)
		l.easeGround(side)
	}
	s.request()
	return nil
}

// SetGroundFunc has each tick ask f for the ground at the probes; ahead of a
// swinging foot, so that it clears a step; and under the root, which then
// follows it unless the host owns it. Nil removes the function and any ground
// that was given. A snapshot does not include f.
func (s *Stack) SetGroundFunc(f GroundFunc) {
	if j := journal.Of(&s.tap); j != nil {
		j.Add("groundFunc", f != nil)
	}
	s.body.ground = f
	for side := range s.locomotion.feet.foot {
		s.locomotion.feet.foot[side].ground.known = false
	}
}

// GroundFunc returns what [Stack.SetGroundFunc] was last given.
func (s *Stack) GroundFunc() GroundFunc { return s.body.ground }

// numbers returns the ground as a scenario has it: the height, then any normal.
func (g Ground) numbers() []float32 {
	if g.Normal == (mgl32.Vec3{}) {
		return []float32{g.Height}
	}
	return []float32{g.Height, g.Normal[0], g.Normal[1], g.Normal[2]}
}

func (g *Ground) check() error {
	if g.Normal[1] <= 0 && g.Normal != (mgl32.Vec3{}) {
		return errors.New("ground: the normal must point upwards")
	}
	return checkNumbers("ground", g.Height, g.Normal[0], g.Normal[1], g.Normal[2])
}

// surface is a height in the world and how fast it falls along X and Z.
type surface struct{ height, fallX, fallZ float64 }

// normal returns the surface's normal as a character at yaw sees it.
func (s *surface) normal(yaw float64) exact.Vec {
	if s.fallX == 0 && s.fallZ == 0 {
		return exact.Up
	}
	return exact.Vec{X: s.fallX, Y: 1, Z: s.fallZ}.Turned(-yaw).Unit()
}

// groundUnder is the ground under one foot. What the foot uses follows what was
// given at a limited rate, so that the edge of a step does not make it jump.
type groundUnder struct {
	given, before, now surface
	known              bool
	shown              bool // Whether now is not simply the root's level.
}

func (u *groundUnder) give(g Ground) {
	const steepest = 1 // A foot tilts no more than about 45°.
	u.given = surface{height: float64(g.Height)}
	u.known = true
	if n := exact.V(g.Normal); n.Y > 0 {
		u.given.fallX = exact.Clamp(n.X/n.Y, -steepest, steepest)
		u.given.fallZ = exact.Clamp(n.Z/n.Y, -steepest, steepest)
	}
}

func (l *locomotion) onGround() bool {
	return l.feet.foot[0].ground.shown || l.feet.foot[1].ground.shown
}

// probes returns the places under the toes, in the world.
func (l *locomotion) probes() [2]exact.Vec {
	var st stance
	if l.body.def.legs != nil {
		l.stance(&st)
	}
	probes, _ := l.probesAhead(&st)
	return probes
}

// probesAhead also returns the way from each to where a swinging foot soon will be.
func (l *locomotion) probesAhead(st *stance) (probes, ahead [2]exact.Vec) {
	b := l.body
	root := b.shown()
	if b.def.legs == nil {
		return [2]exact.Vec{root.Position, root.Position}, ahead
	}
	l.predict(st)
	legs := &st.legs
	swing := &st.swing
	for side := range probes {
		probes[side] = root.Point(legs[side].Toe.Add(l.feet.foot[side].offset).Level().Scale(b.scale))
		// The lead shrinks as the foot comes in to land, so that it is not lifted
		// for a step that it will stop short of.
		lead := 0.06
		c := st.mix.contacts[side]
		if st.mix.steps && st.mix.amount > 0.5 {
			pace := l.gait.clock.Speed()
			lead = min(exact.Frac(exact.Mul(c.middle-st.phase, math.Copysign(1, pace))-c.half)/max(2*math.Abs(pace), 0.1), 0.25)
		}
		ahead[side] = l.velocity().Scale(lead * swing[side])
	}
	return probes, ahead
}

// ask returns the ground at a point, if the function has a usable answer.
func (l *locomotion) ask(at exact.Vec) (Ground, bool) {
	g, ok := l.body.ground(at.Vec3())
	ok = ok && g.check() == nil
	if j := l.body.journal; j != nil && ok {
		j.Ground(g.numbers()...)
	} else if j != nil {
		j.Ground()
	}
	return g, ok
}

// velocity returns the root's, by whichever mover.
func (l *locomotion) velocity() exact.Vec {
	if l.body.hosted && l.host.velocity != (exact.Vec{}) {
		return l.host.velocity
	}
	return l.mover.velocity
}

func (l *locomotion) speed() float64 { return l.velocity().Len() }

// liftRoot brings the root towards the ground, no steeper than a stair.
func (l *locomotion) liftRoot() {
	b := l.body
	if l.body.ground == nil || b.hosted {
		return
	}
	if g, ok := l.ask(b.root.Position); ok {
		rate := exact.Mul(100*b.def.centimetre, b.scale) + exact.Mul(0.5, l.speed())
		rise := float64(g.Height) - b.root.Position.Y
		if !l.feet.arrived {
			rise = exact.Toward(0, rise, rate*l.feet.dt)
		}
		b.shift(exact.Vec{Y: rise}, 0)
	}
}

// followGround takes the ground under each foot on to the end of a tick.
func (l *locomotion) followGround(st *stance) {
	var probes, ahead [2]exact.Vec
	if l.body.ground != nil {
		probes, ahead = l.probesAhead(st)
	}
	for side := range l.feet.foot {
		u := &l.feet.foot[side].ground
		u.before = u.now
		if !u.shown {
			u.before = surface{height: l.body.shown().Position.Y}
		}
		if l.body.ground != nil {
			var g Ground
			g, u.known = l.ask(probes[side])
			if u.known {
				u.give(g)
				l.clearStep(u, probes[side], ahead[side])
			}
		}
		l.easeGround(side)
	}
}

// clearStep lifts a swinging foot for ground ahead that rises above the plane under it.
func (l *locomotion) clearStep(u *groundUnder, probe, ahead exact.Vec) {
	if ahead == (exact.Vec{}) {
		return
	}
	if g, ok := l.ask(probe.Add(ahead)); ok {
		fall := exact.Mul(u.given.fallX, ahead.X) + exact.Mul(u.given.fallZ, ahead.Z)
		u.given.height = max(u.given.height, float64(g.Height)+fall)
	}
}

func (l *locomotion) easeGround(side int) {
	b := l.body
	u := &l.feet.foot[side].ground
	level := surface{height: b.shown().Position.Y}
	target := level
	if u.known {
		target = u.given
	} else if !u.shown {
		return
	}
	// A swinging foot goes at two or three times the body's speed.
	rise := l.feet.dt * (exact.Mul(150*b.def.centimetre, b.scale) + l.speed())
	tilt := 4 * l.feet.dt
	if l.feet.arrived {
		u.before = target
		l.feet.engaged = 1
	}
	reach := exact.Mul(60*b.def.centimetre, b.scale)
	u.now = surface{
		height: exact.Clamp(exact.Toward(u.before.height, target.height, rise), level.height-reach, level.height+reach),
		fallX:  exact.Toward(u.before.fallX, target.fallX, tilt),
		fallZ:  exact.Toward(u.before.fallZ, target.fallZ, tilt),
	}
	u.shown = u.known || u.now != level
}

// groundHeight returns the height of the ground under a foot, in model space.
func (l *locomotion) groundHeight(side int) float64 {
	b := l.body
	u := &l.feet.foot[side].ground
	if !u.shown {
		return 0
	}
	most := mostDrop * b.def.legs.length
	return exact.Clamp((u.now.height-b.shown().Position.Y)/b.scale, -most, most)
}
