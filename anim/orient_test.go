package anim_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/tool/mannequin"
)

func TestOrientSetsAJointsRotationInModelSpace(t *testing.T) {
	model := mannequin.Model()
	hand := model.Humanoid.Joint(anim.LeftHand)
	turn := mgl32.QuatRotate(1, mgl32.Vec3{1, 2, 3}.Normalize())

	for _, weight := range []float32{0.25, 1} {
		pose := anim.NewPose(model.Skeleton.Turned(1))
		pose.Sample(model.Clips[2], 0)
		before := pose.Orientation(hand)
		want := turn.Mul(before)

		goal := anim.Goal{Kind: anim.Orient, Joint: hand, Weight: weight}
		goal.SetRotation(want)
		pose.Solve(&goal)

		assert.InDelta(t, 1, mgl32.Abs(mgl32.QuatSlerp(before, want, weight).Dot(pose.Orientation(hand))), 1e-6)
	}
}
