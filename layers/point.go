package layers

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// pointer is a compiled [Pointing].
type pointer struct {
	clip       clipID
	arm        anim.Side
	apex       time.Duration
	direction  exact.Vec
	yaw        float64   // Of the direction.
	pivot      exact.Vec // On the body's axis, at the shoulder's height.
	lowers     bool      // Whether the rest of the clip is played to lower the arm.
	procedural bool      // Whether the clip was made at load.
	finger     anim.Goal // If so, what extends the index finger. It has no weight on a rig without.
}

// point raises an arm and aims it.
type point struct {
	pointState
	body       *body
	locomotion *locomotion
}

type pointState struct {
	run  pointRun
	arms [3]pointingArm // Those with a clip are in use.
}

// pointRun is one call of PointAt. It has a zero handle once it is over.
type pointRun struct {
	handle      serial
	target      mgl32.Vec3
	hold, until time.Duration
	pointer     int32
	arm         int32 // The one that plays it, or -1 while it waits for a free one.
	phase       Phase
}

// pointingArm is a pointing clip being played and aimed.
type pointingArm struct {
	voice
	aim
	pointer  int32
	age      int32 // Greater than that of any arm that was in use when it rose.
	lowering bool
}

// PointOptions says how to point.
type PointOptions struct {
	_    [0]func()
	Hold time.Duration // How long to stay at the apex; zero means until stopped.
}

var errNoArms = fmt.Errorf("%w: pointing needs a humanoid arm", ErrNoContent)

// PointAt points at a position. If the character is pointing already, that
// gesture is interrupted and the arm re-aims. For a target that moves, use
// [Stack.Track]. A character with no arms sends [EventRejected].
func (s *Stack) PointAt(target mgl32.Vec3, o PointOptions) (h Handle, err error) {
	if err := cmp.Or(s.needSet(), checkNumbers("target", target[:]...), named("hold", checkTime(o.Hold))); err != nil {
		return 0, err
	}
	b := &s.body
	if j := journal.Of(&s.tap); j != nil {
		defer j.Call(pointAtCommand{PointAt: target, Hold: o.Hold}).Done(&err)
	}
	if len(b.content().pointers) == 0 {
		b.emit(Event{Time: b.now, Type: EventRejected, Port: PortPoint, Position: target})
		return 0, errNoArms
	}

	s.point.begin(target, o.Hold, &s.action)
	return s.point.handle(), nil
}

// Track moves the target of a pointing gesture, with no event: the arm
// follows it. A stale handle is ignored.
func (s *Stack) Track(h Handle, target mgl32.Vec3) error {
	if err := checkNumbers("target", target[:]...); err != nil {
		return err
	}
	p := &s.point
	if h != p.handle() || p.run.phase == PhaseOver {
		return nil
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(trackCommand{Track: target})
	}

	p.run.target = target
	if p.aiming() {
		p.arms[p.run.arm].track(&s.body, p.def(p.run.pointer), target)
	}
	return nil
}

// Pointing returns the handle of the pointing gesture, which is stale if there is none.
func (s *Stack) Pointing() Handle { return s.point.handle() }

// PointingAt returns the pointing gesture's target and arm, or zeros if there is none.
func (s *Stack) PointingAt() (target mgl32.Vec3, arm anim.Side) {
	if run := &s.point.run; run.phase != PhaseOver {
		return run.target, s.point.def(run.pointer).arm
	}
	return mgl32.Vec3{}, 0
}

func (p *point) def(i int32) *pointer { return &p.body.content().pointers[i] }

func (p *point) busy() bool {
	return p.run.phase != PhaseOver || p.arms[0].clip|p.arms[1].clip|p.arms[2].clip != 0
}

func (p *point) voicesDue() time.Duration {
	due := Never
	for i := range p.arms {
		if a := &p.arms[i]; a.clip != 0 {
			due = min(due, a.due(p.body))
		}
	}
	return due
}

// begin starts a run in place of any other, and of an ambient action. If the arm
// that is up suits the new target, it is aimed again instead of raising another.
func (p *point) begin(target mgl32.Vec3, hold time.Duration, action *action) {
	b := p.body
	old := p.run
	if !p.aiming() {
		old.pointer = -1
		p.locomotion.forgetRefusal()
	}

	p.finish()
	p.run = pointRun{
		handle: b.newSerial(pointOwner, target),
		target: target,
		hold:   hold,
		until:  Never,
		arm:    -1,
		phase:  PhaseIntro,
	}
	action.restartAmbient()
	p.run.pointer = p.choose(old.pointer)

	p.report(EventStarted)
	if glance := b.config.Point.Glance; glance > 0 {
		b.emit(Event{
			Time:     b.now,
			Type:     EventGlance,
			Port:     PortPoint,
			Handle:   p.handle(),
			Position: target,
			Duration: glance,
		})
	}

	if p.run.pointer == old.pointer {
		p.run.arm = old.arm
		p.arms[old.arm].retarget(b, p.def(p.run.pointer), target, leastReaim)
	}
	p.progress()
}

func (p *point) report(kind EventType) {
	name := p.body.def.clips[p.def(p.run.pointer).clip].baked.Name()
	p.body.emit(Event{
		Time:     p.body.now,
		Type:     kind,
		Port:     PortPoint,
		Name:     name,
		Handle:   p.handle(),
		Position: p.run.target,
	})
}

func (p *point) finish() {
	switch p.run.phase {
	case PhaseOver:
	case PhaseOutro, PhaseFade:
		p.report(EventCompleted)
	default:
		p.report(EventInterrupted)
	}
	p.run = pointRun{}
}

