package controller

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/plain"
)

// packed returns the size that a type would have without padding.
func packed(t reflect.Type) (size uintptr) {
	if t.Kind() != reflect.Struct {
		return t.Size()
	}
	for f := range t.Fields() {
		size += packed(f.Type)
	}
	return size
}

func TestSavedRecordsHoldNoPointersOrPadding(t *testing.T) {
	for _, record := range []any{progress{}, stay{}, play{}, frame{}, branch{}, crossing{}, envelope{}, command{}, notice{}, handover.Status{}} {
		kind := reflect.TypeOf(record)
		assert.True(t, plain.Is(kind), "%v", kind)
		assert.Equal(t, packed(kind), kind.Size(), "%v", kind)
	}
}
