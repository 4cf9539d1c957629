package arbiter

import (
	"time"

	"github.com/poise/poise/anim"
)

// Share returns what a port's requests for a source at a time get of a joint in the plan. For
// [anim.NoJoint] it returns the most that they get of any, and for a joint that the rig lacks, 0.
// Unlike [Arbiter.Shares] it never allocates.
func (a *Arbiter) Share(port anim.PortID, source anim.Source, at time.Duration, j anim.Joint) float32 {
	joints := anim.Joint(a.rig.Skeleton().Len())
	if j == anim.NoJoint {
		var most float32
		for each := range joints {
			most = max(most, a.Share(port, source, at, each))
		}
		return most
	}
	if j < 0 || j >= joints {
		return 0
	}

	var sum float32
	for i := range a.plan.Entries {
		if e := &a.plan.Entries[i]; e.Port == port && e.Source == source && e.Time == at {
			sum += a.shareOf(e, j)
		}
	}
	return sum
}

func (a *Arbiter) shareOf(e *anim.Entry, j anim.Joint) float32 {
	share := float32(a.masked(e, j) * a.Exposure(e.Rank, j))
	if a.rig.Additive(e.Source) {
		return share
	}

	var cover float32
	for i := range a.plan.Entries {
		if other := &a.plan.Entries[i]; other.Rank == e.Rank && !a.rig.Additive(other.Source) {
			cover += a.masked(other, j)
		}
	}
	return share / max(cover, 1)
}

func (a *Arbiter) masked(e *anim.Entry, j anim.Joint) float32 {
	return float32(e.Weight * a.rig.Mask(e.Mask).Weight(j))
}
