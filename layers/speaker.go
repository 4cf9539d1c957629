package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// EventCueDropped says that the gesture for the tag in Name did not begin. Detail is why:
// "gap", "cooldown", "full" or "late". Only a character with lips sends it.
const EventCueDropped EventType = "cuedropped"

// speaker reports whether a character's lips are speaking, or have stopped in this instant.
type speaker = func() (speaking, stopped bool)

// SetSpeaker tells the stack of its lips.
func (in insider) SetSpeaker(s speaker) { in.s.body.speaker = s }

// Speaker returns what any lips report.
func (in insider) Speaker() (speaking, stopped bool) {
	if in.s.body.speaker == nil {
		return false, false
	}
	return in.s.body.speaker()
}

// refusal returns why a tag cannot be cued now, or "".
func (l *beat) refusal(tag int32) string {
	switch now := l.body.now; {
	case now < l.tagFree[tag]:
		return "cooldown"
	case now < l.cueFree:
		return "gap"
	case voices(l.voices[:]).full():
		return "full"
	}
	return ""
}

// plainStroke is the stroke of a cue that has no clip, which may still move the head.
const plainStroke = 200 * time.Millisecond

// Stroke returns how long the gesture that a cue would begin now takes to reach its
// stroke, which is the moment that carries its meaning.
func (in insider) Stroke(tag string) time.Duration {
	stack := in.s
	if !stack.hasSix {
		return plainStroke
	}
	gestures := stack.body.content().cues[stack.body.def.tags.find(tag)]
	if len(gestures.clips) == 0 {
		return plainStroke
	}
	random := stack.beat.random // A copy, so that the cue makes the same draw.
	return stack.body.def.clips[gestures.clips[draw(gestures.chances, &random, -1, -1)]].stroke
}

// measureCue returns the time of a clip's marker "stroke", or else when any joint has first
// moved nearly as far as any will, and whether that is far enough to need the arms.
func measureCue(clip *anim.Clip, skeleton *anim.Skeleton) (stroke time.Duration, broad bool) {
	const (
		samples = 60
		nearly  = 0.85
		far     = 0.08 // Of the rig's size.
	)
	first := anim.NewPose(skeleton)
	first.Sample(clip, 0)
	pose := anim.NewPose(skeleton)
	var moved [samples + 1]float64
	for i := range moved {
		pose.Sample(clip, clip.Duration()/samples*time.Duration(i))
		for j := range anim.Joint(skeleton.Len()) {
			moved[i] = max(moved[i], exact.V(pose.Position(j)).Sub(exact.V(first.Position(j))).Len())
		}
	}
	farthest := slices.Max(moved[:])
	broad = farthest > far*float64(skeleton.Size())

	for _, marker := range clip.Markers() {
		if names.Fold(marker.Name) == "stroke" {
			return marker.Time, broad
		}
	}
	i := slices.IndexFunc(moved[:], func(x float64) bool { return x >= nearly*farthest })
	return clip.Duration() / samples * time.Duration(max(i, 0)), broad
}

// leftForTalk returns how much of its weight talk keeps beside the cues that are playing. On a
// character with lips it gives way to broad ones, since a wave that is added to a raised
// forearm ends at the ear.
func (l *beat) leftForTalk() float64 {
	const handover = 450 * time.Millisecond
	left := 1.0
	if l.body.speaker == nil {
		return left
	}

	for _, v := range voices(l.voices[:]).all() {
		if clip := &l.body.def.clips[v.clip]; clip.broad {
			played := v.At(l.body.now).Time
			fromAnEnd := min(played, clip.length-played)
			left = min(left, 1-exact.Smoothstep(float64(fromAnEnd)/float64(handover)))
		}
	}
	return left
}
