package conversation

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Append appends the frame that shows a pose of the definition's skeleton.
func (f *Format) Append(dst []float32, p *anim.Pose) []float32 {
	for _, j := range f.joints {
		t := p.Local(j)
		dst = append(dst, t.Translation[:]...)
		dst = append(dst, t.Rotation.V[:]...)
		dst = append(dst, t.Rotation.W)
		dst = append(dst, t.Scale[:]...)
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
			Scale:       mgl32.Vec3(frame[scaleAt:]),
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

// normalize scales each of a frame's rotations to unit length.
func (f *Format) normalize(frame []float32) {
	for i := range f.joints {
		joint := frame[i*jointSize:]
		setRotation(joint, rotationOf(joint).Unit())
	}
}

// mix sets dst, which may be either of them, to the frame at t of the way from a to b.
func (f *Format) mix(dst, a, b []float32, t float64) {
	lerp := func(from, to int) {
		for i := from; i < to; i++ {
			dst[i] = float32(exact.Lerp(float64(a[i]), float64(b[i]), t))
		}
	}

	morphsAt := f.morphsAt()
	for at := 0; at < morphsAt; at += jointSize {
		lerp(at, at+rotationAt)
		rotation := rotationOf(a[at:]).Nlerp(rotationOf(b[at:]), t)
		setRotation(dst[at:], rotation)
		lerp(at+scaleAt, at+jointSize)
	}
	lerp(morphsAt, len(dst))
}
