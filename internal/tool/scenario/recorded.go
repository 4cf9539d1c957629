package scenario

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/layers"
)

// callKeys are an item's keys for the calls of an engine that no other key makes
// just as it does. They apply in this order, before the rest.
type callKeys struct {
	GroundFunc    *bool
	Restore       *snapshot
	GroundAnswers []groundAnswer
	SetRoot       *placement
	Report        *report
	SetGround     *[2]groundAnswer
}

// timingKeys say when a recorded item applies.
type timingKeys struct {
	BeforePose bool // At the end of the tick that reaches its time, before that is shown.
	Heard      int  // From a listener, on hearing this notification of the run.
	Refused    bool // The call failed when it was recorded, so it may again.
}

// report is a [layers.Host] in degrees.
type report struct {
	Position, Velocity         mgl32.Vec3
	Yaw                        float64
	Scale                      float32
	DesiredSpeed, DistanceLeft *float32
	Steering                   *float64
}

// snapshot is a stored snapshot in base 64.
type snapshot struct{ saved poise.Snapshot }

func (s *snapshot) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return errors.New("expected a snapshot in base 64")
	}
	return s.saved.UnmarshalBinary(data)
}

// groundAnswer is a height and, if the ground is not level, a normal. It is
// empty where there is no ground.
type groundAnswer []float32

func (a groundAnswer) ground() (g layers.Ground, known bool) {
	if len(a) > 0 {
		g.Height = a[0]
		copy(g.Normal[:], a[1:])
	}
	return g, len(a) > 0
}

func (k *callKeys) checkCalls(problems *problem.List) {
	check := func(key string, answers []groundAnswer, mayBeEmpty bool) {
		for i, a := range answers {
			if len(a) != 1 && len(a) != 4 && (len(a) > 0 || !mayBeEmpty) {
				problems.Add(problem.Index(key, i), errors.New("expected a height, or a height and the three numbers of a normal"))
			}
		}
	}
	check("groundAnswers", k.GroundAnswers, true)
	if k.SetGround != nil {
		check("setGround", k.SetGround[:], false)
	}
}

func (r *Run) applyCalls(it *item, problems *problem.List) {
	c := r.Character
	if it.GroundFunc != nil && *it.GroundFunc {
		c.SetGroundFunc(r.answer)
	} else if it.GroundFunc != nil {
		c.SetGroundFunc(nil)
	}
	if it.Restore != nil {
		problems.Add("restore", c.Restore(&it.Restore.saved))
		if r.observer != nil {
			r.observer.Cut()
		}
	}
	if it.GroundAnswers != nil {
		r.answers = it.GroundAnswers
	}
	if to := it.SetRoot; to != nil {
		problems.Add("setRoot", c.SetRoot(to.Position, radians(to.Yaw)))
	}
	if k := it.Report; k != nil {
		h := layers.Host{
			Position:     k.Position,
			Yaw:          radians(k.Yaw),
			Scale:        k.Scale,
			Velocity:     k.Velocity,
			DesiredSpeed: k.DesiredSpeed,
			DistanceLeft: k.DistanceLeft,
		}
		if k.Steering != nil {
			h.Steering = new(radians(*k.Steering))
		}
		problems.Add("report", c.Report(h))
		r.reported = true
	}
	if it.SetGround != nil {
		left, _ := it.SetGround[0].ground()
		right, _ := it.SetGround[1].ground()
		problems.Add("setGround", c.SetGround(left, right))
	}
}

// answer is the ground function of a recording. A character that has changed
// since may ask more often, and gets the last answer again.
func (r *Run) answer(mgl32.Vec3) (layers.Ground, bool) {
	if len(r.answers) == 0 {
		return layers.Ground{}, false
	}
	a := r.answers[0]
	if len(r.answers) > 1 {
		r.answers = r.answers[1:]
	}
	return a.ground()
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
		total = total + t.length*time.Duration(t.count)
		s.tickCount = s.tickCount + t.count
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
		r.tickRun = r.tickRun + 1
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
