package scenario

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/layers"
)

func giveGroundFunc(c *journal.GroundFuncCommand, r *Run) error {
	if *c.GroundFunc {
		r.Character.SetGroundFunc(r.answer)
	} else {
		r.Character.SetGroundFunc(nil)
	}
	return nil
}

type groundAnswersCommand struct{ journal.GroundAnswersCommand }

func (c *groundAnswersCommand) Check() error {
	var problems problem.List
	for i, answer := range c.GroundAnswers {
		if len(answer) > 0 {
			_, err := groundOf(answer)
			problems.Add(problem.Index("groundAnswers", i), err)
		}
	}
	return problems.Err()
}

func (c *groundAnswersCommand) give(r *Run) error {
	r.answers = c.GroundAnswers
	return nil
}

func groundOf(answer []float32) (layers.Ground, error) {
	return backstage.OfType((*layers.Stack)(nil)).GroundOf(answer)
}

// answer is the ground function of a recording. A character that has changed
// since may ask more often, and gets the last answer again.
func (r *Run) answer(mgl32.Vec3) (layers.Ground, bool) {
	if len(r.answers) == 0 {
		return layers.Ground{}, false
	}
	ground, err := groundOf(r.answers[0]) // Only an empty one fails, which means no ground.
	if len(r.answers) > 1 {
		r.answers = r.answers[1:]
	}
	return ground, err == nil
}

// listen has the run make the calls that listeners made.
func (r *Run) listen() {
	if c := r.Character.Controller(); c != nil && len(r.fromListeners) > 0 {
		c.Listen(func(controller.Notification) { r.hear() })
	}
}

func (r *Run) hear() {
	r.heard++
	for heard := r.heard; r.nextHeard < len(r.fromListeners) && r.fromListeners[r.nextHeard].Heard <= heard; {
		r.nextHeard++
		r.unheard = errors.Join(r.unheard, r.applyLocated(&r.fromListeners[r.nextHeard-1]))
	}
}

// tickRun is a length of tick in nanoseconds, and after an x, how many have it.
type tickRun struct {
	length time.Duration
	count  int64
}

func (t *tickRun) UnmarshalText(text []byte) error {
	length, count, repeats := strings.Cut(string(text), "x")
	if !repeats {
		count = "1"
	}
	ns, err := strconv.ParseInt(length, 10, 64)
	n, countErr := strconv.ParseInt(count, 10, 64)
	if err != nil || countErr != nil || ns < 1 || n < 1 || ns > int64(maxDuration)/n {
		return fmt.Errorf("expected nanoseconds above 0 with an optional count, such as 16666667x60, for at most a day; found %q", text)
	}
	*t = tickRun{length: time.Duration(ns), count: n}
	return nil
}

// useTicks sets the duration, the count and a typical rate from listed ticks.
func (s *Scenario) useTicks(ticks []tickRun) error {
	var total time.Duration
	for _, t := range ticks {
		total += t.length * time.Duration(t.count)
		s.tickCount += t.count
		if total > maxDuration {
			break
		}
	}
	s.ticks = ticks
	if total != s.Duration {
		return fmt.Errorf("the ticks add up to %v, but the duration is %v", total, s.Duration)
	}
	s.Rate = int(min(max((time.Second*time.Duration(min(s.tickCount, 1<<32))+total/2)/total, 1), MaxRate))
	return nil
}

// nextTick returns the length of the next tick.
func (r *Run) nextTick() time.Duration {
	dt := r.Stepper.Next()
	if len(r.ticks) == 0 {
		return dt
	}
	if r.inRun == r.ticks[r.tickRun].count {
		r.tickRun++
		r.inRun = 0
	}
	r.inRun++
	return r.ticks[r.tickRun].length
}

// SetRate changes the ticks a second, unless the scenario lists its ticks.
func (s *Scenario) SetRate(rate int) error {
	if len(s.ticks) > 0 {
		return s.source.Locate("ticks", errors.New("the scenario lists its ticks, so it cannot run at another rate"))
	}
	s.Rate = rate
	return nil
}
