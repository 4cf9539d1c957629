package backstage

import "github.com/poise/poise/internal/exact"

// Sights describes a line that can be aimed to a rig's door. Joint is anim.Joint.
type Sights[Joint any] struct {
	Joint        Joint
	Origin, Axis exact.Vec // Along the joint's axes, in the lengths of model space.
	BendShare    float64   // The fraction of a turn up or down that the spine makes.
	TwoHanded    bool      // Whether the other hand keeps its place on the one that holds the line.
}

// PointingCurls is how far each finger of a hand that points is curled, with the thumb first.
var PointingCurls = [5]float32{0.85, 0, 0.92, 0.96, 1}
