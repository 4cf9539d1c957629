package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// prop is a mallet in the right hand.
type prop struct {
	joint anim.Joint
	grip  mgl32.Mat4 // From the mallet's space, whose unit is a forearm, to the joint's.
}

// newProp lays the mallet across the palm of the rest pose. Going by model space
// makes that independent of the axes that a rig gives its joints.
func newProp(model *clips.Model) *prop {
	if !model.Humanoid.HasArm(anim.Right) {
		return nil
	}

	rest := anim.NewPose(model.Skeleton)
	hand := model.Humanoid.Joint(anim.RightHand)
	wrist := rest.Position(hand)
	forearm := wrist.Sub(rest.Position(model.Humanoid.Joint(anim.RightLowerArm)))
	thumbward := mgl32.Vec3{0, 0, forearm.Len()}
	palmward := mgl32.Vec3{0, 0, 1}.Cross(forearm)
	palm := wrist.Add(forearm.Mul(0.33)).Add(palmward.Mul(0.12))

	atRest := mgl32.Mat4FromCols(forearm.Vec4(0), palmward.Vec4(0), thumbward.Vec4(0), palm.Vec4(1))
	return &prop{joint: hand, grip: rest.Matrices(nil)[hand].Inv().Mul4(atRest)}
}

// draw takes the hand's world transform.
func (p *prop) draw(s *stage, hand mgl32.Mat4) {
	held := hand.Mul4(p.grip)
	handle := held.Mul4(mgl32.Translate3D(0, 0, 0.4)).Mul4(mgl32.Scale3D(0.045, 0.045, 0.7))
	head := held.Mul4(mgl32.Translate3D(0, 0, 0.95)).Mul4(mgl32.Scale3D(0.24, 0.11, 0.11))
	s.addBox(handle, mgl32.Vec3{0.25, 0.1, 0.03})
	s.addBox(head, mgl32.Vec3{0.15, 0.35, 0.6})
}
