package controller

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/internal/yamlfile"
)

type door = backstage.Door[insider]

// insider is how a character, a graph and a conversation run a controller inside
// themselves. It is also the controller as a [snapshot.Part].
type insider struct{ c *Controller }

// IdentityOf returns the identity that a definition's snapshots have.
func (insider) IdentityOf(def *Definition) snapshot.Identity { return def.identity }

// Check returns the mistakes that a spec would have with any clips.
func (insider) Check(spec Spec) error { return compile(&spec, nil).problems.Err() }

// ReadSpec reads the controller of a character file.
func (insider) ReadSpec(v yamlfile.Value) Spec { return readSpec(v) }

// ReadSteps reads a timeline's steps.
func (insider) ReadSteps(v yamlfile.Value) Steps { return readSteps(v) }

// Own makes the controller refuse the host's Tick, Restore and Claim.
func (in insider) Own() { in.c.owned = true }

// Direct hands the changes of a new controller's only machine to a director.
func (in insider) Direct(director handover.Director) handover.Driver { return in.c.direct(director) }

// Advance moves the clock to a time, for an owner that cuts its ticks into steps.
// Hooks run, and notifications are published, only in the step that ends a tick.
func (in insider) Advance(to time.Duration, endsTick bool) error { return in.c.advance(to, endsTick) }

// Due returns the next time at which anything will happen by itself. Mail and
// parameter writes count once advancing to the present time has settled them.
func (in insider) Due() time.Duration { return in.c.due }

// Motion returns how far a machine's clips moved the root in the last step, and
// their rank. Higher ranks are not allowed for.
func (in insider) Motion(machine int) (anim.Motion, anim.Rank) {
	m := &in.c.machines[machine]
	return motionOf(m.motion), m.def.rank
}

// Request makes the present samples' requests, on a port for each machine.
func (in insider) Request(ports []*arbiter.Port) { in.c.request(ports) }

// Busy reports whether the caller is inside a listener or hook.
func (in insider) Busy() bool { return in.c.busy }

// ForgetListeners removes them all.
func (in insider) ForgetListeners() { in.c.listeners = nil }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.c.tap.Attach(j) }
