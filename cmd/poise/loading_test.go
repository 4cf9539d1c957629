package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLimitsHaveFlags(t *testing.T) {
	inFolder(t, map[string]string{
		"m.gltf":  `{"asset": {"version": "2.0"}, "nodes": [{}, {}]}`,
		"s.yaml":  "duration: 0.1\nscript: [&a {energy: 1}, *a]",
		"a.yaml":  "duration: 0.1\nscript: {audio: a.wav}",
		"a.wav":   "RIFF....WAVE",
		"zip.yml": "PK\x03\x04",
	})
	succeed(t, "inspect m.gltf --max-nodes 2e0")
	for line, want := range map[string]string{
		"inspect m.gltf --max-nodes 1":  "--max-nodes",
		"inspect m.gltf --max-bytes 9":  "--max-bytes",
		"run s.yaml --max-text-bytes 9": "--max-text-bytes",
		"run s.yaml --max-aliases 1":    "--max-aliases",
		"run a.yaml --max-bytes 9":      "a.wav: over the limit of 9 bytes",
		"run zip.yml":                   "zip.yml: this is a zip archive",
		"inspect zip.yml":               "zip.yml: this is a zip archive",
	} {
		r := call(line)
		assert.Equal(t, 1, r.status, line)
		assert.Contains(t, r.messages, want, line)
	}
	assert.Equal(t, 2, call("inspect m.gltf --max-depth 0").status)
}
