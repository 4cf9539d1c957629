package layers

import (
	"iter"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
)

// This file has what the gaze and the head may ask of the six layers, and other features may not.

// Glance returns the target of the pointing gesture, and how long the gaze should go to a
// new one. The serial number tells one gesture from the next, and is 0 if there is none.
func (in insider) Glance() (serial uint32, target mgl32.Vec3, length time.Duration) {
	run := &in.s.point.run
	if run.phase == PhaseOver {
		return 0, mgl32.Vec3{}, 0
	}
	return uint32(run.handle), run.target, in.s.body.config.Point.Glance
}

// Postures visits the clips of the actions that allow overlays, such as sitting, as they
// are played at a time within the step.
func (in insider) Postures(at time.Duration) iter.Seq[anim.Entry] {
	return func(yield func(anim.Entry) bool) {
		for _, v := range voices(in.s.action.voices[:]).all() {
			clip := &in.s.body.def.clips[v.clip]
			if clip.rank != arbiter.RankPosture {
				continue
			}
			entry := anim.Entry{
				Source: clip.source,
				Time:   v.At(at).Time,
				Mask:   clip.mask,
				Weight: float32(v.Weight.At(at)),
				Rank:   clip.rank,
			}
			if !yield(entry) {
				return
			}
		}
	}
}

// LatestAccent returns the clip and the mask of the newest beat or cue that is playing, or false if none is.
func (in insider) LatestAccent() (source anim.Source, mask anim.MaskID, playing bool) {
	used := voices(in.s.beat.voices[:]).used()
	if len(used) == 0 {
		return 0, 0, false
	}
	clip := &in.s.body.def.clips[used[len(used)-1].clip]
	return clip.source, clip.mask, true
}
