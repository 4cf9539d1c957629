package bench_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testassets"
)

// BenchmarkPresence is BenchmarkTick with none, some and all of presence. The Quaternius
// rig has a head alone; the guide has eyes, lids and brows too.
func BenchmarkPresence(b *testing.B) {
	unwanted := func(f *feature.Feature) bool { return !slices.Contains([]string{"gaze", "blink", "face"}, f.Name()) }
	variants := []struct {
		name     string
		features []*feature.Feature
	}{
		{name: "off"},
		{name: "gaze+blink+face", features: slices.DeleteFunc(poise.Presence(), unwanted)},
		{name: "all", features: poise.Presence()},
	}

	for _, v := range variants {
		b.Run("quaternius/"+v.name, func(b *testing.B) {
			path := testassets.Path(b, "examples/quaternius.character.yaml")
			def, err := poise.LoadWith(path, poise.LoadOptions{Features: v.features})
			require.NoError(b, err)
			benchmark(b, bench.Options{Workload: "tick", Character: def})
		})
	}
	for _, v := range variants {
		b.Run("guide/"+v.name, func(b *testing.B) {
			spec := poise.GuideSpec()
			spec.Features = v.features
			def, err := poise.Define(spec)
			require.NoError(b, err)
			benchmark(b, bench.Options{Workload: "tick", Character: def})
		})
	}
}
