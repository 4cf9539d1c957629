// Package aim turns a character's spine and arms so that a gun, a bow or a torch points at a
// target, over whatever is playing.
//
// A set turns it on, with a [layers.Aim]. Then give [At] and [Stop] with [feature.Give].
package aim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/internal/pursuit"
)

const (
	// poseRank is above the gaze, since the poses have the head too, and below actions.
	poseRank = arbiter.RankPoint + 400
	// earlyRank is below the gaze, which must turn the head from where the spine ends up.
	earlyRank = arbiter.RankBeat + 200

	mostPitch = 80 * math.Pi / 180
	// A target that goes round the character faster than this, in radians a second, has leapt.
	fastest = 4 * math.Pi
	// A smaller change of bearing in a tick is no leap of the character's own.
	leastLeap = 12 * math.Pi / 180
)

// At is the command to aim at a position, until [Stop]. Give it in every tick to follow one that moves.
type At struct {
	_   struct{}
	Aim mgl32.Vec3 `range:"-1e9,1e9"` // A position in the world to aim at, until stopAiming.
}

// Stop is the command to end an [At].
type Stop struct {
	_          struct{}
	StopAiming bool // Ends an aim.
}

// New returns the feature, for a character that has no set to give its config.
func New(config layers.Aim) *feature.Feature {
	return feature.New(feature.Spec[layers.Aim, *Layer]{
		Name:     "aim",
		Config:   config,
		Compile:  compile,
		Commands: []feature.Command[*Layer]{feature.On((*Layer).stop), feature.On((*Layer).aimAt)},
	})
}

// Layer is one character's aim.
type Layer struct {
	tables *tables
	state  state
}

type state struct {
	weight  playback.Fade
	letGo   playback.Fade // Goes to 1 while the body tumbles.
	lag     pursuit.Lag   // Of the bearing.
	givenAt time.Duration

	bearing   bearing // The target's, as of the last command or tick.
	bearingAt time.Duration
	target    mgl32.Vec3
	inRange   bool // Whether the bearing is the target's own.
}

// shown returns the weight that the aim has in the pose.
func (st *state) shown(now time.Duration) float64 {
	return st.weight.At(now) * (1 - st.letGo.At(now))
}

// bearing is a place as seen from the pivot. Nearness is one over the distance, which blends evenly
// where distance would not.
type bearing struct{ yaw, pitch, nearness float64 }

func (b bearing) minus(c bearing) [4]float64 {
	return [4]float64{b.yaw - c.yaw, b.pitch - c.pitch, b.nearness - c.nearness}
}

func (b bearing) angleTo(c bearing) float64 {
	return max(math.Abs(b.yaw-c.yaw), math.Abs(b.pitch-c.pitch))
}

// bear returns a target's bearing, whether that is in range or not.
func (t *tables) bear(root layers.Root, target mgl32.Vec3) bearing {
	way := exact.V(root.ToModel(target)).Sub(t.pivot)
	yaw, pitch := way.Bearing()
	return bearing{yaw: yaw, pitch: pitch, nearness: 1 / max(way.Len(), 1e-9)}
}

// limit returns the nearest bearing that is in range.
func (t *tables) limit(b bearing) bearing {
	return bearing{
		yaw:      exact.Clamp(b.yaw, -t.mostYaw, t.mostYaw),
		pitch:    exact.Clamp(b.pitch, -mostPitch, mostPitch),
		nearness: exact.Clamp(b.nearness, 1e-9, 1/t.nearest),
	}
}

func (l *Layer) aimAt(s *layers.Step, c At) error {
	st := &l.state
	t := l.tables
	from := t.limit(t.bear(s.Root(), st.target))
	to := t.limit(t.bear(s.Root(), c.Aim))

	switch {
	case st.weight.At(s.Now) == 0:
		st.lag = pursuit.Lag{}
		st.bearing = to
		st.bearingAt = s.Now
	case !pursuit.Glides(from.angleTo(to), s.Now-st.givenAt, fastest):
		st.lag.Leap(s.Now, st.bearing.minus(to), t.fade)
		st.bearing = to
	}

	st.target = c.Aim
	st.givenAt = s.Now
	pursuit.FadeTo(&st.weight, s.Now, 1, t.fade)
	return nil
}

func (l *Layer) stop(s *layers.Step, _ Stop) error {
	pursuit.FadeTo(&l.state.weight, s.Now, 0, l.tables.fade)
	return nil
}

// Ports names the one port, "aim".
func (l *Layer) Ports() ([]string, arbiter.Capacity) {
	return []string{"aim"}, arbiter.Capacity{Requests: 2, Goals: 2}
}

