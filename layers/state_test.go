package layers

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/plain"
)

// Stored snapshots hold these types' memory. The file of each version says where
// its fields lay, which is what a migration from it needs.
func TestStoredLayout(t *testing.T) {
	var layout string
	for _, state := range []any{
		bodyState{}, Config{}, anim.Entry{}, anim.Goal{}, eventNumbers{}, locomotionState{}, actionState{}, talkState{}, beatState{}, pointState{},
	} {
		require.True(t, plain.Is(reflect.TypeOf(state)), "%T", state)
		layout += plain.Layout(reflect.TypeOf(state))
	}
	assert.False(t, plain.Is(reflect.TypeFor[[1]Event]()))

	path := fmt.Sprintf("testdata/snapshot-v%d.layout", 1)
	stored, err := os.ReadFile(path)
	if os.IsNotExist(err) {
		require.NoError(t, os.WriteFile(path, []byte(layout), 0o600))
		t.Fatalf("wrote %s; commit it", path)
	}
	assert.Equal(t, strings.ReplaceAll(string(stored), "\r", ""), layout, "raise snapshotVersion, and migrate the older snapshots")
}
