package hearing

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSpectrumMatchesTheDefinitions(t *testing.T) {
	const rate, window, size, oldest = 16000, 400, 512, 123
	random := rand.New(rand.NewPCG(1, 2))
	ring := make([]float64, window)
	for i := range ring {
		ring[i] = random.NormFloat64()
	}
	var got [Bands]float64
	newSpectrum(rate, window).measure(&got, ring, oldest)

	mel := func(hertz float64) float64 { return 2595 * math.Log10(1+hertz/700) }
	edge := func(b int) float64 {
		mels := mel(lowest) + (mel(highest)-mel(lowest))*float64(b)/(Bands+1)
		return 700 * (math.Pow(10, mels/2595) - 1)
	}
	var want [Bands]float64
	for bin := range size / 2 {
		var sum complex128
		for i := range window {
			hann := 0.5 - 0.5*math.Cos(2*math.Pi*(float64(i)+0.5)/window)
			sum += cmplx.Rect(hann*ring[(oldest+i)%window], -2*math.Pi*float64(bin*i)/size)
		}
		hertz := float64(bin) * rate / size
		for b := range want {
			triangle := min((hertz-edge(b))/(edge(b+1)-edge(b)), (edge(b+2)-hertz)/(edge(b+2)-edge(b+1)))
			want[b] += max(triangle, 0) * math.Pow(cmplx.Abs(sum), 2) / (size * window)
		}
	}
	assert.InEpsilonSlice(t, want[:], got[:], 1e-4)
}

func TestLog(t *testing.T) {
	for x := 1e-12; x < 1e12; x *= 1.37 {
		require.InDelta(t, math.Log(x), log(x), 1e-7, x)
	}
}

func TestTheShippedModelFitsTheLayouts(t *testing.T) {
	assert.LessOrEqual(t, len(shipped), 64_000)
	assert.Len(t, Shipped().Encode(), len(shipped))
	for layer, weights := range Decode(Shipped().Encode()) {
		assert.InDeltaSlice(t, Shipped()[layer], weights, 1e-6)
	}
}

func TestFramesComeEvery10MillisecondsAtAnyRate(t *testing.T) {
	for _, rate := range []int{1000, 8000, 11025, 22050, 44100, 96000, 192000} {
		analyser := NewAnalyser(rate)
		frames := 0
		for range 2 * rate {
			if analyser.Add(0) {
				frames++
			}
		}
		// The frame at 1.99 s still lacks the last of its window.
		assert.Equal(t, 199, frames, rate)
	}
}
