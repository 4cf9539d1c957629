package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/testkit/testassets"
)

// The opener starts at 200/60 s and plays at twice its speed, so it hits 0.25 s
// later and its cancel window opens after 0.3 s.
func Example() {
	_ = run(os.Stdout, nil)
	// Output:
	// 0.000 body: statechange move
	// 0.000 upper: statechange free
	// 1.000 upper: statechange guard
	// 2.500 upper: statechange free
	// 3.333 body: statechange opener
	// 3.583 body: emit hit
	// 3.633 body: statechange finisher
	// 3.883 body: emit hit
	// 4.433 body: statechange move
}

func TestTheKnightFights(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out, []string{testassets.Path(t, testassets.Knight)}))
	assert.Contains(t, out.String(), `3.333 body: statechange opener
3.733 body: emit hit
3.833 body: statechange finisher
4.433 body: emit hit
4.900 body: statechange move`)
}
