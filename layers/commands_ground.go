package layers

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/problem"
)

func groundCommands() []command.Kind[*Stack] {
	return []command.Kind[*Stack]{
		command.Declare((*setGroundCommand).give),
	}
}

type setGroundCommand struct {
	// The ground under the left and the right foot. Each is a height, or a height and a normal.
	SetGround *[2][]float32 `ts:"readonly [left: Ground, right: Ground]"`
}

func (c *setGroundCommand) Check() error {
	var problems problem.List
	for side, numbers := range c.SetGround {
		_, err := groundOf(numbers)
		problems.Add(problem.Index("setGround", side), err)
	}
	return problems.Err()
}

func (c *setGroundCommand) give(s *Stack) error {
	left, _ := groundOf(c.SetGround[0]) // Check has reported any error.
	right, _ := groundOf(c.SetGround[1])
	return s.SetGround(left, right)
}

// GroundOf reads a recorded answer of a ground function.
func (insider) GroundOf(numbers []float32) (Ground, error) { return groundOf(numbers) }

// groundOf reads a ground as a scenario has it: the height, then any normal.
func groundOf(numbers []float32) (g Ground, err error) {
	if len(numbers) != 1 && len(numbers) != 4 {
		return g, errors.New("expected a height, or a height and the three numbers of a normal")
	}
	g.Height = numbers[0]
	copy(g.Normal[:], numbers[1:])
	return g, nil
}

// numbers returns what groundOf reads.
func (g Ground) numbers() []float32 {
	if g.Normal == (mgl32.Vec3{}) {
		return []float32{g.Height}
	}
	return []float32{g.Height, g.Normal[0], g.Normal[1], g.Normal[2]}
}
