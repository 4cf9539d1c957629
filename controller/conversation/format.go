package conversation

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

// A joint's numbers in a frame are its translation, its rotation and its scale.
const (
	rotationAt = 3
	scaleAt    = 7
	jointSize  = 10
)

const (
	numbersPerMiB = 1 << 18
	mostNumbers   = 1024 * numbersPerMiB // In a buffer.
)

// Format is what a streamed frame holds. For each joint it has ten numbers, its
// transform in its parent: the translation's x, y and z, the rotation's x, y, z
// and w, and the scale's x, y and z. The morph weights follow.
type Format struct {
	skeleton *anim.Skeleton
	joints   []anim.Joint
	weights  []float32  // The mask's, of each joint.
	morphs   [][]target // What each morph weight drives.
	mask     anim.MaskID

	rate            float64
	capacity        int64 // Frames in the buffer.
	start, resume   int64 // How many frames must lie after the playhead's for playback to start, and to resume.
	fadeIn, fadeOut time.Duration
}

// target is a morph target of a joint.
type target struct {
	joint anim.Joint
	morph int
}

// newFormat finds a spec's joints and morph targets, and adds their mask to the rig.
func newFormat(spec *StreamSpec, lib *clips.Library, problems *problem.List) *Format {
	rig := lib.Rig()
	f := &Format{skeleton: rig.Skeleton(), rate: spec.Rate, fadeIn: spec.FadeIn, fadeOut: spec.FadeOut}
	named, err := lib.Mask(cmp.Or(spec.Mask, "full"))
	problems.Add("mask", err)
	given := rig.Mask(named)

	f.chooseJoints(spec.Joints, given, problems)
	morphWeights := f.chooseMorphs(spec.Morphs, problems)
	if f.Size() == 0 && len(*problems) == 0 {
		problems.Addf("joints", "a frame needs at least one joint or morph weight")
	}

	// The stream's own mask is the given one, cut down to what a frame holds.
	jointWeights := make([]float32, f.skeleton.Len())
	for _, j := range f.joints {
		jointWeights[j] = given.Weight(j)
		f.weights = append(f.weights, given.Weight(j))
	}
	mask := anim.NewMask(f.skeleton, func(j anim.Joint) float32 { return jointWeights[j] })
	mask = mask.WithMorphs(func(j anim.Joint, morph int) float32 {
		return morphWeights[target{joint: j, morph: morph}]
	})
	f.mask = rig.AddMask(mask)
	return f
}

// chooseJoints gives a frame the listed joints, or if that is nil, all that a mask covers.
func (f *Format) chooseJoints(listed []string, mask *anim.Mask, problems *problem.List) {
	if listed == nil {
		for j := range anim.Joint(f.skeleton.Len()) {
			if mask.Weight(j) > 0 {
				f.joints = append(f.joints, j)
			}
		}
		return
	}

	for i, name := range listed {
		path := problem.Index("joints", i)
		j, err := f.skeleton.Find(name)
		switch {
		case err != nil:
			problems.Add(path, err)
		case slices.Contains(f.joints, j):
			problems.Addf(path, "joint %q is listed twice", name)
		default:
			f.joints = append(f.joints, j)
		}
	}
}

// chooseMorphs gives a frame the listed morph weights. It returns their mask: 1 for
// each target that they drive.
func (f *Format) chooseMorphs(listed []string, problems *problem.List) map[target]float32 {
	driven := map[target]float32{}
	for i, name := range listed {
		path := problem.Index("morphs", i)
		weights, err := f.findMorphs(name)
		problems.Add(path, err)

		targets := slices.Concat(weights...)
		if slices.ContainsFunc(targets, func(t target) bool { return driven[t] > 0 }) {
			problems.Addf(path, "%q drives a morph target that an earlier name does", name)
		}
		for _, t := range targets {
			driven[t] = 1
		}
		f.morphs = append(f.morphs, weights...)
	}
	return driven
}

// findMorphs returns the weights that a name stands for, each with its targets.
func (f *Format) findMorphs(name string) ([][]target, error) {
	var named []target
	var ofJoint [][]target
	var known []string
	for j := range anim.Joint(f.skeleton.Len()) {
		for i, m := range f.skeleton.Morphs(j) {
			known = append(known, cmp.Or(m.Name, f.skeleton.Name(j)))
			if m.Name == name && name != "" {
				named = append(named, target{joint: j, morph: i})
			}
			if f.skeleton.Name(j) == name {
				ofJoint = append(ofJoint, []target{{joint: j, morph: i}})
			}
		}
	}

	switch {
	case named != nil:
		return [][]target{named}, nil
	case ofJoint != nil:
		return ofJoint, nil
	}
	return nil, names.Unknown("morph target", name, known)
}

// measure turns the spec's times into numbers of frames.
func (f *Format) measure(spec *StreamSpec, problems *problem.List) {
	f.capacity = f.framesIn(spec.Buffer) + 1 // One more for the playhead's own.
	f.start = f.framesIn(spec.Start)
	f.resume = f.framesIn(spec.Resume)

	checkFits := func(key string, threshold time.Duration) {
		if threshold > spec.Buffer {
			problems.Addf(key, "%g seconds do not fit in the buffer, which holds %g",
				exact.Seconds(threshold), exact.Seconds(spec.Buffer))
		}
	}
	checkFits("start", spec.Start)
	checkFits("resume", spec.Resume)
	if numbers := f.capacity * int64(f.Size()); numbers > mostNumbers {
		problems.Addf("buffer", "it would take %d MiB for each character; the limit is %d",
			numbers/numbersPerMiB, mostNumbers/numbersPerMiB)
	}
}

// framesIn returns how many frames it takes to span a time. That is at least one,
// since a playhead with nothing ahead of it cannot move.
func (f *Format) framesIn(d time.Duration) int64 {
	seconds := exact.Seconds(d - time.Microsecond) // Allows for a time that was rounded up to the microsecond.
	frames := math.Ceil(exact.Mul(seconds, f.rate))
	return max(1, int64(frames))
}

// Rate returns the frames a second. Frame i lies at i ÷ Rate.
func (f *Format) Rate() float64 { return f.rate }

// Size returns how many numbers a frame has.
func (f *Format) Size() int { return f.morphsAt() + len(f.morphs) }

// morphsAt returns where a frame's morph weights begin.
func (f *Format) morphsAt() int { return len(f.joints) * jointSize }

// Joints returns a frame's joints, in order.
func (f *Format) Joints() []anim.Joint { return slices.Clone(f.joints) }

// time returns when a frame lies.
func (f *Format) time(frame int64) time.Duration { return exact.Duration(float64(frame) / f.rate) }

// frameAt returns the last frame at or before a time.
func (f *Format) frameAt(t time.Duration) int64 {
	// Frames' times are rounded, so the product can fall one short. Starting above it
	// and stepping down agrees with time exactly.
	frame := int64(exact.Mul(exact.Seconds(t), f.rate)) + 1
	for frame > 0 && f.time(frame) > t {
		frame--
	}
	return frame
}
