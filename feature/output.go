package feature

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// Tracer is a feature's layer that shows in traces.
type Tracer interface {
	// Trace returns what a trace's line has under the feature's name, as a value
	// for encoding/json. It must not change the layer.
	Trace() any
}

// Reporter is a feature's layer that says what works on its rig, for poise inspect.
type Reporter interface {
	// Report returns the lines that stand in the definition's report for the feature.
	Report() []layers.Feature
}

// Presented is a feature's layer that works on poses after they have been made.
type Presented interface {
	// NewStage is called for each presenter of the layer's character. It returns nil if
	// there is no work on this rig.
	NewStage() Stage
}

// Stage is work that needs every earlier pose, such as swinging hair. A presenter
// owns it, so it is in no snapshot, and nothing may flow from it back into the layer.
//
// When the origin shifts, a stage that is a [layers.Shifter] is told, and any other is cut.
type Stage interface {
	// Present changes a pose that is about to be drawn at a root. dt is the time on
	// the character's clock since the last call. It is 0 after a cut, and when one
	// moment is drawn again, which should then look the same.
	Present(pose *anim.Pose, root layers.Root, dt time.Duration)
	// Cut forgets the earlier poses. It is called before the first Present, and
	// whenever the character has leapt in space or gone back in time.
	Cut()
}
