package hearing

import "github.com/poise/poise/internal/exact"

// Delay is how many frames a [Judge] hears past the one that it judges.
const Delay = Lookahead + 1

// closure is the place of the shut lips among the weights.
const closure = 1

// The lips close as the chance of a closure rises through this span. It is low because
// a missed P, B or M is the fault that viewers notice most.
const closingFrom, closedAt = 0.25, 0.55

// Judge turns frames into the weights of visemes that a face can show.
type Judge struct {
	network *Network
	chances [3][Visemes]float32 // The latest first.
}

// NewJudge returns a judge that has heard nothing.
func NewJudge(model *Model) *Judge { return &Judge{network: NewNetwork(model)} }

// Step takes a frame, and returns the weights for the frame [Delay] before it. They sum to 1.
func (j *Judge) Step(features *Features) (weights [Visemes]float32) {
	copy(j.chances[1:], j.chances[:])
	j.chances[0] = j.network.Step(features)

	// Squares favour the likeliest shape, since an even mix of several looks like mumbling.
	var squares [Visemes]float64
	sum := 0.0
	for v := range squares {
		if v != closure {
			chance := j.smoothed(v)
			squares[v] = exact.Mul(chance, chance)
			sum += squares[v]
		}
	}

	// Lips part a little before the vowel is heard, so a closure goes by this frame and the next.
	closing := exact.Mul(float64(j.chances[0][closure]+j.chances[1][closure]), 0.5)
	closed := exact.Smoothstep(exact.Clamp(exact.Unlerp(closingFrom, closedAt, closing), 0, 1))
	for v, square := range squares {
		weights[v] = float32(square / sum * (1 - closed))
	}
	weights[closure] = float32(closed)
	return weights
}

func (j *Judge) smoothed(v int) float64 {
	sides := float64(j.chances[0][v] + j.chances[2][v])
	return exact.Mul(sides, 0.25) + exact.Mul(float64(j.chances[1][v]), 0.5)
}
