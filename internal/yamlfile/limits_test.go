package yamlfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/files"
)

func TestEachLimitIsExact(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit files.Limit
		needs int64
	}{
		{"count: 12", files.TextBytes, 9},
		{"route: [1, -2, 3]", files.Values, 4},
		{"- a\n- b\n-", files.Values, 3},
		{"a: [[b]]", files.Depth, 3},
		{"a: &a [[b]]\nc: [*a]", files.Depth, 4},
		{"a: &a [1, 2]\nb: &b [*a, *a]\nc: *b", files.Aliases, 3 + 3 + 7},
		{"a: &a " + strings.Repeat("x", 640) + "\nb: *a", files.Aliases, 11},
		{strings.Repeat("k", 640) + ": [1, 2]", files.Values, 30},
	} {
		var limits files.Limits
		*c.limit.Of(&limits) = c.needs
		_, err := ParseWithin("f.yaml", []byte(c.text), limits)
		require.NoError(t, err, c.text)
		*c.limit.Of(&limits)--
		_, err = ParseWithin("f.yaml", []byte(c.text), limits)
		require.ErrorIs(t, err, files.ErrLimit, c.text)
		assert.ErrorContains(t, err, "--"+c.limit.Flag, c.text)
	}
}

func TestDefaultLimitsStopSmallFilesThatExplode(t *testing.T) {
	laughs := "late:\n- &a0 [x]\n"
	for i := range 90 {
		laughs += fmt.Sprintf("- &a%d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	assert.ErrorContains(t, read(laughs, &document{}), "f.yaml:14: over the limit of 1000000 values repeated by YAML aliases")
	for _, depth := range []int{201, 2 * parserDepth} {
		assert.ErrorContains(t, read(strings.Repeat("[", depth)+strings.Repeat("]", depth), &document{}), "f.yaml:1: over the limit of 200 levels")
	}
}

func TestAFloodOfProblemsIsCutShort(t *testing.T) {
	err := read("entries:\n"+strings.Repeat("- {wieght: 1}\n", 5000), &document{})
	lines := strings.Split(err.Error(), "\n")
	require.Len(t, lines, mostProblems+1)
	assert.Contains(t, lines[0], "f.yaml:2: ")
	assert.Equal(t, "f.yaml: there are more problems than these", lines[mostProblems])
}
