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
}

func (w *world) check() error {
	var problems problem.List
	for i, wall := range w.Walls {
		if wall.Normal == (mgl32.Vec3{}) {
			problems.Add(problem.Index("walls", i), errors.New("a wall needs a normal, pointing to its open side"))
		}
	}
	if g := w.Ground; g != nil && math.Abs(g.Slope) > 45 {
		problems.Addf("ground.slope", "%g is out of range: it must be from -45 to 45", g.Slope)
	}
	if g := w.Ground; g != nil && g.Step < 0 {
		problems.Add("ground.step", errors.New("the depth of a step must not be negative"))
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
	sin, cos := exact.Sincos(exact.Radians(g.Slope))
	along := p.Dot(uphill)
	if g.From != nil {
		along -= *g.From
		if along < 0 {
			return 0, exact.Up
		}
	}
	if g.Step > 0 {
		return exact.Mul(math.Ceil(along/g.Step)*g.Step, sin/cos), exact.Up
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
