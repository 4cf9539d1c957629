package render

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// pen writes labels.
type pen struct{ face font.Face }

// The sizes of text, in pixels.
const (
	labelSize    = 12
	subtitleSize = 17
)

func newPen(size float64) (*pen, error) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, fmt.Errorf("the font: %w", err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, fmt.Errorf("the font: %w", err)
	}
	return &pen{face: face}, nil
}

func (p *pen) width(text string) int { return font.MeasureString(p.face, text).Ceil() }

// write draws text from a point on its baseline, cut to at most limit pixels,
// and returns its width.
func (p *pen) write(dst *image.RGBA, at image.Point, text string, c color.RGBA, limit int) int {
	if p.width(text) > limit {
		fits := ""
		for end := range text {
			if p.width(text[:end]+"…") > limit {
				break
			}
			fits = text[:end] + "…"
		}
		text = fits
	}

	d := font.Drawer{Dst: dst, Src: image.NewUniform(c), Face: p.face, Dot: fixed.P(at.X, at.Y)}
	d.DrawString(text)
	return p.width(text)
}

// subtitle writes any text on a dark band, in the middle of the foot of an area.
func (p *pen) subtitle(dst *image.RGBA, area image.Rectangle, text string) {
	const margin, padding = 10, 7
	if text == "" {
		return
	}

	width := min(p.width(text), area.Dx()-2*padding)
	baseline := image.Pt(area.Min.X+(area.Dx()-width)/2, area.Max.Y-margin-padding)
	band := image.Rect(-padding, -subtitleSize, width+padding, padding).Add(baseline)
	fillRect(dst, band, ink)
	p.write(dst, baseline, text, paper, width)
}

func fillRect(dst *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(dst, r, image.NewUniform(c), image.Point{}, draw.Src)
}
