package anim

import "github.com/poise/poise/internal/backstage"

type door = backstage.Door[insider]

// insider is what the gaze, the face and the motion report may ask of a rig. Its methods are
// beside the goals that they make, in heed.go and look.go.
type insider struct{ r *Rig }
