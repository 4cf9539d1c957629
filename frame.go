package poise

import (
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
