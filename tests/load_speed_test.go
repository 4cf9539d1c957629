package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/testassets"
)

const quaterniusCharacter = "examples/quaternius.character.yaml"

func BenchmarkLoad(b *testing.B) {
	path := testassets.Path(b, quaterniusCharacter)
	b.ReportAllocs()
	for b.Loop() {
		_, err := poise.Load(path)
		require.NoError(b, err)
	}
}

func BenchmarkLoadCompiled(b *testing.B) {
	data, err := poise.Compile(testassets.Path(b, quaterniusCharacter), poise.LoadOptions{})
	require.NoError(b, err)
	path := filepath.Join(b.TempDir(), "quaternius.poise")
	require.NoError(b, os.WriteFile(path, data, 0o666))

	b.ReportAllocs()
	for b.Loop() {
		_, err := poise.Load(path)
		require.NoError(b, err)
	}
	b.ReportMetric(float64(len(data)), "file-bytes")
}
