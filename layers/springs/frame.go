package springs

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// local is a joint's transform in its parent, or the root's in the world.
type local struct {
	translation, scale exact.Vec
	rotation           exact.Quat
}

func localOf(t anim.Transform) local {
	return local{translation: exact.V(t.Translation), rotation: exact.Q(t.Rotation), scale: exact.V(t.Scale)}
}

func localOfRoot(root layers.Root) local {
	scale := float64(root.Scale)
	return local{
		translation: exact.V(root.Position),
		rotation:    exact.AxisAngle(exact.Up, float64(root.Yaw)),
		scale:       exact.Vec{X: scale, Y: scale, Z: scale},
	}
}

// toward returns the transform a fraction of the way to another.
func (l local) toward(to local, fraction float64) local {
	return local{
		translation: l.translation.Lerp(to.translation, fraction),
		rotation:    l.rotation.Nlerp(to.rotation, fraction),
		scale:       l.scale.Lerp(to.scale, fraction),
	}
}

// bent returns the transform turned further, about its own axes.
func (l local) bent(by exact.Quat) local {
	l.rotation = l.rotation.Mul(by)
	return l
}

func (l local) frame() frame {
	x, y, z := l.rotation.Axes()
	axes := exact.Space{X: x.Scale(l.scale.X), Y: y.Scale(l.scale.Y), Z: z.Scale(l.scale.Z)}
	return frame{Space: axes, origin: l.translation}
}

// frame is where a space's axes and origin lie in an outer one.
type frame struct {
	exact.Space
	origin exact.Vec
}

func frameOf(m mgl32.Mat4) frame { return frame{Space: exact.SpaceOf(&m), origin: exact.Origin(&m)} }

// point takes a point to the outer space.
func (f frame) point(p exact.Vec) exact.Vec { return f.origin.Add(f.Leave(p)) }

// then takes a frame that lies in this one to the outer space.
func (f frame) then(inner frame) frame {
	axes := exact.Space{X: f.Leave(inner.X), Y: f.Leave(inner.Y), Z: f.Leave(inner.Z)}
	return frame{Space: axes, origin: f.point(inner.origin)}
}

// enterPoint undoes point.
func (f frame) enterPoint(p exact.Vec) exact.Vec { return f.Enter(p.Sub(f.origin)) }

// normal takes a plane's normal to the outer space, at length 1.
func (f frame) normal(n exact.Vec) exact.Vec {
	across := exact.Space{X: f.Y.Cross(f.Z), Y: f.Z.Cross(f.X), Z: f.X.Cross(f.Y)}
	return across.Leave(n).Unit().Scale(math.Copysign(1, f.X.Dot(across.X)))
}
