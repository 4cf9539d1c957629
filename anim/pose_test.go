package anim_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

// randomPlan returns clips and slots, overriding and additive, under feathered
// masks, with the same for the reference.
func randomPlan(r *rand.Rand, s *anim.Skeleton) (*anim.Rig, *anim.Plan, []refEntry) {
	rig, plan, scratch := anim.NewRig(s), &anim.Plan{}, anim.NewPose(s)
	var entries []refEntry
	rank := 0
	for range r.IntN(7) {
		a, at := randomAnimation(r, s, 0.8), time.Duration(r.Int64N(int64(time.Second)))
		rank += r.IntN(2)
		want := refEntry{pose: refSample(s, a, at), weight: min(float64(r.Float32()*1.3), 1), rank: rank}
		clip := must(anim.Bake(s, a))
		e := anim.Entry{Time: at, Source: rig.AddClip(clip), Rank: anim.Rank(rank)}
		switch r.IntN(5) {
		case 0:
			scratch.Sample(clip, 0)
			e.Source, want.reference = rig.AddClip(must(clip.Difference(scratch))), refSample(s, a, 0)
			want.weight *= 1.5
		case 1:
			scratch.Sample(clip, at)
			stored, restored := anim.NewSlots(s, 1), anim.NewSlots(s, 1)
			stored[0].Store(scratch)
			if err := restored[0].Restore(stored[0].Save(nil)); err != nil {
				panic(err)
			}
			e.Source, plan.Slots = anim.SlotSource(len(plan.Slots)), append(plan.Slots, restored...)
		case 2:
			reference := anim.NewPose(s)
			reference.Sample(clip, 0)
			scratch.Sample(clip, at)
			e.Source = anim.AdditiveSlotSource(len(plan.Slots))
			plan.Slots = append(plan.Slots, differenceSlot(scratch, reference))
			want.reference = refSample(s, a, 0)
			want.weight *= 1.5
		}
		e.Weight, e.Mask = float32(want.weight), rig.AddMask(anim.NewMask(s, func(anim.Joint) float32 {
			want.mask = append(want.mask, []float64{0, 0.25, 1, 1}[r.IntN(4)])
			return float32(want.mask[len(want.mask)-1])
		}))
		plan.Entries, entries = append(plan.Entries, e), append(entries, want)
	}
	return rig, plan, entries
}

func TestEvaluateFollowsTheBlendingRules(t *testing.T) {
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 2))
		s := randomSkeleton(r)
		rig, plan, entries := randomPlan(r, s)
		pose := anim.NewPose(s)
		pose.Evaluate(rig, plan)
		// Samples are blended before they are normalized, which shifts weights a little.
		requireNear(t, refBlend(s, entries), pose, 3, seed)

		shares := anim.NewShares(rig, 0)
		shares.Compute(plan.Entries)
		for j := range anim.Joint(s.Len()) {
			want, left := refShares(entries, int(j))
			require.InDelta(t, left, shares.Rest(j), 1e-6, "seed %d", seed)
			for i := range want {
				require.InDelta(t, want[i], shares.At(i, j), 1e-6, "seed %d", seed)
			}
		}
		matrices := pose.Matrices(nil)
		require.Zero(t, testing.AllocsPerRun(1, func() { pose.Evaluate(rig, plan); pose.Matrices(matrices) }))
	}
}

func TestSkinMatricesFollowTheSkinsOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	s := randomSkeleton(r)
	model := anim.NewPose(s).Matrices(nil)
	skin := anim.Skin{Joints: []anim.Joint{3, 0}, InverseBind: []mgl32.Mat4{mgl32.Translate3D(1, 2, 3), model[0].Inv()}}
	got := skin.Matrices(nil, model)
	want := []mgl32.Mat4{model[3].Mul4(skin.InverseBind[0]), mgl32.Ident4()}
	require.Len(t, got, 2)
	assert.InDeltaSlice(t, want[0][:], got[0][:], 1e-5)
	assert.InDeltaSlice(t, want[1][:], got[1][:], 1e-5)
}

func TestTurnedSkeletonTurnsModelSpace(t *testing.T) {
	s := randomSkeleton(rand.New(rand.NewPCG(4, 4)))
	at := anim.NewPose(s).Position(3)
	for _, turned := range []*anim.Skeleton{s.Turned(1), s.Turned(2).Turned(-1)} {
		pose := anim.NewPose(turned)
		got := pose.Position(3)
		assert.InDeltaSlice(t, []float32{at[2], at[1], -at[0]}, got[:], 1e-6)
		assert.InDeltaSlice(t, got[:], pose.Matrices(nil)[3][12:15], 1e-6)
	}
}
