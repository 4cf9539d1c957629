package controllerlink

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback/warping"
	"github.com/poise/poise/layers"
)

// Advance runs a controller of so many machines through a step, and moves the root. It drops
// the controller's errors, since that refuses only a time that the stack has already refused.
func Advance(c *controller.Controller, machines int, s *layers.Step) {
	driven := backstage.Of(c)
	if driven.Embodied() {
		_ = driven.AdvanceIn(body{s}, s.Now, s.Last)
	} else {
		_ = driven.Advance(s.Now, s.Last)
		for i := range machines {
			if motion, rank := driven.Motion(i); motion != (anim.Motion{}) {
				s.Move(motion, rank)
			}
		}
	}

	if cut := driven.TakeCut(); cut > 0 {
		s.Inertialize(cut)
	}
}

// Due returns when a controller needs a step to end. Most never do, since they keep exact time
// inside a step by themselves. One that acts on the body needs each of its instants to end one,
// and begins a tick with an empty one, to pass on what the host's calls have changed.
func Due(c *controller.Controller, now time.Duration) time.Duration {
	driven := backstage.Of(c)
	switch {
	case !driven.Embodied():
		return layers.Never
	case driven.BetweenTicks():
		return now
	case driven.Senses():
		return min(driven.Due(), layers.NextControl(now))
	}
	return driven.Due()
}

// body is a step as a controller uses it.
type body struct{ *layers.Step }

func (b body) Deciding() bool { return b.Now == 0 || layers.NextControl(b.Now-1) == b.Now }

func (b body) WarpBody(rank anim.Rank) warping.Body { return backstage.Of(b.Step).WarpBody(rank) }

func (b body) FollowWarp(out warping.Outcome) { backstage.Of(b.Step).FollowWarp(out) }

// Claims has the methods that the layer of an embodied controller adds to those of any other.
type Claims struct{ Controller *controller.Controller }

// Suppression makes the layer a [layers.Suppressor].
func (c Claims) Suppression(port string) float32 { return backstage.Of(c.Controller).Suppression(port) }

// ShiftOrigin makes it a [layers.Shifter].
func (c Claims) ShiftOrigin(origin mgl32.Vec3) {
	backstage.Of(c.Controller).ShiftOrigin(exact.V(origin))
}

// Locks lets the stack report a lock from the very call that enters a state, as it does for an action.
func (c Claims) Locks(backstage.Pass) bool { return backstage.Of(c.Controller).Locks() }
