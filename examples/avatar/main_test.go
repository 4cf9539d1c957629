package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
)

// A busy machine may add underruns, so other lines may come between these.
var story = "(?s)" + strings.Join([]string{
	"request syncAssets", "stream started", "stream finished",
	"request reply", "stream started", "stream underrun", "stream resumed", "stream finished",
	"request reply", "stream started", "stream interrupted", "request bargeIn",
	"request reply", "stream interrupted", "request apologize the service hung up",
	"request reply", "request farewell", "request release",
}, ".*")

func TestTheStory(t *testing.T) {
	var out strings.Builder
	if testing.Short() { // Drawing takes most of the time.
		def, err := load()
		require.NoError(t, err)
		require.NoError(t, converse(def, 30, &out, func(*poise.Character) {}))
		assert.Regexp(t, story, out.String())
		return
	}
	path := filepath.Join(t.TempDir(), "avatar.png")
	require.NoError(t, run(&out, path, 30))
	assert.Regexp(t, story, out.String())
	assert.NotContains(t, out.String(), "refused")

	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	size, err := png.DecodeConfig(file)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, size.Height, 4*260, "four rows of frames")
}

func TestMistakenFlags(t *testing.T) {
	assert.ErrorContains(t, run(nil, "avatar.gif", 0), "the speed must be")
	assert.ErrorContains(t, run(nil, "avatar.mp4", 1), "must be a .gif or a .png")
}
