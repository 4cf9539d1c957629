// Package lean is a small feature, written as you would write your own. The character
// leans towards a partner while it listens, and by any angle on command.
package lean

import (
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers"
)

// Config tunes the lean.
type Config struct {
	Listening float64       `range:"0,30"`    // Degrees to lean forwards while listening to a partner.
	Ease      time.Duration `range:"0.01,10"` // Seconds that a change of lean takes.
}

// DefaultConfig returns the default tuning.
func DefaultConfig() Config { return Config{Listening: 8, Ease: 400 * time.Millisecond} }

// By is the command to lean, whatever the dialogue.
type By struct {
	Degrees float64       `yaml:"demo.lean" range:"-30,60"` // Degrees to lean forwards.
	Hold    time.Duration `range:"0,3600"`                  // Seconds to lean for; 0 is until the next lean.
}

// New returns the feature.
func New(config Config) *feature.Feature {
	return feature.New(feature.Spec[Config, *Layer]{
		Name:     "demo.lean",
		Config:   config,
		Compile:  compile,
		Commands: []feature.Command[*Layer]{feature.On((*Layer).leanBy)},
	})
}

// tables is what all the characters of a definition share.
type tables struct {
	Config
	spine anim.Joint
}

func compile(config Config, lib *clips.Library) (func() *Layer, error) {
	humanoid := &lib.Model().Humanoid
	if !humanoid.Has(anim.Spine) {
		return nil, errors.New("leaning needs a humanoid spine")
	}
	shared := &tables{Config: config, spine: humanoid.Joint(anim.Spine)}
	return func() *Layer { return &Layer{tables: shared} }, nil
}

// Layer is one character's lean.
type Layer struct {
	tables *tables
	state  state
}

// state is everything that changes. It holds no pointers, so it can be saved.
type state struct {
	keenness float64       // This character's own factor on the listening lean.
	ordered  float64       // The degrees of the last command,
	until    time.Duration // and when that runs out.
	from, to float64       // The degrees at each end of the present ease,
	since    time.Duration // and when that began.
}

// Seed makes some characters keener listeners than others.
func (l *Layer) Seed(random layers.Random) { l.state.keenness = 0.5 + random.Float() }

func (l *Layer) leanBy(s *layers.Step, command By) error {
	l.state.ordered = command.Degrees
	l.state.until = layers.Never
	if command.Hold > 0 {
		l.state.until = s.Now + command.Hold
	}
	return nil
}

// Ports asks for one port, with room for one goal.
func (l *Layer) Ports() ([]string, arbiter.Capacity) {
	return []string{"demo.lean"}, arbiter.Capacity{Goals: 1}
}

// Due ends a step just as a command runs out, so that the tick rate does not matter.
func (l *Layer) Due(now time.Duration) time.Duration {
	if now < l.state.until {
		return l.state.until
	}
	return layers.Never
}

// Advance begins an ease if the wanted lean has changed. A step is cut wherever
// that can happen, so what was wanted at its start holds all through it.
func (l *Layer) Advance(s *layers.Step) {
	wanted := 0.0
	_, hasPartner := s.Partner()
	switch {
	case s.From < l.state.until:
		wanted = l.state.ordered
	case hasPartner && s.Dialogue() == layers.Listening:
		wanted = float64(l.tables.Listening * l.state.keenness)
	}

	if wanted != l.state.to {
		l.state.from = l.Degrees(s.From)
		l.state.to = wanted
		l.state.since = s.From
		s.EmitAt(s.From, layers.Event{Type: "demo.leaning"})
	}
}

// Degrees returns how far the character leans at a time in the last tick.
func (l *Layer) Degrees(at time.Duration) float64 {
	progress := anim.EaseSmoothstep.At(float64(at-l.state.since) / float64(l.tables.Ease))
	// The conversion rounds the product, so that no processor fuses it with the sum.
	return l.state.from + float64((l.state.to-l.state.from)*progress)
}

// Request bends the spine. At this rank, an action that covers the spine takes it over.
func (l *Layer) Request(s *layers.Step, ports []*arbiter.Port) {
	bend := anim.Goal{
		Kind:   anim.Turn,
		Joint:  l.tables.spine,
		Axis:   mgl32.Vec3{1, 0, 0},
		Angle:  float32(l.Degrees(s.Now) * math.Pi / 180),
		Weight: 1,
	}
	ports[0].Goal(&bend, arbiter.RankBeat, l.tables.spine)
}

// Save appends the state.
func (l *Layer) Save(dst []byte) []byte { return feature.Save(dst, &l.state) }

// Restore takes on a saved state, also one from before the struct last changed.
func (l *Layer) Restore(saved []byte) error { return feature.Restore(&l.state, saved) }

// Trace shows the lean that the character is making for.
func (l *Layer) Trace() any { return map[string]float64{"degrees": l.state.to} }
