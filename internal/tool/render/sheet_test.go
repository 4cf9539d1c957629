package render

import (
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
)

func assertFramed(t *testing.T, p *image.RGBA, match func(color.RGBA) bool) {
	t.Helper()
	_, figure := find(p, match)
	assert.True(t, figure.In(p.Rect.Inset(2)), "the figure spans %v", figure)
	assert.Greater(t, max(figure.Dx(), figure.Dy()), p.Rect.Dy()*6/10, "the figure spans %v", figure)
}

func TestAnySizePlaceAndFacingIsFramedAlike(t *testing.T) {
	_, want := find(picture(t, play(t, "Idle", 1, 0)), coloured)
	for name, root := range map[string]mgl32.Mat4{
		"no root":     {},
		"centimetres": mgl32.Scale3D(100, 100, 100),
		"tiny":        mgl32.Scale3D(0.01, 0.01, 0.01),
		"far, turned": mgl32.Translate3D(300, 0, -70).Mul4(mgl32.HomogRotate3DY(2)),
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, "Idle", 1, 0)
			s.Frames[0].Root = root
			p := picture(t, s)
			assertFramed(t, p, coloured)
			_, got := find(p, coloured)
			assert.InDelta(t, want.Dx(), got.Dx(), 4)
			assert.InDelta(t, want.Dy(), got.Dy(), 4)
		})
	}
}

func TestYawGoesRoundTowardsTheLeft(t *testing.T) {
	// The left arm points 20 degrees left of forward.
	reach := func(yaw float64) (left, right int) {
		s := play(t, "PointLeft", 15, 0)
		s.Frames, s.View.Yaw = s.Frames[14:], yaw
		p := picture(t, s)
		_, whole := find(p, coloured)
		_, legs := find(crop(p, 0, 100, 160, 160), coloured)
		return legs.Min.X - whole.Min.X, whole.Max.X - legs.Max.X
	}
	left, right := reach(0)
	assert.Greater(t, right, left+10, "from the front")
	left, right = reach(90)
	assert.Greater(t, left, right+25, "from its left")
}

func TestNearerRigidMeshHidesFarther(t *testing.T) {
	skeleton, err := anim.NewSkeleton([]anim.Node{{Parent: -1, Rest: anim.Identity()}, {Rest: anim.Identity()}})
	require.NoError(t, err)
	card := func(joint anim.Joint, colour [4]float32) clips.Mesh {
		return clips.Mesh{Joint: joint, Skin: -1, Color: colour, Positions: []vec{{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}}, Indices: []uint32{0, 1, 2}}
	}
	s := still(&clips.Model{Skeleton: skeleton, Meshes: []clips.Mesh{card(0, [4]float32{1, 0, 0, 1}), card(1, [4]float32{0, 0, 1, 1})}})
	s.Frames[0].Joints[1] = mgl32.Translate3D(0, 0, 0.1)
	assert.True(t, blue(picture(t, s).RGBAAt(80, 90)))

	s.Frames[0].Joints[1] = mgl32.Translate3D(0, 0, -0.1)
	p := picture(t, s)
	inside := p.RGBAAt(80, 90)
	assert.True(t, red(inside))
	edge, _ := find(p, func(c color.RGBA) bool { return c.R > c.G && c.G == c.B && c.G > inside.G+40 })
	assert.Greater(t, edge, 50, "its edges are blended with the page")
}

func TestStickFigureStandsInForMeshes(t *testing.T) {
	bare := *mannequin.Model()
	_, want := find(picture(t, still(&bare)), coloured)
	bare.Meshes = nil
	p := picture(t, still(&bare))
	bones, _ := find(p, blue)
	assert.Greater(t, bones, 400)
	_, got := find(p, coloured)
	assert.InDelta(t, want.Dx(), got.Dx(), 10)
	assert.InDelta(t, want.Dy(), got.Dy(), 10, "it has a head")
	between, _ := find(crop(p, 79, 110, 81, 160), coloured)
	assert.Zero(t, between, "no bone runs from the root up to the hips")
}

