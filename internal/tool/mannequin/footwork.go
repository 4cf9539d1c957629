package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// How far a hip lets a foot turn from the root's facing during a turn to the
// left: ahead of it on landing, by side, and behind it on leaving.
var (
	leadsBy  = [2]float64{anim.Left: 38, anim.Right: 14}
	trailsBy = [2]float64{anim.Left: 8, anim.Right: 26}
)

// footwork returns where a passage's feet are over time.
func (p *passage) footwork() func(t float64) [2]foot {
	trails, underway := p.firstPrints()
	p.addStrides(&trails)

	return func(t float64) [2]foot {
		feet := [2]foot{trails[anim.Left].at(t), trails[anim.Right].at(t)}

		// A foot that starts in the air changes its aim on the way.
		aimed := exact.Mul(0.8, p.strides[0].land)
		if underway != nil && t < aimed {
			feet[anim.Left] = underway.at(t).mix(feet[anim.Left], exact.Smoothstep(t/aimed))
		}
		return feet
	}
}

// firstPrints returns each foot's trail as the passage begins. If it begins in a
// gait, underway is the step that the left foot would have finished in that gait.
func (p *passage) firstPrints() (trails [2]trail, underway trail) {
	g := p.from
	if g == nil {
		return [2]trail{{{spot: home(anim.Left)}}, {{spot: home(anim.Right)}}}, nil
	}

	start := exact.Mul(-p.phase, g.period)
	place := exact.Place{Position: g.velocity.Scale(start)}
	left := g.print(0).placed(place, start)
	right := g.print(1).placed(place, start)
	return [2]trail{{left}, {right}}, trail{left, g.print(2).placed(place, start)}
}

// addStrides extends the trails with a footprint for each stride, and then with
// those of the final gait until the passage ends.
func (p *passage) addStrides(trails *[2]trail) {
	add := func(n int, leave float64, next footprint) {
		side := sides[n%2]
		startsInAir := n == 0 && p.from != nil
		if !startsInAir {
			previous := &trails[side][len(trails[side])-1]
			p.depart(side, previous, leave, &next)
		}
		trails[side] = append(trails[side], next)
	}

	last := len(p.strides) - 1
	for n, s := range p.strides {
		if n < last || p.to == nil {
			add(n, s.leave, p.print(n))
		}
	}
	if p.to == nil {
		return
	}

	add(last, p.strides[last].leave, p.joining())
	add(last+1, p.steady(last-1).leave, p.steady(last+1))
	for n := last + 2; p.steady(n-2).leave < p.length; n++ {
		trails[n%2] = append(trails[n%2], p.steady(n))
	}
}

// steady returns the footprint of stride n as the final gait would leave it.
func (p *passage) steady(n int) footprint {
	last := len(p.strides) - 1
	start := p.strides[last].land - exact.Mul(0.5*float64(last), p.to.period)
	origin := p.travel(p.length).Sub(p.course().Scale(p.to.speed() * (p.length - start)))
	return p.to.print(n).placed(exact.Place{Position: origin, Yaw: exact.Radians(p.turn)}, start)
}

// joining returns the first footprint of the final gait. If the root is still
// turning, the foot lands short of its heading and makes up the rest on its ball.
func (p *passage) joining() footprint {
	last := len(p.strides) - 1
	f := p.steady(last)
	f.swivel = max(f.yaw-p.facing(f.land)-leadsBy[last%2], 0)
	f.spot = f.swivelled(-f.swivel)
	return f
}

// print returns where and how stride n lands: in the final stance, or else
// under the place that the root is about to pass.
func (p *passage) print(n int) footprint {
	side := sides[n%2]
	s := p.strides[n]
	f := footprint{land: s.land, peel: p.length, leave: p.length}
	if p.to == nil && n >= len(p.strides)-2 {
		f.spot = home(side).moved(p.travel(p.length), p.turn)
	} else {
		pace := exact.Unlerp(walk.speed(), jog.speed(), p.speed(s.land))
		ahead := exact.Lerp(0.2, 0.085, pace) // How long after the landing the root passes over.
		if p.to == &jog {
			ahead = 0.11 // Feet that land under the body can push it faster.
		}
		under := spot{at: mirrored(side, vec(0.085, 0, 0)), yaw: home(side).yaw}
		f.spot = under.moved(p.travel(s.land+ahead).Add(s.nudge), p.facing(s.land+0.1))
		f.yaw = min(p.facing(s.land)+leadsBy[side], p.turn+home(side).yaw)
	}

	// The further ahead a foot lands, the more it does so on its heel.
	reach := exact.Unlerp(0, walk.first.at.Z, f.ahead(p.travel(s.land)))
	f.strike = exact.Lerp(-5, walk.first.strike, reach)
	f.flat = s.land + exact.Lerp(0.07, 0.11, reach)
	return f
}

// depart sets how a foot leaves a footprint for the next. The further it is
// left behind, the sooner and higher its heel rises; the faster the body goes,
// the more its swing is that of a walk, and then of a jog.
func (p *passage) depart(side anim.Side, f *footprint, leave float64, next *footprint) {
	f.swivel = max(p.facing(leave)-trailsBy[side]-f.yaw, 0)
	behind := exact.Unlerp(0, 0.52, -f.swivelled(f.swivel).ahead(p.travel(leave)))
	rise := exact.Lerp(0.14, 0.33, max(behind, exact.Unlerp(0, 25, f.swivel)))
	f.leave = leave
	f.peel = max(leave-rise, f.flat, 0)
	f.push = exact.Lerp(13, 56, behind)

	speed := p.speed(exact.Lerp(leave, next.land, 0.5))
	shuffle := swing{lift: 0.035, peak: 0.4, clear: 0.012, droop: 4}
	f.swing = shuffle.mix(walk.first.swing, exact.Unlerp(0, walk.speed(), speed)).
		mix(jog.first.swing, exact.Unlerp(walk.speed(), jog.speed(), speed))

	// A foot that turns goes round the other one rather than straight past it.
	from := p.facing(leave)
	to := p.facing(next.land)
	halfway := exact.Radians(exact.Lerp(from, to, 0.5))
	f.swing.wide = mirrored(side, exact.Left).Turned(halfway).Scale(0.0008 * (to - from))
}
