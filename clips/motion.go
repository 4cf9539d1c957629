package clips

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/measure"
)

// Path is the root motion that was taken out of a clip. A nil path stays put.
type Path measure.Path

// Between returns the root's move from time a to time b of the clip, after
// wrapping laps times around the range from start to end; backwards if laps is
// negative. The moves of consecutive spans compose to that of the whole.
func (p *Path) Between(a, b time.Duration, laps int64, start, end time.Duration) anim.Motion {
	move := (*measure.Path)(p).Between(a, b, laps, start, end)
	return anim.Motion{Travel: move.Position.Vec3(), Yaw: float32(move.Yaw)}
}
