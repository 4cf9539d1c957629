package render

// mark builds the solids that stand for a frame's targets. One that is out of
// the picture becomes an arrowhead at its edge.
func (p *painter) mark(frame *Frame) {
	p.waypoints.clear()
	p.targets.clear()
	for _, t := range frame.Targets {
		if t.Kind == PointTarget {
			p.markPointTarget(t.Position)
		} else {
			p.markWaypoint(p.ground.under(origin(&frame.Root)), p.ground.under(t.Position))
		}
	}
}

func (p *painter) markPointTarget(target vec) {
	from := p.figure.toward(target)
	end, whole := p.lastInView(from, target)
	p.targets.rod(from, end, p.samples(from, 1), p.samples(end, 1))
	if whole {
		p.targets.ball(target, max(0.025*p.shot.size, p.samples(target, 5)))
	} else {
		p.arrowhead(&p.targets, from, end)
	}
}

func (p *painter) markWaypoint(from, target vec) {
	size := p.shot.size
	if end, whole := p.lastInView(from, target); !whole {
		p.arrowhead(&p.waypoints, from, p.ground.under(end).Add(up.Mul(0.01*size)))
		return
	}

	const arcs = 20
	rim := func(i int) vec {
		return p.ground.under(target.Add(circle(vec{1, 0, 0}, vec{0, 0, 1}, i, arcs).Mul(0.09 * size)))
	}
	for i := range arcs {
		p.waypoints.rod(rim(i), rim(i+1), 0.006*size, 0.006*size)
	}
	p.waypoints.rod(target, target.Add(up.Mul(0.07*size)), 0.002*size, 0.014*size)
}

// arrowhead adds one that points away from a place and has its tip at another.
func (p *painter) arrowhead(s *solid, from, tip vec) {
	base := tip.Add(unit(from.Sub(tip)).Mul(p.samples(tip, 36)))
	s.rod(base, tip, p.samples(tip, 8), 0)
}

// samples returns the length that spans n samples at a point.
func (p *painter) samples(at vec, n float32) float32 {
	return n * at.Sub(p.shot.eye).Dot(p.shot.ahead) / p.shot.focal
}

// lastInView returns where the line from a to b leaves the picture, or b and
// true if that is in it.
func (p *painter) lastInView(a, b vec) (vec, bool) {
	inView := func(v vec) bool { return p.raster.holds(p.shot.project(&v), 8) }
	if inView(b) {
		return b, true
	}

	// Bisect, keeping a in view and b out of it.
	for range 32 {
		if mid := a.Add(b).Mul(0.5); inView(mid) {
			a = mid
		} else {
			b = mid
		}
	}
	return a, false
}
