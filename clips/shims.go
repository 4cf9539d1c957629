package clips

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/measure"
)

// Sniff reports whether data looks like a glTF file.
func Sniff(data []byte) bool { return files.IsModel(data) }

// Path is the root motion that was taken out of a clip. A nil path stays put.
type Path measure.Path

// Between returns the root's move from time a to time b of the clip.
func (p *Path) Between(a, b time.Duration, laps int64, start, end time.Duration) anim.Motion {
	return motion((*measure.Path)(p).Between(a, b, laps, start, end))
}

// Clip is [Model.Clip].
func (l *Library) Clip(name string) (*anim.Clip, error) { return l.model.Clip(name) }

// Play is [Library.Prepare] with no options.
func (l *Library) Play(name string) (Playable, error) { return l.Prepare(name, PrepareOptions{}) }

// Additive is [Library.Prepare] for an additive.
func (l *Library) Additive(name string) (Playable, error) { return l.AdditiveFrom(name, name) }

// AdditiveFrom is [Library.Prepare] for an additive with a reference.
func (l *Library) AdditiveFrom(name, reference string) (Playable, error) {
	return l.Prepare(name, PrepareOptions{Additive: true, Reference: reference})
}
