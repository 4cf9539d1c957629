package graph

import (
	"testing"

	"github.com/poise/poise/internal/testkit/snapshottest"
)

func TestStoredLayout(t *testing.T) {
	records := []any{Velocity{}, savedSlot{}, savedClip{}}
	snapshottest.NoPadding(t, records...)
	snapshottest.PinLayout(t, records...)
}
