// Package snapshottest holds what the tests of every part of a snapshot need.
package snapshottest

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// PinLayout compares a package's saved records with testdata/snapshot-vN.layout,
// which it writes if the version is new. That file is what a later release reads
// the version by. A string among the records is pinned as it is, for whatever
// else saved numbers depend on.
func PinLayout(t *testing.T, records ...any) {
	t.Helper()
	var layout strings.Builder
	for _, r := range records {
		if text, ok := r.(string); ok {
			layout.WriteString(text + "\n")
			continue
		}
		require.True(t, plain.Is(reflect.TypeOf(r)), "%T holds pointers", r)
		layout.WriteString(plain.Layout(reflect.TypeOf(r)))
	}
	path := fmt.Sprintf("testdata/snapshot-v%d.layout", snapshot.Version)
	stored, err := os.ReadFile(path)
	if os.IsNotExist(err) {
		require.NoError(t, os.MkdirAll("testdata", 0o750))
		require.NoError(t, os.WriteFile(path, []byte(layout.String()), 0o600))
		t.Fatalf("wrote %s; commit it", path)
	}
	assert.Equal(t, strings.ReplaceAll(string(stored), "\r", ""), layout.String(),
		"unless only a name has changed, raise snapshot.Version and go on reading the older snapshots")
}

// NoPadding checks records that are saved as their memory. Padding may hold
// anything, so that equal states would not give equal bytes.
func NoPadding(t *testing.T, records ...any) {
	t.Helper()
	for _, r := range records {
		kind := reflect.TypeOf(r)
		assert.Equal(t, packed(kind), kind.Size(), "%v has padding", kind)
	}
}

func packed(t reflect.Type) (size uintptr) {
	switch t.Kind() {
	case reflect.Array:
		return uintptr(t.Len()) * packed(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			size += packed(f.Type)
		}
		return size
	}
	return t.Size()
}
