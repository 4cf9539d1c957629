package layers

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/names"
)

// PlayOptions overrides an action for one call. What is nil is left as it is.
type PlayOptions struct {
	_ [0]func()
	// Hold, if positive, loops the main clip for this long, whatever the action's Loop.
	Hold            time.Duration
	Speed, Weight   *float64
	FadeIn, FadeOut *time.Duration
	// Anchor, if set, is where to walk to and which way to face before playing.
	Anchor *Anchor
	End    End
	// WarpTo, if set, has the main clip's root motion arrive at a target.
	WarpTo *WarpTo
}

// Anchor is a place to stand.
type Anchor struct {
	_        struct{}
	Position mgl32.Vec3
	Yaw      float32
}

// ErrBusy is wrapped by the error for an action that is refused because the
// running one is not interruptible.
var ErrBusy = errors.New("the running action cannot be interrupted")

var errNoName = errors.New("an action needs a name")

func (o *PlayOptions) check() error {
	err := cmp.Or(
		named("hold", checkTime(o.Hold)),
		named("speed", checkRange(valueOr(o.Speed, 1), -100, 100)),
		named("weight", checkRange(valueOr(o.Weight, 1), 0, 1)),
		named("end", o.End.check()),
		named("fadeIn", checkTime(valueOr(o.FadeIn, 0))),
		named("fadeOut", checkTime(valueOr(o.FadeOut, 0))),
	)
	if at := o.Anchor; at != nil && err == nil {
		return checkNumbers("anchor", at.Position[0], at.Position[1], at.Position[2], at.Yaw)
	}
	return err
}

// Play starts the action with this name or alias, ignoring case, spaces, dashes
// and underscores. It crossfades over the running one. A full-body action makes
// the mover wait. An action that is unknown or refused sends [EventRejected].
func (s *Stack) Play(name string, o PlayOptions) (h Handle, err error) {
	if err := cmp.Or(s.needSet(), o.check()); err != nil {
		return 0, err
	}
	name = strings.ToValidUTF8(name, "\uFFFD")
	if name == "" {
		return 0, errNoName
	}
	if j := journal.Of(&s.tap); j != nil {
		defer j.Call(o.command(name)).Done(&err)
	}
	return s.play(name, &o, 0, false)
}

// play is Play with checked options, and those of [insider.Perform].
func (s *Stack) play(name string, o *PlayOptions, loop Loop, stays bool) (Handle, error) {
	b := &s.body
	a := &s.action
	set := b.content()
	alias := set.aliases.find(name)

	var err error
	var warp actionWarp
	switch {
	case alias < 0:
		err = names.Unknown("action", name, set.aliases.names)
	case a.run.phase >= PhaseIntro && a.run.phase <= PhaseOutro && a.def().refusal != nil:
		err = a.def().refusal
	case o.Anchor != nil && !set.walks():
		err = errNoWalk
	default:
		warp, err = b.def.warpFor(&set.actions[set.aliased[alias]], o.WarpTo)
	}
	if err != nil {
		b.emit(Event{Time: b.now, Type: EventRejected, Port: PortAction, Name: name})
		return 0, err
	}

	a.finish()
	a.prepare(set.aliased[alias], o)
	a.run.loop = loop
	a.run.stays = stays
	a.run.keepsEnd = a.run.keepsEnd && !stays
	a.warp = warp
	a.nextAmbient = max(a.nextAmbient, b.now+b.config.Ambient.Delay)
	if o.Anchor == nil {
		a.begin()
		return s.Action(), nil
	}

	a.release(b.config.Action.FadeOut)
	a.run.approach = s.locomotion.approach(o.Anchor)
	a.run.phase = PhaseApproach
	return s.Action(), nil
}

// prepare makes a new run, which has yet to begin.
func (a *action) prepare(index int32, o *PlayOptions) {
	def := &a.body.content().actions[index]
	c := &a.body.config.Action
	a.run = actionRun{
		handle:  a.body.newSerial(actionOwner, mgl32.Vec3{float32(index)}),
		index:   index,
		hold:    o.Hold,
		speed:   valueOr(o.Speed, valueOr(def.Speed, 1)),
		weight:  valueOr(o.Weight, valueOr(def.Weight, c.Weight)),
		fadeIn:  valueOr(o.FadeIn, valueOr(def.FadeIn, c.FadeIn)),
		fadeOut: valueOr(o.FadeOut, valueOr(def.FadeOut, c.FadeOut)),

		keepsEnd: cmp.Or(o.End, def.End) == EndHold,
	}
}
