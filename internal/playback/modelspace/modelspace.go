// Package modelspace has a masked clip face as it does in its own model space, however the
// joints above the mask are turned. Actions and the controller's plays both do so with it.
//
// Deciding reads no pose, so the clip's orientations are measured at load into a [Table]. In each
// plan a [Mix] of the tables that are playing gives a goal for each joint.
package modelspace

import (
	"errors"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// Table is how some joints are oriented through a clip. It is immutable.
type Table struct {
	joints    []anim.Joint
	weights   []float64 // Of the mask, at each.
	length    time.Duration
	spans     int          // One less than the samples.
	rotations []mgl32.Quat // By sample, and then by joint.
}

// ErrNoMask is the mistake of asking for model space where it would change nothing.
var ErrNoMask = errors.New("model space needs a mask that leaves out the hips, and a clip that is not additive")

const (
	sampleEvery = time.Second / 120
	mostSpans   = 8192
)

// Clip is a clip that plays in place, as one mask shows it.
type Clip struct {
	Baked *anim.Clip
	Path  *measure.Path // Its root motion, or nil.
	Mask  *anim.Mask
}

// Measure returns a clip's table. It has the joints where the mask begins or rises,
// and the masked joints of the spine, which locomotion twists against the hips.
func Measure(s *anim.Skeleton, roles *anim.Humanoid, root anim.Joint, clip Clip) *Table {
	mask := clip.Mask
	spine := measure.Spine(roles)
	t := &Table{length: clip.Baked.Duration()}
	for j := range anim.Joint(s.Len()) {
		var above float32
		if parent := s.Parent(j); parent != anim.NoJoint {
			above = mask.Weight(parent)
		}
		if w := mask.Weight(j); w > above || w > 0 && slices.Contains(spine, j) {
			t.joints = append(t.joints, j)
			t.weights = append(t.weights, float64(w))
		}
	}

	t.spans = int(min(t.length/sampleEvery+1, mostSpans))
	pose := anim.NewPose(s)
	for i := range t.spans + 1 {
		at := exact.Scale(t.length, float64(i)/float64(t.spans))
		pose.Sample(clip.Baked, at)

		// What the mask keeps the clip from turning the root by, its joints must turn instead.
		turn := exact.AxisAngle(exact.Up, exact.Mul(clip.Path.At(at).Yaw, 1-float64(mask.Weight(root))))
		for _, j := range t.joints {
			t.rotations = append(t.rotations, turn.Mul(exact.Q(pose.Orientation(j))).Quat32())
		}
	}
	return t
}

// Join adds the table's joints to a list, which it keeps in the order to solve them in.
func (t *Table) Join(joints []anim.Joint) []anim.Joint {
	joints = append(joints, t.joints...)
	slices.Sort(joints)
	return slices.Compact(joints)
}

// at returns the orientation of the table's kth joint.
func (t *Table) at(k int, at time.Duration) exact.Quat {
	position := 0.0
	if t.length > 0 {
		position = exact.Mul(exact.Clamp(float64(at)/float64(t.length), 0, 1), float64(t.spans))
	}
	i := min(int(position), t.spans-1)
	before := exact.Q(t.rotations[i*len(t.joints)+k])
	after := exact.Q(t.rotations[(i+1)*len(t.joints)+k])
	return before.Nlerp(after, position-float64(i))
}

// Mix is the weighted orientations that some clips of one rank want for a joint.
type Mix struct {
	Joint anim.Joint

	sum    exact.Quat
	weight float64
}

// Add counts a clip at a time and a weight. It ignores a nil table, and one that lacks the joint.
func (m *Mix) Add(t *Table, at time.Duration, weight float64) {
	if t == nil {
		return
	}
	if k := slices.Index(t.joints, m.Joint); k >= 0 {
		weight = exact.Mul(weight, t.weights[k])
		m.sum = m.sum.Add(t.at(k, at).Near(m.sum).Scale(weight))
		m.weight += weight
	}
}

// Request asks for the joint to be turned, as far as the clips weigh and higher ranks leave it.
func (m *Mix) Request(port *arbiter.Port, rank anim.Rank) {
	if m.weight <= 0 {
		return
	}
	goal := anim.Goal{Kind: anim.Orient, Joint: m.Joint, Weight: float32(m.weight)}
	goal.SetRotation(m.sum.Unit().Quat32())
	port.Goal(&goal, rank, m.Joint)
}
