package render

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // For image.Decode, as is the next.
	"math"

	_ "golang.org/x/image/webp" // For EXT_texture_webp.

	"github.com/poise/poise/clips"
)

// maxTexels bounds all of a model's textures together, which then take 1.3 GiB.
const maxTexels = 1 << 28

// texture is a decoded picture, and copies that are each half as wide as the last.
type texture struct {
	levels []*image.NRGBA
	wrap   [2]clips.Wrap
}

// decodeTextures returns the textures of a model's meshes. One that cannot be decoded is nil.
func decodeTextures(m *clips.Model, warn func(error)) map[*clips.Texture]*texture {
	all := map[*clips.Texture]*texture{nil: nil}
	room := int64(maxTexels)
	for i := range m.Meshes {
		source := m.Meshes[i].Texture
		if _, done := all[source]; done {
			continue
		}

		t, err := decodeTexture(source, &room)
		if err != nil && warn != nil {
			warn(fmt.Errorf("mesh %d %q: its texture is not drawn: %w", i, m.Meshes[i].Name, err))
		}
		all[source] = t
	}
	return all
}

// decodeTexture takes the picture's texels from room.
func decodeTexture(source *clips.Texture, room *int64) (*texture, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(source.Image))
	if err != nil {
		return nil, err
	}
	texels := int64(size.Width) * int64(size.Height)
	if texels == 0 || texels > *room {
		return nil, fmt.Errorf("there is no room for %d × %d texels", size.Width, size.Height)
	}
	*room -= texels

	picture, _, err := image.Decode(bytes.NewReader(source.Image))
	if err != nil {
		return nil, err
	}
	level := image.NewNRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(level, level.Rect, picture, picture.Bounds().Min, draw.Src)

	t := &texture{levels: []*image.NRGBA{level}, wrap: source.Wrap}
	for min(level.Rect.Dx(), level.Rect.Dy()) > 1 {
		level = halve(level)
		t.levels = append(t.levels, level)
	}
	return t, nil
}

// halve averages each square of four texels. Unlike package draw, it keeps the
// colours of clear texels, which an opaque material shows.
func halve(src *image.NRGBA) *image.NRGBA {
	dst := image.NewNRGBA(image.Rectangle{Max: src.Rect.Max.Div(2)})
	for y := range dst.Rect.Dy() {
		upper := src.Pix[2*y*src.Stride:]
		lower := upper[src.Stride:]
		for i := range dst.Stride {
			k := i/4*8 + i%4
			dst.Pix[y*dst.Stride+i] = uint8((int(upper[k]) + int(upper[k+4]) + int(lower[k]) + int(lower[k+4]) + 2) / 4)
		}
	}
	return dst
}

// levelFor returns the copy whose texels are nearest in size to samples, where one sample covers
// a fraction of the picture.
func (t *texture) levelFor(fraction float32) uint8 {
	size := t.levels[0].Rect.Max
	_, exponent := math.Frexp(float64(fraction) * float64(size.X) * float64(size.Y))
	return uint8(min(max(exponent/2, 0), len(t.levels)-1))
}

// at returns the linear colour at a place, blended from the four texels round it.
func (t *texture) at(u, v float32, level uint8) (colour [4]float32) {
	picture := t.levels[level]
	left, right, across := neighbours(u, picture.Rect.Dx(), t.wrap[0])
	top, bottom, down := neighbours(v, picture.Rect.Dy(), t.wrap[1])

	add := func(x, y int, weight float32) {
		texel := picture.Pix[y*picture.Stride+4*x:][:4]
		colour[0] += weight * linearOf[texel[0]]
		colour[1] += weight * linearOf[texel[1]]
		colour[2] += weight * linearOf[texel[2]]
		colour[3] += weight * float32(texel[3]) / 255
	}
	add(left, top, (1-across)*(1-down))
	add(right, top, across*(1-down))
	add(left, bottom, (1-across)*down)
	add(right, bottom, across*down)
	return colour
}

// neighbours returns which of n texels lie to each side of a place, and the weight of the second.
func neighbours(at float32, n int, wrap clips.Wrap) (first, second int, weight float32) {
	const far = 1 << 24 // Beyond this a float32 tells no texels apart.
	x := clamp(at*float32(n)-0.5, -far, far)
	whole := floor(x)
	return wrapped(int(whole), n, wrap), wrapped(int(whole)+1, n, wrap), x - whole
}

func wrapped(i, n int, wrap clips.Wrap) int {
	switch {
	case i >= 0 && i < n:
		return i
	case wrap == clips.WrapClamp:
		return min(max(i, 0), n-1)
	case wrap == clips.WrapMirror:
		i = wrapped(i, 2*n, clips.WrapRepeat)
		return min(i, 2*n-1-i)
	}
	return (i%n + n) % n
}