func TestGridIsFixedInTheWorld(t *testing.T) {
	at := func(x float32) *image.RGBA {
		s := play(t, "Idle", 1, 0)
		s.Frames[0].Root = mgl32.Translate3D(x, 0, 0)
		return picture(t, s)
	}
	assert.Less(t, differing(at(0), at(0.5), 8), 0.001, "a whole square on")
	assert.Greater(t, differing(at(0), at(0.25), 8), 0.02, "half a square on")
}

func TestShadowLiesByTheFeet(t *testing.T) {
	s := play(t, "Idle", 1, 0)
	s.View.Pitch = 30
	p := picture(t, s)
	_, figure := find(p, coloured)
	shaded := func(c color.RGBA) bool { return c.R == c.B && c.R < 205 }
	right, _ := find(crop(p, 85, figure.Max.Y-30, 160, figure.Max.Y), shaded)
	left, _ := find(crop(p, 0, figure.Max.Y-30, 60, figure.Max.Y), shaded)
	assert.Greater(t, right, left+100)
}

func TestGroundHidesWhatIsUnderIt(t *testing.T) {
	feet := func(ground func(x, z float64) float64, height float32) int {
		s := play(t, "Idle", 1, 0)
		s.Ground, s.Frames[0].Root = ground, mgl32.Translate3D(0, height, 0)
		_, figure := find(picture(t, s), coloured)
		return figure.Max.Y
	}
	whole := feet(nil, 0)
	assert.Less(t, feet(nil, -0.4), whole-25)
	assert.InDelta(t, whole, feet(func(_, _ float64) float64 { return -0.4 }, -0.4), 1)
	step := func(_, z float64) float64 { return 0.4 * math.Floor(min(z+0.6, 1)) }
	assert.Less(t, feet(step, 0), whole-15, "a step in front hides the shins")
	assert.InDelta(t, whole, feet(func(_, _ float64) float64 { return math.NaN() }, 0), 1, "ground with no height is not drawn")
}

func TestTargets(t *testing.T) {
	bounds := func(target Target, match func(color.RGBA) bool) image.Rectangle {
		s := play(t, "Idle", 1, 0)
		s.Frames[0].Targets = []Target{target}
		_, b := find(picture(t, s), match)
		return b
	}
	ring := bounds(Target{Waypoint, vec{-0.6, 5, 0}}, teal)
	assert.True(t, ring.Dx() > 15 && ring.In(image.Rect(10, 125, 60, 160)), "a waypoint is on the ground, at %v", ring)

	line := bounds(Target{PointTarget, vec{0.8, 1.6, 0}}, red)
	assert.True(t, line.Dx() > 25 && line.In(image.Rect(60, 10, 155, 100)), "a line rises from the hand, at %v", line)

	assert.Greater(t, bounds(Target{PointTarget, vec{50, 1, 0}}, red).Max.X, 150, "a far target shows at the edge")
	assert.Less(t, bounds(Target{Waypoint, vec{-50, 0, 0}}, teal).Min.X, 12, "so does a far waypoint")
	assert.NotEmpty(t, bounds(Target{PointTarget, vec{2, 1, 40}}, red), "and a target behind the camera")
}

func TestSheetLayoutAndCaptions(t *testing.T) {
	s := play(t, "Walk", 5, 1.3)
	s.View.Columns = 3
	plain := picture(t, s)
	require.Equal(t, image.Pt(3*161-1, 2*161-1), plain.Rect.Size())
	tile := func(p *image.RGBA, i int) *image.RGBA { return crop(p, i%3*161, i/3*161, i%3*161+160, i/3*161+160) }
	for i := range 5 {
		assertFramed(t, tile(plain, i), coloured)
	}
	figure, _ := find(tile(plain, 5), coloured)
	assert.Zero(t, figure)

	s.Frames[0].Caption = strings.Repeat("walking ", 20)
	captioned := picture(t, s)
	assert.Positive(t, differing(tile(plain, 0), tile(captioned, 0), 0))
	assert.Zero(t, differing(tile(plain, 1), tile(captioned, 1), 0), "a long caption stays in its frame")
}

