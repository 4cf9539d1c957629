package main

import (
	_ "embed"
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed painter.kage
var shaderSource []byte

// The passes of painter.kage.
const (
	passFlat = iota
	passHigh
	passLow
	passSolid
)

// painter draws triangles with a depth test, which Ebitengine lacks. Sorting them
// would go wrong wherever meshes intersect, as a grip and a hand do. Instead, two
// passes that blend by maximum find the high and then the low byte of the
// greatest nearness at each pixel, and a third paints only what is that near.
type painter struct {
	shader    *ebiten.Shader
	high, low *ebiten.Image
	indices   []uint16 // 0, 1, 2 and so on, for as many triangles as one call takes.
}

// newTarget returns an image outside Ebitengine's atlas, where triangles cover
// the same pixels as in any other.
func newTarget(w, h int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, w, h), &ebiten.NewImageOptions{Unmanaged: true})
}

func newPainter(w, h int) (*painter, error) {
	shader, err := ebiten.NewShader(shaderSource)
	if err != nil {
		return nil, err
	}

	p := &painter{shader: shader, high: newTarget(w, h), low: newTarget(w, h), indices: make([]uint16, math.MaxUint16)}
	for i := range p.indices {
		p.indices[i] = uint16(i)
	}
	return p, nil
}

// flat draws triangles over each other, in order.
func (p *painter) flat(dst *ebiten.Image, vertices []ebiten.Vertex) {
	p.pass(dst, vertices, passFlat, ebiten.BlendCopy, nil, nil)
}

// solid draws the nearest triangle at each pixel. A vertex's Custom0 is its
// nearness, which this rescales to fill the 16 bits.
func (p *painter) solid(dst *ebiten.Image, vertices []ebiten.Vertex) {
	least := float32(math.MaxFloat32)
	most := float32(0)
	for i := range vertices {
		least = min(least, vertices[i].Custom0)
		most = max(most, vertices[i].Custom0)
	}
	for i := range vertices {
		vertices[i].Custom0 = (vertices[i].Custom0 - least) / max(most-least, most/1000) * math.MaxUint16
	}

	greatest := ebiten.Blend{BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax}
	p.high.Clear()
	p.low.Clear()
	p.pass(p.high, vertices, passHigh, greatest, nil, nil)
	p.pass(p.low, vertices, passLow, greatest, p.high, nil)
	p.pass(dst, vertices, passSolid, ebiten.BlendSourceOver, p.high, p.low)
}

func (p *painter) pass(
	dst *ebiten.Image, vertices []ebiten.Vertex, pass int, blend ebiten.Blend, high, low *ebiten.Image,
) {
	options := &ebiten.DrawTrianglesShaderOptions{
		Blend:    blend,
		Uniforms: map[string]any{"Pass": pass},
		Images:   [4]*ebiten.Image{high, low},
	}
	for batch := range slices.Chunk(vertices, len(p.indices)) {
		dst.DrawTrianglesShader(batch, p.indices[:len(batch)], p.shader, options)
	}
}
