package layers

import (
	"math"

	"github.com/poise/poise/internal/snapshot"
)

func (a *action) valid() bool {
	run := &a.run
	vs := voices(a.voices[:])
	switch {
	case !vs.valid(a.body):
		return false
	case run.phase == PhaseOver:
		return *run == actionRun{} && a.warp == actionWarp{}
	case !snapshot.Within(run.index, len(a.body.content().actions)) || math.Abs(run.speed) > fastestVoice:
		return false
	case run.held && (run.phase != PhaseMain || run.until != Never):
		return false
	case a.warp.target.Set() && !a.validWarp():
		return false
	}

	switch run.phase {
	case PhaseApproach, PhaseFade:
		return !run.waiting
	case PhaseIntro, PhaseMain, PhaseOutro:
		return a.def().clipOf(run.phase) != 0 && (run.waiting || vs.stays())
	}
	return false
}

func (a *action) validWarp() bool {
	return snapshot.Within(a.warp.span, len(a.def().spans)) && a.warp.rules.Valid(a.body.def.rig.Skeleton().Len())
}
