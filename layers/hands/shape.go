package hands

import (
	"fmt"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/internal/pursuit"
)

// Shape is what the fingers of a hand do.
type Shape uint8

// The shapes.
const (
	None Shape = iota // They do as the clips have them.
	Relaxed
	Fist
	Point
	Open
	Grip // As round a handle.
)

var shapeNames = []string{"none", "relaxed", "fist", "point", "open", "grip"}

// String returns the shape's name in files.
func (s Shape) String() string { return names.Of(s, shapeNames) }

// MarshalText returns what UnmarshalText reads.
func (s Shape) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a shape's name.
func (s *Shape) UnmarshalText(text []byte) error { return names.Parse(s, "shape", text, shapeNames) }

// curls is how far each finger is curled, from 0 to 1, and the thumb first.
type curls = [5]float32

var shapeCurls = [...]curls{
	Relaxed: {0.2, 0.18, 0.25, 0.3, 0.36},
	Fist:    {1, 1, 1, 1, 1},
	Point:   backstage.PointingCurls,
	Open:    {},
	Grip:    {0.7, 0.6, 0.65, 0.68, 0.7},
}

// Make is the command to give a hand a shape, until it is given another.
type Make struct {
	_      [0]func()
	Shape  Shape    `yaml:"handShape"`        // Shapes the fingers; none gives them back to the clips.
	Hand   Which    `default:"both"`          // Which hand.
	Weight *float32 `range:"0,1" default:"1"` // How much of the shape.
}

// shaping is one hand's way to a shape.
type shaping struct {
	weight   playback.Fade
	change   playback.Fade // From 0 at the first curls to 1 at the second.
	from, to curls
}

func (sh *shaping) at(now time.Duration) (c curls) {
	for i := range c {
		c[i] = float32(exact.Lerp(float64(sh.from[i]), float64(sh.to[i]), sh.change.At(now)))
	}
	return c
}

func (l *layer) makeShape(s *layers.Step, c Make) error {
	if c.Shape > Grip || c.Hand > Right {
		return fmt.Errorf("there is no shape %d of hand %d", c.Shape, c.Hand)
	}
	if c.Hand == Neither {
		c.Hand = Both
	}

	shaped := false
	for side := range anim.Side(2) {
		if c.Hand.has(side) && l.tables.arms[side].hasFingers {
			l.state.shapes[side].take(s.Now, c.Shape, weightOr1(c.Weight), l.tables.ShapeFade)
			l.state.awake = true
			shaped = true
		}
	}
	if !shaped {
		return fmt.Errorf("%w: a hand's shape needs finger roles", layers.ErrNoContent)
	}
	return nil
}

func (sh *shaping) take(now time.Duration, shape Shape, weight float64, fade time.Duration) {
	if shape == None {
		pursuit.FadeTo(&sh.weight, now, 0, fade)
		return
	}

	if to := shapeCurls[shape]; to != sh.to {
		sh.from = sh.at(now)
		if sh.weight.At(now) == 0 {
			sh.from = to
		}
		sh.to = to
		sh.change = playback.Fade{}
		sh.change.To(now, 1, fade, anim.EaseSmoothstep)
	}
	pursuit.FadeTo(&sh.weight, now, weight, fade)
}

func (l *layer) requestShape(s *layers.Step, port *arbiter.Port, side anim.Side) {
	arm := &l.tables.arms[side]
	if !arm.hasFingers {
		return
	}
	sh := &l.state.shapes[side]
	goal := arm.curl
	goal.Weight = float32(sh.weight.At(s.Now))
	backstage.Of(l.tables.rig).SetCurls(&goal, sh.at(s.Now))
	port.Goal(&goal, graspRank, goal.Joint)
}
