package graph

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/names"
)

// kind is a transition's type.
type kind uint8

const (
	instant kind = iota
	hold
	gainRamp
	blend
	sequence
)

var (
	kindNames = []string{"instant", "hold", "entry_gain_ramp", "running_blend", "sequence"}

	// kindKeys are the keys that each type takes, beside "type".
	kindKeys = [...][]string{
		hold:     {"duration"},
		gainRamp: {"duration", "kp_from", "kd_from"},
		blend:    {"duration", "curve", "sample_from", "sample_to", "advance_from", "advance_to"},
		sequence: {"steps"},
	}
)

func (k *kind) UnmarshalText(text []byte) error {
	return names.Parse(k, "transition type", text, kindNames)
}

// gainStart is where a ramp's gains begin.
type gainStart uint8

const (
	fromCurrent gainStart = iota
	fromZero
	fromTarget
)

var gainStartNames = []string{"current", "zero", "target"}

func (g *gainStart) UnmarshalText(text []byte) error {
	return names.Parse(g, "starting gain", text, gainStartNames)
}

// step is a hold, a ramp or a blend.
type step struct {
	kind              kind
	duration          time.Duration
	curve             anim.Ease
	samples, advances [2]bool // By side: whether a blend shows its running frames, and whether its clock runs.
	kpFrom, kdFrom    gainStart
}

// plan is a transition as it runs: the steps that take any time.
type plan struct {
	name     string // Of its profile, or "inline".
	steps    []step
	stages   []handover.Stage // The controller's view of the steps.
	duration time.Duration
}

// offers is the frames that a state can give to a transition.
type offers struct{ entry, running bool }

// lack returns what a plan needs of a side that it does not offer, or "".
func (p *plan) lack(from, to offers) (handover.Side, string) {
	for i := range p.steps {
		switch s := &p.steps[i]; {
		case s.kind != hold && !to.entry:
			return handover.Target, "an entry frame"
		case s.samples[handover.Source] && !from.running:
			return handover.Source, "running frames"
		case s.samples[handover.Target] && !to.running:
			return handover.Target, "running frames"
		}
	}
	return handover.Source, ""
}
