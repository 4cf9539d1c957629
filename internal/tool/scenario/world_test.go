package scenario

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStairsHaveARiseAndATop(t *testing.T) {
	parse := func(ground string) (*Scenario, error) {
		return Parse("s.yaml", []byte("duration: 1\nground: "+ground), Options{})
	}

	s, err := parse("{from: 1, step: 0.28, rise: 0.17, steps: 3}")
	require.NoError(t, err)
	for z, want := range map[float64]float64{0.99: 0, 1.01: 0.17, 1.27: 0.17, 1.29: 0.34, 1.6: 0.51, 9: 0.51} {
		assert.InDelta(t, want, s.GroundHeight(0, z), 1e-9, "at %g", z)
	}

	s, err = parse("{step: 0.28, rise: 0.17, width: 2}")
	require.NoError(t, err)
	assert.InDelta(t, 0.17, s.GroundHeight(0.99, 0.1), 1e-9)
	assert.Zero(t, s.GroundHeight(-1.01, 0.1))

	for ground, want := range map[string]string{
		"{width: -1}":                       "ground.width",
		"{rise: 0.17}":                      "ground.step: stairs need the depth",
		"{step: 0.3, rise: 0.1, slope: 10}": "ground.rise: stairs have a rise or a slope",
		"{step: 0.3, rise: -0.4}":           "ground.rise: -0.4 is out of range",
		"{step: 0.3, steps: -1}":            "ground.steps",
	} {
		_, err := parse(ground)
		assert.ErrorContains(t, err, want)
	}
}
