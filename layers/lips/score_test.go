package lips_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/testkit/lipscore"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/layers/lips"
)

// recording is a person reading a sentence, which the model has never been trained on.
type recording struct {
	sound  *wav.Sound
	timing *lips.Timing
	said   []lips.Shape
}

// visemeOf is the test's own reading of ARPAbet. HH has no shape of its own.
func visemeOf(phoneme string) lips.Viseme {
	for viseme, phonemes := range map[lips.Viseme]string{
		lips.PP: "P B M", lips.FF: "F V", lips.SS: "S Z SH ZH CH JH", lips.AA: "AA AE AH AY AW",
		lips.E: "EH EY IH IY Y", lips.O: "AO OW OY UH UW W", lips.DD: "T D N L K G NG TH DH R ER",
	} {
		if strings.Contains(" "+phonemes+" ", " "+phoneme+" ") {
			return viseme
		}
	}
	return lips.Sil
}

func recordings(t *testing.T) (all []recording) {
	paths, err := filepath.Glob(filepath.Join(testassets.Path(t, "assets/speech"), "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)

	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		data, err := os.ReadFile(strings.TrimSuffix(path, "json") + "wav")
		require.NoError(t, err)
		r := recording{timing: parse(t, string(text))}
		r.sound, err = wav.Decode(data)
		require.NoError(t, err)
		require.Equal(t, rate, r.sound.Rate)

		var labels struct {
			Phonemes []struct {
				Phoneme    string
				Start, End float64
			}
		}
		require.NoError(t, json.Unmarshal(text, &labels))
		for _, p := range labels.Phonemes {
			r.said = append(r.said, lips.Shape{
				Viseme: visemeOf(p.Phoneme), Start: time.Duration(p.Start * 1e9), End: time.Duration(p.End * 1e9),
			})
		}
		all = append(all, r)
	}
	return all
}

func scoreOf(t *testing.T, ticksPerSecond int, say func(*speaker, *recording)) *lipscore.Score {
	var score lipscore.Score
	for _, r := range recordings(t) {
		s := newSpeaker(t)
		say(s, &r)
		score.Add(r.said, s.playAt(ticksPerSecond, r.timing.Length()+100*ms))
	}
	t.Log(&score)
	return &score
}

func TestScoresOnRealSpeech(t *testing.T) {
	for _, ticksPerSecond := range []int{60, 30} {
		t.Run(fmt.Sprint("with timing at ", ticksPerSecond), func(t *testing.T) {
			score := scoreOf(t, ticksPerSecond, func(s *speaker, r *recording) { s.say(r.sound.Samples, r.timing) })
			assert.GreaterOrEqual(t, score.Shapes(), 0.95)
			assert.Equal(t, 1.0, score.Closures())
			assert.Zero(t, score.FalseClosures())
		})
		t.Run(fmt.Sprint("from sound at ", ticksPerSecond), func(t *testing.T) {
			score := scoreOf(t, ticksPerSecond, func(s *speaker, r *recording) { s.say(r.sound.Samples, nil) })
			assert.GreaterOrEqual(t, score.Shapes(), 0.65)
			assert.GreaterOrEqual(t, score.Closures(), 0.8)
			assert.LessOrEqual(t, score.FalseClosures(), 0.02)
		})
	}
}

// resampled interpolates with a windowed sinc, and gives each frame a sample for each gain.
func resampled(sound []float32, to int, gains []float64) (frames []float32) {
	const reach = 6
	cutoff := min(1, float64(to)/rate)
	for i := range len(sound) * to / rate {
		at := float64(i) * rate / float64(to)
		sum := 0.0
		for j := max(int(at)-reach+1, 0); j <= min(int(at)+reach, len(sound)-1); j++ {
			x := math.Pi * (float64(j) - at + 1e-9)
			sum += float64(sound[j]) * math.Sin(x*cutoff) / x * (1 - x*x/(math.Pi*math.Pi*reach*reach))
		}
		for _, gain := range gains {
			frames = append(frames, float32(sum*gain))
		}
	}
	return frames
}

func TestAnyRateLevelAndChannels(t *testing.T) {
	for name, c := range map[string]struct {
		rate  int
		gains []float64
	}{
		"a telephone":                 {rate: 8000, gains: []float64{1}},
		"40 dB quieter":               {rate: 22050, gains: []float64{0.01}},
		"stereo in opposite phases":   {rate: 16000, gains: []float64{1, -1}},
		"faster than any ear can use": {rate: 50000, gains: []float64{1}},
	} {
		t.Run(name, func(t *testing.T) {
			score := scoreOf(t, 60, func(s *speaker, r *recording) {
				line, err := s.speech.Add(c.rate, len(c.gains))
				require.NoError(t, err)
				require.NoError(t, line.Write(resampled(r.sound.Samples, c.rate, c.gains)))
				require.NoError(t, line.End())
			})
			assert.GreaterOrEqual(t, score.Shapes(), 0.6)
			assert.GreaterOrEqual(t, score.Closures(), 0.7)
		})
	}
}
