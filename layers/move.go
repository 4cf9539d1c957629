package layers

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/names"
)

// Gait is how to cover a route.
type Gait uint8

// The gaits.
const (
	GaitAuto Gait = iota // Jog a route longer than AutoJogDistance.
	GaitWalk
	GaitJog // A route shorter than MinJogDistance is still walked.
)

var gaitNames = []string{"auto", "walk", "jog"}

// String returns the gait's name in files.
func (g Gait) String() string { return names.Of(g, gaitNames) }

// MarshalText returns what UnmarshalText reads.
func (g Gait) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads a gait's name.
func (g *Gait) UnmarshalText(text []byte) error { return names.Parse(g, "gait", text, gaitNames) }

// MoveOptions says how fast to move.
type MoveOptions struct {
	_     [0]func()
	Gait  Gait
	Speed float32 // If positive, the cruising speed, whatever the gait.
}

var errNoWalk = fmt.Errorf("%w: moving needs a walk or jog clip", ErrNoContent)

// MoveTo follows waypoints and stops on the last. Finding a path is the host's
// job; a route has room for 64. It cancels an earlier route or turn, and ends in
// [EventArrived] or [EventCancelled]. While a full-body action plays, it waits.
func (s *Stack) MoveTo(waypoints []mgl32.Vec3, o MoveOptions) (Handle, error) {
	err := cmp.Or(s.needSet(), named("speed", checkRange(float64(o.Speed), 0, farthest)))
	for i := range waypoints {
		err = cmp.Or(err, checkNumbers("waypoint", waypoints[i][:]...))
	}
	switch {
	case err != nil:
		return 0, err
	case o.Gait > GaitJog:
		return 0, fmt.Errorf("there is no gait %d", o.Gait)
	case len(waypoints) == 0 || len(waypoints) > maxWaypoints:
		return 0, fmt.Errorf("a route takes 1 to %d waypoints, not %d", maxWaypoints, len(waypoints))
	case !s.body.content().walks():
		return 0, errNoWalk
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(o.command(waypoints))
	}

	s.action.restartAmbient()
	s.locomotion.intent.follow(&s.body, waypoints, o)
	return s.Moving(), nil
}

// Speeds returns the cruising speeds of walking and jogging: the config's, or
// else the clips' own. They are 0 for a character that cannot move.
func (s *Stack) Speeds() (walk, jog float32) {
	if !s.hasSix || !s.body.content().walks() {
		return 0, 0
	}
	w, j := s.body.cruisingSpeeds()
	return float32(w), float32(j)
}

// Face turns on the spot to a yaw, ending in [EventArrived] or [EventCancelled].
// During a route it sets the facing to take at the end, and returns the route's
// handle. It interrupts an action that is on its way to an anchor.
func (s *Stack) Face(yaw float32) (Handle, error) {
	if err := cmp.Or(s.needSet(), checkNumbers("yaw", yaw)); err != nil {
		return 0, err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(faceCommand{Face: degreesOf(yaw)})
	}

	s.action.restartAmbient()
	s.locomotion.intent.face(&s.body, yaw, s.action.run.approach)
	return s.Moving(), nil
}
