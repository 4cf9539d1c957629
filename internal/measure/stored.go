package measure

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files/compiled"
)

// Code writes or reads the path of a clip of some length.
func (p *Path) Code(c *compiled.Codec, length time.Duration) {
	var before time.Duration
	compiled.List(c, "times", &p.times, func(t *time.Duration) {
		compiled.Int(c, t, before, length)
		before = *t
	})

	const mostYaw = 1e12 // Radians; half a turn at each of more keys than a file can hold.
	compiled.List(c, "places", &p.places, func(place *exact.Place) {
		c.Vector(&place.Position)
		c.Double(&place.Yaw, -mostYaw, mostYaw)
	})
	c.Need(length > 0 && len(p.times) > 0 && len(p.places) == len(p.times), "its root motion lacks a place for each time")
}
