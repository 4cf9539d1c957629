package kernels

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A kernel that is called without being chosen would crash a machine that cannot run it.
func TestEachKernelIsCalledOnlyWhereItIsChosen(t *testing.T) {
	paths, err := filepath.Glob("../../*.go")
	require.NoError(t, err)

	var functions []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		if !strings.HasSuffix(path, "_test.go") && !strings.HasPrefix(string(text), "// Code generated") {
			functions = append(functions, strings.Split(string(text), "\nfunc ")...)
		}
	}

	for _, k := range All {
		calls := regexp.MustCompile(`\b` + k.Name + `Vector\(`)
		callers := 0
		for _, f := range functions {
			if calls.MatchString(f) {
				callers++
				assert.Regexp(t, `uses\([^)]*\b`+k.Name+`Kernel\b`, f)
			}
		}
		assert.NotZero(t, callers, "nothing calls %s", k.Name)
	}
}
