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
	path := &Path{}
	var before [2]exact.Place
	var at, move exact.Place
	b.sweep(c, 120, func(t time.Duration, p *anim.Pose) {
		var feet [2]exact.Place
		var heights [2]float64
		for side, toe := range b.Toes {
			feet[side].Position, heights[side] = position(p, toe).Level(), position(p, toe).Y-b.RestPosition(toe).Y
			if turns {
				feet[side].Yaw = exact.Q(p.Orientation(toe)).Mul(exact.Q(b.rest.Orientation(toe)).Inverse()).Yaw()
			}
		}
		lower := 0
		if heights[1] < heights[0] {
			lower = 1
		}
		// In flight the body carries on as it was.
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
