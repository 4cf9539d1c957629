package scenario

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// world is the scenery of a scenario.
type world struct {
	Walls  []wall
	Ground *ground
}

// wall is a plane that the host keeps the root in front of.
type wall struct{ Point, Normal mgl32.Vec3 }

// ground is level up to a line, and from there a slope or a flight of steps.
type ground struct {
	Slope     float64 // Degrees; negative goes down.
	Direction float64 // The yaw, in degrees, in which it climbs.
	From      *float64
	Step      float64 // If positive, the depth of a step.
	Rise      float64 // The height of a step, in place of a slope.
	Steps     int     // If positive, how many there are before it is level again.
	Width     float64 // If positive, how wide it is, about the line through the origin. Beside it the ground is at 0.
}

func (w *world) check() error {
	var problems problem.List
	for i, wall := range w.Walls {
		if wall.Normal == (mgl32.Vec3{}) {
			problems.Add(problem.Index("walls", i), errors.New("a wall needs a normal, pointing to its open side"))
		}
	}
	if w.Ground != nil {
		problems.Add("ground", w.Ground.check())
	}
	return problems.Err()
}

func (g *ground) check() error {
	var problems problem.List
	if math.Abs(g.Slope) > 45 {
		problems.Addf("slope", "%g is out of range: it must be from -45 to 45", g.Slope)
	}
	if g.Step < 0 {
		problems.Add("step", errors.New("the depth of a step must not be negative"))
	}
	if g.Width < 0 {
		problems.Add("width", errors.New("the width must not be negative"))
	}
	if g.Steps < 0 {
		problems.Add("steps", errors.New("the number of steps must not be negative"))
	}

	switch {
	case g.Step == 0 && (g.Rise != 0 || g.Steps != 0):
		problems.Add("step", errors.New("stairs need the depth of a step"))
	case g.Rise != 0 && g.Slope != 0:
		problems.Add("rise", errors.New("stairs have a rise or a slope, not both"))
	case g.Step > 0 && math.Abs(g.Rise) > g.Step:
		problems.Addf("rise", "%g is out of range: a step must be no higher than it is deep", g.Rise)
	}
	return problems.Err()
}

// confine returns the nearest place to p that is clear of each wall and on the ground.
func (w *world) confine(p exact.Vec) exact.Vec {
	for _, wall := range w.Walls {
		normal := exact.V(wall.Normal).Unit()
		p = p.Sub(normal.Scale(min(p.Sub(exact.V(wall.Point)).Dot(normal), 0)))
	}
	if w.Ground != nil {
		p.Y, _ = w.Ground.surface(p)
	}
	return p
}

func (g *ground) surface(p exact.Vec) (height float64, normal exact.Vec) {
	uphill := exact.Heading(exact.Radians(g.Direction))
	if g.Width > 0 && p.Level().Reject(uphill).Len() > g.Width/2 {
		return 0, exact.Up
	}

	sin, cos := exact.Sincos(exact.Radians(g.Slope))
	along := p.Dot(uphill)
	if g.From != nil {
		along -= *g.From
		if along < 0 {
			return 0, exact.Up
		}
	}
	if g.Step > 0 {
		climbed := math.Ceil(along / g.Step)
		if g.Steps > 0 {
			climbed = exact.Clamp(climbed, 0, float64(g.Steps))
		}
		return exact.Mul(climbed*g.Step, sin/cos) + exact.Mul(climbed, g.Rise), exact.Up
	}
	return exact.Mul(along, sin/cos), exact.Up.Scale(cos).Sub(uphill.Scale(sin))
}

// GroundHeight returns the height of the scenario's ground, in the coordinates that a run begins with.
func (s *Scenario) GroundHeight(x, z float64) float64 {
	if s.world.Ground == nil {
		return 0
	}
	height, _ := s.world.Ground.surface(exact.Vec{X: x, Z: z})
	return height
}
