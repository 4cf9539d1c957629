// Package lips decides the shape of a character's mouth while it speaks.
package lips

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers"
)

// Config tunes the lips.
type Config struct {
	Blend time.Duration `range:"0.01,0.15"` // Seconds over which one shape gives way to the next.
}

// DefaultConfig returns the default tuning.
func DefaultConfig() Config { return Config{Blend: 80 * time.Millisecond} }

// New returns the feature.
func New(config Config) *feature.Feature {
	return feature.New(feature.Spec[Config, *Layer]{
		Name:   "lips",
		Config: config,
		Compile: func(config Config, _ *clips.Library) (func() *Layer, error) {
			return func() *Layer { return &Layer{config: config} }, nil
		},
		Commands: []feature.Command[*Layer]{feature.On((*Layer).show)},
	})
}

// Shape is a viseme that is held for a span of a line.
type Shape struct {
	Viseme     Viseme
	Start, End time.Duration
}

// Show is the command to go through some shapes, timed from now.
type Show struct {
	Shapes []Shape // The shapes, in order.
}

// Layer is one character's lips.
type Layer struct {
	config Config
	state  state
}

type state struct {
	shapes [256]Shape
	clock  time.Duration
	length time.Duration
}

func (l *Layer) show(_ *layers.Step, command Show) error {
	if len(command.Shapes) > len(l.state.shapes) {
		return errors.New("lips: too many shapes")
	}
	l.state = state{}
	for i, shape := range command.Shapes {
		l.state.shapes[i] = shape
		l.state.length = shape.End
	}
	return nil
}

// Visemes returns the weights at the end of the last tick. They sum to 1, and Sil has
// what the others leave.
func (l *Layer) Visemes() (weights [Count]float32) {
	weights[Sil] = 1
	if !l.Speaking() {
		return weights
	}
	for _, shape := range l.state.shapes {
		in := anim.EaseSmoothstep.At(float64(l.state.clock-shape.Start)/float64(l.config.Blend) + 0.5)
		out := anim.EaseSmoothstep.At(float64(l.state.clock-shape.End)/float64(l.config.Blend) + 0.5)
		weights[shape.Viseme%Count] += float32(in - out)
		weights[Sil] -= float32(in - out)
	}
	return weights
}

// Loudness returns how loud the speech is, from 0 to 1, for scaling the jaw.
func (l *Layer) Loudness() float32 { return 1 - l.Visemes()[Sil] }

// Speaking reports whether a line is being spoken.
func (l *Layer) Speaking() bool { return l.state.clock < l.state.length }

// Ports asks for none, since the face shows the lips.
func (l *Layer) Ports() ([]string, arbiter.Capacity) { return nil, arbiter.Capacity{} }

// Due has nothing to wait for.
func (l *Layer) Due(time.Duration) time.Duration { return layers.Never }

// Advance moves the speech on.
func (l *Layer) Advance(s *layers.Step) {
	l.state.clock = min(l.state.clock+s.Now-s.From, l.state.length)
}

// Request asks for nothing.
func (l *Layer) Request(*layers.Step, []*arbiter.Port) {}

// Save appends the state.
func (l *Layer) Save(dst []byte) []byte { return feature.Save(dst, &l.state) }

// Restore takes on a saved state.
func (l *Layer) Restore(saved []byte) error { return feature.Restore(&l.state, saved) }
