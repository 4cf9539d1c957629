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
	return frame{x: x.Scale(l.scale.X), y: y.Scale(l.scale.Y), z: z.Scale(l.scale.Z), origin: l.translation}
}

// frame is where a space's axes and origin lie in an outer one. Scales may stretch or mirror it.
type frame struct{ x, y, z, origin exact.Vec }

func frameOf(m mgl32.Mat4) frame {
	column := func(i int) exact.Vec { return exact.V(mgl32.Vec3(m[4*i:])) }
	return frame{x: column(0), y: column(1), z: column(2), origin: column(3)}
}

// leave takes a direction to the outer space.
func (f frame) leave(v exact.Vec) exact.Vec {
	return f.x.Scale(v.X).Add(f.y.Scale(v.Y)).Add(f.z.Scale(v.Z))
}

// point takes a point to the outer space.
func (f frame) point(p exact.Vec) exact.Vec { return f.origin.Add(f.leave(p)) }

// then takes a frame that lies in this one to the outer space.
func (f frame) then(inner frame) frame {
	return frame{x: f.leave(inner.x), y: f.leave(inner.y), z: f.leave(inner.z), origin: f.point(inner.origin)}
}

// enter undoes leave. The result is not finite if the frame is flat.
func (f frame) enter(v exact.Vec) exact.Vec {
	across := f.y.Cross(f.z)
	scaled := exact.Vec{X: v.Dot(across), Y: v.Dot(f.z.Cross(f.x)), Z: v.Dot(f.x.Cross(f.y))}
	return scaled.Scale(1 / f.x.Dot(across))
}

// enterPoint undoes point.
func (f frame) enterPoint(p exact.Vec) exact.Vec { return f.enter(p.Sub(f.origin)) }

// normal takes a plane's normal to the outer space, at length 1.
func (f frame) normal(n exact.Vec) exact.Vec {
	across := frame{x: f.y.Cross(f.z), y: f.z.Cross(f.x), z: f.x.Cross(f.y)}
	return across.leave(n).Unit().Scale(math.Copysign(1, f.x.Dot(across.x)))
}
