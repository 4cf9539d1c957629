package main

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/snapshot/layout"
)

func TestTheTablesAreUpToDate(t *testing.T) {
	present, err := presentTable()
	require.NoError(t, err)
	stored, err := storedTables()
	require.NoError(t, err)

	assert.Equal(t, stored[len(stored)-1].String(), present.String(), "run go generate ./internal/snapshot")
	for i, older := range stored {
		assert.NoError(t, checkKept(older, present), "table %d", i+1)
	}
}

func TestALostFieldIsRefused(t *testing.T) {
	table := func(text string) layout.Table {
		parsed, err := layout.ParseTable(text)
		require.NoError(t, err)
		return parsed
	}
	older := table("a.s 12\n0 int32 x\n4 int32 y[2*4]")
	assert.NoError(t, checkKept(older, table("a.s 20\n0 int32 y[3*4]\n12 bool z\n16 int32 x\n\na.t 1\n0 bool on")))
	for text, want := range map[string]string{
		"a.t 12\n0 int32 x\n4 int32 y[2*4]":   "a.s is no longer read",
		"a.s 12\n0 int32 w\n4 int32 y[2*4]":   "x is gone",
		"a.s 8\n0 int32 x\n4 int32 y[1*4]":    "y[] is gone, or has fewer items",
		"a.s 12\n0 float32 x\n4 int32 y[2*4]": "x was saved as int32",
	} {
		assert.ErrorContains(t, checkKept(older, table(text)), want)
	}
}

func TestPaddingMustBeNamed(t *testing.T) {
	type gapped struct {
		On bool
		N  int32
	}
	type filled struct {
		On bool
		_  [3]byte
		N  int32
	}
	assert.True(t, hasUnnamedPadding(reflect.TypeFor[struct{ Items [2]gapped }]()))
	assert.False(t, hasUnnamedPadding(reflect.TypeFor[struct{ Items [2]filled }]()))
}
