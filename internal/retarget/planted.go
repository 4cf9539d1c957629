package retarget

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The skeleton of a capture is fitted to markers, and nobody has stood it on a floor. Its
// legs may rest spread, and its feet at any slope and height. The take itself shows what a
// flat foot is, wherever one is planted.

// footfall is a foot at a moment when it is planted.
type footfall struct {
	speed  float64      // In leg lengths a second.
	height float64      // Of the toes, or without them the ankle.
	ups    [2]exact.Vec // What of the foot, and of the toes, points up, as they lie in the T-pose.
}

// standingAs returns the figure with straight legs, on feet that lie as a take plants
// them. It returns the figure as it is if the take does not plant both.
func (f *figure) standingAs(c *anim.Clip) *figure {
	var planted [2]footfall
	for side, all := range f.footfalls(c) {
		if len(all) == 0 {
			return f
		}
		planted[side] = typical(all)
	}

	out := *f
	out.tee = slices.Clone(f.tee)
	for _, side := range sides {
		out.flatten(side, planted[side])
	}
	out.standOn(planted)
	return &out
}

// footJoints returns a side's ankle and toes, or without toes the ankle twice.
func (f *figure) footJoints(side anim.Side) [2]anim.Joint {
	ankle := f.joint(anim.LeftFoot.On(side))
	return [2]anim.Joint{ankle, max(ankle, f.joint(anim.LeftToes.On(side)))}
}

// footfalls returns, by side, the moments at which a foot is still, low and below its knee.
func (f *figure) footfalls(c *anim.Clip) (all [2][]footfall) {
	const (
		step            = time.Second / 30
		fastest         = 1.2
		lowest, highest = -0.1, 0.25 // In leg lengths.
	)

	times := evenOut([]time.Duration{0, c.Duration()}, step)
	now := newPosed(f)
	before := slices.Clone(now.frames)
	pose := anim.NewPose(f.Skeleton)
	for i, t := range times {
		pose.Sample(c, t)
		copy(before, now.frames)
		for j := range anim.Joint(f.Skeleton.Len()) {
			now.frames[j] = now.frames.of(f.Skeleton.Parent(j)).then(frameOf(pose.Local(j)))
		}
		if i == 0 || t == times[i-1] {
			continue
		}

		for _, side := range sides {
			fall := footfall{height: now.frames[f.footJoints(side)[1]].at.Y}
			for k, j := range f.footJoints(side) {
				moved := now.frames[j].at.Sub(before[j].at).Len()
				fall.speed = max(fall.speed, moved/f.leg/exact.Seconds(t-times[i-1]))
				fall.ups[k] = f.tee[j].turn.Mul(now.frames[j].turn.Inverse()).Rotate(exact.Up)
			}

			_, shin := now.legBones(side)
			onFloor := fall.height > lowest*f.leg && fall.height < highest*f.leg
			if onFloor && fall.speed < fastest && shin.Angle(down) < 45*degree {
				all[side] = append(all[side], fall)
			}
		}
	}
	return all
}

// typical returns the medians of the stillest third of some footfalls.
func typical(all []footfall) (middle footfall) {
	slices.SortStableFunc(all, func(a, b footfall) int { return cmp.Compare(a.speed, b.speed) })
	all = all[:(len(all)+2)/3]
	median := func(of func(footfall) float64) float64 {
		values := make([]float64, len(all))
		for i, fall := range all {
			values[i] = of(fall)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}

	middle.height = median(func(fall footfall) float64 { return fall.height })
	for k := range middle.ups {
		middle.ups[k] = exact.Vec{
			X: median(func(fall footfall) float64 { return fall.ups[k].X }),
			Y: median(func(fall footfall) float64 { return fall.ups[k].Y }),
			Z: median(func(fall footfall) float64 { return fall.ups[k].Z }),
		}
	}
	return middle
}

// flatten tilts a foot in the T-pose as it lies when planted, unless it is planted on tiptoe.
func (f *figure) flatten(side anim.Side, planted footfall) {
	const (
		// From the ankle down to the toes, few flat feet are steep, and none passes the steepest.
		steep, steepest = 33 * degree, 45 * degree

		mostBent   = 15 * degree // Toes that bend up further suggest a raised heel.
		mostUnseen = 20 * degree // How far to tilt a foot whose slope no toes show.
	)

	joints := f.footJoints(side)
	ankle, toes := joints[0], joints[1]
	footTilt := levelling(planted.ups[0])
	toesTilt := levelling(planted.ups[1])
	if toes == ankle {
		if planted.ups[0].Angle(exact.Up) < mostUnseen {
			f.tee.swing(f.Skeleton, ankle, footTilt)
		}
		return
	}

	foot := f.tee[toes].at.Sub(f.tee[ankle].at)
	slope := func(tilt exact.Quat) float64 { return 90*degree - tilt.Rotate(foot).Angle(down) }
	bent := slope(footTilt) > slope(toesTilt)+mostBent
	if slope(footTilt) > steepest || bent && slope(footTilt) > steep {
		footTilt = roll(planted.ups[0], exact.Up, exact.Forward) // Its pitch stays as the file has it.
	}
	f.tee.swing(f.Skeleton, ankle, footTilt)
	f.tee.swing(f.Skeleton, toes, toesTilt.Mul(footTilt.Inverse()))
}

// levelling returns the tilt that makes a direction of a foot point up. It undoes the spread
// of the leg and then the pitch of the foot, since the shortest arc would also turn it aside.
func levelling(up exact.Vec) exact.Quat {
	sideways := roll(up, exact.Up, exact.Forward)
	return roll(sideways.Rotate(up), exact.Up, exact.Left).Mul(sideways)
}

// standOn puts the T-pose's ankles at a person's height, gives the neutral pose its legs,
// and finds the floor from how high the take plants them.
func (f *figure) standOn(planted [2]footfall) {
	const (
		ankleHeight = 0.09 // In leg lengths, as are the others.
		leastToes   = 0.02
		mostUneven  = 0.05 // Feet that differ by more stand on different steps.
	)

	s := f.Skeleton
	f.neutral = slices.Clone(f.neutral)
	height := exact.Mul(ankleHeight, f.leg)
	var ankles [2]float64 // Their heights in the take, on flat feet.
	for _, side := range sides {
		thigh := f.joint(anim.LeftUpperLeg.On(side))
		for j := thigh; s.Contains(thigh, j); j++ {
			f.neutral[j] = f.tee[j]
		}
		joints := f.footJoints(side)
		drop := f.tee[joints[0]].at.Y - f.tee[joints[1]].at.Y
		height = max(height, drop+exact.Mul(leastToes, f.leg))
		ankles[side] = planted[side].height + drop
	}

	rise := height - f.middle(f.tee, anim.LeftFoot).Y
	f.tee.raise(s, f.joint(anim.Hips), rise)
	f.neutral.raise(s, f.joint(anim.Hips), rise)

	if math.Abs(ankles[0]-ankles[1]) > mostUneven*f.leg {
		lower := min(ankles[0], ankles[1])
		ankles = [2]float64{lower, lower}
	}
	f.floor = exact.Lerp(ankles[0], ankles[1], 0.5) - height
	for _, side := range sides {
		ankle := f.joint(anim.LeftFoot.On(side))
		f.neutral.raise(s, ankle, ankles[side]-f.floor-f.neutral[ankle].at.Y)
	}
}
