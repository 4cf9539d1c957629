package ragdoll

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/layers"
)

// GetUp is the command to end a [Pose] with the action whose first frame is most like the way that
// the body lies. The root is put where that action then starts from the body.
type GetUp struct {
	_     struct{}
	GetUp bool // Gets up from where the physics left the body.
}

// ErrNotDown is the error for a [GetUp] with no [Pose] before it.
var ErrNotDown = errors.New("there is nothing to get up from: the physics does not have the hips")

// rising is an action that gets up, with its pelvis at its first frame.
type rising struct {
	action   string
	position exact.Vec
	rotation exact.Quat
}

func measureRising(lib *clips.Library, action string) (rising, error) {
	clip, err := backstage.Of(lib).FirstClipOf(action)
	if err != nil {
		return rising{}, err
	}

	pose := anim.NewPose(lib.Rig().Skeleton())
	pose.Sample(clip, 0)
	pelvis := lib.RootJoint()
	return rising{action: action, position: exact.V(pose.Position(pelvis)), rotation: exact.Q(pose.Orientation(pelvis))}, nil
}

func (l *layer) orderGetUp(*layers.Step, GetUp) error {
	switch {
	case len(l.tables.risings) == 0:
		return fmt.Errorf("%w: getting up needs an action under ragdoll.getUp", layers.ErrNoContent)
	case !l.state.down:
		return ErrNotDown
	}
	l.state.rising = true
	return nil
}

// choose returns the rising that fits the pelvis best, and the root that it would start from.
// With no risings, the root is under the pelvis, and faces as it did.
func (l *layer) choose(root exact.Place, scale float64) (best *rising, start exact.Place) {
	pelvis := exact.V(l.state.position)
	start = exact.Place{Position: pelvis, Yaw: root.Yaw}
	least := math.Inf(1)
	for i := range l.tables.risings {
		r := &l.tables.risings[i]
		turn := exact.Q(l.state.rotation).Mul(r.rotation.Inverse())
		yaw := turn.Yaw()
		if miss := turn.Angle(exact.AxisAngle(exact.Up, yaw)); miss < least {
			least = miss
			best = r
			start = exact.Place{Position: pelvis.Sub(r.position.Scale(scale).Turned(yaw)), Yaw: yaw}
		}
	}
	return best, start
}

func (l *layer) moveRoot(s *layers.Step) {
	st := &l.state
	if slices.ContainsFunc(st.weights[:], func(f playback.Fade) bool { return f.At(s.Now) == 1 }) {
		l.follow(s)
	} else {
		l.carry(s)
	}
	st.moved = mgl32.Vec3{}
}

// carry moves the root along with the body, so that the clips which still show are not left behind.
func (l *layer) carry(s *layers.Step) {
	root, scale := backstage.Of(s).Place()
	way := exact.V(l.state.moved).Turned(-root.Yaw).Level().Scale(1 / scale)
	s.Move(anim.Motion{Travel: way.Vec3()}, rank)
}

// follow keeps the root under the body once no clip shows. It also turns it towards where the character would get up,
// which cannot be seen, so that little of a leap is left for then.
func (l *layer) follow(s *layers.Step) {
	const turnRate = 2 * math.Pi
	root, scale := backstage.Of(s).Place()
	_, start := l.choose(root, scale)

	seconds := exact.Seconds(s.Now - backstage.Of(s).TickStart())
	way := root.Local(start.Position).Level().Scale(1 / scale)

	// The root closes the gap gradually, as the start moves when another rising comes to fit better.
	closed := 1 - exact.Exp(-20*seconds)
	turn := exact.Toward(0, exact.Mul(exact.Wrap(start.Yaw-root.Yaw), closed), turnRate*seconds)
	s.Move(anim.Motion{Travel: way.Scale(closed).Vec3(), Yaw: float32(turn)}, rank)
}

func (l *layer) getUp(s *layers.Step) {
	stack := backstage.Of(s)
	root, scale := stack.Place()
	chosen, start := l.choose(root, scale)
	if stack.KnowsHeight() {
		start.Position.Y = root.Position.Y
	}

	l.state = state{}
	s.LockMovement(false)
	s.Inertialize(l.tables.GetUpFade)
	stack.Leap(start)
	stack.Interrupt()
	stack.Perform(chosen.action, 0, 0, stack.Stack().Config().Action.FadeOut, false)
}
