package clips

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// PrepareOptions says how a clip is to be played. The zero value has it override.
type PrepareOptions struct {
	_ [0]func()
	// Additive has the clip add how it differs from a first frame. It then has no
	// root motion.
	Additive bool
	// Reference names the clip whose first frame that is. Empty means its own.
	Reference string
}

// Playable is a clip as a library has prepared it. It is immutable.
//
// Its source means this clip only in that library's rig. For a character's layer,
// use the library that poise.Spec.Prepare is given: a source from any other would
// play a different clip.
type Playable struct {
	door
	Source anim.Source // Its number in the library's rig, for requests and plans.
	Clip   *anim.Clip  // In place: without its root motion.

	path *measure.Path // As behind the door, which [Playable.Motion] cannot open without allocating.
}

// door leads to the clip's path, which is nil if it stays put.
type door = backstage.Door[*measure.Path]

// variant is one way to prepare a clip.
type variant struct {
	clip      *anim.Clip
	reference *anim.Clip // For an additive: whose first frame it differs from.
}

// Prepare adds a clip, found as by [Model.Clip], to the library's rig. Asking
// again gives the same result.
func (l *Library) Prepare(name string, o PrepareOptions) (Playable, error) {
	if o.Reference != "" && !o.Additive {
		return Playable{}, errors.New("only an additive clip has a reference")
	}

	p, err := l.inPlace(name)
	if err != nil || !o.Additive {
		return p, err
	}

	from, err := l.inPlace(cmp.Or(o.Reference, name))
	if err != nil || p.Clip.Additive() {
		return p, err
	}
	return l.difference(p.Clip, from.Clip)
}

// inPlace prepares a clip to override, with its root motion taken out.
func (l *Library) inPlace(name string) (Playable, error) {
	c, err := l.model.Clip(name)
	if err != nil {
		return Playable{}, err
	}
	key := variant{clip: c}
	if p, done := l.prepared[key]; done {
		return p, nil
	}

	still, path, err := l.extract(c)
	if err != nil {
		return Playable{}, err
	}
	p := Playable{door: backstage.NewDoor(path), Source: l.rig.AddClip(still), Clip: still, path: path}
	l.prepared[key] = p
	return p, nil
}

func (l *Library) extract(c *anim.Clip) (*anim.Clip, *measure.Path, error) {
	if err := l.model.owns(c); err != nil {
		return nil, nil, err
	}
	still, path, err := l.body.Extract(c)
	if err != nil {
		return nil, nil, fmt.Errorf("taking out root motion: %w", err)
	}
	still, err = still.WithCurves(c.Curves()...)
	return still, path, err
}

// difference prepares a clip to add how it differs from the first frame of reference.
func (l *Library) difference(c, reference *anim.Clip) (Playable, error) {
	key := variant{clip: c, reference: reference}
	if p, done := l.prepared[key]; done {
		return p, nil
	}

	pose := anim.NewPose(l.body.Skeleton)
	pose.Sample(reference, 0)
	difference, err := c.Difference(pose)
	if err != nil {
		return Playable{}, err
	}
	p := Playable{Source: l.rig.AddClip(difference), Clip: difference}
	l.prepared[key] = p
	return p, nil
}

// Motion returns the root motion that was taken out of the clip between two times,
// as seen from the root at the first. Times outside the clip are in its earlier or
// later loops. The moves of consecutive spans compose to that of the whole.
func (p Playable) Motion(from, to time.Duration) anim.Motion {
	path := p.path
	if path == nil {
		return anim.Motion{}
	}

	length := p.Clip.Duration()
	firstLap, start := splitLaps(from, length)
	lastLap, end := splitLaps(to, length)
	return motion(path.Between(start, end, lastLap-firstLap, 0, length))
}

// splitLaps divides a time into whole loops of a length, rounded down, and the rest.
func splitLaps(t, length time.Duration) (lap int64, within time.Duration) {
	lap = int64(t / length)
	within = t % length
	if within < 0 {
		return lap - 1, within + length
	}
	return lap, within
}

func motion(move exact.Place) anim.Motion {
	return anim.Motion{Travel: move.Position.Vec3(), Yaw: float32(move.Yaw)}
}
