package compat_test

import (
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/scenario"
)

var spoilAll = flag.Bool("spoil", false, "try every wrong value at every place in the samples, which takes minutes")

var wrongValues = []string{"null", "[]", "{}", "[null]", "{a: null}", "x", "-1", "1e30"}

// valuesBelow returns the nodes below one, but for keys.
func valuesBelow(n *yaml.Node) (all []*yaml.Node) {
	for i, child := range n.Content {
		if n.Kind != yaml.MappingNode || i%2 == 1 {
			all = append(append(all, child), valuesBelow(child)...)
		}
	}
	return all
}

// The samples use nearly every key, so they reach places that a fuzzer seldom does.
func TestAWrongValueAnywhereGetsAMessage(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("testdata")))
	random := rand.New(rand.NewPCG(1, 1))

	for _, path := range testtools.Must(filepath.Glob(filepath.Join(folder, "*", "*.*.yaml"))) {
		original := read(t, path)
		var document yaml.Node
		require.NoError(t, yaml.Unmarshal(original, &document))
		sample, _, _ := strings.Cut(filepath.Base(path), ".")

		for _, node := range valuesBelow(&document) {
			for _, wrong := range wrongValues {
				if !*spoilAll && random.IntN(100) > 0 {
					continue
				}
				var value yaml.Node
				require.NoError(t, yaml.Unmarshal([]byte(wrong), &value))
				kept := *node
				*node = *value.Content[0]
				require.NoError(t, os.WriteFile(path, testtools.Must(yaml.Marshal(&document)), 0o600))
				*node = kept

				play := func() { playBriefly(t, filepath.Join(filepath.Dir(path), sample+".scenario.yaml")) }
				assert.NotPanics(t, play, "%s:%d:%d as %s", filepath.Base(path), node.Line, node.Column, wrong)
			}
		}
		require.NoError(t, os.WriteFile(path, original, 0o600))
	}
}

func playBriefly(t *testing.T, path string) {
	s, err := scenario.Load(path, scenario.Options{})
	if err != nil {
		assert.Contains(t, filepath.ToSlash(err.Error()), filepath.ToSlash(filepath.Dir(path)), "it names a file")
		return
	}
	run := s.Start()
	_ = run.Play(func() error { // A command may be refused.
		if run.Stepper.Tick > 200 {
			return io.EOF
		}
		return nil
	})
}
