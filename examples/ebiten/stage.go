package main

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
)

// oversample is how many pixels are drawn along each of the window's, to smooth edges.
const oversample = 2

var (
	sun      = mgl32.Vec3{0.5, 1, 0.7}.Normalize()
	backdrop = mgl32.Vec3{0.15, 0.17, 0.21}
)

// stage lights and projects a frame's triangles, and draws them over a floor.
type stage struct {
	camera              *camera
	floor, shade, solid []ebiten.Vertex // Three for each triangle.
	canvas, shadow      *ebiten.Image
	painter             *painter
}

func newStage() (*stage, error) {
	const w, h = oversample * width, oversample * height
	p, err := newPainter(w, h)
	if err != nil {
		return nil, err
	}
	return &stage{canvas: newTarget(w, h), shadow: newTarget(w, h), painter: p}, nil
}

func (s *stage) begin(c *camera) {
	s.camera = c
	s.floor = s.floor[:0]
	s.shade = s.shade[:0]
	s.solid = s.solid[:0]
	s.addFloor(c)
}

// addFloor lays chequered tiles round what the camera looks at.
func (s *stage) addFloor(c *camera) {
	const reach = 14 // In tiles, by when the floor has faded out.
	tile := c.size / 2.4
	x0 := int(c.ground.X() / tile)
	z0 := int(c.ground.Z() / tile)

	for x := x0 - reach; x <= x0+reach; x++ {
		for z := z0 - reach; z <= z0+reach; z++ {
			corner := func(dx, dz int) ebiten.Vertex {
				p := mgl32.Vec3{float32(x+dx) * tile, 0, float32(z+dz) * tile}
				lift := max(1-p.Sub(c.ground).Len()/(reach*tile), 0) * (0.24 + 0.05*float32((x+z)&1))
				return s.vertex(p, backdrop.Add(mgl32.Vec3{lift, lift, lift}))
			}
			a := corner(0, 0)
			b := corner(1, 1)
			s.floor = appendVisible(s.floor, a, corner(0, 1), b)
			s.floor = appendVisible(s.floor, a, b, corner(1, 0))
		}
	}
}

func (s *stage) vertex(p, rgb mgl32.Vec3) ebiten.Vertex {
	x, y, nearness := s.camera.project(p)
	return ebiten.Vertex{
		DstX: oversample * x, DstY: oversample * y, Custom0: nearness,
		ColorR: rgb[0], ColorG: rgb[1], ColorB: rgb[2], ColorA: 1,
	}
}

func appendVisible(dst []ebiten.Vertex, a, b, c ebiten.Vertex) []ebiten.Vertex {
	if min(a.Custom0, b.Custom0, c.Custom0) > 0 {
		return append(dst, a, b, c)
	}
	return dst
}

// add takes a mesh in world space, with a linear colour. Without normals, it is faceted.
func (s *stage) add(positions, normals []mgl32.Vec3, indices []uint32, paint mgl32.Vec3) {
	for ; len(indices) >= 3; indices = indices[3:] {
		p := [3]mgl32.Vec3{positions[indices[0]], positions[indices[1]], positions[indices[2]]}
		face := p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))
		var v [3]ebiten.Vertex
		if face.Dot(s.camera.eye.Sub(p[0])) > 0 {
			for k := range v {
				normal := face
				if len(normals) > 0 {
					normal = normals[indices[k]]
				}
				v[k] = s.vertex(p[k], s.lit(paint, normal.Normalize()))
			}
			s.solid = appendVisible(s.solid, v[0], v[1], v[2])
		}

		// What faces the sun is slid along its rays to the floor, as a shadow.
		if face.Dot(sun) > 0 {
			for k := range v {
				v[k] = s.vertex(p[k].Sub(sun.Mul(p[k].Y()/sun.Y())), mgl32.Vec3{})
			}
			s.shade = appendVisible(s.shade, v[0], v[1], v[2])
		}
	}
}

// lit returns the colour on the screen under the sun, the sky and a lamp on the camera.
func (s *stage) lit(paint, normal mgl32.Vec3) mgl32.Vec3 {
	light := 0.65*max(normal.Dot(sun), 0) + 0.12 + 0.06*normal.Y() + 0.25*max(-normal.Dot(s.camera.ahead), 0)
	for i, x := range paint {
		paint[i] = float32(math.Sqrt(float64(min(x*light, 1)))) // Close to sRGB.
	}
	return paint
}

// boxIndices are the triangles of a box whose corners are numbered by their signs: x is the low bit.
var boxIndices = []uint32{
	0, 2, 3, 0, 3, 1, // -Z
	4, 5, 7, 4, 7, 6, // +Z
	0, 1, 5, 0, 5, 4, // -Y
	2, 6, 7, 2, 7, 3, // +Y
	0, 4, 6, 0, 6, 2, // -X
	1, 3, 7, 1, 7, 5, // +X
}

// addBox adds the cube from -1 to 1, transformed.
func (s *stage) addBox(m mgl32.Mat4, paint mgl32.Vec3) {
	var corners [8]mgl32.Vec3
	for i := range corners {
		sign := func(bit int) float32 { return float32(2*(i>>bit&1) - 1) }
		corners[i] = m.Mul4x1(mgl32.Vec4{sign(0), sign(1), sign(2), 1}).Vec3()
	}
	s.add(corners[:], nil, boxIndices, paint)
}

func (s *stage) end(screen *ebiten.Image) {
	sky := backdrop.Mul(255)
	s.canvas.Fill(color.RGBA{R: uint8(sky[0]), G: uint8(sky[1]), B: uint8(sky[2]), A: 255})
	s.painter.flat(s.canvas, s.floor)

	s.shadow.Clear() // A layer of its own, so that overlapping triangles darken only once.
	s.painter.flat(s.shadow, s.shade)
	var faint, shrink ebiten.DrawImageOptions
	faint.ColorScale.ScaleAlpha(0.3)
	s.canvas.DrawImage(s.shadow, &faint)

	s.painter.solid(s.canvas, s.solid)
	shrink.GeoM.Scale(1.0/oversample, 1.0/oversample)
	shrink.Filter = ebiten.FilterLinear
	screen.DrawImage(s.canvas, &shrink)
}
