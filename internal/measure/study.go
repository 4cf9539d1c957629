package measure

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/files/compiled"
)

// Findings is what has been measured of a clip for deciding. A millimetre can tip any of these
// measurements, so they are taken before a clip is compressed, and a compiled file keeps them.
// Each is nil until it is asked for.
type Findings struct {
	gait                      *Gait
	straightPath, turningPath *Path
	pointing                  [2]*Pointing // By side.
}

// Study measures a clip that plays in place, where its findings do not say already.
type Study struct {
	Body     *Body
	Clip     *anim.Clip
	Path     *Path // The root motion that was taken out of it.
	Findings *Findings
}

// Gait is [Body.Gait].
func (s Study) Gait() Gait {
	if s.Findings.gait == nil {
		s.Findings.gait = new(s.Body.Gait(s.Clip, s.Path))
	}
	return *s.Findings.gait
}

// FootPath is [Body.FootPath].
func (s Study) FootPath(turns bool) *Path {
	found := &s.Findings.straightPath
	if turns {
		found = &s.Findings.turningPath
	}
	if *found == nil {
		*found = s.Body.FootPath(s.Clip, turns)
	}
	return *found
}

// Pointing is [Body.Pointing].
func (s Study) Pointing(side anim.Side) Pointing {
	if s.Findings.pointing[side] == nil {
		s.Findings.pointing[side] = new(s.Body.Pointing(s.Clip, side))
	}
	return *s.Findings.pointing[side]
}

// BestArm returns the arm that points better; the right on a tie.
func (s Study) BestArm() (anim.Side, Pointing) {
	left := s.Pointing(anim.Left)
	right := s.Pointing(anim.Right)
	if left.Strength > right.Strength {
		return anim.Left, left
	}
	return anim.Right, right
}

// Code writes or reads the findings of a clip of some length.
func (f *Findings) Code(c *compiled.Codec, length time.Duration) {
	compiled.Optional(c, &f.gait, func(g *Gait) { g.code(c, length) })
	for _, path := range [...]**Path{&f.straightPath, &f.turningPath} {
		compiled.Optional(c, path, func(p *Path) { p.Code(c, length) })
	}
	for side := range f.pointing {
		compiled.Optional(c, &f.pointing[side], func(p *Pointing) {
			compiled.Int(c, &p.Apex, 0, length)
			c.Double(&p.Strength, 0, compiled.Largest)
		})
	}
}

func (g *Gait) code(c *compiled.Codec, length time.Duration) {
	c.Vector(&g.Velocity)
	for leg := range g.Contacts {
		compiled.List(c, "contacts", &g.Contacts[leg], func(contact *Contact) {
			compiled.Int(c, &contact.From, -length, length)
			compiled.Int(c, &contact.To, contact.From, length)
		})
	}
}
