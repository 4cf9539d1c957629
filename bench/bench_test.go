package bench_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

func TestWorkloadsAllocateNothing(t *testing.T) {
	for _, workload := range bench.Workloads() {
		b, err := bench.New(bench.Options{Workload: workload, Characters: 5})
		require.NoError(t, err)
		b.Run(1)
		// Run itself makes a few, however many ticks it has.
		few := testing.AllocsPerRun(1, func() { b.Run(10) })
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

func TestWhatACharacterLacksIsLeftOut(t *testing.T) {
	spec := poise.MannequinSpec()
	spec.Set = &layers.Set{Idle: spec.Set.Idle}
	def, err := poise.Define(spec)
	require.NoError(t, err)
	b, err := bench.New(bench.Options{Workload: "tick", Character: def, Characters: 40, Threads: 2})
	require.NoError(t, err)
	defer b.Close()
	result := b.Run(10)
	assert.Equal(t, []string{"moving", "actions"}, result.LeftOut)
	assert.InDelta(t, 40*1e9/60/result.P99TickNs, result.PerFrame, 1)
}
