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
	pen, err := newPen()
	if err != nil {
		return nil, err
	}
	const legend = 24
	tile := image.Pt(320, 380)
	pitch := tile.Add(image.Pt(1, 1))
	plot := newPlot(&Scene{
		Chart:  chart,
		Frames: []Frame{overlays[len(overlays)-1].Frame},
	}, pen, 3*pitch.X-1, legend+len(overlays)*pitch.Y-1)
	picture := image.NewRGBA(image.Rectangle{Max: plot.bounds.Max})
	fillRect(picture, picture.Rect, faint)
	for row := range overlays {
		o := &overlays[row]
		for column, yaw := range []float64{0, 90, 0} {
			closeUp := column == 2
			if closeUp {
				yaw = o.clearestYaw()
			}
			p, err := newPainter(&Scene{
				Model:  model,
				Frames: []Frame{o.Frame},
				Chart:  chart,
				View:   View{Yaw: yaw, Pitch: 8},
			}, tile, false)
			if err != nil {
				return nil, err
			}
			view := p.overlay(o, closeUp)
			caption := [...]string{fmt.Sprintf("%.3f s, %s", o.Time.Seconds(), o.Caption), "from its left", o.Note}[column]
			fillRect(view, image.Rect(0, 0, pen.width(caption)+12, 20), paper)
			pen.write(view, image.Pt(6, 14), caption, ink, tile.X-12)
			draw.Draw(picture, view.Rect.Add(image.Pt(column*pitch.X, legend+row*pitch.Y)), view, image.Point{}, draw.Src)
		}
	}
	plot.draw(picture)
	for i := range overlays {
		plot.mark(picture, overlays[i].Time)
	}
	at := image.Pt(6, 16)
	at.X += pen.write(picture, at, "expected", expectedColour, 200)
	at.X += pen.write(picture, at, " over ", ink, 200)
	at.X += pen.write(picture, at, "actual", actualColour, 200)
	if len(chart.Ports) > 0 {
		pen.write(picture, at, ". In the chart of port weights, the line is expected and the area is actual.", ink, 600)
	}
	return picture, nil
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
	if !(across.Len() > 0.3*way.Len()) {
		return DefaultYaw
	}
	if across.Dot(at.Sub(origin(&root))) < 0 {
		across = across.Mul(-1)
	}
	return (math.Atan2(float64(across[0]), float64(across[2])) - math.Atan2(float64(root[8]), float64(root[10]))) * 180 / math.Pi
}

// overlay paints the painter's one frame and draws both skeletons on it.
func (p *painter) overlay(o *Overlay, closeUp bool) *image.RGBA {
	sh := p.shot
	sh.moveTo(0)
	focus, way := o.gap()
	if closeUp && o.Focus != anim.NoJoint {
		sh.focal *= clamp(sh.size/(5*way.Len()), 1, 5)
		centre := sh.project(new(focus.Add(way.Mul(0.5))))
		sh.midX = sh.midX + float32(p.raster.width)/2 - centre.x
		sh.midY = sh.midY + float32(p.raster.height)/2 - centre.y
	}
	view := image.NewRGBA(image.Rect(0, 0, p.raster.width/2, p.raster.height/2))
	p.picture(view, image.Point{}, 0)
	draw.Draw(view, view.Rect, image.NewUniform(color.NRGBA{
		R: paper.R,
		G: paper.G,
		B: paper.B,
		A: 170,
	}), image.Point{}, draw.Over)

	s := p.scene.Model.Skeleton
	shown := stickJoints(p.scene.Model)
	skeleton := func(c color.RGBA, width float32, at func(anim.Joint) vec) {
		brush := brush{Rasterizer: vector.NewRasterizer(view.Rect.Dx(), view.Rect.Dy()), camera: &sh.camera}
		for j := range anim.Joint(s.Len()) {
			if _, known := o.Expected[j]; !known || !shown[j] && j != o.Focus {
				continue
			}
			brush.stroke(at(j), at(j), 1.7*width)
			if parent := s.Parent(j); parent != anim.NoJoint && shown[parent] {
				if _, known := o.Expected[parent]; known {
					brush.stroke(at(parent), at(j), width)
				}
			}
		}
		if _, known := o.Expected[o.Focus]; known {
			brush.ring(at(o.Focus), 11, 0.8)
		}
		brush.Draw(view, view.Rect, image.NewUniform(c), image.Point{})
	}
	skeleton(actualColour, 1.5, func(j anim.Joint) vec { return origin(&p.figure.world[j]) })
	skeleton(expectedColour, 1, func(j anim.Joint) vec { return o.Expected[j] })
	return view
}

// brush draws flat marks at places in the world. Its lengths are pixels.
type brush struct {
	*vector.Rasterizer
	camera *camera
}

// pixel reports false for a point so far out of view that drawing to it would be slow.
func (b brush) pixel(p vec) (mgl32.Vec2, bool) {
	v := b.camera.project(&p)
	return mgl32.Vec2{v.x / 2, v.y / 2}, v.nearness > 0 && abs(v.x)+abs(v.y) < 3e4
}

// stroke adds a line with round ends.
func (b brush) stroke(from, to vec, radius float32) {
	p, seen := b.pixel(from)
	q, seenToo := b.pixel(to)
	if seen && seenToo {
		b.capsule(p, q, radius, 1)
	}
}

func (b brush) ring(centre vec, radius, width float32) {
	if p, seen := b.pixel(centre); seen {
		b.capsule(p, p, radius+width, 1)
		b.capsule(p, p, radius-width, -1)
	}
}

// capsule adds an outline. One that winds the other way cuts a hole.
func (b brush) capsule(p, q mgl32.Vec2, radius float32, winding float64) {
	const half = 12
	start := math.Atan2(float64(q[1]-p[1]), float64(q[0]-p[0])) + math.Pi/2
	for end, centre := range []mgl32.Vec2{p, q} {
		for i := range half + 1 {
			sin, cos := math.Sincos(start + winding*math.Pi*(float64(end)+float64(i)/half))
			x := centre[0] + radius*float32(cos)
			y := centre[1] + radius*float32(sin)
			if end+i == 0 {
				b.MoveTo(x, y)
			} else {
				b.LineTo(x, y)
			}
		}
	}
	b.ClosePath()
}
