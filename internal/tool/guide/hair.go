package guide

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

var (
	hairColour  = rgb(0x6e3420)
	sheenColour = rgb(0x9a5230)
	tieColour   = rgb(0xf2b53a)
)

// onScalp returns the place at a height above the skull, in a direction from its middle.
func onScalp(direction exact.Vec, height float64) exact.Vec {
	radii := vec(headRadius+height, crownHeight+height, headRadius+0.003+height)
	return vec(0, equator, 0.001).Add(direction.Unit().Times(radii))
}

// bearing returns a direction that is some degrees round to the left from the front, and some up.
func bearing(round, up float64) exact.Vec {
	sin, cos := exact.Sincos(exact.Radians(up))
	return exact.Heading(exact.Radians(round)).Scale(cos).Add(vec(0, sin, 0))
}

func addHair(s *surface) {
	addScalp(s)
	addFringe(s)
	addPonytail(s)
	s.pair(func(int) { addEar(s) })
}

// hairline returns how many degrees up the hair begins, at some degrees round from the front.
func hairline(round float64) float64 {
	return 38 - 42*ramp(30, 84, round) - 44*ramp(98, 150, round)
}

// addScalp adds hair that is combed from the hairline to the ponytail, in ridges.
func addScalp(s *surface) {
	const rows, columns, perRidge = 22, 96, 6
	gathered := bearing(180, 52)
	head := rigid("head")
	s.add(sheet{
		rows:    rows,
		columns: columns,
		closed:  true,
		vertex: func(row, column int) vertex {
			round := 360*float64(column)/columns - 180
			t := fraction(row, rows)
			t *= exact.Lerp(0.25, 1, t)
			ridge := arch(2*float64(column%perRidge)/perRidge - 1)

			direction := bearing(round, hairline(math.Abs(round))).Lerp(gathered, t)
			height := -0.004 + arch(1-min(t/0.12, 1))*(0.014+0.002*ridge)
			return vertex{at: onScalp(direction, height), colour: hairAt(direction.Unit().Y, ridge), binding: head}
		},
	})
}

// hairAt returns the colour of hair, which has a band of sheen and is darker between locks.
func hairAt(up, ridge float64) exact.Vec {
	return hairColour.Lerp(sheenColour, ridge*bump((up-0.72)/0.3, 0)).Scale(0.62 + 0.38*ridge)
}

// lock is a tapering piece of hair that lies over the skull, on a curve from a root to a tip.
type lock struct {
	root, bend, tip exact.Vec // Directions from the middle of the skull.
	wide, height    float64
}

// addFringe adds locks that are swept to both sides from a parting.
func addFringe(s *surface) {
	for _, l := range []lock{
		{root: bearing(40, 66), bend: bearing(-44, 56), tip: bearing(-88, -6), wide: 0.028, height: 0.016},
		{root: bearing(28, 56), bend: bearing(-22, 36), tip: bearing(-74, 0), wide: 0.023, height: 0.02},
		{root: bearing(26, 54), bend: bearing(4, 22), tip: bearing(-62, 16), wide: 0.019, height: 0.017},
		{root: bearing(10, 62), bend: bearing(68, 50), tip: bearing(88, -6), wide: 0.026, height: 0.016},
		{root: bearing(18, 54), bend: bearing(44, 28), tip: bearing(72, 2), wide: 0.018, height: 0.018},
		{root: bearing(60, 40), bend: bearing(84, -4), tip: bearing(58, -44), wide: 0.012, height: 0.006},
		{root: bearing(-60, 40), bend: bearing(-84, -4), tip: bearing(-58, -44), wide: 0.012, height: 0.006},
	} {
		addLock(s, l)
	}
}

func addLock(s *surface, l lock) {
	const rows, edges = 28, 12
	head := rigid("head")
	way := func(t float64) exact.Vec { return l.root.Lerp(l.bend, t).Lerp(l.bend.Lerp(l.tip, t), t).Unit() }
	s.add(sheet{
		rows:    rows,
		columns: edges,
		closed:  true,
		vertex: func(row, column int) vertex {
			t := fraction(row, rows)
			girth := arch(2*t-1) * exact.Lerp(1.25, 0.45, t*t)
			middle := way(t)
			across := middle.Cross(way(t + 0.01).Sub(middle)).Unit()

			cos, sin := around(column, edges)
			direction := middle.Add(across.Scale(cos * girth * l.wide / headRadius))
			height := l.height*exact.Lerp(0.3, 1, arch(2*t-1)) + 0.008*sin*girth
			return vertex{at: onScalp(direction, height), colour: hairAt(direction.Unit().Y, max(sin, 0)), binding: head}
		},
	})
}

func addPonytail(s *surface) {
	root := onScalp(bearing(180, 52), 0)
	rings := []ring{{centre: root, wide: 0.02, thick: 0.02}}
	for i, radius := range [len(ponytail)]float64{0.014, 0.048, 0.054, 0.046, 0.028, 0.001} {
		rings = append(rings, ring{centre: ponytail[i], wide: radius, thick: 0.85 * radius})
	}

	// The tail arches back and then hangs, so a slanting line tells how far along it a place is.
	slant := vec(0, -1, -1).Unit()
	var links []link
	for i, at := range ponytail[:len(ponytail)-1] {
		links = append(links, link{name: ponytailName(i), at: at.Dot(slant), blend: 0.018})
	}
	bind := chain("head", links...)

	const perRidge = 4
	s.addTube(tube{
		rings:  rounded(rings),
		across: exact.Left,
		edges:  7 * perRidge,
		bind:   fixedTo("head"),
		finish: func(v *vertex, centre exact.Vec, edge int) {
			ridge := arch(2*float64(edge%perRidge)/perRidge - 1)
			v.at = centre.Lerp(v.at, 0.88+0.12*ridge)
			v.colour = hairAt(0.5+2*(v.at.Y-1.65), ridge)
			v.binding = bind(centre.Dot(slant))
		},
	})

	tie := func(t, radius float64) ring {
		return ring{centre: root.Lerp(ponytail[0], t), wide: radius, thick: radius}
	}
	s.addTube(tube{
		rings:  []ring{tie(0.3, 0.018), tie(0.35, 0.028), tie(0.85, 0.028), tie(0.9, 0.016)},
		across: exact.Left,
		edges:  16,
		colour: tieColour,
		bind:   fixedTo("head"),
	})
}

// addEar adds a dish that faces out and forwards.
func addEar(s *surface) {
	const edges = 24
	centre := vec(0.102, 1.632, 0.002)
	facing := vec(0.6, 0, 0.8)
	across := exact.Up.Cross(facing)
	head := rigid("head")

	loops := []struct{ size, height, blush float64 }{
		{size: 0.3, height: -0.012},
		{size: 0.9, height: -0.005},
		{size: 1, blush: 0.2},
		{size: 0.9, height: 0.003, blush: 0.2},
		{size: 0.7, height: 0.003, blush: 0.3},
		{size: 0.5, blush: 0.8},
		{height: -0.002, blush: 1},
	}
	s.add(sheet{
		rows:    len(loops),
		columns: edges,
		closed:  true,
		vertex: func(row, column int) vertex {
			l := loops[row]
			cos, sin := around(column, edges)
			outline := across.Scale(0.015*cos + 0.003*sin).Add(vec(0, 0.02*sin, 0))
			return vertex{
				at:      centre.Add(outline.Scale(l.size)).Add(facing.Scale(l.height)),
				colour:  skinColour.Lerp(blushColour, l.blush),
				binding: head,
			}
		},
	})
}
