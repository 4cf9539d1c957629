package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
)

// poster returns a scene of a square that faces the camera. Its texture is red on the
// left and blue on the right, where it has the given alpha. Its morph target halves its width.
func poster(t *testing.T, alpha uint8) (*Scene, *clips.Mesh) {
	t.Helper()
	texels := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		texels.SetNRGBA(i/16, i%16, []color.NRGBA{{R: 255, A: 255}, {B: 255, A: alpha}}[i/128])
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, texels))

	skeleton, err := anim.NewSkeleton([]anim.Node{{Parent: -1, Rest: anim.Identity(), Morphs: []anim.Morph{{Name: "narrow"}}}})
	require.NoError(t, err)
	m := &clips.Model{Skeleton: skeleton, Meshes: []clips.Mesh{{
		Skin:      -1,
		Color:     [4]float32{1, 1, 1, 1},
		Positions: []vec{{-1, 0, 0}, {1, 0, 0}, {1, 2, 0}, {-1, 2, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Texture:   &clips.Texture{Image: file.Bytes()},
		Morphs:    []clips.MeshMorph{{Positions: []vec{{0.5, 0, 0}, {-0.5, 0, 0}, {-0.5, 0, 0}, {0.5, 0, 0}}}},
	}}}
	return still(m), &m.Meshes[0]
}

func TestTextureAndAlpha(t *testing.T) {
	right := func(mode clips.AlphaMode, alpha uint8) color.RGBA {
		s, mesh := poster(t, alpha)
		mesh.Alpha = mode
		mesh.Cutoff = 0.5
		p := picture(t, s)
		assert.True(t, red(p.RGBAAt(45, 40)))
		return p.RGBAAt(115, 40)
	}
	assert.True(t, blue(right(clips.AlphaOpaque, 0)))
	assert.True(t, blue(right(clips.AlphaMask, 140)))
	assert.False(t, coloured(right(clips.AlphaMask, 110)))
	assert.InDelta(t, paper.R/2, right(clips.AlphaBlend, 128).R, 12)
}

func TestMorphsMoveVertices(t *testing.T) {
	s, _ := poster(t, 255)
	_, whole := find(picture(t, s), coloured)

	pose := anim.NewPose(s.Model.Skeleton)
	pose.SetMorph(0, 0, 0.5)
	s.Frames[0].Morphs = MorphsOf(pose)
	_, narrowed := find(picture(t, s), coloured)
	assert.InDelta(t, whole.Dx()*3/4, narrowed.Dx(), 2)
}

func TestOneSidedIsUnseenFromBehind(t *testing.T) {
	seen := func(yaw float64, scale float32) bool {
		s, mesh := poster(t, 255)
		mesh.OneSided = true
		s.View.Yaw = yaw
		s.Frames[0].Joints[0] = mgl32.Scale3D(scale, 1, 1)
		n, _ := find(picture(t, s), coloured)
		return n > 0
	}
	assert.True(t, seen(0, 1))
	assert.False(t, seen(180, 1))
	assert.True(t, seen(0, -1), "a mirror does not turn it round")
}

func TestDamagedTextureWarns(t *testing.T) {
	s, mesh := poster(t, 255)
	mesh.Texture.Image = mesh.Texture.Image[:40]
	var warning error
	s.Warn = func(err error) { warning = err }
	require.NoError(t, Sheet(io.Discard, s))
	assert.ErrorContains(t, warning, `mesh 0 "": its texture is not drawn`)
}

func TestWrapping(t *testing.T) {
	for wrap, want := range map[clips.Wrap][]int{
		clips.WrapRepeat: {1, 2, 0, 1, 2, 0, 1},
		clips.WrapClamp:  {0, 0, 0, 1, 2, 2, 2},
		clips.WrapMirror: {1, 0, 0, 1, 2, 2, 1},
	} {
		for i := range want {
			assert.Equal(t, want[i], wrapped(i-2, 3, wrap), "wrap %d at %d", wrap, i-2)
		}
	}
}

func TestCamerasThatTurnKeepTheirView(t *testing.T) {
	for camera, turns := range map[Camera]bool{Follow: false, Body: true, Face: true} {
		s := play(t, "Idle", 1, 0)
		s.View.Camera = camera
		s.Frames = append(s.Frames, s.Frames[0])
		s.Frames[1].Time = 2 * followWindow
		s.Frames[1].Root = mgl32.HomogRotate3DY(1.5)
		p := picture(t, s)
		alike := differing(crop(p, 0, 20, 160, 160), crop(p, 161, 20, 321, 160), 60) < 0.005
		assert.Equal(t, turns, alike, Cameras[camera])
	}
}

func TestFaceCameraFillsThePictureWithTheHead(t *testing.T) {
	for _, name := range []string{"valid_AIAN_F_1_Casual.glb", "Godette_vrm_v4.vrm"} {
		m, err := clips.Load(testassets.Path(t, "assets/faces/"+name), clips.Options{Meshes: true, Appearance: true})
		require.NoError(t, err)
		s := still(clips.NewLibrary(m).Model())
		s.Warn = func(err error) { t.Error(err) }
		s.View.Camera = Face
		s.Chart = Chart{Ports: []string{"talk"}, Weight: [][]float32{{0, 1}}}

		p := picture(t, s)
		assert.Equal(t, image.Pt(160, 160), p.Rect.Size(), "there is no chart")
		_, skin := find(crop(p, 0, 60, 160, 90), func(c color.RGBA) bool { return int(c.R) > int(c.B)+25 })
		assert.Greater(t, skin.Dx(), 45, name)
	}

	s, _ := poster(t, 255)
	s.View.Camera = Face
	assert.ErrorIs(t, Sheet(io.Discard, s), errNoHead)
}
