package render

import "github.com/poise/poise/internal/exact"

const (
	hollowReach = 0.035 // How far round a point its surroundings lie, in head sizes.
	hollowDepth = 0.16  // How far behind them it is darkest, in head sizes.
	hollowShade = 0.8   // How much of its light it then loses.
)

// hollows darkens what lies deeper than its surroundings, such as the inside of a mouth
// (Luft, Colditz and Deussen, "Image enhancement by unsharp masking the depth buffer", 2006).
type hollows struct {
	width, height int
	depth, filled []float32 // By pixel, and blurred. Their ratio leaves the backdrop out of the mean.
	scratch       []float32
	size          float32
}

func newHollows(r *raster) *hollows {
	n := r.width / 2 * (r.height / 2)
	return &hollows{
		width:   r.width / 2,
		height:  r.height / 2,
		depth:   make([]float32, n),
		filled:  make([]float32, n),
		scratch: make([]float32, n),
	}
}

// find measures the surroundings of each pixel of a drawn raster.
func (h *hollows) find(r *raster, s *shot) {
	h.size = s.size
	clear(h.depth)
	clear(h.filled)
	for i := range h.depth {
		if nearness := r.nearness[2*(i/h.width)*r.width+2*(i%h.width)]; nearness > 0 {
			h.depth[i] = 1 / nearness
			h.filled[i] = 1
		}
	}

	radius := max(int(hollowReach*s.size*s.focal/s.offset.Len()/2), 1)
	for _, values := range [...][]float32{h.depth, h.filled, h.depth, h.filled} {
		for y := range h.height {
			sumAlong(h.scratch[y*h.width:], values[y*h.width:], h.width, 1, radius)
		}
		for x := range h.width {
			sumAlong(values[x:], h.scratch[x:], h.height, h.width, radius)
		}
	}
}

// sumAlong gives each of n values, which are step apart, the sum of those within a radius.
func sumAlong(dst, src []float32, n, step, radius int) {
	sum := 0.0
	for i := -radius; i < n; i++ {
		if entering := i + radius; entering < n {
			sum += float64(src[entering*step])
		}
		if leaving := i - radius - 1; leaving >= 0 {
			sum -= float64(src[leaving*step])
		}
		if i >= 0 {
			dst[i*step] = float32(sum)
		}
	}
}

// at returns the fraction of its light that a drawn sample keeps.
func (h *hollows) at(r *raster, x, y int) float32 {
	pixel := y/2*h.width + x/2
	behind := 1/r.nearness[y*r.width+x] - h.depth[pixel]/h.filled[pixel]
	return 1 - hollowShade*float32(exact.Smoothstep(float64(clamp(behind/(hollowDepth*h.size), 0, 1))))
}