func TestChartShowsWeightsAtTheirTimes(t *testing.T) {
	talk, spike, half := make([]float32, 2001), make([]float32, 2001), slices.Repeat([]float32{0.5}, 2001)
	copy(talk[1000:], slices.Repeat([]float32{1}, 1001))
	spike[503] = 1
	s := play(t, "Idle", 2, 0)
	s.Chart = Chart{2 * time.Second, []string{"talk", "beat", "point"}, [][]float32{talk, spike, half}, [][]float32{nil, nil, talk}}
	p := picture(t, s)
	pen, err := newPen(labelSize)
	require.NoError(t, err)
	lanes := newPlot(s, pen, p.Rect.Dx(), 160).lanes
	area := func(port int) image.Rectangle {
		_, c := portColour(port)
		_, b := find(p, is(c))
		return b
	}
	assert.InDelta(t, lanes.Min.X+lanes.Dx()/2, area(0).Min.X, 1)
	assert.Equal(t, lanes.Max.X, area(0).Max.X)
	assert.Equal(t, laneHeight, area(0).Dy())
	assert.InDelta(t, lanes.Min.X+lanes.Dx()/4, area(1).Min.X, 1, "one tick's weight shows")
	assert.Equal(t, laneHeight/2, area(2).Dy())
	_, desired := find(p, is(portColours[2]))
	assert.Equal(t, lanes.Max.Y-laneHeight, desired.Min.Y, "the desired weight is drawn above the weight")
	label, _ := find(crop(p, 0, lanes.Min.Y, lanes.Min.X-4, lanes.Max.Y), func(c color.RGBA) bool { return c.R < 150 })
	assert.Greater(t, label, 100)
}

func TestBadScenesAreErrors(t *testing.T) {
	nan := float32(math.NaN())
	mesh := func(change func(*clips.Mesh)) func(*Scene) {
		return func(s *Scene) {
			m := *s.Model
			m.Meshes, s.Model = slices.Clone(m.Meshes), &m
			change(&m.Meshes[1])
		}
	}
	for want, spoil := range map[string]func(*Scene){
		"there is no model":                    func(s *Scene) { s.Model = nil },
		"there are no frames":                  func(s *Scene) { s.Frames = nil },
		"frame 1: time decreases":              func(s *Scene) { s.Frames[1].Time = -1 },
		"frame 1: it has 3 matrices":           func(s *Scene) { s.Frames[1].Joints = s.Frames[1].Joints[:3] },
		"frame 0: joint 2 is not finite":       func(s *Scene) { s.Frames[0].Joints[2][5] = nan },
		"frame 0: the root is not finite":      func(s *Scene) { s.Frames[0].Root[12] = nan },
		"frame 0: target 0 is not finite":      func(s *Scene) { s.Frames[0].Targets = []Target{{Position: vec{nan}}} },
		"the chart has 1 ports but 0 rows":     func(s *Scene) { s.Chart.Ports = []string{"talk"} },
		"-4 is not from 32 to 2048":            func(s *Scene) { s.View.Width = -4 },
		"a pitch of 90":                        func(s *Scene) { s.View.Pitch = 90 },
		"columns is negative":                  func(s *Scene) { s.View.Columns = -1 },
		`mesh 1 "joints": a triangle names`:    mesh(func(m *clips.Mesh) { m.Indices = []uint32{0, 1, 1 << 20} }),
		`mesh 1 "joints": skin 3 does not`:     mesh(func(m *clips.Mesh) { m.Skin = 3 }),
		`mesh 1 "joints": it lacks joints or `: mesh(func(m *clips.Mesh) { m.Weights = nil }),
	} {
		s := play(t, "Idle", 2, 0)
		spoil(s)
		assert.ErrorContains(t, Sheet(io.Discard, s), want)
		assert.ErrorContains(t, GIF(io.Discard, s, nil), want)
	}
	s := play(t, "Idle", 20, 0)
	s.View.Width, s.View.Height = maxSide, maxSide
	assert.ErrorContains(t, Sheet(io.Discard, s), "too large")
}

func TestLoneJointIsDrawn(t *testing.T) {
	skeleton, err := anim.NewSkeleton([]anim.Node{{Parent: -1, Rest: anim.Identity()}})
	require.NoError(t, err)
	dot, _ := find(picture(t, still(&clips.Model{Skeleton: skeleton})), coloured)
	assert.Positive(t, dot)
}
