package exact

import "github.com/go-gl/mathgl/mgl32"

// Column returns one of a matrix's three axes.
func Column(m *mgl32.Mat4, n int) Vec { return V(mgl32.Vec3(m[4*n:])) }

// Origin returns a matrix's translation.
func Origin(m *mgl32.Mat4) Vec { return Column(m, 3) }

// Transform takes a point through a matrix.
func Transform(m *mgl32.Mat4, point mgl32.Vec3) Vec {
	sum := Origin(m)
	for axis, x := range point {
		sum = sum.Add(Column(m, axis).Scale(float64(x)))
	}
	return sum
}

// Space is where a space's axes lie in an outer one. Scales may stretch or mirror it.
type Space struct{ X, Y, Z Vec }

// SpaceOf returns the axes of a matrix.
func SpaceOf(m *mgl32.Mat4) Space { return Space{X: Column(m, 0), Y: Column(m, 1), Z: Column(m, 2)} }

// Leave takes a direction to the outer space.
func (s Space) Leave(v Vec) Vec { return s.X.Scale(v.X).Add(s.Y.Scale(v.Y)).Add(s.Z.Scale(v.Z)) }

// Enter undoes Leave. The result is not finite if the space is flat.
func (s Space) Enter(v Vec) Vec {
	across := s.Y.Cross(s.Z)
	scaled := Vec{X: v.Dot(across), Y: v.Dot(s.Z.Cross(s.X)), Z: v.Dot(s.X.Cross(s.Y))}
	return scaled.Scale(1 / s.X.Dot(across))
}

// Volume is negative for a mirrored space.
func (s Space) Volume() float64 { return s.X.Dot(s.Y.Cross(s.Z)) }
