package main

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/layers/lips"
	"github.com/poise/poise/layers/lips/internal/hearing"
)

const width = hearing.Visemes + 1

func randomExample(r *random) *example {
	e := &example{
		frames: make([]hearing.Features, 30),
		shapes: []lips.Shape{{Viseme: lips.PP, Start: 100 * time.Millisecond, End: 180 * time.Millisecond}},
	}
	for t := range e.frames {
		for i := range e.frames[t] {
			e.frames[t][i] = float32(r.between(-1, 1))
		}
	}
	return e
}

func TestTheStudentIsTheNetworkThatShips(t *testing.T) {
	r := newRandom(1, "test")
	s := newStudent(r)
	e := randomExample(r)
	scores := s.forward(e)

	network := hearing.NewNetwork(s.model())
	for i := range e.frames {
		require.Equal(t, hearing.Chances(scores[i*width:]), network.Step(&e.frames[i]), i)
	}
}

// loss is the weighted cross-entropy that study should differentiate.
func loss(s *student, e *example) (sum float64) {
	scores := s.forward(e)
	for t := hearing.Lookahead; t < len(e.frames); t++ {
		viseme, weight := e.label(time.Duration(t-hearing.Lookahead) * hearing.FrameTime)
		chances := hearing.Chances(scores[t*width:])
		sum -= float64(weight) * (1 - doubt) * math.Log(float64(chances[viseme]))
		for _, chance := range chances {
			sum -= float64(weight) * doubt / hearing.Visemes * math.Log(float64(chance))
		}
	}
	return sum
}

func TestTheGradientIsThatOfTheLoss(t *testing.T) {
	const step = 1e-3
	r := newRandom(1, "test")
	s := newStudent(r)
	e := randomExample(r)
	s.study(e)

	for n, l := range s.layers {
		for _, half := range [][2]int{{0, len(l.weights) / 2}, {len(l.weights) / 2, len(l.weights)}} {
			steepest := slices.Max(l.gradient[half[0]:half[1]])
			i := slices.Index(l.gradient, steepest)
			l.weights[i] += step
			above := loss(s, e)
			l.weights[i] -= 2 * step
			below := loss(s, e)
			l.weights[i] += step
			assert.InEpsilon(t, (above-below)/(2*step), steepest, 0.03, "layer %d, weight %d", n, i)
		}
	}
}
