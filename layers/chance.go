package layers

import "github.com/poise/poise/internal/exact"

// chance is how likely a variant is to be drawn.
type chance struct {
	weight   float64
	affinity map[int32]float64 // By emotion.
}

// draw picks a variant by weight, never the last one if another is possible. An
// emotion that would rule them all out is ignored. Some weight is positive.
func draw(chances []chance, r *exact.Rand, last, emotion int32) int32 {
	const none = -1
	for _, emotion := range [...]int32{emotion, none} {
		for _, skip := range [...]int32{last, none} {
			if picked := drawExcept(chances, r, skip, emotion); picked >= 0 {
				return picked
			}
		}
	}
	return 0
}

// drawExcept picks any variant but skip, or returns -1 if none has a chance.
func drawExcept(chances []chance, r *exact.Rand, skip, emotion int32) int32 {
	total := 0.0
	picked := int32(-1)
	for i, c := range chances {
		weight := c.weight
		if affinity, has := c.affinity[emotion]; has {
			weight = exact.Mul(weight, affinity)
		}

		if weight > 0 && int32(i) != skip {
			// Each replaces the pick so far by its fraction of the total so far.
			total += weight
			if picked < 0 || r.Float()*total < weight {
				picked = int32(i)
			}
		}
	}
	return picked
}
