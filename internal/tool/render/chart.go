package render

import (
	"cmp"
	"image"
	"math"
	"strconv"
	"time"
)

// The chart's layout, in pixels.
const (
	laneHeight  = 18
	laneGap     = 3
	chartTop    = 8
	axisSpace   = 20
	chartMargin = 8
	tickSpacing = 64
)

// plot is a chart laid out: a lane for each port, over a time axis.
type plot struct {
	*Chart
	pen      *pen
	duration time.Duration
	bounds   image.Rectangle // Empty if there are no ports.
	lanes    image.Rectangle
}

// newPlot lays out a scene's chart across a picture, from the row top down.
func newPlot(s *Scene, pen *pen, width, top int) *plot {
	p := &plot{Chart: &s.Chart, pen: pen, bounds: image.Rect(0, top, width, top)}
	if s.View.Camera == Face {
		p.Chart = &Chart{}
	}
	if len(p.Ports) == 0 {
		return p
	}

	p.duration = max(cmp.Or(p.Duration, s.Frames[len(s.Frames)-1].Time), time.Millisecond)
	labels := 0
	for _, name := range p.Ports {
		labels = max(labels, min(pen.width(name), width/3))
	}

	height := len(p.Ports)*(laneHeight+laneGap) - laneGap
	left := 2*chartMargin + labels
	p.lanes = image.Rect(left, top+chartTop, max(width-2*chartMargin, left+1), top+chartTop+height)
	p.bounds.Max.Y = p.lanes.Max.Y + axisSpace
	return p
}

// column returns the x of a time.
func (p *plot) column(t time.Duration) int {
	return p.lanes.Min.X + int(clamp(float32(t)/float32(p.duration), 0, 1)*float32(p.lanes.Dx()-1)+0.5)
}

func (p *plot) draw(dst *image.RGBA) {
	if p.bounds.Empty() {
		return
	}
	fillRect(dst, p.bounds, paper)
	fillRect(dst, image.Rect(0, p.bounds.Min.Y, p.bounds.Max.X, p.bounds.Min.Y+1), faint)
	for port, name := range p.Ports {
		lane := p.lanes
		lane.Min.Y += port * (laneHeight + laneGap)
		lane.Max.Y = lane.Min.Y + laneHeight
		p.pen.write(dst, image.Pt(chartMargin, lane.Max.Y-5), name, ink, lane.Min.X-2*chartMargin)
		p.drawLane(dst, lane, port)
	}
	p.drawAxis(dst)
}

func (p *plot) drawLane(dst *image.RGBA, lane image.Rectangle, port int) {
	fillRect(dst, lane, faint)
	line, area := portColour(port)

	weights := resample(p.Weight[port], lane.Dx())
	var desired []float32
	if p.Desired != nil {
		desired = resample(p.Desired[port], lane.Dx())
	}
	full := float32(1) // An additive port may pass 1.
	for _, w := range append(desired, weights...) {
		full = max(full, w)
	}

	// The top pixel of each column is shaded by how much of it the weight fills.
	for i, w := range weights {
		x := lane.Min.X + i
		height := w / full * laneHeight
		for y := 0; float32(y) < height; y++ {
			dst.SetRGBA(x, lane.Max.Y-1-y, mix(faint, area, min(height-float32(y), 1)))
		}
	}

	// Each column of the line reaches to the one before, so that a jump leaves no gap.
	row := func(w float32) int { return lane.Max.Y - 1 - int(w/full*(laneHeight-1)+0.5) }
	for i, w := range desired {
		x := lane.Min.X + i
		before := desired[max(i-1, 0)]
		if w > 0 || before > 0 {
			fillRect(dst, image.Rect(x, row(max(w, before)), x+1, row(min(w, before))+1), line)
		}
	}
}

// resample returns n values across the samples, each the greatest in its
// stretch so that a weight that lasts one tick still shows.
func resample(samples []float32, n int) []float32 {
	if len(samples) == 0 {
		return nil
	}

	values := make([]float32, n)
	last := len(samples) - 1
	sample := func(i int) float32 { return clamp(samples[min(i, last)], 0, math.MaxFloat32) }
	step := float64(last) / float64(max(n-1, 1))
	for i := range values {
		whole, fraction := math.Modf(float64(i) * step)
		values[i] = sample(int(whole))*float32(1-fraction) + sample(int(whole)+1)*float32(fraction)
	}

	if step > 1 {
		for k := range samples {
			i := min(int(float64(k)/step+0.5), n-1)
			values[i] = max(values[i], sample(k))
		}
	}
	return values
}

func (p *plot) drawAxis(dst *image.RGBA) {
	seconds := round(p.duration.Seconds() * tickSpacing / float64(p.lanes.Dx()))
	step := max(time.Duration(math.Round(min(seconds, 1e9)*1e6))*time.Microsecond, time.Microsecond)

	for n := range p.duration/step + 1 {
		x := p.column(n * step)
		label := strconv.FormatFloat((n*step).Seconds(), 'g', 6, 64) + " s"
		fillRect(dst, image.Rect(x, p.lanes.Max.Y, x+1, p.lanes.Max.Y+4), muted)
		width := p.pen.width(label)
		left := min(x-width/2, p.bounds.Max.X-width-1)
		p.pen.write(dst, image.Pt(left, p.lanes.Max.Y+15), label, muted, width)
	}
}

// cursor draws a line through the lanes at a time.
func (p *plot) cursor(dst *image.RGBA, t time.Duration) {
	if !p.bounds.Empty() {
		x := p.column(t)
		fillRect(dst, image.Rect(x, p.lanes.Min.Y, x+1, p.lanes.Max.Y), ink)
		p.pointer(dst, x)
	}
}

// mark is a lighter cursor, for when there are many.
func (p *plot) mark(dst *image.RGBA, t time.Duration) {
	if !p.bounds.Empty() {
		x := p.column(t)
		for y := p.lanes.Min.Y; y < p.lanes.Max.Y; y += 3 {
			dst.SetRGBA(x, y, muted)
		}
		p.pointer(dst, x)
	}
}

func (p *plot) pointer(dst *image.RGBA, x int) {
	for i := range 4 {
		fillRect(dst, image.Rect(x-i, p.lanes.Min.Y-2-i, x+i+1, p.lanes.Min.Y-1-i), ink)
	}
}
