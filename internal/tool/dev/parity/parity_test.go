package main

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/dev/tree"
)

func TestThePageIsCurrentAndHasNoGaps(t *testing.T) {
	root := os.DirFS(testtools.Must(tree.Root()))
	page, err := generate(root)
	require.NoError(t, err)
	assert.Equal(t, string(page), string(testtools.Must(fs.ReadFile(root, pagePath))), "go run ./internal/tool/dev/parity")
}

// edited is a repository with one file changed.
type edited struct {
	fs.FS
	files fstest.MapFS
}

func (e edited) Open(name string) (fs.File, error) {
	if e.files[name] != nil {
		return e.files.Open(name)
	}
	return e.FS.Open(name)
}

func TestAGapOrAWrongNameIsFound(t *testing.T) {
	root := os.DirFS(testtools.Must(tree.Root()))
	for _, h := range hosts {
		text := string(testtools.Must(fs.ReadFile(root, hostsFolder+h.file)))
		text = strings.Replace(text, "Character.Tick ", "Character.Tock ", 1)
		text = strings.Replace(text, "Character.Jump ", "Character.Jump poise_state.leap Character.leap key:leap ", 1)

		_, err := generate(edited{FS: root, files: fstest.MapFS{hostsFolder + h.file: {Data: []byte(text)}}})
		for _, want := range []string{"nothing stands for Character.Tick", "Character.Tock is not", "no poise_state.leap", "no Character.leap", "no key:leap"} {
			assert.ErrorContains(t, err, want, h.title)
		}
	}
}
