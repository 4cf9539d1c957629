package layers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	// GaitName names any of the set's gaits, in place of Gait. A stance that lacks it
	// uses the gait that is nearest in speed.
	GaitName string
}

func isAuto(name string) bool { return strings.EqualFold(name, gaitNames[GaitAuto]) }

// resolve leaves a name in GaitName only if it is one of the set's that Gait has no value for.
func (o *MoveOptions) resolve(set *content) error {
	if o.GaitName == "" {
		return nil
	}
	if isAuto(o.GaitName) {
		o.Gait = GaitAuto
		o.GaitName = ""
		return nil
	}

	switch set.gaitNames.find(o.GaitName) {
	case -1:
		return names.Unknown("gait", o.GaitName, slices.Concat(gaitNames[:1], set.gaitNames.names))
	case walkStride:
		o.Gait = GaitWalk
		o.GaitName = ""
	case jogStride:
		o.Gait = GaitJog
		o.GaitName = ""
	}
	return nil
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
	case !s.locomotion.choice.inStance(&s.body).walks():
		return 0, errNoWalk
	}
	if err := o.resolve(s.body.content()); err != nil {
		return 0, err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(o.command(waypoints))
	}

	s.action.restartAmbient()
	s.locomotion.intent.follow(&s.body, waypoints, o, s.locomotion.choice.stance)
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

// GaitSpeed returns the cruising speed of one of the set's gaits in the present stance,
// as a route would take it. It is 0 if there is no such gait.
func (s *Stack) GaitSpeed(name string) float32 {
	b := &s.body
	if !s.hasSix || !s.locomotion.choice.inStance(b).walks() {
		return 0
	}
	gait := b.content().gaitNames.find(name)
	if gait < 0 {
		return 0
	}
	return float32(b.gaitSpeed(s.locomotion.choice.stance, gait))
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
