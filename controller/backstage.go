package controller

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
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

// Request makes the requests of a time, on a port for each machine. That is the present, or
// a moment later, as if nothing were to happen by then.
func (in insider) Request(ports []*arbiter.Port, at time.Duration) { in.c.request(ports, at) }

// Window returns the open window of a marker whose playback has the greatest share.
func (in insider) Window(marker string, share shareFunc) playback.Window {
	return in.c.window(marker, share)
}

// Busy reports whether the caller is inside a listener or hook.
func (in insider) Busy() bool { return in.c.busy }

// ForgetListeners removes them all.
func (in insider) ForgetListeners() { in.c.listeners = nil }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.c.tap.Attach(j) }

// Fit checks the names that a definition's states give against a character's: its overlays, each
// with its ports, and its stances. It must be called before the definition is shared.
func (insider) Fit(def *Definition, overlays map[string][]string, stances []string, alone bool) error {
	return def.fit(overlays, stances, alone)
}

// TakeCut returns the time over which the character is to smooth the cuts since the last call, or 0.
func (in insider) TakeCut() time.Duration {
	cut := in.c.cut
	in.c.cut = 0
	return cut
}

// Embodied reports whether the controller has more to do with its character than requests and
// root motion. The calls that follow are for one that has.
func (in insider) Embodied() bool { return in.c.def.embodied }

// Join says that the controller is part of a character, before it starts.
func (in insider) Join() { in.c.joined = true }

// AdvanceIn is Advance through a character's step, whose root it moves itself.
func (in insider) AdvanceIn(b body, to time.Duration, endsTick bool) error {
	return in.c.advanceIn(b, to, endsTick)
}

// BetweenTicks reports whether the next step will be the first of a tick.
func (in insider) BetweenTicks() bool { return !in.c.inTick }

// Senses reports whether the controller reads the body each time that locomotion decides.
func (in insider) Senses() bool { return in.c.def.senses != nil || in.c.def.follows }

// Locks reports whether a state or a warp has the root.
func (in insider) Locks() bool { return in.c.locks() }

// Suppression returns how much the states take from a port, from 0 to 1.
func (in insider) Suppression(port string) float32 { return float32(in.c.suppressionOf(port)) }

// ShiftOrigin subtracts a new origin from the warps' targets.
func (in insider) ShiftOrigin(origin exact.Vec) { in.c.shiftOrigin(origin) }

// NeedsSeed reports whether the controller makes random choices, and so is to be started by StartWith.
func (in insider) NeedsSeed() bool { return in.c.def.random }

// StartWith seeds the controller and starts it, as if it were new: no listener hears of that.
func (in insider) StartWith(random exact.Rand) {
	c := in.c
	listeners := c.listeners
	c.listeners = nil
	c.random = random
	_ = c.Start() // It fails only for lack of room inside a listener.
	c.listeners = listeners
}
