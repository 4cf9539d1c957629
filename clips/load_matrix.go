package clips

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// splitMatrix returns a matrix's translation, rotation and scale, and whether
// they rebuild it. A mirror becomes a negative scale on X.
func splitMatrix(m *mgl32.Mat4) (t anim.Transform, whole bool) {
	// Exporters that print few digits leave about this much false shear.
	const slack = 1e-4

	var columns [3]exact.Vec
	for k := range columns {
		columns[k] = exact.V(mgl32.Vec3(m[4*k:]))
	}
	upright := columns
	if determinant := columns[0].Cross(columns[1]).Dot(columns[2]); determinant < 0 {
		upright[0] = upright[0].Scale(-1)
	}
	axes := orthonormal(upright)

	t = anim.Transform{Translation: mgl32.Vec3(m[12:]), Rotation: exact.Basis(axes[0], axes[1], axes[2]).Quat32()}
	whole = math.Abs(float64(m[15])-1) <= slack
	for k, column := range columns {
		t.Scale[k] = float32(exact.Clamp(column.Dot(axes[k]), -math.MaxFloat32, math.MaxFloat32))
		noShear := column.Reject(axes[k]).Len() <= slack*column.Len()
		noPerspective := math.Abs(float64(m[4*k+3])) <= slack
		whole = whole && noShear && noPerspective
	}
	return t, whole
}

// orthonormal returns right-handed axes along the columns. It starts from the
// longest, so that columns of zero scale take the directions left over.
func orthonormal(columns [3]exact.Vec) [3]exact.Vec {
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(columns[b].Len(), columns[a].Len()) })
	first := order[0]
	second := order[1]
	third := order[2]

	axes := [3]exact.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	if columns[first].Len() == 0 {
		return axes
	}
	axes[first] = columns[first].Unit()

	// The second axis comes from the first candidate that does not lie along the first axis.
	for _, candidate := range []exact.Vec{columns[second], axes[second], axes[first].Perpendicular()} {
		if across := candidate.Reject(axes[first]); across.Len() > 1e-6*candidate.Len() {
			axes[second] = across.Unit()
			break
		}
	}
	axes[third] = axes[(third+1)%3].Cross(axes[(third+2)%3])
	return axes
}