// raise starts the run's clip as the others fade out, if an arm is free.
func (p *point) raise() {
	b := p.body
	def := p.def(p.run.pointer)
	free := -1
	age := int32(0)
	start := time.Duration(0)
	for i := range p.arms {
		a := &p.arms[i]
		if a.clip == 0 {
			free = i
			continue
		}

		age = max(age, a.age+1)
		if a.Completed() && !a.leaving && p.def(a.pointer).arm == def.arm {
			start = def.apex // That arm is up already.
		}
	}
	if free < 0 {
		return
	}

	p.fadeOut()
	a := pointingArm{pointer: p.run.pointer, age: age}
	a.voice = b.voiceOf(b.now, def.clip, playback.Options{From: start, To: def.apex, Repeat: 1, Speed: 1})
	a.Weight.To(b.now, 1, b.config.Point.Fade, b.config.Curve)
	a.aim = newAim(b, def, p.run.target)
	p.arms[free] = a
	p.run.arm = int32(free)
}

func (p *point) fadeOut() {
	for i := range p.arms {
		if a := &p.arms[i]; a.clip != 0 {
			a.leave(p.body, p.body.now, p.body.config.Point.Fade)
		}
	}
}

func (p *point) stop(gracefully bool) {
	b := p.body
	run := &p.run
	c := p.body.config
	switch {
	case run.phase == PhaseOver || run.phase == PhaseFade || run.phase == PhaseOutro && gracefully:
		return
	case !gracefully:
		p.fadeOut()
		p.report(EventInterrupted)
		p.run = pointRun{}
		return
	}

	// An arm that is not fully up, or whose clip does not lower it, fades instead.
	p.report(EventEnding)
	def := p.def(run.pointer)
	if run.phase != PhaseMain || !def.lowers || b.now < p.arms[run.arm].Weight.End() {
		p.fadeOut()
		run.phase = PhaseFade
		run.until = b.now + c.Point.Fade
		return
	}

	a := &p.arms[run.arm]
	a.lower(b, def)
	run.phase = PhaseOutro
	run.until = a.Weight.End()
}

// lower plays the rest of the clip from its apex, and fades out as that ends.
func (a *pointingArm) lower(b *body, def *pointer) {
	c := b.config
	clip := &b.def.clips[def.clip]
	weight := a.Weight
	delay := max(clip.length-def.apex-c.Point.Fade, 0)
	weight.After(b.now, delay, 0, c.Point.Fade, c.Curve)

	// The markers at the apex have fired already.
	rest := playback.Options{From: def.apex + 1, To: clip.length, Repeat: 1, Speed: 1}
	a.Playback = playback.Start(b.now, rest, clip.cues)
	a.Weight = weight
	a.lowering = true
	a.leaving = true
	b.calm = 0
}

func (p *point) Due(now time.Duration) time.Duration {
	due := Never
	if p.run.phase != PhaseOver {
		due = p.run.until
	}
	if p.aiming() {
		due = min(due, controlAfter(now))
	}
	return due
}

func (p *point) Advance(s *Step) {
	if !p.busy() {
		return
	}

	if s.Last {
		for i := range p.arms {
			if a := &p.arms[i]; a.clip != 0 {
				a.follow(p.body, p.def(a.pointer), s.Now-s.tickStart)
			}
		}
	}
	if s.Now >= p.body.calm || s.Now >= p.run.until {
		p.progress()
	}

	// Only the end of a control interval comes at the same time at every tick rate.
	if p.aiming() && s.Now > s.From && s.Now == controlAfter(s.Now-1) {
		beyond := p.def(p.run.pointer).beyond(p.body, p.run.target)
		p.locomotion.bringIntoReach(p.run.target, beyond)
	}
}

// progress drops the arms that have faded out and makes the changes that are due.
func (p *point) progress() {
	b := p.body
	run := &p.run
	for i := range p.arms {
		if a := &p.arms[i]; a.clip != 0 {
			a.drain(b, PortPoint)
			if a.gone(b.now) {
				*a = pointingArm{}
			}
		}
	}

	// Each change may lead straight on to the next.
	if run.phase == PhaseIntro && run.arm < 0 {
		p.raise()
		if run.arm < 0 {
			return
		}
		p.arms[run.arm].drain(b, PortPoint)
	}
	if run.phase == PhaseIntro && p.arms[run.arm].Completed() {
		run.phase = PhaseMain
		if run.hold > 0 {
			run.until = b.now + run.hold
		}
	}
	if run.phase == PhaseMain && b.now >= run.until {
		p.stop(true)
	}
	if run.phase > PhaseMain && b.now >= run.until {
		p.finish()
	}
}

// aiming reports whether an arm is rising to the target or holding on it.
func (p *point) aiming() bool {
	return (p.run.phase == PhaseIntro || p.run.phase == PhaseMain) && p.run.arm >= 0
}

func (p *point) request(port *arbiter.Port, asked extent) {
	// In order of age, since goals are solved in the order given.
	var scratch [len(p.arms)]*pointingArm
	arms := scratch[:0]
	for i := range p.arms {
		if a := &p.arms[i]; a.clip != 0 {
			arms = append(arms, a)
			for k := len(arms) - 1; k > 0 && arms[k-1].age > a.age; k-- {
				arms[k-1], arms[k] = a, arms[k-1]
			}
		}
	}

	for _, a := range arms {
		var g gains
		p.body.takeGains(&g)
		var r arbiter.Request
		a.fill(&r, p.body, int(a.age), a.Weight.At(p.body.now)*g.point)
		port.Request(r)
		if asked == withGoals {
			a.goals(p.body, p.def(a.pointer), port, &r)
		}
	}
}
