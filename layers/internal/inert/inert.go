// Package inert is for features that do nothing in a tick, since their work is in the pose
// or in the presenter.
package inert

import (
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/layers"
)

// Layer has no ports and no state. Embed it to be a [layers.Layer].
type Layer struct{}

// Ports asks for none.
func (*Layer) Ports() ([]string, arbiter.Capacity) { return nil, arbiter.Capacity{} }

// Due returns [layers.Never].
func (*Layer) Due(time.Duration) time.Duration { return layers.Never }

// Advance does nothing.
func (*Layer) Advance(*layers.Step) {}

// Request asks for nothing.
func (*Layer) Request(*layers.Step, []*arbiter.Port) {}

// Save appends nothing.
func (*Layer) Save(dst []byte) []byte { return dst }

// Restore reads nothing.
func (*Layer) Restore([]byte) error { return nil }
