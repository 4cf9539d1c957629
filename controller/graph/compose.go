package graph

import (
	"github.com/poise/poise/controller/internal/handover"
)

// capture makes shown the frame of the present instant. Code runs only at a
// tick's end, so inside one its states give the frames of the tick before.
func (g *Graph) capture() {
	now := g.controller.Now()
	for side := range handover.Side(len(g.runs)) {
		r := &g.runs[side]
		if !r.coded() {
			continue
		}
		elapsed, begun := g.driver.Clock(side)
		if !begun {
			continue
		}

		// A state with no entry frame cannot wait for the tick's end to make its first.
		needsFirst := r.updated == none
		atTickEnd := g.step.Last && now == g.step.Now
		if needsFirst || atTickEnd && elapsed > r.updated {
			g.update(side)
		}
	}

	g.shownAt = now
	g.pinned = false
	g.compose()
}

// compose works out shown from the rest of the state.
func (g *Graph) compose() {
	status := g.driver.Status()
	if g.driver.State() == none { // The first tick has yet to enter the initial state.
		g.shown.set(&g.current().first)
		return
	}
	if !status.Staged() {
		g.shown.set(g.running(handover.Source))
		return
	}

	s := &g.def.system.plans[status.Plan].steps[status.Stage]
	left := status.End - g.controller.Now()
	progress := float64(s.duration-left) / float64(s.duration)
	switch s.kind {
	case hold:
		g.shown.set(&g.held)
	case gainRamp:
		g.showRamp(s, progress)
	default:
		g.showBlend(s, progress, status.Replacing)
	}
}

// showRamp shows the target's entry pose, with gains on their way to its entry gains.
func (g *Graph) showRamp(s *step, progress float64) {
	entry := g.entry()
	g.shown.set(entry)

	last := g.held.gains
	to := entry.gains
	lerp(g.shown.gains.Kp, s.kpFrom.choose(last.Kp, to.Kp), to.Kp, progress)
	lerp(g.shown.gains.Kd, s.kdFrom.choose(last.Kd, to.Kd), to.Kd, progress)
}

// showBlend shows a blend of the two sides. One that replaces another transition
// starts from the held frame, whatever its profile says, so that nothing jumps.
func (g *Graph) showBlend(s *step, progress float64, replacing bool) {
	from := &g.held
	if s.samples[handover.Source] && !replacing {
		from = g.running(handover.Source)
	}

	var to *frame
	if s.samples[handover.Target] {
		to = g.running(handover.Target)
	} else {
		to = g.entry()
	}

	g.mixer.blend(&g.shown, from, to, s.curve.At(progress))
}

// choose returns the gains that a ramp starts from; nil for zeros.
func (s gainStart) choose(current, target []float32) []float32 {
	switch s {
	case fromCurrent:
		return current
	case fromTarget:
		return target
	}
	return nil
}

// entry returns the target's entry frame. Until its clock starts, a play that
// syncs to the source keeps in step with it, and so enters where it was shown.
func (g *Graph) entry() *frame {
	s := g.runs[handover.Target].state
	if _, begun := g.driver.Clock(handover.Target); begun || !s.opening.Synced {
		return &s.first
	}

	synced := &g.playing[handover.Target]
	synced.clips = g.driver.Preview(synced.clips[:0], s.opening)
	synced.gains = s.gains
	return synced
}

// running returns a side's frame at the time that its clock has reached.
func (g *Graph) running(side handover.Side) *frame {
	r := &g.runs[side]
	if r.coded() {
		return &r.frame
	}
	if _, begun := g.driver.Clock(side); !begun {
		return g.entry()
	}

	playing := &g.playing[side]
	playing.clips = g.driver.Requests(playing.clips[:0], side)
	playing.gains = r.state.gains
	return playing
}
