package anim

import (
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Ease is the curve that a fade follows.
type Ease uint8

// The curves.
const (
	EaseLinear       Ease = iota // p
	EaseSmoothstep               // 3p² − 2p³
	EaseSmootherstep             // 6p⁵ − 15p⁴ + 10p³
)

var easeNames = []string{"linear", "smoothstep", "smootherstep"}

// At returns the curve's value at progress p, which is limited to 0..1.
func (e Ease) At(p float64) float64 {
	switch e {
	case EaseSmoothstep:
		return exact.Smoothstep(p)
	case EaseSmootherstep:
		return exact.Smootherstep(p)
	}
	return exact.Clamp(p, 0, 1)
}

// String returns the curve's name in files.
func (e Ease) String() string { return names.Of(e, easeNames) }

// MarshalText returns what UnmarshalText reads.
func (e Ease) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a curve's name.
func (e *Ease) UnmarshalText(text []byte) error { return names.Parse(e, "curve", text, easeNames) }
