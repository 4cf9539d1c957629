package main

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/poise/poise/layers"
)

// suite runs the tests inside the game loop, the only place where pixels can be
// read. They need a display.
type suite struct {
	m    *testing.M
	code int
}

func (s *suite) Update() error            { s.code = s.m.Run(); return ebiten.Termination }
func (*suite) Draw(*ebiten.Image)         {}
func (*suite) Layout(int, int) (int, int) { return width, height }

func TestMain(m *testing.M) {
	s := &suite{m: m, code: 1}
	if err := ebiten.RunGame(s); err != nil {
		fmt.Println(err)
	}
	os.Exit(s.code)
}

// Two triangles cross at x = 32, so no order of painting is right. They are so
// close that most pixels are settled by the low byte.
func TestNearestTriangleShows(t *testing.T) {
	p, err := newPainter(64, 64)
	if err != nil {
		t.Fatal(err)
	}
	triangle := func(red, green, middle, slope float32) (vertices []ebiten.Vertex) {
		for _, at := range [][2]float32{{-1, -1}, {140, -1}, {-1, 140}} {
			vertices = append(vertices, ebiten.Vertex{DstX: at[0], DstY: at[1], ColorR: red, ColorG: green, ColorA: 1, Custom0: middle + slope*(at[0]-32)})
		}
		return vertices
	}
	red, green, far := triangle(1, 0, 1, -1e-4), triangle(0, 1, 1, 1e-4), triangle(1, 1, 0.1, 0)
	for order, vertices := range [][]ebiten.Vertex{slices.Concat(red, green, far), slices.Concat(far, green, red)} {
		dst := newTarget(64, 64)
		p.solid(dst, vertices)
		for i := range 64 * 64 {
			x, y, want := i%64, i/64, color.RGBA{G: 255, A: 255}
			if x < 32 {
				want = color.RGBA{R: 255, A: 255}
			}
			if got := dst.At(x, y); got != want {
				t.Fatalf("order %d: pixel %d, %d is %v, want %v", order, x, y, got, want)
			}
		}
	}
}

func testGame(t *testing.T) *game {
	def, err := define(nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := newGame(def, 20, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestPickUndoesProject(t *testing.T) {
	c, want := newCamera(2), mgl32.Vec3{1, 0, -0.5}
	x, y, _ := c.project(want)
	if got := c.pick(int(x+0.5), int(y+0.5)); got.Sub(want).Len() > 0.02 {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The mallet's head is the only strong blue in the picture.
func TestPropIsDrawnAtTheHand(t *testing.T) {
	g := testGame(t)
	c := g.character
	if _, err := c.PointAt(mgl32.Vec3{-3, 2, 2}, layers.PointOptions{}); err != nil {
		t.Fatal(err)
	}
	if err := c.Warp(mgl32.Vec3{-0.5, 0, 0.5}, 0.3); err != nil {
		t.Fatal(err)
	}
	for range 30 {
		if err := c.Tick(g.stepper.Next()); err != nil {
			t.Fatal(err)
		}
		g.presenter.Capture()
	}
	g.clock = c.Now()
	screen, pixels := newTarget(width, height), make([]byte, 4*width*height)
	g.Draw(screen)
	screen.ReadPixels(pixels)
	var count, x, y float64
	for i := range width * height {
		if int(pixels[4*i+2])-int(pixels[4*i]) > 45 {
			count, x, y = count+1, x+float64(i%width), y+float64(i/width)
		}
	}
	wrist := mgl32.TransformCoordinate(c.Pose().Position(g.prop.joint), c.Root().Matrix())
	wristX, wristY, nearness := g.camera.project(wrist)
	metres := math.Hypot(x/count-float64(wristX), y/count-float64(wristY)) / float64(focal*height*nearness)
	if count < 100 || metres > 0.35 {
		t.Errorf("the mallet's head has %g pixels, %.2f m from the wrist", count, metres)
	}
}
