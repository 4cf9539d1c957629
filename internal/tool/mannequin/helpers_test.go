package mannequin

import (
	"iter"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

const mm = 0.001

// frame is a pose as model-space matrices.
type frame []mgl32.Mat4

func clip(t *testing.T, name string) *anim.Clip {
	t.Helper()
	c, err := Model().Clip(name)
	require.NoError(t, err)
	return c
}

func sample(c *anim.Clip, at time.Duration) frame {
	p := anim.NewPose(Model().Skeleton)
	p.Sample(c, at)
	return p.Matrices(nil)
}

// frames yields a baked clip at a rate, with the time in seconds.
func frames(c *anim.Clip, rate time.Duration) iter.Seq2[float64, frame] {
	return func(yield func(float64, frame) bool) {
		p := anim.NewPose(Model().Skeleton)
		for n := time.Duration(0); n*time.Second/rate <= c.Duration(); n++ {
			p.Sample(c, n*time.Second/rate)
			if !yield(exact.Seconds(n*time.Second/rate), p.Matrices(nil)) {
				return
			}
		}
	}
}

// carry returns where a joint takes a point of the rest pose.
func (f frame) carry(j anim.Joint, rest exact.Vec) exact.Vec {
	return exact.V(f[j].Mul4x1(rest.Sub(bones[j].at).Vec3().Vec4(1)).Vec3())
}

func (f frame) at(j anim.Joint) exact.Vec { return exact.V(f[j].Col(3).Vec3()) }

func (f frame) axis(j anim.Joint, column int) exact.Vec { return exact.V(f[j].Col(column).Vec3()) }

// inPlace returns the pose without the root's travel and turn.
func (f frame) inPlace() frame {
	back, g := f[root].Inv(), make(frame, len(f))
	for j := range f {
		g[j] = back.Mul4(f[j])
	}
	return g
}

// sole returns a foot's heel, ball and tip: the points under them at rest.
func (f frame) sole(side anim.Side) [3]exact.Vec {
	return [3]exact.Vec{
		f.carry(on(side, ankle), mirrored(side, heel)),
		f.carry(on(side, toes), bones[on(side, toes)].at.Level()),
		f.carry(on(side, toes), mirrored(side, toeTip)),
	}
}

// flexion returns the degrees by which a hinge is bent about an axis.
func (f frame) flexion(j anim.Joint, axis exact.Vec) float64 {
	upper, lower := f.at(j).Sub(f.at(j-1)), f.at(j+1).Sub(f.at(j))
	return exact.Degrees(exact.Atan2(upper.Cross(lower).Dot(axis), upper.Dot(lower)))
}

func (f frame) knee(side anim.Side) float64 {
	return f.flexion(on(side, lowerLeg), f.axis(on(side, upperLeg), 0))
}

func (f frame) elbow(side anim.Side) float64 {
	return f.flexion(on(side, lowerArm), f.axis(on(side, upperArm), 1).Scale(-outward(side)))
}

// gap returns the furthest that two poses put a joint, or a point 10 cm from it.
func (f frame) gap(g frame) float64 {
	most := 0.0
	for j := range jointCount {
		for _, out := range [...]exact.Vec{{}, {X: 0.1}, {Y: 0.1}} {
			p := bones[j].at.Add(out)
			most = max(most, f.carry(j, p).Sub(g.carry(j, p)).Len())
		}
	}
	return most
}

// skinned returns where a vertex is.
func (f frame) skinned(m *clips.Mesh, v int) exact.Vec {
	var sum exact.Vec
	for k, w := range m.Weights[v] {
		if w > 0 {
			sum = sum.Add(f.carry(anim.Joint(m.Joints[v][k]), exact.V(m.Positions[v])).Scale(float64(w)))
		}
	}
	return sum
}

// lowest returns the height of the lowest vertex that follows one of the joints.
func (f frame) lowest(joints ...anim.Joint) float64 {
	least, body := 1e9, &Model().Meshes[0]
	for v := range body.Positions {
		for _, j := range joints {
			if anim.Joint(body.Joints[v][0]) == j {
				least = min(least, f.skinned(body, v).Y)
			}
		}
	}
	return least
}
