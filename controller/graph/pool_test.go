package graph_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/statetest"
)

func TestACrowdsSeatKeepsNothingOfItsLastGraph(t *testing.T) {
	for seed := range uint64(4) {
		def, inputs := randomGraph(t, seed, timelines+coded)
		crowd := must(def.NewCrowd(poise.CrowdOptions{Capacity: 1}))
		member := must(crowd.Add(0))
		for life := range 10 {
			used, fresh := crowd.Character(member), def.New(0)
			require.Empty(t, statetest.Differences(fresh.Graph(), used.Graph()), "seed %d, life %d", seed, life)
			require.Equal(t, must(fresh.Checksum()), must(used.Checksum()), "seed %d, life %d", seed, life)
			for _, input := range inputs[30*life:][:30] {
				require.Equal(t, output(fresh), output(used), "seed %d, life %d at %v", seed, life, used.Now())
				check(crowd.Tick(25 * ms))
				check(fresh.Tick(25 * ms))
				check(input(used.Graph()))
				check(input(fresh.Graph()))
			}
			crowd.Remove(member)
			assert.Zero(t, statetest.Allocations(func() { member = must(crowd.Add(0)) }))
		}
	}
}

func TestKeptFramesOutlastTheGraphsPoses(t *testing.T) {
	def, inputs := randomGraph(t, 1, timelines+coded)
	c, pose, posed := def.New(0), anim.NewPose(model.Skeleton), 0
	var ring [8]poise.Frame
	var shown [len(ring)]anim.Transform
	for i, input := range inputs {
		check(input(c.Graph()))
		check(c.Tick(25 * ms))
		at := i % len(ring)
		if i >= len(ring) {
			ring[at].PoseInto(pose)
			require.Equal(t, shown[at], pose.Local(leg), "tick %d", i)
		}
		c.Keep(&ring[at])
		if shown[at] = c.Pose().Local(leg); shown[at].Translation[1] >= 60 {
			posed++
		}
	}
	assert.Greater(t, posed, 20, "frames that code made")
}
