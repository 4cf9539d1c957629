package poise_test

import (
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
