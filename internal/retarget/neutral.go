package retarget

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// recoverNeutral finds the neutral pose of a rig that rests in another: the pose
// that a skin was bound in, or else a guess from the lines of its bones.
func (f *figure) recoverNeutral(inFile frames) {
	left, _ := f.axes(inFile)
	scene := frame{turn: facing(left, exact.Up, 90*degree), scale: uniform(1)}
	for i := range f.Skins {
		bound, known := bindFrames(f.Skeleton, &f.Skins[i])
		f.bindWrists(bound, known)
		incomplete := slices.ContainsFunc(required, func(r anim.Role) bool { return !known[f.joint(r)] })
		if !incomplete && f.standsEven(bound) {
			f.adoptBindPose(scene, bound, known)
			return
		}
	}

	f.rest = restFrames(f.Skeleton, scene)
	f.neutral = f.guessNeutral()
	f.guessed = true
}

// bindWrists places the wrists that a stand-in has added, which no skin knows.
func (f *figure) bindWrists(bound frames, known []bool) {
	rest := restFrames(f.Skeleton, unmoved)
	for _, side := range sides {
		top := anim.LeftUpperArm.On(side)
		elbow := f.joint(top + 1)
		wrist := f.joint(top + 2)
		if f.toOriginal(wrist) != anim.NoJoint || !known[elbow] {
			continue
		}

		units := ratio(f.line(bound, top, top+1).Len(), f.line(rest, top, top+1).Len())
		forearm := rest[elbow].turn.Inverse().Rotate(f.line(rest, top+1, top+2))
		bound[wrist] = bound[elbow].then(frame{at: forearm.Scale(units), turn: exact.Identity, scale: uniform(1)})
		known[wrist] = true
	}
}

// adoptBindPose makes a skin's bind pose the neutral one. Joints that the skin does
// not know hang from their parents as they do at rest.
func (f *figure) adoptBindPose(scene frame, bound frames, known []bool) {
	// A skin's space may have other units and axes than the scene. If its up axis is
	// the same, it also shows the facing better than a frame of a clip can.
	stand := f.upright(bound)
	if stand.turn.Rotate(exact.Up).Y > 0.5 {
		scene.turn = stand.turn
	}
	units := frame{turn: exact.Identity, scale: uniform(ratio(f.leg, f.limb(bound, anim.LeftUpperLeg)))}
	toUpright := units.then(stand)

	s := f.Skeleton
	f.rest = restFrames(s, scene)
	f.neutral = slices.Clone(f.rest)
	hips := f.joint(anim.Hips)
	for j := hips; s.Contains(hips, j); j++ {
		f.neutral[j] = f.neutral.of(s.Parent(j)).then(frameOf(s.Rest(j)))
		if known[j] {
			placed := toUpright.then(bound[j])
			f.neutral[j].at = placed.at
			f.neutral[j].turn = placed.turn
		}
	}
}

// bindFrames returns where a skin's joints were when it was bound, and which
// joints those are.
func bindFrames(s *anim.Skeleton, skin *anim.Skin) (bound frames, known []bool) {
	bound = make(frames, s.Len()+1)
	known = make([]bool, s.Len())
	for i, j := range skin.Joints[:min(len(skin.Joints), len(skin.InverseBind))] {
		m := &skin.InverseBind[i]
		x := exact.Column(m, 0)
		y := exact.Column(m, 1)
		z := exact.Column(m, 2)
		volume := x.Cross(y).Dot(z)
		if j < 0 || int(j) >= s.Len() || volume == 0 || !exact.Finite(volume) {
			continue
		}

		// The matrix is taken as a rotation and an even scale, negative if it mirrors, and
		// undone.
		sign := math.Copysign(1, volume)
		turn := exact.Basis(x.Unit().Scale(sign), y.Unit().Scale(sign), z.Unit().Scale(sign)).Inverse()
		at := turn.Rotate(exact.Origin(m)).Scale(-sign / x.Len())
		bound[j] = frame{at: at, turn: turn, scale: uniform(1)}
		known[j] = true
	}
	return bound, known
}

// guessNeutral stands a posed rig up by the lines of its bones. The limbs come
// out right; the slopes of the spine and feet are those of a typical rig.
func (f *figure) guessNeutral() frames {
	s := f.Skeleton
	pose := slices.Clone(f.rest)
	f.standTorso(pose)

	usualFoot := exact.Vec{Y: -0.5, Z: 0.86} // From the ankle to the toes: 30° down.
	for _, side := range sides {
		foot := anim.LeftFoot.On(side)
		toes := anim.LeftToes.On(side)
		f.straighten(pose, anim.LeftUpperLeg.On(side), down, backward)
		if f.Humanoid.Has(toes) {
			pose.swing(s, f.joint(foot), exact.Between(f.line(pose, foot, toes), usualFoot))
		}
	}

	// The ankles go to their usual height above the origin.
	hips := f.joint(anim.Hips)
	shift := exact.Vec{Y: exact.Mul(usualAnkle, f.leg)}.Sub(f.middle(pose, anim.LeftFoot))
	for j := hips; s.Contains(hips, j); j++ {
		pose[j].at = pose[j].at.Add(shift)
	}
	return pose
}

// standTorso squares the hips and points each bone from there to the head straight
// up. Joints that nearly coincide show no direction, and are passed over.
func (f *figure) standTorso(pose frames) {
	s := f.Skeleton
	hips := f.joint(anim.Hips)
	across := f.line(pose, anim.RightUpperLeg, anim.LeftUpperLeg)
	pose.swing(s, hips, exact.Between(across, exact.Left))

	back := between(s, hips, f.joint(anim.Head))
	fromHips := func(j anim.Joint) exact.Vec { return pose[j].at.Sub(pose[hips].at) }
	above := slices.IndexFunc(back, func(j anim.Joint) bool { return fromHips(j).Len() > 0.05*f.leg })
	pose.swing(s, hips, roll(fromHips(back[max(above, 0)]), exact.Up, exact.Left))

	for i, j := range back[:len(back)-1] {
		if bone := pose[back[i+1]].at.Sub(pose[j].at); bone.Len() > 0.01*f.leg {
			pose.swing(s, j, exact.Between(bone, exact.Up))
		}
	}
}
