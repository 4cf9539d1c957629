package layers

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/plain"
)

func TestStateHoldsNoPointers(t *testing.T) {
	for _, state := range []any{bodyState{}, locomotionState{}, actionState{}, talkState{}, beatState{}, pointState{}, anim.Entry{}, anim.Goal{}} {
		assert.True(t, plain.Is(reflect.TypeOf(state)), "%T", state)
	}
	assert.False(t, plain.Is(reflect.TypeFor[[1]Event]()))
}
