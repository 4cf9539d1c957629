package layers

import "github.com/poise/poise/internal/exact"

// choice is a variant's chance of being drawn.
type chance struct {
	weight   float64
	affinity map[int32]float64 // By emotion.
}

// draw picks a choice by weight, never the last one if another is possible. An
// emotion that would rule them all out is ignored. Some weight is positive.
func draw(chances []chance, r *exact.Rand, last, emotion int32) int32 {
	for _, try := range [...]struct{ skip, emotion int32 }{{
		skip:    last,
		emotion: emotion,
	}, {
		skip:    -1,
		emotion: emotion,
	}, {
		skip:    last,
		emotion: -1,
	}, {
		skip:    -1,
		emotion: -1,
	}} {
		total := 0.0
		picked := int32(-1)
		for i, c := range chances {
			w := c.weight
			if affinity, has := c.affinity[try.emotion]; has {
				w = exact.Mul(w, affinity)
			}
			if w > 0 && int32(i) != try.skip {
				// Each replaces the pick so far by its part of the total so far.
				total += w
				if picked < 0 || r.Float()*total < w {
					picked = int32(i)
				}
			}
		}
		if picked >= 0 {
			return picked
		}
	}
	return 0
}
