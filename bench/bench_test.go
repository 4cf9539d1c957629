package bench_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testassets"
)

func TestWorkloadsAllocateNothing(t *testing.T) {
	for _, workload := range bench.Workloads() {
		b, err := bench.New(bench.Options{Workload: workload, Characters: 5})
		require.NoError(t, err)
		b.Run(1)
		// Run itself makes a few, however many ticks it has.
		few := testing.AllocsPerRun(1, func() { b.Run(1) })
		assert.Equal(t, few, testing.AllocsPerRun(1, func() { b.Run(600) }), workload)
	}
}

func TestUnsuitableInputIsExplained(t *testing.T) {
	_, err := bench.New(bench.Options{Workload: "sevn"})
	assert.ErrorContains(t, err, `the closest is "seven"`)
	fox, err := clips.Load(testassets.Path(t, testassets.Fox), clips.Options{})
	require.NoError(t, err)
	_, err = bench.New(bench.Options{Workload: "seven", Model: fox})
	assert.ErrorContains(t, err, "does not suit this workload")
}

// benchmark times a tick of 1,000 characters on the Quaternius rig.
func benchmark(b *testing.B, workload string) {
	def, err := poise.Load(testassets.Path(b, "examples/quaternius.character.yaml"))
	require.NoError(b, err)
	crowd, err := bench.New(bench.Options{Workload: workload, Character: def})
	require.NoError(b, err)
	crowd.Run(60)
	b.ReportAllocs()
	b.ResetTimer()
	b.ReportMetric(crowd.Run(b.N).NsPerCharacterTick, "ns/character")
}

func BenchmarkOne(b *testing.B)    { benchmark(b, "one") }
func BenchmarkSeven(b *testing.B)  { benchmark(b, "seven") }
func BenchmarkTick(b *testing.B)   { benchmark(b, "tick") }
func BenchmarkDecide(b *testing.B) { benchmark(b, "decide") }
