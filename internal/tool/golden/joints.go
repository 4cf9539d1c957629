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
	to     []anim.Joint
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
	if role := new(anim.Role); role.UnmarshalText([]byte(name)) == nil && m.Humanoid.Has(*role) {
		return m.Humanoid.Joint(*role), nil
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
	nearest := make([]int, s.Len())
	for i, name := range jointNames(s) {
		j := anim.Joint(i)
		nearest[j] = -1
		if s.Parent(j) != anim.NoJoint {
			nearest[j] = nearest[s.Parent(j)]
		}
		if chosen[j] || len(wanted) == 0 {
			b.joints, b.to, nearest[j] = append(b.joints, joint{
				name:   name,
				parent: nearest[j],
			}), append(b.to, j), len(b.to)
		}
	}
	for i, rest := range b.measure(anim.NewPose(s), d) {
		b.joints[i].rest = rest
	}
	return b, nil
}

// measure returns a pose as a file holds it.
func (b *binding) measure(p *anim.Pose, d digits) []local {
	s := p.Skeleton()
	// Working in 64 bits keeps a joint's line still while only its ancestors move.
	type space struct {
		frame
		axes [3]exact.Vec
	}
	turn := exact.Q(p.Orientation(0)).Mul(exact.Q(p.Local(0).Rotation).Inverse())
	turn = exact.AxisAngle(exact.Up, exact.Mul(math.Round(turn.Yaw()/(math.Pi/2)), math.Pi/2)) // That of [anim.Skeleton.Turned].
	base := space{
		frame: frame{turn: turn},
		axes:  [3]exact.Vec{turn.Rotate(exact.Vec{X: 1}), turn.Rotate(exact.Vec{Y: 1}), turn.Rotate(exact.Vec{Z: 1})},
	}
	spaces := make([]space, s.Len())
	for j := range anim.Joint(s.Len()) {
		parent := &base
		t := p.Local(j)
		if s.Parent(j) != anim.NoJoint {
			parent = &spaces[s.Parent(j)]
		}
		carry := func(v exact.Vec) exact.Vec {
			return parent.axes[0].Scale(v.X).Add(parent.axes[1].Scale(v.Y)).Add(parent.axes[2].Scale(v.Z))
		}
		q := exact.Q(t.Rotation).Unit()
		spaces[j].frame = frame{
			at:   parent.at.Add(carry(exact.V(t.Translation)).Scale(1000)),
			turn: parent.turn.Mul(q),
		}
		for k, axis := range unitAxes {
			spaces[j].axes[k] = carry(q.Rotate(axis.Scale(float64(t.Scale[k]))))
		}
	}

	pose := make([]local, len(b.joints))
	for i, j := range b.to {
		parent := modelSpace
		own := &spaces[j]
		l := &pose[i]
		if k := b.joints[i].parent; k >= 0 {
			parent = spaces[b.to[k]].frame
		}
		undo := parent.turn.Inverse()
		q := undo.Mul(own.turn).Near(exact.Identity)
		l.turn = roundVector(q.Axis().Unit().Scale(exact.Degrees(exact.Identity.Angle(q))), d.degrees)
		l.at = roundVector(undo.Rotate(own.at.Sub(parent.at)), d.millimetres)
		for k, axis := range unitAxes {
			l.scale[k] = significant(math.Copysign(own.axes[k].Len(), own.axes[k].Dot(own.turn.Rotate(axis))), d.weights+2)
		}
		for m := range s.Morphs(j) {
			l.morphs = append(l.morphs, round(float64(p.Morph(j, m)), d.weights))
		}
	}
	return pose
}

var unitAxes = [3]exact.Vec{{X: 1}, {Y: 1}, {Z: 1}}
