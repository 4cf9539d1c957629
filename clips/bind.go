package clips

import (
	"fmt"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Bind bakes a model's clips for another copy of the same rig, matching joints
// by name. It fails if a joint that a clip keys is missing there, or rests
// differently, since the clip would then distort it.
func Bind(from *Model, onto *anim.Skeleton) ([]*anim.Clip, error) {
	bound := make([]*anim.Clip, len(from.Clips))
	matches := map[anim.Joint]anim.Joint{}
	for i, c := range from.Clips {
		a := c.Animation()
		for k := range a.Channels {
			ch := &a.Channels[k]
			match, known := matches[ch.Joint]
			if !known {
				var err error
				if match, err = counterpart(from.Skeleton, ch.Joint, onto); err != nil {
					return nil, fmt.Errorf("clip %q is for a different rig, and retargeting is not supported: %w", c.Name(), err)
				}
				matches[ch.Joint] = match
			}
			ch.Joint = match
		}
		var err error
		if bound[i], err = anim.Bake(onto, a); err != nil {
			return nil, err
		}
	}
	return bound, nil
}

func counterpart(from *anim.Skeleton, j anim.Joint, onto *anim.Skeleton) (anim.Joint, error) {
	match, err := onto.Find(from.Name(j))
	if err != nil {
		return match, err
	}
	// Only the bone is compared: a file of clips often rests in one of their poses.
	a, b := exact.V(from.Rest(j).Translation), exact.V(onto.Rest(match).Translation)
	if from.Parent(j) != anim.NoJoint && a.Sub(b).Len() > exact.Mul(0.5, max(a.Len(), b.Len()))+1e-4 {
		return match, fmt.Errorf("joint %q lies at %v in one and at %v in the other", from.Name(j), a.Vec3(), b.Vec3())
	}
	return match, nil
}
