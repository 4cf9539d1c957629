package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryFormatTakesADirectiveASchemaAndHexadecimal(t *testing.T) {
	trace := func(start string, number func(decimal, hexadecimal string) string) string {
		files := map[string]string{
			"s.yaml": "character: c.yaml\nduration: 0.5\nseed: " + number("255", "0xFF") +
				"\nscript: [action: wave, slots: {x: " + number("16", "0x10") + "}]",
			"c.yaml":       "model: builtin:mannequin\nprofile: profile.yaml\ngraph: system.yaml\nversion: " + number("1", "0x1"),
			"profile.yaml": "set: {idle: Idle, actions: {wave: {clip: Wave, loop: " + number("10", "0xA") + "}}}",
			"system.yaml":  exportingSystem,
			"mod.yaml":     "id: my.mod\nschema: " + number("1", "0x1") + "\nevents: {e: x}\nstates: {a: {clip: Idle}}",
		}
		for name := range files {
			files[name] = start + files[name]
		}
		inFolder(t, files)
		assert.NotContains(t, succeed(t, "graph check system.yaml"), "schema")
		assert.Contains(t, call("run s.yaml").out, "seed 255")

		r := call("run s.yaml --trace -")
		assert.Zero(t, r.status, r.messages)
		return r.out
	}

	plain := trace("", func(decimal, _ string) string { return decimal })
	spelled := trace("%YAML 1.2\n---\n$schema: ../any.schema.json\n", func(_, hexadecimal string) string { return hexadecimal })
	assert.Equal(t, 30, strings.Count(plain, "\n"))
	assert.Equal(t, plain, spelled)
}
