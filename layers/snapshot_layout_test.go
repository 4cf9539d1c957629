package layers

import (
	"fmt"
	"testing"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/snapshottest"
)

// A config is saved by how it differs from the definition's, so the defaults are
// part of the format.
func TestStoredLayout(t *testing.T) {
	snapshottest.NoPadding(t, anim.Entry{}, anim.Goal{}, exact.Place{})
	snapshottest.PinLayout(t,
		bodyState{}, Config{}, anim.Entry{}, anim.Goal{}, eventNumbers{}, locomotionState{}, actionState{}, talkState{}, beatState{}, pointState{},
		exact.Place{}, fmt.Sprint("handles: ", owners), "defaults: "+journal.Changes(Config{}, DefaultConfig()).String())
}
