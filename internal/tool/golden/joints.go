package golden

import (
	"math"
	"slices"
	"strconv"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// joint is one that a file records. Its parent is its nearest recorded ancestor,
// which comes before it, or -1.
type joint struct {
	name   string
	parent int
	rest   local
}

// local is a joint as a file holds it. Its place is in its parent's frame with
// all scale left out, so it is in millimetres whatever the rig's units, and a
// change to one joint changes one line.
type local struct {
	turn   [3]float64 // The axis times the angle, in degrees.
	at     [3]float64
	scale  [3]float64 // In model space.
	morphs []float64
}

// frame is a place in model space, in millimetres.
type frame struct {
	at   exact.Vec
	turn exact.Quat
}

const millimetresPerMetre = 1000

var modelSpace = frame{turn: exact.Identity}

func vector(v [3]float64) exact.Vec { return exact.Vec{X: v[0], Y: v[1], Z: v[2]} }

func (l *local) rotation() exact.Quat {
	v := vector(l.turn)
	return exact.AxisAngle(v.Unit(), exact.Radians(v.Len()))
}

// place returns each joint's frame in model space.
func place(joints []joint, pose []local) []frame {
	frames := make([]frame, len(joints))
	for i, j := range joints {
		parent := modelSpace
		if j.parent >= 0 {
			parent = frames[j.parent]
		}
		frames[i] = frame{
			at:   parent.at.Add(parent.turn.Rotate(vector(pose[i].at))),
			turn: parent.turn.Mul(pose[i].rotation()),
		}
	}
	return frames
}

// binding ties recorded joints to those of a skeleton.
type binding struct {
	joints []joint
	to     []anim.Joint // The skeleton's joint for each.
}

// jointNames returns the name that a file has for each joint.
func jointNames(s *anim.Skeleton) []string {
	all := make([]string, s.Len())
	seen := distinct{}
	for j := range all {
		all[j] = seen.add(s.Name(anim.Joint(j)))
	}
	return all
}

// FindJoint finds a joint by its name, or else by its role or its node's index.
func FindJoint(m *clips.Model, name string) (anim.Joint, error) {
	all := jointNames(m.Skeleton)
	if j := slices.Index(all, name); j >= 0 {
		return anim.Joint(j), nil
	}
	var role anim.Role
	if err := role.UnmarshalText([]byte(name)); err == nil && m.Humanoid.Has(role) {
		return m.Humanoid.Joint(role), nil
	}
	if node, err := strconv.Atoi(name); err == nil && node >= 0 && node < len(all) {
		return m.Skeleton.Joint(node), nil
	}
	return anim.NoJoint, names.Unknown("joint", name, all)
}

// choose binds the joints that are wanted, or all if none are.
func choose(m *clips.Model, wanted []string, d digits) (*binding, error) {
	s := m.Skeleton
	chosen := map[anim.Joint]bool{}
	for _, name := range wanted {
		j, err := FindJoint(m, name)
		if err != nil {
			return nil, err
		}
		chosen[j] = true
	}

	b := &binding{}
	nearest := make([]int, s.Len()) // The index in b of each joint, or else of its nearest chosen ancestor.
	for i, name := range jointNames(s) {
		j := anim.Joint(i)
		nearest[j] = -1
		if s.Parent(j) != anim.NoJoint {
			nearest[j] = nearest[s.Parent(j)]
		}
		if chosen[j] || len(wanted) == 0 {
			b.joints = append(b.joints, joint{name: name, parent: nearest[j]})
			b.to = append(b.to, j)
			nearest[j] = len(b.to) - 1
		}
	}
	for i, rest := range b.measure(anim.NewPose(s), d) {
		b.joints[i].rest = rest
	}
	return b, nil
}

// measure returns a pose as a file holds it.
func (b *binding) measure(p *anim.Pose, d digits) []local {
	spaces := spacesOf(p)
	pose := make([]local, len(b.joints))
	for i, j := range b.to {
		parent := modelSpace
		if k := b.joints[i].parent; k >= 0 {
			parent = spaces[b.to[k]].frame
		}

		pose[i] = spaces[j].within(parent, d)
		for m := range p.Skeleton().Morphs(j) {
			pose[i].morphs = append(pose[i].morphs, round(float64(p.Morph(j, m)), d.weights))
		}
	}
	return pose
}

// space is a joint's frame, and its axes in model space with all their scale and shear.
type space struct {
	frame
	axes [3]exact.Vec
}

// carry takes a direction from the joint's own space to model space.
func (s *space) carry(v exact.Vec) exact.Vec {
	x := s.axes[0].Scale(v.X)
	y := s.axes[1].Scale(v.Y)
	z := s.axes[2].Scale(v.Z)
	return x.Add(y).Add(z)
}

// spacesOf returns the space of each of a skeleton's joints. Working in 64 bits
// keeps a joint's line still while only its ancestors move.
func spacesOf(p *anim.Pose) []space {
	s := p.Skeleton()
	base := baseSpace(p)
	spaces := make([]space, s.Len())
	for j := range anim.Joint(s.Len()) {
		parent := &base
		if s.Parent(j) != anim.NoJoint {
			parent = &spaces[s.Parent(j)]
		}

		t := p.Local(j)
		turn := exact.Q(t.Rotation).Unit()
		offset := parent.carry(exact.V(t.Translation)).Scale(millimetresPerMetre)
		spaces[j].frame = frame{at: parent.at.Add(offset), turn: parent.turn.Mul(turn)}
		for k, axis := range unitAxes {
			scaled := axis.Scale(float64(t.Scale[k]))
			spaces[j].axes[k] = parent.carry(turn.Rotate(scaled))
		}
	}
	return spaces
}

// baseSpace returns the space above the top joints, which is [anim.Skeleton.Base].
// Rounding to whole quarter turns removes the error of 32 bits.
func baseSpace(p *anim.Pose) space {
	const quarterTurn = math.Pi / 2
	rough := exact.Q(p.Orientation(0)).Mul(exact.Q(p.Local(0).Rotation).Inverse())
	quarters := math.Round(rough.Yaw() / quarterTurn)
	turn := exact.AxisAngle(exact.Up, exact.Mul(quarters, quarterTurn))

	base := space{frame: frame{turn: turn}}
	for k, axis := range unitAxes {
		base.axes[k] = turn.Rotate(axis).Scale(float64(p.Skeleton().Base().At(1, 1)))
	}
	return base
}

// within returns a joint's rounded turn, place and scale in an ancestor's frame.
func (s *space) within(parent frame, d digits) local {
	undo := parent.turn.Inverse()
	turn := undo.Mul(s.turn).Near(exact.Identity)
	degrees := exact.Degrees(exact.Identity.Angle(turn))
	l := local{
		turn: roundVector(turn.Axis().Unit().Scale(degrees), d.degrees),
		at:   roundVector(undo.Rotate(s.at.Sub(parent.at)), d.millimetres),
	}

	// A scale is negative where its axis points against the one that the turn alone gives.
	for k, axis := range unitAxes {
		along := s.axes[k].Dot(s.turn.Rotate(axis))
		l.scale[k] = significant(math.Copysign(s.axes[k].Len(), along), d.scaleFigures())
	}
	return l
}

var unitAxes = [3]exact.Vec{{X: 1}, {Y: 1}, {Z: 1}}
