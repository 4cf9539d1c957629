package anim_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

func differenceSlot(pose, reference *anim.Pose) anim.Slot {
	slot := anim.NewSlots(pose.Skeleton(), 1)[0]
	slot.StoreDifference(pose, reference)
	return slot
}

// randomPose returns a pose that is up to half a turn from rest on any joint.
func randomPose(r *rand.Rand, s *anim.Skeleton) *anim.Pose {
	pose := anim.NewPose(s)
	pose.Sample(must(anim.Bake(s, randomAnimation(r, s, 3))), 0)
	return pose
}

// refOf gives a pose the reference's form, so that requireNear can compare two poses.
func refOf(p *anim.Pose) []refJoint {
	joints := refRest(p.Skeleton())
	for j := range anim.Joint(len(joints)) {
		local := p.Local(j)
		joints[j].t = wide(local.Translation)
		joints[j].r = wideQuat(local.Rotation)
		joints[j].s = wide(local.Scale)
		for m := range joints[j].morphs {
			joints[j].morphs[m] = float64(p.Morph(j, m))
		}
	}
	return joints
}

func TestSourcesSayWhichSlotTheyPlayAndHow(t *testing.T) {
	rig := anim.NewRig(randomSkeleton(rand.New(rand.NewPCG(1, 5))))
	for name, c := range map[string]struct {
		source   anim.Source
		index    int
		isSlot   bool
		additive bool
		limit    float32
	}{
		"a clip":                  {source: 3, limit: 1},
		"the first slot":          {source: anim.SlotSource(0), isSlot: true, limit: 1},
		"a later slot":            {source: anim.SlotSource(7), index: 7, isSlot: true, limit: 1},
		"the first additive slot": {source: anim.AdditiveSlotSource(0), isSlot: true, additive: true, limit: 1.5},
		"a later additive slot":   {source: anim.AdditiveSlotSource(7), index: 7, isSlot: true, additive: true, limit: 1.5},
	} {
		index, isSlot := c.source.Slot()
		assert.Equal(t, c.index, index, name)
		assert.Equal(t, c.isSlot, isSlot, name)
		assert.Equal(t, c.additive, rig.Additive(c.source), name)
		assert.Equal(t, c.limit, rig.Limit(&anim.Entry{Source: c.source, Weight: 9}), name)

		exposure := rig.Exposure([]anim.Entry{{Source: c.source, Weight: 1, Rank: 1}}, 0, 0)
		assert.Equal(t, c.additive, exposure == 1, name)
	}
}

func TestAReferencePlusADifferenceIsThePose(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 6))
		s := randomSkeleton(r)
		reference := randomPose(r, s)
		plan := &anim.Plan{
			Entries: []anim.Entry{{Source: anim.SlotSource(0), Weight: 1}, {Source: anim.AdditiveSlotSource(1), Weight: 1}},
			Slots:   anim.NewSlots(s, 2),
		}
		plan.Slots[0].Store(reference)

		rig := anim.NewRig(s)
		got := anim.NewPose(s)
		for _, want := range []*anim.Pose{randomPose(r, s), reference} {
			require.Zero(t, testing.AllocsPerRun(1, func() {
				plan.Slots[1].StoreDifference(want, reference)
				got.Evaluate(rig, plan)
			}))
			requireNear(t, refOf(want), got, 0.02, seed)
		}
	}
}

func TestAnAdditiveSlotAddsAsAnAdditiveClipDoes(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 7))
		s := randomSkeleton(r)
		rig, plan, _ := randomPlan(r, s)

		// A clip's difference leaves out what the clip does not key, so both poses are its own.
		clip := must(anim.Bake(s, randomAnimation(r, s, 1)))
		pose := anim.NewPose(s)
		pose.Sample(clip, clip.Duration())
		reference := anim.NewPose(s)
		reference.Sample(clip, 0)

		// The entry goes first, so that the plan's other additives apply after it.
		added := anim.Entry{
			Source: rig.AddClip(must(clip.Difference(reference))),
			Time:   time.Hour,
			Mask:   rig.AddMask(anim.NewMask(s, func(anim.Joint) float32 { return r.Float32() })),
			Weight: 2 * r.Float32(),
		}
		plan.Entries = append([]anim.Entry{added}, plan.Entries...)
		want := anim.NewPose(s)
		want.Evaluate(rig, plan)

		plan.Entries[0].Source = anim.AdditiveSlotSource(len(plan.Slots))
		plan.Slots = append(plan.Slots, differenceSlot(pose, reference))
		got := anim.NewPose(s)
		got.Evaluate(rig, plan)
		requireNear(t, refOf(want), got, 0.05, seed)
	}
}

func TestADifferenceNeedsPosesOfOneSkeleton(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 8))
	pose := anim.NewPose(randomSkeleton(r))
	other := anim.NewPose(randomSkeleton(r))
	assert.PanicsWithValue(t, "anim: the reference pose belongs to another skeleton", func() { differenceSlot(pose, other) })
}
