package conversation

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

const (
	// jointSize is the numbers of one joint, and rotationAt where its rotation begins.
	jointSize, rotationAt = 10, 3
	// mostNumbers bounds a buffer, at 1 GiB.
	mostNumbers = 1 << 28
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
	start, resume   int64 // Frames after the playhead's.
	fadeIn, fadeOut time.Duration
}

// target is a morph target of a joint.
type target struct {
	joint anim.Joint
	morph int
}

func newFormat(spec *StreamSpec, lib *clips.Library, problems *problem.List) *Format {
	rig := lib.Rig()
	f := &Format{skeleton: rig.Skeleton(), rate: spec.Rate, fadeIn: spec.FadeIn, fadeOut: spec.FadeOut}
	named, err := lib.Mask(cmp.Or(spec.Mask, "full"))
	problems.Add("mask", err)
	mask := rig.Mask(named)
	for j := range anim.Joint(f.skeleton.Len()) {
		if spec.Joints == nil && mask.Weight(j) > 0 {
			f.joints = append(f.joints, j)
		}
	}
	for i, name := range spec.Joints {
		j, err := f.skeleton.Find(name)
		problems.Add(problem.Index("joints", i), err)
		if err == nil && slices.Contains(f.joints, j) {
			problems.Addf(problem.Index("joints", i), "joint %q is listed twice", name)
		} else if err == nil {
			f.joints = append(f.joints, j)
		}
	}
	driven := map[target]float32{}
	for i, name := range spec.Morphs {
		weights, err := f.findMorphs(name)
		problems.Add(problem.Index("morphs", i), err)
		if slices.ContainsFunc(slices.Concat(weights...), func(t target) bool { return driven[t] > 0 }) {
			problems.Addf(problem.Index("morphs", i), "%q drives a morph target that an earlier name does", name)
		}
		for _, t := range slices.Concat(weights...) {
			driven[t] = 1
		}
		f.morphs = append(f.morphs, weights...)
	}
	if f.Size() == 0 && len(*problems) == 0 {
		problems.Addf("joints", "a frame needs at least one joint or morph weight")
	}
	all := make([]float32, f.skeleton.Len())
	for _, j := range f.joints {
		all[j], f.weights = mask.Weight(j), append(f.weights, mask.Weight(j))
	}
	f.mask = rig.AddMask(anim.NewMask(f.skeleton, func(j anim.Joint) float32 { return all[j] }).
		WithMorphs(func(j anim.Joint, morph int) float32 { return driven[target{joint: j, morph: morph}] }))
	return f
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
	// At least one, since a playhead with nothing ahead of it cannot move. The
	// allowance is for a time that was rounded up to the microsecond.
	frames := func(d time.Duration) int64 {
		return max(1, int64(math.Ceil(exact.Mul(exact.Seconds(d-time.Microsecond), f.rate))))
	}
	f.capacity, f.start, f.resume = frames(spec.Buffer)+1, frames(spec.Start), frames(spec.Resume)
	fits := func(key string, threshold time.Duration) {
		if threshold > spec.Buffer {
			problems.Addf(key, "%g seconds do not fit in the buffer, which holds %g", exact.Seconds(threshold), exact.Seconds(spec.Buffer))
		}
	}
	fits("start", spec.Start)
	fits("resume", spec.Resume)
	if numbers := f.capacity * int64(f.Size()); numbers > mostNumbers {
		problems.Addf("buffer", "it would take %d MiB for each character; the limit is %d", numbers>>18, mostNumbers>>18)
	}
}

// Rate returns the frames a second. Frame i lies at i ÷ Rate.
func (f *Format) Rate() float64 { return f.rate }

// Size returns how many numbers a frame has.
func (f *Format) Size() int { return len(f.joints)*jointSize + len(f.morphs) }

// Joints returns a frame's joints, in order.
func (f *Format) Joints() []anim.Joint { return slices.Clone(f.joints) }

// Append appends the frame that shows a pose of the definition's skeleton.
func (f *Format) Append(dst []float32, p *anim.Pose) []float32 {
	for _, j := range f.joints {
		t := p.Local(j)
		dst = append(append(dst, t.Translation[:]...), t.Rotation.V[:]...)
		dst = append(append(dst, t.Rotation.W), t.Scale[:]...)
	}
	for _, targets := range f.morphs {
		dst = append(dst, p.Morph(targets[0].joint, targets[0].morph))
	}
	return dst
}

// apply writes a frame into a pose.
func (f *Format) apply(p *anim.Pose, frame []float32) {
	for _, j := range f.joints {
		p.SetLocal(j, anim.Transform{
			Translation: mgl32.Vec3(frame),
			Rotation:    rotationOf(frame).Quat32(),
			Scale:       mgl32.Vec3(frame[rotationAt+4:]),
		})
		frame = frame[jointSize:]
	}
	for i, targets := range f.morphs {
		for _, t := range targets {
			p.SetMorph(t.joint, t.morph, frame[i])
		}
	}
}

// rotationOf reads the rotation of the joint whose numbers come first.
func rotationOf(joint []float32) exact.Quat {
	q := joint[rotationAt:][:4]
	return exact.Quat{X: float64(q[0]), Y: float64(q[1]), Z: float64(q[2]), W: float64(q[3])}
}

func setRotation(joint []float32, to exact.Quat) {
	q := joint[rotationAt:][:4]
	q[0], q[1], q[2], q[3] = float32(to.X), float32(to.Y), float32(to.Z), float32(to.W)
}

// mix sets dst, which may be either of them, to the frame at t of the way from a to b.
func (f *Format) mix(dst, a, b []float32, t float64) {
	lerp := func(from, to int) {
		for i := from; i < to; i++ {
			dst[i] = float32(exact.Lerp(float64(a[i]), float64(b[i]), t))
		}
	}
	end := len(f.joints) * jointSize
	for at := 0; at < end; at += jointSize {
		lerp(at, at+rotationAt)
		setRotation(dst[at:], rotationOf(a[at:]).Nlerp(rotationOf(b[at:]), t))
		lerp(at+rotationAt+4, at+jointSize)
	}
	lerp(end, len(dst))
}

// time returns when a frame lies.
func (f *Format) time(frame int64) time.Duration { return exact.Duration(float64(frame) / f.rate) }

// frameAt returns the last frame at or before a time.
func (f *Format) frameAt(t time.Duration) int64 {
	frame := int64(exact.Mul(exact.Seconds(t), f.rate)) + 1
	for frame > 0 && f.time(frame) > t {
		frame--
	}
	return frame
}
