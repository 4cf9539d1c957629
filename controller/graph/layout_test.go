package graph

import (
	"testing"

	"github.com/poise/poise/internal/record/recordtest"
)

func TestStoredLayout(t *testing.T) {
	records := []any{Velocity{}, savedSlot{}, savedClip{}}
	recordtest.NoPadding(t, records...)
	recordtest.PinLayout(t, records...)
}
