package bench_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
)

func BenchmarkAlive(b *testing.B) {
	path := testassets.Path(b, "examples/quaternius.character.yaml")
	def, err := poise.LoadWith(path, poise.LoadOptions{Features: poise.Presence()})
	require.NoError(b, err)
	benchmark(b, bench.Options{Workload: "alive", Character: def})
}

// BenchmarkPresence gives the ratio of the workload tick with some of presence to that with
// none. The Quaternius rig has a head alone; the guide has eyes, lids, brows and hair too.
func BenchmarkPresence(b *testing.B) {
	rigs := map[string]func(*testing.B, []*feature.Feature) (*poise.Definition, error){
		"quaternius": func(b *testing.B, features []*feature.Feature) (*poise.Definition, error) {
			return poise.LoadWith(testassets.Path(b, "examples/quaternius.character.yaml"), poise.LoadOptions{Features: features})
		},
		"guide": func(_ *testing.B, features []*feature.Feature) (*poise.Definition, error) {
			spec := poise.GuideSpec()
			spec.Features = features
			return poise.Define(spec)
		},
	}

	for _, rig := range []string{"quaternius", "guide"} {
		for _, parts := range []string{"gaze+blink+face", "gaze+blink+face+lips+head+breath"} {
			b.Run(rig+"/"+parts, func(b *testing.B) {
				unwanted := func(f *feature.Feature) bool { return !slices.Contains(strings.Split(parts, "+"), f.Name()) }
				with := testtools.Must(rigs[rig](b, slices.DeleteFunc(poise.Presence(), unwanted)))
				compareTicks(b, with, testtools.Must(rigs[rig](b, nil)))
			})
		}
	}
}

// compareTicks reports the median ratio of two characters' times, which take turns.
func compareTicks(b *testing.B, above, below *poise.Definition) {
	const turn = 8 // Ticks.
	var crowds []*bench.Bench
	for _, def := range []*poise.Definition{above, below} {
		crowd := testtools.Must(bench.New(bench.Options{Workload: "tick", Character: def}))
		defer crowd.Close()
		crowd.Run(60)
		crowds = append(crowds, crowd)
	}

	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, crowds[0].Run(turn).NsPerCharacterTick/crowds[1].Run(turn).NsPerCharacterTick)
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "ratio")
}
