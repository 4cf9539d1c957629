package tests

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
)

// A program has the names of its functions, for tracebacks, even when it is stripped. To see why
// one is there, build testdata/compiledonly with -ldflags=-dumpdep.
func TestLoadingOnlyCompiledFilesLinksNoOtherReader(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly cannot start a program")
	}
	t.Parallel()

	path := filepath.Join(t.TempDir(), "compiledonly.exe")
	output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./testdata/compiledonly").CombinedOutput()
	require.NoError(t, err, "%s", output)

	small := must(os.ReadFile(path))
	whole := must(os.ReadFile(must(os.Executable())))
	for _, function := range [][2]string{ // In two parts, so that this text does not put the name in this program.
		{"gltfdoc", "Parse"},
		{"gltfdoc", "newIndex"},
		{"bvh", "Parse"},
		{"yamlfile", "ParseWithin"},
		{"libyaml", "(*Parser).Parse"},
		{"json", "Unmarshal"},
		{"retarget", "New"},
		{"anim", "Compress"},
		{"mannequin", "build"},
		{"guide", "figure"},
		{"dog", "build"},
	} {
		name := []byte("/" + function[0] + "." + function[1] + "\x00")
		require.True(t, bytes.Contains(whole, name), "%s is not in a program that reads every file", name)
		assert.False(t, bytes.Contains(small, name), "%s is linked", name)
	}

	const character = "../compat/testdata/v2/avatar.character.yaml"
	c := must(poise.Load(character)).New(1)
	for range 60 {
		require.NoError(t, c.Tick(time.Second/60))
	}

	play := exec.Command(path)
	play.Stdin = bytes.NewReader(must(poise.Compile(character, poise.LoadOptions{})))
	assert.Equal(t, fmt.Sprintln(must(c.Checksum())), string(must(play.Output())))
}
