package layers

import (
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// actionDef is a compiled [Action].
type actionDef struct {
	Action
	clipRun
	name    string
	seam    bool  // Whether its main clip ends in another pose, so that each pass must fade into the next.
	refusal error // For an action that would interrupt it, if none may.
	spans   []warpSpan
}

// action plays one action at a time, over those that it has replaced.
type action struct {
	actionState
	body       *body
	locomotion *locomotion
	point      *point
}

type actionState struct {
	run         actionRun
	random      exact.Rand
	nextAmbient time.Duration
	lastAmbient int32
	voices      [6]voice
	warp        actionWarp
}

func (a *action) start(random exact.Rand) {
	a.random = random
	a.lastAmbient = -1
	a.nextAmbient = a.body.config.Ambient.Delay
}

func (a *action) def() *actionDef { return &a.body.content().actions[a.run.index] }

func (a *action) busy() bool { return a.run.phase != PhaseOver || a.voices[0].clip != 0 }

// suspends reports whether the mover must wait, because an action has the legs
// or is still fading from them.
func (a *action) suspends() bool {
	for _, v := range voices(a.voices[:]).all() {
		if a.body.def.pelvisWeight(v.clip) > 0.5 {
			return true
		}
	}
	return false
}

// approaching reports whether locomotion is still on the run's route to its anchor.
func (a *action) approaching() bool { return a.locomotion.order() == a.run.approach }

func (a *action) voicesDue() time.Duration { return voices(a.voices[:]).due(a.body) }

func (a *action) phase() Phase {
	if a.run.phase == PhaseApproach && a.locomotion.phase() == PhaseAlign {
		return PhaseAlign
	}
	return a.run.phase
}

// posture returns the weight of the actions that rank below talk.
func (a *action) posture() (weight float64) {
	for _, v := range voices(a.voices[:]).all() {
		if a.body.def.clips[v.clip].rank == arbiter.RankPosture {
			weight += v.Weight.At(a.body.now)
		}
	}
	return min(weight, 1)
}

func (a *action) report(kind EventType) {
	a.body.emit(Event{
		Time:   a.body.now,
		Type:   kind,
		Port:   PortAction,
		Name:   a.def().name,
		Handle: a.body.handle(actionOwner, a.run.handle),
	})
}

// finish ends the run, if there is one, and leaves its voices as they are.
func (a *action) finish() {
	switch a.run.phase {
	case PhaseOver:
		return
	case PhaseFade:
		a.report(EventCompleted)
	default:
		a.report(EventInterrupted)
	}
	if a.run.phase == PhaseApproach && a.approaching() {
		a.locomotion.halt(true)
	}
	a.run = actionRun{}
	a.warp = actionWarp{}
}

// begin plays the run's first clip.
func (a *action) begin() {
	a.report(EventStarted)
	if a.warp.target.Set() {
		a.locomotion.standStill() // Braking could carry it on past the target.
	}
	if a.def().intro != 0 {
		a.enter(PhaseIntro, a.run.fadeIn)
	} else {
		a.enter(PhaseMain, a.run.fadeIn)
	}
}

// enter crossfades to a phase's clip. Dropping a voice would make the pose
// jump, so if all are taken it waits for one to fade out.
func (a *action) enter(phase Phase, fade time.Duration) {
	b := a.body
	def := a.def()
	run := &a.run
	vs := voices(a.voices[:])
	if phase != run.phase {
		run.phase = phase
		run.measurePhase(b.now, def)
	}
	run.fade = fade
	run.waiting = vs.full()
	if run.waiting {
		return
	}

	// One voice makes all the passes, unless each must fade into the next over a seam.
	repeat := run.passes
	if def.seam {
		repeat = 1
	}
	if run.passes > 0 || repeat < 0 {
		run.passes -= repeat
	}

	id := def.clipOf(phase)
	v := b.voiceOf(b.now, id, playback.Options{
		To:     b.def.clips[id].length,
		Repeat: int(max(repeat, 0)),
		Speed:  run.speed,
		Quiet:  !a.warp.target.Set(), // A warp needs a step to end at each wrap.
	})
	vs.crossfade(b, v, run.weight, a.fadeOrCut(fade))
}

// fadeOrCut is the body's, except that a clip is never crossfaded out of a tumble.
func (a *action) fadeOrCut(fade time.Duration) time.Duration {
	b := a.body
	for _, v := range voices(a.voices[:]).all() {
		if b.keepsPlans && b.def.clips[v.clip].tumble.Meets(&v.Playback, b.now, fade) {
			b.inertialize(fade)
			return 0
		}
	}
	return b.fadeOrCut(fade)
}

// tumbles reports whether a clip that has a tumble is playing.
func (a *action) tumbles() bool {
	for i := range voices(a.voices[:]).used() {
		if a.body.def.clips[a.voices[i].clip].tumble.Exists() {
			return true
		}
	}
	return false
}

// holdEnd keeps the main phase on its present frame, until the run is stopped or replaced.
func (a *action) holdEnd() {
	a.run.held = true
	a.run.until = Never
	voices(a.voices[:]).newest().SetPaused(a.body.now, true)
	a.body.calm = 0
	a.report(EventHeld)
}

// release fades every voice out.
func (a *action) release(fade time.Duration) {
	if vs := voices(a.voices[:]); len(vs.used()) > 0 {
		vs.stop(a.body, a.fadeOrCut(fade))
	}
}

// hasOutro reports whether the run has an outro that it could get to the end of.
func (a *action) hasOutro() bool { return a.def().outro != 0 && a.run.speed != 0 }

// end leaves the main phase, for the outro or the fade.
func (a *action) end() {
	a.report(EventEnding)
	a.run.held = false
	if a.hasOutro() {
		a.enter(PhaseOutro, a.body.config.Action.Chain)
	} else {
		a.fadeOut()
	}
}

func (a *action) fadeOut() {
	a.run.phase = PhaseFade
	a.run.until = a.body.now
	a.run.waiting = false
	if !a.run.stays {
		a.release(a.run.fadeOut)
		a.run.until += a.run.fadeOut
	}
}

func (a *action) stop(gracefully bool) {
	switch {
	case a.run.phase == PhaseOver || a.run.phase == PhaseFade:
	case a.run.phase == PhaseApproach:
		walking := a.approaching()
		a.finish()
		if walking && !gracefully {
			a.locomotion.halt(false)
		}
	case !gracefully:
		a.release(a.run.fadeOut)
		a.finish()
	case a.run.phase == PhaseIntro && a.hasOutro():
		// The outro starts where the intro ends, so get there first.
		a.run.hold = -1
	case a.run.phase != PhaseOutro:
		a.end()
	}
}

func (a *action) Due(now time.Duration) time.Duration {
	due := a.ambientDue()
	for _, v := range voices(a.voices[:]).all() {
		// Root motion under a changing weight is summed in short steps, however long the tick.
		if a.body.def.clips[v.clip].path != nil && now < v.Weight.End() {
			due = min(due, controlAfter(now), v.Weight.End())
		}
	}

	switch {
	case a.run.phase == PhaseApproach && !a.approaching():
		return now
	case a.run.phase >= PhaseIntro:
		return min(due, a.run.until)
	}
	return due
}

func (a *action) Advance(s *Step) {
	if a.busy() {
		a.moveRoot(s)
		for a.progress() {
			continue
		}
	}
	if s.Now >= a.ambientDue() {
		a.playAmbient()
	}
}

// progress makes one change of phase that is due, and reports whether it did.
func (a *action) progress() bool {
	b := a.body
	run := &a.run
	vs := voices(a.voices[:])
	vs.advance(b, PortAction)

	switch {
	case run.phase == PhaseOver || run.held:
		return false
	case run.phase == PhaseApproach:
		return a.arrive()
	case run.waiting && b.now < run.until:
		a.enter(run.phase, run.fade)
		return !run.waiting
	case b.now < run.until && (run.phase == PhaseFade || !vs.newest().Completed()):
		return false
	case run.phase == PhaseIntro && run.hold >= 0:
		a.enter(PhaseMain, b.config.Action.Chain)
	case run.phase == PhaseMain && run.passes != 0 && b.now < run.until:
		a.enter(PhaseMain, b.config.Action.Chain)
	case run.phase == PhaseMain && run.keepsEnd && !run.waiting:
		a.holdEnd()
	case run.phase <= PhaseMain:
		a.end()
	case run.phase == PhaseOutro:
		a.fadeOut()
	default:
		a.finish()
	}
	return true
}

// arrive begins an anchored action once its route is over, or gives it up if
// the route was cancelled. It reports whether it did either.
func (a *action) arrive() bool {
	switch {
	case a.approaching():
		return false
	case a.locomotion.reached(a.run.approach):
		a.begin()
	default:
		a.finish()
	}
	return true
}
