package digest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/snapshot/digest"
)

func sum(v any) uint64 { return digest.New().Value("v", v).Sum() }

type mode uint8

func (mode) String() string { return "a text that may change" }

type Inner struct{ Weight *float64 }

func TestAValueGoesByItsKeysInFiles(t *testing.T) {
	type first struct {
		Clip   string
		Mode   uint8
		Weight *float64
	}
	type later struct {
		_ struct{}
		Inner
		Added   []string
		Section struct{ Tags map[string]int }
		Mode    mode
		Renamed string `yaml:"clip"`
	}
	assert.Equal(t, sum(first{"a", 2, new(0.5)}), sum(later{Inner: Inner{new(0.5)}, Added: []string{}, Section: struct{ Tags map[string]int }{map[string]int{}}, Mode: 2, Renamed: "a"}))
}

func TestDifferentValuesHaveDifferentSums(t *testing.T) {
	values := []any{
		nil, 1, 1.5, "a", new(0.0), new(1.5), []int{0}, []int{0, 0}, []int{0, 1}, []int{1, 0}, [][]int{{1}, {0}}, [][]int{{1, 0}},
		[]string{"ab", "c"}, []string{"a", "bc"}, map[string]int{"a": 0}, map[string]int{"b": 0}, map[string]int{"a": 1}, Inner{new(0.0)},
	}
	seen := map[uint64]bool{}
	for _, v := range values {
		seen[sum(v)] = true
	}
	assert.Len(t, seen, len(values))
}
