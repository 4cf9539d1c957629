//go:build cgo

package main

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/tool/scenario"
)

// formula is a cell of the manual's table of axes, such as "-x, 100z, y".
type formula string

func (f formula) of(v mgl32.Vec4) (out mgl32.Vec4) {
	for i, term := range strings.Split(string(f), ", ") {
		number, axis := term[:len(term)-1], strings.Index("xyzw", term[len(term)-1:])
		factor, err := strconv.ParseFloat(number, 32)
		if err != nil {
			factor = map[string]float64{"": 1, "-": -1}[number]
		}
		out[i] = float32(factor) * v[axis]
	}
	return out
}

func (f formula) vec(v mgl32.Vec3) mgl32.Vec3 { return f.of(v.Vec4(0)).Vec3() }

func (f formula) axis() (v mgl32.Vec3) {
	for i := range v {
		v[i] = f.of(mgl32.Ident4().Col(i))[0]
	}
	return v
}

// TestAxesInTheManual plays each engine: it converts a pose's local transforms by
// the manual's formulas, and composes them with another library's arithmetic.
func TestAxesInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/embedding.md")
	require.NoError(t, err)
	_, table, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "| Engine | Handed |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := strings.Split(table, "\n")[2:]
	require.Len(t, rows, 5)

	c := poise.Mannequin().New(0)
	h, s := c.Definition().Model().Humanoid, c.Pose().Skeleton()
	rest := anim.NewPose(s)
	require.NoError(t, c.Warp(mgl32.Vec3{1, 2, 3}, 0.7))
	require.NoError(t, scenario.Command(c, []byte("{action: wave, pointAt: [4, 3, 4]}")))
	require.NoError(t, c.Tick(time.Second))
	pose, root, chest := c.Pose(), c.Root(), h.Joint(anim.Spine)
	stretched := pose.Local(chest)
	stretched.Scale = mgl32.Vec3{1.1, 1.3, 0.8}
	pose.SetLocal(chest, stretched)

	for _, row := range rows {
		cells := strings.Split(strings.Trim(row, "| "), " | ")
		t.Run(cells[0], func(t *testing.T) {
			up, faces, position, rotation, scale := formula(cells[2]).axis(), formula(cells[3]).axis(), formula(cells[4]), formula(cells[5]), formula(cells[6])
			toward := func(from, to anim.Role) mgl32.Vec3 {
				return position.vec(rest.Position(h.Joint(to)).Sub(rest.Position(h.Joint(from)))).Normalize()
			}
			left := up.Cross(faces).Mul(map[string]float32{"right": 1, "left": -1}[cells[1]])
			assert.Greater(t, toward(anim.Hips, anim.Head).Dot(up), float32(0.9), "the head is up")
			assert.Greater(t, toward(anim.LeftFoot, anim.LeftToes).Dot(faces), float32(0.7), "the toes are in front")
			assert.Greater(t, toward(anim.RightHand, anim.LeftHand).Dot(left), float32(0.9), "the left hand is on the left")

			axes := mgl32.Mat3FromCols(position.vec(mgl32.Vec3{1, 0, 0}), position.vec(mgl32.Vec3{0, 1, 0}), position.vec(mgl32.Vec3{0, 0, 1})).Mat4()
			yaw := root.Yaw * map[string]float32{"yaw": 1, "-yaw": -1}[cells[7]]
			world := map[anim.Joint]mgl32.Mat4{anim.NoJoint: mgl32.Translate3D(position.vec(root.Position).Elem()).Mul4(mgl32.HomogRotate3D(yaw, up))}
			for j := range anim.Joint(s.Len()) {
				local := pose.Local(j)
				q := rotation.of(local.Rotation.V.Vec4(local.Rotation.W))
				world[j] = world[s.Parent(j)].Mul4(mgl32.Translate3D(position.vec(local.Translation).Elem())).
					Mul4(mgl32.Quat{W: q[3], V: q.Vec3()}.Mat4()).Mul4(mgl32.Scale3D(scale.vec(local.Scale).Elem()))
				got, want := axes.Inv().Mul4(world[j]).Mul4(axes), pose.World(nil, root.Matrix(), j)[0]
				require.InDeltaSlice(t, want[:], got[:], 1e-4, s.Name(j))
			}
		})
	}
}
