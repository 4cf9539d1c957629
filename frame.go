package poise

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// Frame is one tick's plan and root: all that its pose depends on, in a few
// hundred bytes. A server keeps a ring of them to rewind hitboxes without
// restoring anything. The zero value is empty, and cannot be posed.
type Frame struct {
	rig  *anim.Rig
	plan anim.Plan
	root layers.Root
	time time.Duration
}

// Keep copies the last tick's plan and the root into dst. It allocates only the
// first time, when dst takes room for any plan of this character.
func (c *Character) Keep(dst *Frame) {
	dst.rig = c.def.Rig()
	dst.root = c.Root()
	dst.time = c.Now()
	backstage.Of(dst.rig).CopyPlan(&dst.plan, c.Plan())
}

// Time returns when the tick ended, on the character's clock.
func (f *Frame) Time() time.Duration { return f.time }

// Root returns where the character stood.
func (f *Frame) Root() layers.Root { return f.root }

// ShiftOrigin moves a frame that was kept before [layers.Stack.ShiftOrigin] into the new coordinates.
func (f *Frame) ShiftOrigin(origin mgl32.Vec3) {
	f.root.Position = exact.V(f.root.Position).Sub(exact.V(origin)).Vec3()
}

// PoseInto gives the pose that [Character.PoseInto] gave then, bit for bit. Any
// number of goroutines may pose one frame.
func (f *Frame) PoseInto(dst *anim.Pose) {
	dst.Reserve(cap(f.plan.Entries))
	dst.Evaluate(f.rig, &f.plan)
}

// Sockets is [Frame.World] for sockets.
func (f *Frame) Sockets(dst []mgl32.Mat4, scratch *anim.Pose, sockets ...anim.Socket) []mgl32.Mat4 {
	f.PoseInto(scratch)
	return scratch.Sockets(dst, f.root.Matrix(), sockets...)
}

// World returns the world transforms that some joints had, in dst if it has the
// capacity. It overwrites scratch, a pose of the character's skeleton.
func (f *Frame) World(dst []mgl32.Mat4, scratch *anim.Pose, joints ...anim.Joint) []mgl32.Mat4 {
	f.PoseInto(scratch)
	return scratch.World(dst, f.root.Matrix(), joints...)
}

// Between makes the frame that of a time between two others of one character, which must be other
// frames than this. Its clips are at their own times for that moment, so a blade follows its arc
// however far it goes in a tick. The time is limited to the span. Only the first call allocates.
func (f *Frame) Between(earlier, later *Frame, t time.Duration) {
	rig := backstage.Of(later.rig)
	span := later.time - earlier.time
	fraction := 1.0
	if span > 0 {
		fraction = exact.Unlerp(0, float64(span), float64(t-earlier.time))
	}

	f.rig = later.rig
	rig.Between(&f.plan, &earlier.plan, &later.plan, span, fraction)
	f.root = rootBetween(earlier.root, later.root, fraction)
	f.time = min(max(t, earlier.time), later.time)

	// The ends are exact, and the call above has taken the room for all between.
	switch fraction {
	case 0:
		rig.CopyPlan(&f.plan, &earlier.plan)
		f.root = earlier.root
	case 1:
		rig.CopyPlan(&f.plan, &later.plan)
	}
}

// Body is a socket as a physics engine wants it. All of it is in the world.
type Body struct {
	_        struct{}
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Velocity mgl32.Vec3 // In metres a second.
	Spin     mgl32.Vec3 // Its axis, times radians a second.
}

// Bodies returns where some sockets were, and how they had moved since an earlier frame, in dst if
// it has the capacity. It is for handing a character over to a ragdoll, and overwrites scratch.
func (f *Frame) Bodies(dst []Body, scratch *anim.Pose, earlier *Frame, sockets ...anim.Socket) []Body {
	dst = slices.Grow(dst[:0], len(sockets))[:len(sockets)]
	earlier.PoseInto(scratch)
	for i, s := range sockets {
		dst[i] = earlier.body(scratch, s)
	}

	rate := 0.0
	if f.time != earlier.time {
		rate = 1 / exact.Seconds(f.time-earlier.time)
	}
	f.PoseInto(scratch)
	for i, s := range sockets {
		before := dst[i]
		now := f.body(scratch, s)
		turn := exact.Q(now.Rotation).Mul(exact.Q(before.Rotation).Inverse()).Near(exact.Identity)
		now.Velocity = exact.V(now.Position).Sub(exact.V(before.Position)).Scale(rate).Vec3()
		now.Spin = turn.Axis().Unit().Scale(exact.Identity.Angle(turn) * rate).Vec3()
		dst[i] = now
	}
	return dst
}

// body returns a socket of the frame's pose, standing still.
func (f *Frame) body(pose *anim.Pose, s anim.Socket) Body {
	root := f.root.Matrix()
	at := pose.Socket(s)
	return Body{
		Position: exact.Transform(&root, at.Translation).Vec3(),
		Rotation: exact.AxisAngle(exact.Up, float64(f.root.Yaw)).Mul(exact.Q(at.Rotation)).Quat32(),
	}
}
