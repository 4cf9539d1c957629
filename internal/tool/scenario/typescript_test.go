package scenario

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypeScriptHasEveryCommand(t *testing.T) {
	const path = "../../../web/src/command.ts"
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	typed := strings.Fields("at beforepose heard refused audio stopaudio host groundfunc groundanswers") // Only for files.
	for _, key := range regexp.MustCompile(`(?m)^  (\w+)\?:`).FindAllSubmatch(source, -1) {
		typed = append(typed, strings.ToLower(string(key[1])))
	}
	var keys []string
	for _, f := range reflect.VisibleFields(reflect.TypeFor[item]()) {
		if f.IsExported() && !f.Anonymous {
			keys = append(keys, strings.ToLower(f.Name))
		}
	}
	assert.ElementsMatch(t, keys, typed, "the interface Command in %s must have an item's keys", path)
}
