package measure

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// FootPath returns the path that would keep the planted foot of an in-place clip
// still. It turns only if asked to, since a foot's yaw wanders in a straight walk.
func (b *Body) FootPath(c *anim.Clip, turns bool) *Path {
	if !b.HasToes() {
		return nil
	}

	const samplesPerSecond = 120
	path := &Path{}
	var before [2]exact.Place
	var at, move exact.Place
	b.sweep(c, samplesPerSecond, func(t time.Duration, p *anim.Pose) {
		var feet [2]exact.Place
		var heights [2]float64
		for side, toe := range b.Toes {
			place := position(p, toe)
			feet[side].Position = place.Level()
			heights[side] = place.Y - b.RestPosition(toe).Y
			if turns {
				feet[side].Yaw = yawBetween(b.rest, p, toe)
			}
		}

		lower := 0
		if heights[1] < heights[0] {
			lower = 1
		}
		// The root makes the move that puts the lower foot back where it was. In flight
		// the body carries on as it was.
		if t > 0 && heights[lower] < b.Centimetre() {
			move = before[lower].Then(feet[lower].To(exact.Place{}))
			move.Yaw = exact.Wrap(move.Yaw)
		}

		at = at.Then(move)
		before = feet
		path.times = append(path.times, t)
		path.places = append(path.places, at)
	})
	return path
}
