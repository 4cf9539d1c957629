package layers

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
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
	b := &s.body
	f := &s.locomotion.footing
	var fw footwork
	s.takeFootwork(&fw)

	left := f.probe(b, &fw, int(anim.Left))
	right := f.probe(b, &fw, int(anim.Right))
	return [2]mgl32.Vec3{left.Vec3(), right.Vec3()}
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
	if legs := len(s.body.def.legs); legs > 2 {
		return fmt.Errorf("ground: the character has %d legs, so give it for each of them", legs)
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(setGroundCommand{SetGround: &[2][]float32{left.numbers(), right.numbers()}})
		j.BeforePose()
	}

	b := &s.body
	l := &s.locomotion
	speed := l.intent.speed(b)
	l.footing.giveGround(b, int(anim.Left), left, speed)
	l.footing.giveGround(b, int(anim.Right), right, speed)
	s.replan()
	return nil
}

// Legs returns the names of the character's legs, as footsteps have them: "left" and "right"
// for a humanoid, a creature's own, or none.
func (s *Stack) Legs() (names []string) {
	for i := range s.body.def.legs {
		names = append(names, s.body.def.legs[i].name)
	}
	return names
}

// LegProbes is [Stack.Probes] for any number of legs. It returns one for each of
// [Stack.Legs], in dst if that has the capacity.
func (s *Stack) LegProbes(dst []mgl32.Vec3) []mgl32.Vec3 {
	var fw footwork
	s.takeFootwork(&fw)

	dst = dst[:0]
	for leg := range s.body.def.legs {
		dst = append(dst, s.locomotion.footing.probe(&s.body, &fw, leg).Vec3())
	}
	return dst
}

// SetLegGround is [Stack.SetGround] for any number of legs. It takes the ground at each of
// [Stack.LegProbes].
func (s *Stack) SetLegGround(grounds []Ground) error {
	b := &s.body
	if err := s.needSet(); err != nil {
		return err
	}
	if len(grounds) != len(b.def.legs) {
		return fmt.Errorf("ground: it was given for %d legs, and the character has %d", len(grounds), len(b.def.legs))
	}
	for i := range grounds {
		if err := grounds[i].check(); err != nil {
			return err
		}
	}
	if s.ticking {
		return errInTick
	}
	if len(grounds) == 0 {
		return nil
	}

	if j := journal.Of(&s.tap); j != nil {
		var c setLegGroundCommand
		for _, g := range grounds {
			c.SetLegGround = append(c.SetLegGround, g.numbers())
		}
		j.Add(c)
		j.BeforePose()
	}

	l := &s.locomotion
	for leg, g := range grounds {
		l.footing.giveGround(b, leg, g, l.intent.speed(b))
	}
	s.replan()
	return nil
}

// SetGroundFunc has each tick ask f for the ground at the probes; ahead of a
// swinging foot, so that it clears a step; and under the root, which then
// follows it unless the host owns it. Nil removes the function and any ground
// that was given. A snapshot does not include f.
func (s *Stack) SetGroundFunc(f GroundFunc) {
	if j := journal.Of(&s.tap); j != nil {
		j.Add(journal.GroundFuncCommand{GroundFunc: new(f != nil)})
	}
	s.body.ground = f
	s.locomotion.footing.forgetGround()
}

// GroundFunc returns what [Stack.SetGroundFunc] was last given.
func (s *Stack) GroundFunc() GroundFunc { return s.body.ground }

func (g *Ground) check() error {
	if g.Normal[1] <= 0 && g.Normal != (mgl32.Vec3{}) {
		return errors.New("ground: the normal must point upwards")
	}
	return checkNumbers("ground", g.Height, g.Normal[0], g.Normal[1], g.Normal[2])
}

// askGround returns the ground at a point, if the ground function has a usable answer.
func (b *body) askGround(at exact.Vec) (Ground, bool) {
	g, ok := b.ground(at.Vec3())
	ok = ok && g.check() == nil
	if j := b.journal; j != nil && ok {
		j.Ground(g.numbers()...)
	} else if j != nil {
		j.Ground()
	}
	return g, ok
}
