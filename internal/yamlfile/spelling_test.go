package yamlfile

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNumbersInEveryBase(t *testing.T) {
	for text, want := range map[string]document{
		"seed: 0xFF":                   {Seed: 255},
		"seed: 0xffff_ffff_ffff_ffff":  {Seed: math.MaxUint64},
		"seed: +5000000000":            {Seed: 5e9},
		`{"seed": "0XfF"}`:             {Seed: 255},
		"seed: 0o17":                   {Seed: 15},
		"seed: 0b101":                  {Seed: 5},
		"seed: 1_000":                  {Seed: 1000},
		"seed: 010":                    {Seed: 10},
		"count: -0x80":                 {Count: -128},
		"fadeIn: 0x2":                  {FadeIn: 2 * time.Second},
		"fadeIn: 16_666_667ns":         {FadeIn: 16666667},
		"route: [0x10, 1_000.5, -0o7]": {Route: [][3]float32{{16, 1000.5, -7}}},
		"payload: [0xFF, 16_15]":       {Payload: []any{255.0, "16_15"}},
		"id: 0xFF":                     {Other: "0xFF"},
		"id: 16_15":                    {Other: "16_15"},
	} {
		var got document
		require.NoError(t, read(text, &got), text)
		assert.Equal(t, want, got, text)
	}

	for text, want := range map[string]string{
		"count: 0x80":               "0x80 is out of range",
		"seed: 0x10000000000000000": "0x10000000000000000 is too large",
		"seed: 0xFG":                `found "0xFG"`,
		"seed: 1__0":                `found "1__0"`,
	} {
		assert.ErrorContains(t, read(text, new(document)), want, text)
	}
}

func TestAVersionDirectiveAndASchemaKeyChangeNothing(t *testing.T) {
	for _, text := range []string{
		"%YAML 1.2\n---\nseed: 7",
		"%YAML 1.1\n---\nseed: 7\n...\n",
		"\ufeff# A comment.\r\n\r\n%TAG ! tag:example.com,2000:\r\n%YAML  1.2 # Another.\r\n---\r\nseed: 7",
		"$schema: a.json\nseed: 7",
		`{"seed": 7, "$schema": "a.json"}`,
	} {
		var got document
		require.NoError(t, read(text, &got), text)
		assert.Equal(t, document{Seed: 7}, got, text)
	}

	var got document
	require.NoError(t, read("id: \"a\n%YAML 1.2\"", &got))
	assert.Equal(t, "a %YAML 1.2", got.Other)
	assert.ErrorContains(t, read("%YAML 1.2\n---\nsede: 7", &got), `f.yaml:3: unknown key "sede"`)
	assert.ErrorContains(t, read("%YAML 2.0\n---\nseed: 7", &got), "f.yaml:1: ")
	assert.ErrorContains(t, read("named: {a: {$schema: b}}", &got), `unknown key "$schema"`)
}
