package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encoded(t *testing.T, s *Scene) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, GIF(&file, s, nil))
	return file.Bytes()
}

// watch returns what a viewer shows for each frame of a scene's film.
func watch(t *testing.T, s *Scene) (*gif.GIF, []*image.RGBA) {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(encoded(t, s)))
	require.NoError(t, err)
	var shown []*image.RGBA
	screen := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for _, part := range g.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
		shown = append(shown, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return g, shown
}

func TestFilmShowsWhatWasPainted(t *testing.T) {
	s := play(t, "Walk", 8, 1.3)
	g, shown := watch(t, s)
	assert.Equal(t, slices.Repeat([]int{5}, 8), g.Delay)
	assert.Zero(t, g.LoopCount)
	p, err := newPainter(s, image.Pt(160, 160), true)
	require.NoError(t, err)
	for i, got := range shown {
		want := image.NewRGBA(got.Rect)
		p.paint(want, image.Point{}, i)
		assert.Zero(t, differing(want, got, 40), "frame %d", i)
		assert.Less(t, differing(want, got, 12), 0.02, "frame %d", i)
	}
}

func TestFilmIsRepeatableAndStillnessIsCheap(t *testing.T) {
	s := play(t, "Idle", 1, 0)
	one := encoded(t, s)
	assert.Equal(t, one, encoded(t, s))
	for i := range 10 {
		s.Frames = append(s.Frames, s.Frames[0])
		s.Frames[i+1].Time = time.Duration(i+1) * time.Second
	}
	assert.Less(t, len(encoded(t, s))-len(one), 10*400, "only the time changes")
}

func TestCursorCrossesTheChart(t *testing.T) {
	s := play(t, "Idle", 3, 0)
	s.Chart = Chart{Ports: []string{"talk"}, Weight: [][]float32{{0, 1}}}
	_, shown := watch(t, s)
	var at []int
	for _, p := range shown {
		_, cursor := find(crop(p, 35, 160+chartTop, 160, 160+chartTop+laneHeight), is(ink))
		require.Equal(t, image.Pt(1, laneHeight), cursor.Size())
		at = append(at, cursor.Min.X)
	}
	assert.Greater(t, at[2]-at[0], 90)
	assert.InDelta(t, (at[0]+at[2])/2, at[1], 1)
}

func TestCameraKeepsUpWithAWarp(t *testing.T) {
	s := play(t, "Jog", 12, 2.8)
	s.View.Yaw = 90
	for i := range s.Frames[6:] {
		s.Frames[6+i].Root = mgl32.Translate3D(0, 0, 40).Mul4(s.Frames[6+i].Root)
	}
	_, shown := watch(t, s)
	for _, p := range shown {
		assertFramed(t, p, coloured)
	}
}

func TestCameraEasesASuddenStart(t *testing.T) {
	frames := make([]Frame, 60)
	for i := range frames {
		frames[i] = Frame{Time: time.Duration(i) * time.Second / 20, Root: mgl32.Translate3D(0, 0, 0.065*float32(max(i-30, 0)))}
	}
	var roots []vec
	for i := range frames {
		roots = append(roots, origin(&frames[i].Root))
	}
	path := smoothed(frames, roots, 0.26)
	for i := 1; i < 48; i++ {
		assert.Less(t, abs(path[i+1][2]-2*path[i][2]+path[i-1][2]), float32(0.065/5), "frame %d", i)
	}
	assert.InDelta(t, frames[45].Root[14], path[45][2], 1e-4, "at a steady speed it does not trail")
}

func TestDelays(t *testing.T) {
	for _, tc := range []struct {
		name         string
		rate, frames int
		want         []uint16
	}{
		{"one frame", 1, 1, []uint16{10}},
		{"30 a second does not drift", 30, 7, []uint16{3, 4, 3, 3, 4, 3, 3}},
		{"100 a second is thinned", 100, 6, []uint16{2, 0, 2, 0, 2, 0}},
	} {
		frames := make([]Frame, tc.frames)
		for i := range frames {
			frames[i].Time = time.Minute + time.Duration(i)*time.Second/time.Duration(tc.rate)
		}
		assert.Equal(t, tc.want, delays(frames), tc.name)
	}
}

func TestProgressAndWriteErrors(t *testing.T) {
	s, calls := play(t, "Idle", 3, 0), 0
	s.Frames[1].Time = 0
	require.NoError(t, GIF(io.Discard, s, func() { calls++ }))
	assert.Equal(t, 3, calls, "a frame that is left out counts too")

	r, w := io.Pipe()
	require.NoError(t, r.Close())
	assert.ErrorIs(t, GIF(w, s, nil), io.ErrClosedPipe)
	assert.ErrorIs(t, Sheet(w, s), io.ErrClosedPipe)
}

func TestPaletteHoldsManyColours(t *testing.T) {
	for _, colours := range []int{1, 12, 3000} {
		counted := census{}
		for i := range colours {
			counted[keyOf(uint8(i*7), uint8(i/12), 100)]++
		}
		p := newPalette(counted, 9, 1)
		assert.LessOrEqual(t, len(p.colours), 256)
		assert.Equal(t, paper, p.colours[p.index(paper.R, paper.G, paper.B)])
		for key := range counted {
			want := channelsOf(key)
			got := p.colours[p.index(want[0], want[1], want[2])]
			require.InDeltaSlice(t, want[:], []uint8{got.R, got.G, got.B}, 20)
		}
	}
}

// BenchmarkFilm draws one second of walking at the default size.
func BenchmarkFilm(b *testing.B) {
	s := play(b, "Walk", 20, 1.3)
	s.View = View{}
	var file bytes.Buffer
	for b.Loop() {
		file.Reset()
		require.NoError(b, GIF(&file, s, nil))
	}
	b.ReportMetric(float64(file.Len()), "bytes")
}

func TestAPortraitAndASubtitleLeaveTheFigureAsItWas(t *testing.T) {
	s := play(t, "Walk", 2, 1.3)
	_, plain := watch(t, s)
	s.View.Portrait = true
	s.Frames[1].Subtitle = "Hello"
	g, shown := watch(t, s)
	require.Equal(t, 320, g.Config.Width)

	figure := image.NewRGBA(plain[0].Rect)
	draw.Draw(figure, figure.Rect, shown[0], image.Pt(160, 0), draw.Src)
	assert.Zero(t, differing(plain[0], figure, 40))

	const dark = 64
	assert.Greater(t, shown[0].RGBAAt(160, 149).R, uint8(dark))
	assert.Less(t, shown[1].RGBAAt(160, 149).R, uint8(dark), "the subtitle's band")
}
