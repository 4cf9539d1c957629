package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// Socket is a place that moves with a joint, such as a muzzle or the tip of a blade. It follows
// the joint's position and orientation, but not its scale.
type Socket struct {
	_        struct{}
	Joint    Joint
	Position mgl32.Vec3 // Along the joint's own axes, in the lengths of model space.
	Rotation mgl32.Quat // From the joint's axes to the socket's. Zero is none.
}

// rigid is a transform that only turns and moves.
type rigid struct {
	origin   exact.Vec
	rotation exact.Quat
}

func (r rigid) point(local exact.Vec) exact.Vec { return r.origin.Add(r.rotation.Rotate(local)) }

// then returns a transform that is given in this one's space.
func (r rigid) then(local rigid) rigid {
	return rigid{origin: r.point(local.origin), rotation: r.rotation.Mul(local.rotation)}
}

func (r rigid) inverse() rigid {
	undo := r.rotation.Inverse()
	return rigid{origin: undo.Rotate(r.origin).Scale(-1), rotation: undo}
}

func (p *Pose) position(j Joint) exact.Vec { return exact.V(p.Position(j)) }

func (p *Pose) rigid(j Joint) rigid { return rigid{origin: p.position(j), rotation: p.orientation(j)} }

// Socket returns a socket's transform in model space. Its scale is 1.
func (p *Pose) Socket(s Socket) Transform {
	offset := rigid{origin: exact.V(s.Position), rotation: exact.Q(s.Rotation).Unit()}
	at := p.rigid(s.Joint).then(offset)
	return Transform{Translation: at.origin.Vec3(), Rotation: at.rotation.Quat32(), Scale: mgl32.Vec3{1, 1, 1}}
}

// Sockets is [Pose.World] for sockets. It allocates only to grow dst.
func (p *Pose) Sockets(dst []mgl32.Mat4, root mgl32.Mat4, sockets ...Socket) []mgl32.Mat4 {
	dst = slices.Grow(dst[:0], len(sockets))[:len(sockets)]
	world := exact.SpaceOf(&root)
	for i, s := range sockets {
		t := p.Socket(s)
		x, y, z := exact.Q(t.Rotation).Axes()
		dst[i] = mgl32.Mat4FromCols(
			world.Leave(x).Vec3().Vec4(0),
			world.Leave(y).Vec3().Vec4(0),
			world.Leave(z).Vec3().Vec4(0),
			exact.Transform(&root, t.Translation).Vec3().Vec4(1),
		)
	}
	return dst
}
