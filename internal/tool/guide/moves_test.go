package guide

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/mannequin"
)

// moves returns the clips that the mannequin lacks.
func moves() []*anim.Clip { return Model().Clips[len(mannequin.Model().Clips):] }

func matrices(c *anim.Clip, at time.Duration) []mgl32.Mat4 {
	p := anim.NewPose(Model().Skeleton)
	p.Sample(c, at)
	return p.Matrices(nil)
}

// lowest returns the height of the lowest vertex of the body and the head, and a joint that it follows.
func lowest(world []mgl32.Mat4) (height float32, joint string) {
	m := Model()
	skin := m.Skins[0]
	var palette []mgl32.Mat4
	for i, j := range skin.Joints {
		palette = append(palette, world[j].Mul4(skin.InverseBind[i]))
	}

	height = 10
	for _, mesh := range m.Meshes {
		if mesh.Name != "body" && mesh.Name != "head" {
			continue
		}
		for v, at := range mesh.Positions {
			var y float32
			for k, weight := range mesh.Weights[v][:2] {
				y += weight * palette[mesh.Joints[v][k]].Row(1).Dot(at.Vec4(1))
			}
			if y < height {
				height = y
				joint = m.Skeleton.Name(skin.Joints[mesh.Joints[v][0]])
			}
		}
	}
	return height, joint
}

func TestMovesStayAboveTheFloor(t *testing.T) {
	for _, c := range moves() {
		for at := time.Duration(0); at <= c.Duration(); at += time.Second / 30 {
			height, joint := lowest(matrices(c, at))
			assert.Greater(t, height, float32(-0.012), "%s at %v: %s", c.Name(), at, joint)
		}
	}
}

// A joint that flips, or a limb that snaps straight, changes its speed by more than any blow does.
func TestMovesAreSmooth(t *testing.T) {
	const dt = time.Second / 120
	for _, c := range moves() {
		var frames [][]mgl32.Mat4
		for at := time.Duration(0); at <= c.Duration(); at += dt {
			frames = append(frames, matrices(c, at))
		}

		for i := range frames[2:] {
			for n := range mannequin.Joints {
				j := Model().Skeleton.Joint(n)
				at := func(k int) exact.Vec { return exact.Origin(&frames[i+k][j]) }
				jolt := at(0).Add(at(2)).Sub(at(1).Scale(2)).Len()
				if !assert.Less(t, jolt, 0.04, "%s at %v: %s", c.Name(), time.Duration(i+1)*dt, Model().Skeleton.Name(j)) {
					break
				}
			}
		}
	}
}

func TestMovesMeet(t *testing.T) {
	for _, chain := range [][]string{
		{"Idle", "Death", "GetUpBack", "Idle"},
		{"GetUpFront", "Idle", "Attack1", "Idle", "Dodge", "Idle", "TakeOff", "Fall"},
		{"Land", "Idle"},
		{"Attack2", "Idle"},
		{"Attack3", "Idle"},
	} {
		for i, name := range chain[1:] {
			first, err := Model().Clip(chain[i])
			require.NoError(t, err)
			second, err := Model().Clip(name)
			require.NoError(t, err)

			end := matrices(first, first.Duration())
			start := matrices(second, 0)
			travel := exact.Origin(&end[Model().Skeleton.Joint(0)])
			for n := range mannequin.Joints {
				j := Model().Skeleton.Joint(n)
				gap := exact.Origin(&end[j]).Sub(travel).Sub(exact.Origin(&start[j])).Len()
				assert.Less(t, gap, 0.002, "%s to %s: %s", chain[i], name, Model().Skeleton.Name(j))
			}
		}
	}
}
