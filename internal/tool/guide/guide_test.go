package guide

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/mannequin"
)

func TestItPlaysTheMannequinsClips(t *testing.T) {
	m := Model()
	for _, role := range []anim.Role{anim.Hips, anim.Head, anim.LeftEye, anim.RightEye, anim.Jaw, anim.RightIndexProximal} {
		assert.Equal(t, role.String(), m.Skeleton.Name(m.Humanoid.Joint(role)))
	}

	stock := mannequin.Model()
	require.Greater(t, len(m.Clips), len(stock.Clips))
	got := anim.NewPose(m.Skeleton)
	want := anim.NewPose(stock.Skeleton)
	for i, c := range stock.Clips {
		got.Sample(m.Clips[i], c.Duration()/3)
		want.Sample(c, c.Duration()/3)
		for j := range anim.Joint(mannequin.Joints) {
			angle := exact.Q(want.Orientation(j)).Angle(exact.Q(got.Orientation(m.Skeleton.Joint(int(j)))))
			require.Less(t, angle, 0.004, "%s: %s", c.Name(), stock.Skeleton.Name(j))
		}
	}
}

// seen returns the colour of the nearest surface at a place in the front view, with one morph target on.
func seen(t *testing.T, name string, x, y float64) (colour exact.Vec) {
	t.Helper()
	m := Model()
	morph := slices.IndexFunc(m.Skeleton.Morphs(m.Skeleton.Joint(faceNode)), func(morph anim.Morph) bool { return morph.Name == name })
	require.GreaterOrEqual(t, morph, 0, name)

	nearest := -1.0
	for _, mesh := range m.Meshes {
		for corners := range slices.Chunk(mesh.Indices, 3) {
			var p [3]exact.Vec
			for k, v := range corners {
				p[k] = exact.V(mesh.Positions[v]).Sub(vec(x, y, 0))
				if mesh.Morphs != nil && mesh.Morphs[morph].Positions != nil {
					p[k] = p[k].Add(exact.V(mesh.Morphs[morph].Positions[v]))
				}
			}

			w := vec(p[1].Cross(p[2]).Z, p[2].Cross(p[0]).Z, p[0].Cross(p[1]).Z)
			z := w.Dot(vec(p[0].Z, p[1].Z, p[2].Z)) / (w.X + w.Y + w.Z)
			if min(w.X, w.Y, w.Z) >= 0 && z > nearest {
				nearest = z
				c := mesh.Colors[corners[0]]
				colour = vec(float64(c[0]), float64(c[1]), float64(c[2]))
			}
		}
	}
	return colour
}

// opening returns what shows between the lips, down the middle of the face, in millimetres of each.
func opening(t *testing.T, name string) (teeth, inside int) {
	t.Helper()
	for mm := range 34 {
		switch c := seen(t, name, 0.0003, mouthLine+0.0081-0.001*float64(mm)); {
		case c.Sub(teethColour).Len() < 1e-3:
			teeth++
		case c.Sub(throatColour).Len() < 1e-3 || c.Sub(tongueColour).Len() < 1e-3:
			inside++
		}
	}
	return teeth, inside
}

func TestVisemes(t *testing.T) {
	for _, shut := range []string{"viseme_sil", "viseme_PP"} {
		teeth, inside := opening(t, shut)
		assert.Zero(t, teeth+inside, shut)
	}

	teeth, inside := opening(t, "viseme_FF")
	assert.Greater(t, teeth, 2)
	assert.Zero(t, inside, "the teeth are on the lip")

	_, inside = opening(t, "viseme_aa")
	assert.Greater(t, inside, 10)
}

func TestBlinkHidesOneEye(t *testing.T) {
	fleshy := func(c exact.Vec) bool { return c.X > 1.5*c.Y }
	for i := range 25 {
		x := eyeCentre.X + 0.007*float64(i%5-2)
		y := eyeCentre.Y + 0.003*float64(i/5-2)
		assert.True(t, fleshy(seen(t, "eyeBlinkLeft", x, y)), "at %.3f, %.3f", x, y)
		assert.False(t, fleshy(seen(t, "eyeBlinkLeft", -x, y)), "at %.3f, %.3f", -x, y)
	}
}

func TestGLBKeepsTheMorphs(t *testing.T) {
	m := *Model()
	m.Clips = nil
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, &m))
	loaded, err := clips.Decode(file.Bytes(), clips.Options{Meshes: true, Appearance: true})
	require.NoError(t, err)
	assert.Empty(t, loaded.Warnings)

	require.Len(t, loaded.Meshes, len(m.Meshes))
	for i, mesh := range m.Meshes {
		for k, morph := range mesh.Morphs {
			require.True(t, slices.Equal(morph.Positions, loaded.Meshes[i].Morphs[k].Positions), "%s: morph %d", mesh.Name, k)
		}
	}
}

func BenchmarkFigure(b *testing.B) {
	for b.Loop() {
		figure()
	}
}
