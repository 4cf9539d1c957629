package anim_test

import (
	"fmt"
	"time"

	"github.com/poise/poise/anim"
)

func Example() {
	skeleton, _ := anim.NewSkeleton([]anim.Node{{Name: "lift", Parent: -1, Rest: anim.Identity()}})
	rise, _ := anim.Bake(skeleton, anim.Animation{Channels: []anim.Channel{{
		Property: anim.Translation,
		Times:    []time.Duration{0, time.Second},
		Values:   []float32{0, 0, 0, 0, 4, 0},
	}}})

	// Half way through the clip, at half weight: the rest pose takes the other half.
	rig := anim.NewRig(skeleton)
	plan := anim.Plan{Entries: []anim.Entry{{Source: rig.AddClip(rise), Time: time.Second / 2, Weight: 0.5}}}
	pose := anim.NewPose(skeleton)
	pose.Evaluate(rig, &plan)
	fmt.Println(pose.Position(0))
	// Output: [0 1 0]
}
