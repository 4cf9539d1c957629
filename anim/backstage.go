package anim

import "github.com/poise/poise/internal/backstage"

type door = backstage.Door[insider]

// insider is what our own layers and tools may ask of a rig. Its methods are beside the goals
// that they make.
type insider struct{ r *Rig }
