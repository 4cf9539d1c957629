package scenario

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

// Run is a scenario in progress.
type Run struct {
	*Scenario
	Character *poise.Character
	Stepper   poise.Stepper
	Route     []mgl32.Vec3 // The last that was given.

	presenter *poise.Presenter
	origin    exact.Vec // The character's, which the route and the host are measured from.
	next      int
	host      host
	reported  bool          // Whether the script has taken the root with a report of its own.
	meter     *layers.Meter // Of the last audio, for a character without lips.
	speech    *lips.Speech  // Once there has been any.
	subtitles subtitles
	refusals  []string         // Of the conversation, before the last tick.
	observer  *motion.Observer // Nil unless the run is watched.
	live      bool             // Whether a caller waits to hear of refusals.

	now              time.Duration // The sum of the ticks, which a restore does not change.
	tickRun          int
	inRun            int64
	answers          [][]float32
	heard, nextHeard int
	unheard          error // Of the calls from listeners.
}

// Start returns a run before its first tick.
func (s *Scenario) Start() *Run {
	r := &Run{Scenario: s, Character: s.Definition.New(s.Seed), Stepper: poise.Stepper{Rate: s.Rate}}
	r.presenter = poise.NewPresenter(r.Character)
	if s.world.Ground != nil {
		r.Character.SetGroundFunc(r.groundAt)
	}
	r.listen()
	return r
}

// Pose returns what to draw for the last tick. It lasts until the next.
func (r *Run) Pose() *anim.Pose { return r.presenter.Pose() }

// Elapsed returns the sum of the ticks so far, which is the time of the script.
// The character's clock is another once a snapshot has been restored.
func (r *Run) Elapsed() time.Duration { return r.now }

// Watch has the run measure its motion, which takes a pose for every tick. Call
// it before Play.
func (r *Run) Watch() {
	var ground motion.Ground
	if r.world.Ground != nil {
		ground = r.GroundHeight
	}
	r.observer = motion.New(r.Character, ground)
}

// Motion returns the report of a watched run.
func (r *Run) Motion() motion.Report { return r.observer.Report() }

// CheckLimits returns an error with a line for each limit that a watched run has passed.
func (r *Run) CheckLimits() error { return r.source.Locate("limits", r.Limits.Check(r.Motion())) }

// Play runs every tick, calling visit at the end of each.
func (r *Run) Play(visit func() error) error {
	for r.Stepper.Tick < r.Ticks() {
		if err := r.tick(); err != nil {
			return fmt.Errorf("%w (at tick %d)", err, r.Stepper.Tick)
		}
		if r.observer != nil {
			r.observer.Observe()
		}
		// Stages run at the tick rate, however few ticks are looked at.
		if backstage.Of(r.Definition).Remembers(r.presenter) {
			r.presenter.Pose()
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) tick() error {
	dt := r.nextTick()
	r.refusals = nil
	if err := r.applyDue(false); err != nil {
		return err
	}
	if err := r.speak(dt); err != nil {
		return err
	}
	if err := r.moveHost(dt); err != nil {
		return r.source.Locate("script", fmt.Errorf("host: %w", err))
	}
	if err := cmp.Or(r.Character.Tick(dt), r.unheard); err != nil {
		return err
	}
	r.now += dt
	r.dropSubtitles()
	return r.applyDue(true)
}

// moveHost takes the stand-in host through a tick, in which any platform carries it too.
func (r *Run) moveHost(dt time.Duration) error {
	from, to, riding := backstage.Of(r.Character).Carry(dt)
	if !riding || !r.host.owns {
		return r.host.move(r.Character, r.confine, dt)
	}

	r.host.place.Yaw += exact.Wrap(to.Yaw - from.Yaw)
	return r.host.move(r.Character, func(p exact.Vec) exact.Vec { return r.confine(to.Point(from.Local(p))) }, dt)
}

// applyDue applies the items whose time has come, or only those that lead and
// are to come before the last tick's pose.
func (r *Run) applyDue(beforePose bool) error {
	for ; r.next < len(r.script) && r.script[r.next].At <= r.now; r.next++ {
		switch it := &r.script[r.next]; {
		case it.Heard > 0:
		case beforePose && !it.BeforePose:
			return nil
		default:
			if err := r.applyLocated(it); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) applyLocated(it *item) error {
	if err := r.apply(it); err != nil && !it.Refused {
		return r.source.Locate(it.path, err)
	}
	return nil
}
