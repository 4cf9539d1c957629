package controller

import (
	"time"

	"github.com/poise/poise/anim"
)

// Advance is on its way to package drive.
func (c *Controller) Advance(to time.Duration, endsTick bool) error { return c.advance(to, endsTick) }

// Due is on its way to package drive.
func (c *Controller) Due() time.Duration { return c.due }

// MachineMotion is on its way to package drive.
func (c *Controller) MachineMotion(machine int) anim.Motion {
	return motionOf(c.machines[machine].motion)
}

// Busy is on its way to package drive.
func (c *Controller) Busy() bool { return c.busy }

// ForgetListeners is on its way to package drive.
func (c *Controller) ForgetListeners() { c.listeners = nil }

// Fingerprint is on its way to package drive.
func (d *Definition) Fingerprint() uint64 { return d.identity.Fingerprint }

// The kinds under their old names.
const (
	StateChanged   = KindStateChange
	StateCompleted = KindStateComplete
	Entered        = KindEnter
	Exited         = KindExit
	Blended        = KindBlended
	Emitted        = KindEmit
	Dispatched     = KindEvent
	MarkerCrossed  = KindMarker
	WindowOpened   = KindWindowOpen
	WindowClosed   = KindWindowClose
	Looped         = KindLoop
	Completed      = KindComplete
	LimitReached   = KindLimit
)
