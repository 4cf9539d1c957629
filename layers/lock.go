package layers

import "github.com/poise/poise/internal/exact"

// claims is what the extra layers hold of the body.
type claims struct{}

// overlays is what a stack needs to suppress some of its layers.
type overlays struct{}

// suspended reports whether the mover must wait, because something else has the root.
func (l *locomotion) suspended() bool { return l.action.suspends() }

// suppressOverlays is called as each plan begins.
func (s *Stack) suppressOverlays() {}

func (a *action) shiftOrigin(to exact.Vec) {}
