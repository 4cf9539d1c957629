package layers

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// Locomotion's events in a jump or a fall. Position is the root's.
const (
	EventTakeOff EventType = "takeoff" // Name is "jump" or "fall".
	// EventLanded has the speed of impact in Args[0], and in Name the landing's clip if one plays.
	EventLanded EventType = "landed"
)

// mostSpeed bounds the speed of a jump, in m/s.
const mostSpeed = 1e6

// Steer sets the velocity in the world that the character is to have, until it is changed.
// Its Y is ignored, and zero stops. It may be given every tick, and allocates nothing.
//
// Any velocity but zero cancels a route, a turn or following; zero leaves those alone. While
// an action or a state has the root, the character waits. Under a host, the motion
// is output by [Stack.Motion].
func (s *Stack) Steer(velocity mgl32.Vec3) error {
	b := &s.body
	l := &s.locomotion
	wanted := exact.V(velocity).Level()
	if err := cmp.Or(s.needSet(), checkNumbers("velocity", velocity[0], velocity[2])); err != nil {
		return err
	}
	pushed := wanted != exact.Vec{}
	if pushed && !l.choice.inStance(b).walks() {
		return errNoWalk
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(steerCommand{Steer: [2]float32{velocity[0], velocity[2]}})
	}

	if pushed {
		s.action.restartAmbient()
		l.intent.stopFollowing(b)
	}
	if !l.intent.following() {
		l.intent.push(b, wanted)
	}
	return nil
}

// SetFacing has the character keep facing a yaw whichever way it goes, and so strafe, until
// [Stack.FaceTravel] or [Stack.Face]. A standing character turns to it, with no event.
// It may be given every tick.
func (s *Stack) SetFacing(yaw float32) error {
	if err := cmp.Or(s.needSet(), checkNumbers("yaw", yaw)); err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(facingCommand{Facing: &facing{yaw: degreesOf(yaw)}})
	}

	stick := &s.locomotion.intent.mover.stick
	stick.strafing = true
	stick.facing = exact.Wrap(float64(yaw))
	return nil
}

// FaceTravel has the character face the way that it goes again, after [Stack.SetFacing].
func (s *Stack) FaceTravel() {
	m := &s.locomotion.intent.mover
	if !m.stick.strafing {
		return
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(facingCommand{Facing: &facing{travel: true}})
	}

	m.stick.strafing = false
	if m.turning && m.handle == 0 {
		m.cancel(&s.body)
	}
}

// FollowOptions says how to follow.
type FollowOptions struct {
	_        struct{}
	Distance float32 // To keep from the target, measured level. Zero goes right up to it.
	Speed    float32 // If positive, the greatest speed. Otherwise the fastest gait sets that.
}

// Follow has the character go straight towards a target whenever that is further away than
// a distance, matching its speed. Give the target again as it moves: that keeps the
// handle, sends no event and allocates nothing. Following never arrives. It ends in
// [EventCancelled] when the handle is stopped, or at a route, a turn or steering.
func (s *Stack) Follow(target mgl32.Vec3, o FollowOptions) (Handle, error) {
	b := &s.body
	l := &s.locomotion
	err := cmp.Or(
		s.needSet(),
		checkNumbers("target", target[:]...),
		named("distance", checkRange(float64(o.Distance), 0, farthest)),
		named("speed", checkRange(float64(o.Speed), 0, farthest)),
	)
	if err != nil {
		return 0, err
	}
	if !l.choice.inStance(b).walks() {
		return 0, errNoWalk
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(followCommand{Follow: target, Distance: new(o.Distance), Speed: o.Speed})
	}

	f := &l.intent.follower
	if !l.intent.following() {
		l.intent.dropOrders(b)
		*f = follower{handle: b.newSerial(moveOwner, target), trail: exact.V(target)}
		l.intent.mover.stick.following = true
	}
	f.target = exact.V(target)
	f.distance = float64(o.Distance)
	f.top = float64(o.Speed)
	return s.Moving(), nil
}

var errHeld = fmt.Errorf("%w: an action or a state has the root, so the character cannot jump", ErrBusy)

// Jump launches the character upwards at a speed in m/s, and sends [EventTakeOff]. It keeps
// its level velocity, falls by the config's gravity, and ends in [EventLanded]. A jump
// in the air is a second jump: ask [Stack.Grounded] first if the game has none. While an
// action or a state has the root, the error wraps [ErrBusy].
//
// Under a host, the arc is output by [Stack.Motion]. One that has its own gravity
// should set [Host.Airborne] instead.
func (s *Stack) Jump(speed float32) error {
	if err := cmp.Or(s.needSet(), named("speed", checkRange(float64(speed), 0, mostSpeed))); err != nil {
		return err
	}
	if speed == 0 {
		return errors.New("speed: a jump's must be above 0")
	}
	if s.locomotion.suspended() && !s.action.run.ambient {
		return errHeld
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(jumpCommand{Jump: speed})
	}

	s.action.restartAmbient()
	s.locomotion.jump(float64(speed))
	return nil
}

// Grounded reports whether the character is on the ground, and not in a jump or a fall.
func (s *Stack) Grounded() bool { return !s.locomotion.intent.flight.aloft }
