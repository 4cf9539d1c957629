package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
)

// small is a front view that is quick to draw.
var small = View{Pitch: 10, Width: 160, Height: 160}

// play returns a scene of the mannequin in a clip, 20 frames to the second,
// with its root moving forward at a speed.
func play(t testing.TB, name string, frames int, speed float32) *Scene {
	t.Helper()
	m := mannequin.Model()
	c, err := m.Clip(name)
	require.NoError(t, err)
	s, pose := &Scene{Model: m, View: small}, anim.NewPose(m.Skeleton)
	for i := range frames {
		at := time.Duration(i) * time.Second / 20
		pose.Sample(c, at%c.Duration())
		s.Frames = append(s.Frames, Frame{Time: at, Root: mgl32.Translate3D(0, 0, speed*float32(at.Seconds())), Joints: pose.Matrices(nil)})
	}
	return s
}

// still returns a scene of a model at rest.
func still(m *clips.Model) *Scene {
	return &Scene{Model: m, View: small, Frames: []Frame{{Joints: anim.NewPose(m.Skeleton).Matrices(nil)}}}
}

// picture decodes a scene's sheet.
func picture(t *testing.T, s *Scene) *image.RGBA {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, Sheet(&file, s))
	decoded, err := png.Decode(&file)
	require.NoError(t, err)
	rgba := image.NewRGBA(decoded.Bounds())
	draw.Draw(rgba, rgba.Rect, decoded, image.Point{}, draw.Src)
	return rgba
}

// find returns how many pixels match, and their bounds.
func find(p *image.RGBA, match func(color.RGBA) bool) (count int, bounds image.Rectangle) {
	for y := p.Rect.Min.Y; y < p.Rect.Max.Y; y++ {
		for x := p.Rect.Min.X; x < p.Rect.Max.X; x++ {
			if match(p.RGBAAt(x, y)) {
				count, bounds = count+1, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, bounds
}

func crop(p *image.RGBA, left, top, right, bottom int) *image.RGBA {
	return p.SubImage(image.Rect(left, top, right, bottom)).(*image.RGBA)
}

func is(want color.RGBA) func(color.RGBA) bool { return func(c color.RGBA) bool { return c == want } }

func coloured(c color.RGBA) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 20 }
func red(c color.RGBA) bool      { return int(c.R) > int(c.G)+70 && int(c.G) < int(c.B)+10 }
func blue(c color.RGBA) bool     { return int(c.B) > int(c.R)+40 && int(c.B) > int(c.G)+20 }
func teal(c color.RGBA) bool     { return int(c.G) > int(c.R)+50 && c.G >= c.B }

// differing returns the share of pixels in which two pictures visibly differ.
func differing(a, b *image.RGBA, by int) float64 {
	count := 0
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			p, q := a.RGBAAt(a.Rect.Min.X+x, a.Rect.Min.Y+y), b.RGBAAt(b.Rect.Min.X+x, b.Rect.Min.Y+y)
			gap := func(u, v uint8) int { return int(max(u, v) - min(u, v)) }
			if max(gap(p.R, q.R), gap(p.G, q.G), gap(p.B, q.B)) > by {
				count++
			}
		}
	}
	return float64(count) / float64(a.Rect.Dx()*a.Rect.Dy())
}
