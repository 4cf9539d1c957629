package head

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Gesture is a movement of the head.
type Gesture uint8

// The gestures.
const (
	Nod   Gesture = iota // Down and up, twice.
	Shake                // From side to side.
	Tilt                 // Over to one shoulder, and back.

	beat // One small dip, which only speech brings on.
)

var gestureNames = []string{"nod", "shake", "tilt"}

// String returns the gesture's name in files.
func (g Gesture) String() string { return names.Of(g, gestureNames) }

// MarshalText returns what UnmarshalText reads.
func (g Gesture) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads a gesture's name.
func (g *Gesture) UnmarshalText(text []byte) error {
	return names.Parse(g, "head gesture", text, gestureNames)
}

// movement is one gesture being made. It begins and ends with no turn, so several can be added.
type movement struct {
	start, end time.Duration
	gesture    Gesture
	angle      float64 // At its furthest, in radians.
	lean       float64 // From -1 to 1: which side it favours.
	brows      float64 // How far it raises them.
}

func (m *movement) valid() bool {
	return m.gesture <= beat && math.Abs(m.angle) <= math.Pi && max(math.Abs(m.lean), math.Abs(m.brows)) <= 1
}

func (m *movement) progress(now time.Duration) float64 {
	return exact.Unlerp(float64(m.start), float64(m.end), float64(now))
}

// turn returns the head's rotation as a vector in the face's frame: down, to the left, and
// over to the right shoulder.
func (m *movement) turn(now time.Duration) exact.Vec {
	t := m.progress(now)
	side := math.Copysign(1, m.lean)

	var turn exact.Vec
	switch m.gesture {
	case Nod:
		turn.X = hump(t, 0, 0.24, 0.56) + exact.Mul(0.6, hump(t, 0.48, 0.7, 1))
	case Shake:
		turn.Y = side * exact.Sin(4*math.Pi*t) * plateau(t, 0.25, 0.55)
	case Tilt:
		turn = exact.Vec{X: 0.15, Z: side}.Scale(plateau(t, 0.27, 0.65))
	case beat:
		turn = exact.Vec{X: 1, Y: 0.4 * m.lean, Z: -0.4 * m.lean}.Scale(hump(t, 0, 0.3, 1))
	}
	return turn.Scale(m.angle)
}

// hump rises from 0 at start to 1 at peak, and falls to 0 at end.
func hump(t, start, peak, end float64) float64 {
	return exact.Smoothstep(exact.Unlerp(start, peak, t)) - exact.Smoothstep(exact.Unlerp(peak, end, t))
}

// plateau rises from 0 to 1 by risen, and from falling goes back to 0 at 1.
func plateau(t, risen, falling float64) float64 {
	return exact.Smoothstep(t/risen) - exact.Smoothstep(exact.Unlerp(falling, 1, t))
}
