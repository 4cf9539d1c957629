// Package drive is how a character, a graph and a conversation run a controller
// inside themselves. It keeps that out of the controller's API.
package drive

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/snapshot"
)

// Controller is the other side of a *controller.Controller.
type Controller interface {
	snapshot.Part

	// Own makes the controller refuse the host's Tick, Restore and Claim.
	Own()
	// Advance moves the clock to a time, for a holder that cuts its ticks into steps.
	// Hooks run, and notifications are published, only in the step that ends a tick.
	Advance(to time.Duration, endsTick bool) error
	// Due returns the next time at which anything will happen by itself. Mail and
	// parameter writes count once advancing to the present time has settled them.
	Due() time.Duration
	// Motion returns how far a machine's clips moved the root in the last step, and
	// their rank. Higher ranks are not allowed for.
	Motion(machine int) (anim.Motion, anim.Rank)
	// Request makes the present samples' requests, on a port for each machine.
	Request(ports []*arbiter.Port)
	// Busy reports whether the caller is inside a listener or hook.
	Busy() bool
	// ForgetListeners removes them all.
	ForgetListeners()
}

// Package controller sets these.
var (
	// Of returns the other side of a *controller.Controller, without allocating.
	Of func(controller any) Controller
	// IdentityOf returns that of a *controller.Definition.
	IdentityOf func(definition any) snapshot.Identity
)
