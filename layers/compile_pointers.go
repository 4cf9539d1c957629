package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/problem"
)

// pointFeather is a pointing clip's weight on the top of the spine.
const pointFeather = 0.3

func (c *compiler) compilePointers() {
	for i := range c.set.Pointing {
		path := problem.Index("pointing", i)
		p := &c.set.Pointing[i]
		id := c.prepare(path+".clip", p.Clip, false, 0, arbiter.RankPoint)
		if id != 0 && c.armLength > 0 {
			c.addPointer(path, id, p)
		}
	}

	// Each arm also gets a clip made from the idle, for the targets that no other reaches.
	idle := c.firstIdle()
	for side := range anim.Side(2) {
		if idle == nil || c.armLength == 0 || !c.body.Humanoid.HasArm(side) {
			continue
		}
		name := "procedural " + side.String() + " point"
		clip, err := backstage.Of(c.lib).Gesture(c.clips[c.out.idles[0]].source, name, func() (*anim.Clip, error) {
			return raiseArm(c.body, name, idle, side)
		})
		c.problems.Add("", err)
		if err == nil {
			id := c.addClip("", clip, 0, arbiter.RankPoint)
			c.addPointer("", id, &Pointing{Arm: &side, Apex: new(proceduralRaise)})
			added := &c.out.pointers[len(c.out.pointers)-1]
			added.procedural = true
			added.finger = c.pointingFinger(side)
		}
	}
}

func (c *compiler) pointingFinger(side anim.Side) anim.Goal {
	roles := backstage.Of(c.lib).AllRoles()
	goal, hasFingers := backstage.Of(c.rig).AddHand(&roles, side)
	if hasFingers {
		backstage.Of(c.rig).SetCurls(&goal, backstage.PointingCurls)
		goal.Weight = 1
	}
	return goal
}

// addPointer measures what the set does not say of a pointing clip.
func (c *compiler) addPointer(path string, id clipID, given *Pointing) {
	clip := &c.clips[id]
	study := backstage.Of(c.lib).Study(clip.source)
	var arm anim.Side
	var measured measure.Pointing
	if given.Arm != nil {
		arm = *given.Arm
	} else {
		arm, measured = study.BestArm()
	}
	if arm > anim.Right || !c.body.Humanoid.HasArm(arm) {
		c.problems.Addf(path+".arm", "the rig has no %v arm", arm)
		return
	}
	if given.Arm != nil && given.Apex == nil {
		measured = study.Pointing(arm)
	}

	p := pointer{clip: id, arm: arm, apex: valueOr(given.Apex, measured.Apex)}
	if p.apex < 0 || p.apex > clip.length {
		c.problems.Addf(path+".apex", "%v is outside the clip, which is %v long", p.apex, clip.length)
	}

	// The clip lowers the arm if it ends with that more than 30° below level.
	pose := anim.NewPose(c.body.Skeleton)
	pose.Sample(clip.baked, clip.length)
	_, line := c.body.Arm(pose, arm)
	p.lowers = !given.BlendOut && clip.length > p.apex && line.Unit().Y < -0.5

	pose.Sample(clip.baked, p.apex)
	shoulder, line := c.body.Arm(pose, arm)
	if given.Direction != nil {
		line = exact.V(*given.Direction)
		if !line.Finite() || line.Len() == 0 {
			c.problems.Addf(path+".direction", "%v is not a direction", *given.Direction)
		}
	}
	p.direction = line.Unit()
	p.yaw = line.Yaw()
	p.pivot = exact.Vec{Y: shoulder.Y}

	clip.mask = c.pointMask(arm)
	c.out.pointers = append(c.out.pointers, p)
}

// pointMask is one arm, feathered into the spine but not on into the head or
// the other arm.
func (c *compiler) pointMask(arm anim.Side) anim.MaskID {
	h := &c.body.Humanoid
	weights := map[anim.Joint]float32{
		h.Joint(anim.Neck):       0,
		h.Joint(anim.Head):       0,
		measure.ArmTop(h, 1-arm): 0,
	}

	spine := measure.Spine(h)
	for i, j := range spine {
		weights[j] = pointFeather * float32(i+1) / float32(len(spine))
	}
	weights[measure.ArmTop(h, arm)] = 1
	return c.rig.AddMask(anim.SubtreeMask(c.body.Skeleton, weights))
}