// Due is each control time while the character aims, since it may then have to step round.
func (l *Layer) Due(now time.Duration) time.Duration {
	if l.state.weight.Target() == 0 {
		return layers.Never
	}
	return layers.NextControl(now)
}

// Advance steps round to a target that is out of range, and eases over a leap in its bearing, as
// when it passes behind the character.
func (l *Layer) Advance(s *layers.Step) {
	st := &l.state
	if st.weight.Out(s.Now) {
		*st = state{}
		return
	}

	t := l.tables
	own := t.bear(s.Root(), st.target)
	atControl := s.Now > s.From && s.Now == layers.NextControl(s.Now-1)
	if atControl {
		l.mindTumble(s)
	}
	if atControl && st.weight.Target() > 0 && math.Abs(own.yaw) > t.mostYaw {
		s.TurnTo(s.Root().Yaw + float32(own.yaw))
	}
	if !s.Last {
		return
	}

	to := t.limit(own)
	if st.bearing.angleTo(to) > max(leastLeap, 2*fastest*exact.Seconds(s.Now-st.bearingAt)) {
		st.lag.Leap(s.Now, st.bearing.minus(to), 2*t.fade)
	}
	st.bearing = to
	st.bearingAt = s.Now
	st.inRange = to == own
}

// mindTumble lets go through a roll or a spin, which would wring the spine, and then takes aim again.
func (l *Layer) mindTumble(s *layers.Step) {
	if backstage.Of(s).Tumbling() {
		pursuit.FadeTo(&l.state.letGo, s.Now, 1, l.tables.fade/2)
	} else {
		pursuit.FadeTo(&l.state.letGo, s.Now, 0, l.tables.fade)
	}
}

// Request asks for the poses on either side of the target, and for the goal that makes up the rest.
func (l *Layer) Request(s *layers.Step, ports []*arbiter.Port) {
	st := &l.state
	t := l.tables
	weight := st.shown(s.Now)
	if weight == 0 {
		return
	}

	to := t.limit(t.bear(s.Root(), st.target))
	lag := st.lag.At(s.Now)
	to = t.limit(bearing{yaw: to.yaw + lag[0], pitch: to.pitch + lag[1], nearness: to.nearness + lag[2]})
	t.requestPoses(ports[0], to.pitch, weight)

	goal := t.goal
	goal.Target = t.pivot.Add(exact.Towards(to.yaw, to.pitch).Scale(1 / to.nearness)).Vec3()
	goal.Weight = float32(weight)
	if t.poses == nil {
		ports[0].Goal(&goal, earlyRank, goal.Joint)
	}
	if t.underActions {
		ports[0].Goal(&goal, poseRank, goal.Joint)
	} else {
		ports[0].Goal(&goal, arbiter.RankHands, goal.Joint)
	}
}

func (t *tables) requestPoses(port *arbiter.Port, pitch, weight float64) {
	for i, p := range t.poses {
		share := 1.0
		switch {
		case pitch < p.pitch && i > 0:
			share = exact.Unlerp(t.poses[i-1].pitch, p.pitch, pitch)
		case pitch > p.pitch && i+1 < len(t.poses):
			share = 1 - exact.Unlerp(p.pitch, t.poses[i+1].pitch, pitch)
		}
		port.Request(arbiter.Request{Source: p.source, Time: p.time, Mask: t.mask, Weight: float32(weight * share), Rank: poseRank})
	}
}

// Line returns the socket that is aimed, and the axis of it that is.
func (l *Layer) Line() (socket anim.Socket, axis mgl32.Vec3) {
	return l.tables.socket, l.tables.axis.Vec3()
}

// Target returns what the character is aiming at, and whether it is on that by now: whether the
// target is in range, and the character has finished taking aim. A game might fire only then.
func (l *Layer) Target(now time.Duration) (target mgl32.Vec3, onTarget bool) {
	st := &l.state
	return st.target, st.inRange && st.weight.Target() == 1 && st.letGo.Target() == 0 && st.shown(now) == 1 && st.lag.Over(now)
}

// ShiftOrigin moves the target.
func (l *Layer) ShiftOrigin(origin mgl32.Vec3) {
	l.state.target = exact.V(l.state.target).Sub(exact.V(origin)).Vec3()
}

// Save appends the state.
func (l *Layer) Save(dst []byte) []byte { return feature.Save(dst, &l.state) }

// Restore takes on a saved state.
func (l *Layer) Restore(saved []byte) error { return feature.Restore(&l.state, saved) }

// Report says how many poses it has.
func (l *Layer) Report() []layers.Feature {
	details := [...]string{"turns whatever is playing", "from a level pose", "between two poses", "between three poses"}
	return []layers.Feature{{Name: "aim", Detail: details[len(l.tables.poses)]}}
}
