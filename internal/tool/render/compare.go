package render

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/vector"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// Overlay is a frame with the places where its joints were expected.
type Overlay struct {
	Frame
	Expected map[anim.Joint]mgl32.Vec3 // In the world.
	Focus    anim.Joint                // The joint to ring and show close up, or [anim.NoJoint].
	Note     string                    // The close-up's caption.
}

var (
	actualColour   = color.RGBA{R: 214, G: 48, B: 49, A: 255}
	expectedColour = color.RGBA{R: 9, G: 105, B: 218, A: 255}
)

// Compare writes a PNG of expected bones over actual ones, on the pale figure.
// Each overlay has a row: from the front, from the side and close up. The chart
// below has the actual weights as Weight and the expected ones as Desired.
func Compare(w io.Writer, model *clips.Model, overlays []Overlay, chart Chart) error {
	picture, err := compare(model, overlays, chart)
	if err == nil {
		err = png.Encode(w, picture)
	}
	if err != nil {
		return fmt.Errorf("render: %w", err)
	}
	return nil
}

func compare(model *clips.Model, overlays []Overlay, chart Chart) (*image.RGBA, error) {
	if len(overlays) == 0 {
		return nil, errors.New("there are no frames")
	}
	pen, err := newPen(labelSize)
	if err != nil {
		return nil, err
	}

	const legendHeight = 24
	tile := image.Pt(320, 380)
	pitch := tile.Add(image.Pt(1, 1))
	last := &Scene{Chart: chart, Frames: []Frame{overlays[len(overlays)-1].Frame}}
	plot := newPlot(last, pen, 3*pitch.X-1, legendHeight+len(overlays)*pitch.Y-1)
	picture := image.NewRGBA(image.Rectangle{Max: plot.bounds.Max})
	fillRect(picture, picture.Rect, faint)

	for row := range overlays {
		o := &overlays[row]
		for column, panel := range o.panels() {
			scene := &Scene{Model: model, Frames: []Frame{o.Frame}, Chart: chart, View: View{Yaw: panel.yaw, Pitch: 8}}
			p, err := newPainter(scene, tile, false)
			if err != nil {
				return nil, err
			}

			view := p.overlay(o, panel.closeUp)
			fillRect(view, image.Rect(0, 0, pen.width(panel.caption)+12, 20), paper)
			pen.write(view, image.Pt(6, 14), panel.caption, ink, tile.X-12)
			corner := image.Pt(column*pitch.X, legendHeight+row*pitch.Y)
			draw.Draw(picture, view.Rect.Add(corner), view, image.Point{}, draw.Src)
		}
	}

	plot.draw(picture)
	for i := range overlays {
		plot.mark(picture, overlays[i].Time)
	}
	writeLegend(picture, pen, len(chart.Ports) > 0)
	return picture, nil
}

func writeLegend(dst *image.RGBA, pen *pen, hasChart bool) {
	at := image.Pt(6, 16)
	at.X += pen.write(dst, at, "expected", expectedColour, 200)
	at.X += pen.write(dst, at, " over ", ink, 200)
	at.X += pen.write(dst, at, "actual", actualColour, 200)
	if hasChart {
		pen.write(dst, at, ". In the chart of port weights, the line is expected and the area is actual.", ink, 600)
	}
}

// panel is one of the views in an overlay's row.
type panel struct {
	yaw     float64
	closeUp bool
	caption string
}

func (o *Overlay) panels() [3]panel {
	return [3]panel{
		{yaw: 0, caption: fmt.Sprintf("%.3f s, %s", o.Time.Seconds(), o.Caption)},
		{yaw: 90, caption: "from its left"},
		{yaw: o.clearestYaw(), closeUp: true, caption: o.Note},
	}
}

// expects reports whether a joint has an expected place.
func (o *Overlay) expects(j anim.Joint) bool {
	_, known := o.Expected[j]
	return known
}

// gap returns where the joint in focus is, and the way to where it was expected.
func (o *Overlay) gap() (at, way vec) {
	expected, known := o.Expected[o.Focus]
	if !known || o.Focus < 0 || int(o.Focus) >= len(o.Joints) {
		return at, way
	}
	root := o.root()
	at = place(&root, origin(&o.Joints[o.Focus]))
	return at, expected.Sub(at)
}

// clearestYaw looks across the gap, from the side of the figure that the joint is on.
func (o *Overlay) clearestYaw() float64 {
	at, way := o.gap()
	root := o.root()
	across := way.Cross(up)
	if !(across.Len() > 0.3*way.Len()) { // The gap is nearly upright, so any side shows it.
		return DefaultYaw
	}
	if across.Dot(at.Sub(origin(&root))) < 0 {
		across = across.Mul(-1)
	}
	return (math.Atan2(float64(across[0]), float64(across[2])) - heading(&root)) * 180 / math.Pi
}

// overlay paints the painter's one frame and draws both skeletons on it.
func (p *painter) overlay(o *Overlay, closeUp bool) *image.RGBA {
	sh := p.shot
	sh.moveTo(0)
	if closeUp && o.Focus != anim.NoJoint {
		// Zoom in until the gap looks a fifth as long as the figure did, and centre it.
		focus, way := o.gap()
		sh.focal *= clamp(sh.size/(5*way.Len()), 1, 5)
		middle := focus.Add(way.Mul(0.5))
		centre := sh.project(&middle)
		sh.midX = sh.midX + float32(p.raster.width)/2 - centre.x
		sh.midY = sh.midY + float32(p.raster.height)/2 - centre.y
	}

	view := image.NewRGBA(image.Rect(0, 0, p.raster.width/2, p.raster.height/2))
	p.picture(view, image.Point{}, 0)
	veil := color.NRGBA{R: paper.R, G: paper.G, B: paper.B, A: 170}
	draw.Draw(view, view.Rect, image.NewUniform(veil), image.Point{}, draw.Over)

	p.drawSkeleton(view, o, actualColour, 1.5, func(j anim.Joint) vec { return origin(&p.figure.world[j]) })
	p.drawSkeleton(view, o, expectedColour, 1, func(j anim.Joint) vec { return o.Expected[j] })
	return view
}

// drawSkeleton draws the joints that an overlay expects, at the places that at
// gives, with the bones between them and a ring round the one in focus.
func (p *painter) drawSkeleton(dst *image.RGBA, o *Overlay, c color.RGBA, width float32, at func(anim.Joint) vec) {
	s := p.scene.Model.Skeleton
	shown := stickJoints(p.scene.Model)
	brush := brush{Rasterizer: vector.NewRasterizer(dst.Rect.Dx(), dst.Rect.Dy()), camera: &p.shot.camera}

	for j := range anim.Joint(s.Len()) {
		wanted := shown[j] || j == o.Focus
		if !wanted || !o.expects(j) {
			continue
		}
		brush.stroke(at(j), at(j), 1.7*width)
		if parent := s.Parent(j); parent != anim.NoJoint && shown[parent] && o.expects(parent) {
			brush.stroke(at(parent), at(j), width)
		}
	}
	if o.expects(o.Focus) {
		brush.ring(at(o.Focus), 11, 0.8)
	}
	brush.Draw(dst, dst.Rect, image.NewUniform(c), image.Point{})
}
