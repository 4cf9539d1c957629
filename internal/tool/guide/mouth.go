package guide

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

var (
	lipColour    = rgb(0xdb7a70)
	seamColour   = rgb(0x8c3a36)
	throatColour = rgb(0x3c0f16)
	teethColour  = rgb(0xffffff)
	tongueColour = rgb(0xb84452)
)

const (
	mouthLine      = 1.579 // Where the lips meet, in the middle.
	mouthHalfWidth = 0.022
)

// lipPoint is a place on the edge of the mouth's opening, before the jaw moves.
type lipPoint struct {
	at      exact.Vec // In the front view, with how far it stands out from the skin.
	outward exact.Vec // From there to the lip's outline.
	jaw     float64   // Its weight on the jaw.
}

func (m *mouth) lipPoint(s *spoke) lipPoint {
	round := max(-m.wide, 0)
	curve := exact.Lerp(1-s.across*s.across, arch(s.across), min(0.45+0.6*round, 1))
	corner := s.across * s.across
	thickness := 1 - 0.5*m.press + 0.25*round - 0.25*max(m.wide, 0)

	// The corners of a round mouth go halfway down with the jaw, and those of a wide one stay up.
	cornerJaw := 0.28 + 0.22*round
	p := lipPoint{at: vec(
		s.across*mouthHalfWidth*(1+0.5*m.wide),
		mouthLine+(0.004*(1-round)+0.007*m.smile)*(corner-0.15),
		0.008*m.pout*(1-0.3*corner),
	)}

	if s.up > 0 {
		bow := 1 - 0.25*bump(s.across/0.3, 0)
		p.at.Y += m.upper * curve
		p.outward = vec(0, 0.004*thickness*bow*curve, 0)
		p.jaw = cornerJaw * (1 - curve)
	} else {
		p.at.Y -= m.lower * curve
		p.at.Z -= 0.0025 * m.tuck * curve
		p.outward = vec(0, -0.006*thickness*(1-0.45*m.tuck)*curve, 0)
		p.jaw = exact.Lerp(cornerJaw, 1, curve)
	}
	p.outward.X = s.across * (0.0009 + 0.0042*round)
	return p
}

// shapeMouth returns the lips and the skin round them, and all that is behind them.
func (h *head) shapeMouth(l look) *surface {
	m := &l.mouth
	rows := []func(*spoke, *lipPoint) vertex{
		mouthSkin(0), mouthSkin(0.3), mouthSkin(0.6), mouthSkin(0.85), mouthSkin(1),
		lip(0.85, 0.0005, lipColour), lip(0.55, 0.0014, lipColour), lip(0.22, 0.0012, lipColour), lip(0, 0, seamColour),
		lip(-0.03, -0.0015, seamColour),
		throat(1, 0.009), throat(0.8, 0.03), throat(0, 0.04),
	}

	s := &surface{}
	s.add(sheet{
		rows:    len(rows),
		columns: len(h.mouth),
		closed:  true,
		vertex: func(row, column int) vertex {
			p := m.lipPoint(&h.mouth[column])
			return rows[row](&h.mouth[column], &p)
		},
	})

	addTeeth(s, mouthLine-0.0024, mouthLine+0.012, 0.0036, 0)
	addTeeth(s, mouthLine-0.014, mouthLine-0.0028, 0.0052, 1)
	addTongue(s, m)
	s.openJaw(m.jaw)
	return s
}

// mouthSkin returns a loop some of the way from the window's frame to the lips' outline.
func mouthSkin(inward float64) func(*spoke, *lipPoint) vertex {
	return func(s *spoke, p *lipPoint) vertex {
		at := s.frame.at.Lerp(p.at.Add(p.outward), inward)
		v := onFace(at.X, at.Y)
		v.at.Z += p.at.Z * inward * inward
		v.normal = v.normal.Add(vec(s.across, s.up, 0).Scale(45 * p.at.Z * inward)).Unit()
		v.weight = exact.Lerp(s.frame.weight, p.jaw, inward)
		return v
	}
}

// lip returns a loop some of the way from the opening to the outline, which stands out by a height.
func lip(outward, height float64, colour exact.Vec) func(*spoke, *lipPoint) vertex {
	return func(s *spoke, p *lipPoint) vertex {
		at := p.at.Add(p.outward.Scale(outward))
		v := onFace(at.X, at.Y)
		v.at.Z += p.at.Z + height*exact.Lerp(0.3, 1, math.Abs(s.up))
		v.normal = v.normal.Add(vec(0, s.up*(outward-0.5), 0)).Unit()
		v.colour = colour
		v.weight = p.jaw
		return v
	}
}

// throat returns a loop of the inside of the mouth, at a depth behind the skin.
func throat(size, depth float64) func(*spoke, *lipPoint) vertex {
	return func(s *spoke, _ *lipPoint) vertex {
		v := onFace(0.034*size*s.across, mouthLine+0.016*size*s.up)
		v.at.Z -= depth
		v.normal = exact.Forward
		v.colour = throatColour
		v.weight = 0.5 - 0.5*size*s.up
		return v
	}
}

// addTeeth adds a row of teeth as one band, at a depth behind the skin.
func addTeeth(s *surface, bottom, top, depth, jaw float64) {
	const steps = 12
	s.add(sheet{
		rows:    2,
		columns: steps + 1,
		vertex: func(row, column int) vertex {
			across := 2*fraction(column, steps+1) - 1
			v := onFace(0.028*across, exact.Lerp(bottom, top, float64(row))+0.002*across*across)
			v.at.Z -= depth + 0.003*across*across
			v.normal = vec(0.7*across, 0.2, 1).Unit()
			v.colour = teethColour
			v.weight = jaw
			return v
		},
	})
}

func addTongue(s *surface, m *mouth) {
	tip := vec(0, mouthLine-0.0055+0.012*m.tongueUp+0.0055*m.tongueOut, front(0, mouthLine)-0.008+0.0125*m.tongueOut)
	s.addTube(tube{
		rings: []ring{
			{centre: vec(0, mouthLine-0.005, 0.068), wide: 0.016, thick: 0.006},
			{centre: vec(0, mouthLine-0.006, 0.084), wide: 0.017, thick: 0.006},
			{centre: tip.Sub(vec(0, 0, 0.003)), wide: 0.012, thick: 0.0036},
			{centre: tip, wide: 0.004, thick: 0.001},
		},
		across: exact.Left,
		axis:   exact.Forward,
		edges:  12,
		colour: tongueColour,
		bind:   func(exact.Vec) binding { return binding{first: headJoint, second: jawJoint, weight: 1} },
	})
}
