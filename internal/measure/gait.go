package measure

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Contact is a span in which a foot is planted. In a loop it may start before 0.
type Contact struct{ From, To time.Duration }

// Gait is what a looping clip's feet do.
type Gait struct {
	Velocity exact.Vec    // Of the body over the ground; zero if the clip stands still.
	Contacts [2][]Contact // For the left foot and the right.
}

// Gait measures a loop that plays in place. Its speed comes from its path if
// it has one, else from how fast the planted feet move back.
func (b *Body) Gait(c *anim.Clip, path *Path) Gait {
	var g Gait
	if c.Duration() == 0 {
		return g
	}
	g.Velocity = path.At(c.Duration()).Position.Scale(1 / exact.Seconds(c.Duration()))
	if !b.HasToes() {
		return g
	}
	var toes [2][]exact.Vec
	n := b.sweep(c, 240, func(_ time.Duration, p *anim.Pose) {
		for side, toe := range b.Toes {
			toes[side] = append(toes[side], position(p, toe))
		}
	})
	interval := exact.Seconds(c.Duration()) / float64(n)
	ground := func(side, i int) exact.Vec { return toes[side][i].Sub(toes[side][i+1]).Level().Scale(1 / interval) }

	var low [2][]bool
	var whileLow []exact.Vec
	for side, toe := range b.Toes {
		low[side] = b.low(toes[side][:n], toe)
		for i, down := range low[side] {
			if down {
				whileLow = append(whileLow, ground(side, i))
			}
		}
	}
	typical := median(whileLow)
	if typical.Len() < 10*b.Centimetre() {
		return g
	}

	// A low foot that moves the wrong way is skimming the ground in its swing.
	var planted [2][]exact.Vec
	for side := range toes {
		for i := range low[side] {
			low[side][i] = low[side][i] && ground(side, i).Dot(typical) > exact.Mul(0.3, typical.Dot(typical))
		}
		for _, run := range runs(low[side]) {
			at := func(i int) time.Duration { return exact.Scale(c.Duration(), float64(i)/float64(n)) }
			g.Contacts[side] = append(g.Contacts[side], Contact{From: at(run[0]), To: at(run[1])})
			margin := (run[1] - run[0]) / 5 // The foot is landing or leaving there.
			for i := run[0] + margin; i < run[1]-margin; i++ {
				planted[side] = append(planted[side], ground(side, (i+n)%n))
			}
		}
	}
	if path == nil {
		g.Velocity = pace(planted)
	}
	return g
}

// pace returns the velocity that each foot's samples speak for. In a loosely keyed
// clip the two feet disagree. They then count alike, since the slower stays down
// longer and would outvote the other.
func pace(planted [2][]exact.Vec) exact.Vec {
	left := median(planted[anim.Left])
	right := median(planted[anim.Right])
	if slower := min(left.Len(), right.Len()); slower > 0 && max(left.Len(), right.Len()) > 2*slower {
		return left.Lerp(right, 0.5)
	}
	return median(slices.Concat(planted[:]...))
}

// low marks the samples in which a toe is within a centimetre of its rest
// height, or of its lowest if it never comes down that far.
func (b *Body) low(path []exact.Vec, toe anim.Joint) []bool {
	floor := math.Inf(1)
	for _, p := range path {
		floor = min(floor, p.Y)
	}
	if rest := b.RestPosition(toe).Y; rest > floor && rest-floor < 6*b.Centimetre() {
		floor = rest
	}
	low := make([]bool, len(path))
	for i, p := range path {
		low[i] = p.Y <= floor+b.Centimetre()
	}
	return low
}

// median returns the median of level vectors, axis by axis; zero if there are none.
func median(all []exact.Vec) exact.Vec {
	if len(all) == 0 {
		return exact.Vec{}
	}
	xs := make([]float64, len(all))
	zs := make([]float64, len(all))
	for i, v := range all {
		xs[i] = v.X
		zs[i] = v.Z
	}
	slices.Sort(xs)
	slices.Sort(zs)
	return exact.Vec{X: xs[len(xs)/2], Z: zs[len(zs)/2]}
}

// runs returns the spans of true in a ring, as a first index, negative for a
// span across the seam, and one past the last. Spans with a gap under a tenth
// of the ring are joined, and those under a third of the longest are dropped.
func runs(ring []bool) (spans [][2]int) {
	n := len(ring)
	for i, on := range ring {
		switch last := len(spans) - 1; {
		case !on:
		case last >= 0 && i-spans[last][1] <= n/10:
			spans[last][1] = i + 1
		default:
			spans = append(spans, [2]int{i, i + 1})
		}
	}
	if last := len(spans) - 1; last > 0 && spans[0][0]+n-spans[last][1] <= n/10 {
		spans[0][0], spans = spans[last][0]-n, spans[:last]
	}
	longest := 0
	for _, s := range spans {
		longest = max(longest, s[1]-s[0])
	}
	return slices.DeleteFunc(spans, func(s [2]int) bool { return 3*(s[1]-s[0]) < longest })
}

// Seamless reports whether a clip ends close enough to its first pose to loop.
func (b *Body) Seamless(c *anim.Clip) bool {
	p := anim.NewPose(b.Skeleton)
	p.Sample(c, 0)
	first := p.Matrices(nil)
	p.Sample(c, c.Duration())
	for j, m := range p.Matrices(nil) {
		if exact.V(mgl32.Vec3(m[12:15])).Sub(exact.V(mgl32.Vec3(first[j][12:15]))).Len() > b.Centimetre()/2 {
			return false
		}
	}
	return true
}
