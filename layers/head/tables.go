package head

import (
	"errors"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// tables is what all the characters of a definition share.
type tables struct {
	Config
	rig        *anim.Rig
	head, neck anim.Joint // Either may be NoJoint.
	movesHead  []bool     // By source, for the additive clips.
}

func compile(config Config, lib *clips.Library) (func() *Layer, error) {
	if config.Listening.IntervalMin > config.Listening.IntervalMax {
		return nil, errors.New("listening.intervalMin is more than listening.intervalMax")
	}

	t := &tables{Config: config, rig: lib.Rig(), head: lib.Joint(anim.Head), neck: lib.Joint(anim.Neck)}
	if t.head != anim.NoJoint {
		for source, clip := range t.rig.Clips() {
			t.movesHead = append(t.movesHead, t.rig.Additive(anim.Source(source)) && t.turnsHead(clip))
		}
	}

	return func() *Layer {
		l := &Layer{tables: t}
		l.door = backstage.NewDoor(insider{l})
		return l
	}, nil
}

// turnsHead reports whether a clip turns the head on its neck by enough to see.
func (t *tables) turnsHead(clip *anim.Clip) bool {
	const samples = 16
	rest := exact.Q(t.rig.Skeleton().Rest(t.head).Rotation)
	pose := anim.NewPose(t.rig.Skeleton())
	for i := range samples {
		pose.Sample(clip, exact.Scale(clip.Duration(), float64(i)/samples))
		if rest.Angle(exact.Q(pose.Local(t.head).Rotation)) > exact.Radians(3) {
			return true
		}
	}
	return false
}

// accentMovesHead reports whether the newest cue's clip has a gesture of the head in it.
func (t *tables) accentMovesHead(s *layers.Step) bool {
	source, mask, playing := backstage.Of(s).LatestAccent()
	return playing && int(source) < len(t.movesHead) && t.movesHead[source] && t.rig.Mask(mask).Weight(t.head) > 0.5
}
