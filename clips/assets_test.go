package clips_test

import (
	"os"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // Loading makes much garbage and keeps little.
	os.Exit(m.Run())
}

var assets = map[string]*clips.Model{}

// asset returns a third-party model with its meshes. It is loaded once and shared,
// so change only a copy.
func asset(t testing.TB, name string) *clips.Model {
	t.Helper()
	if assets[name] == nil {
		m, err := clips.Load(testassets.Path(t, name), clips.Options{Meshes: true})
		require.NoError(t, err)
		assets[name] = m
	}
	return assets[name]
}
