package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
)

// matricesPortable writes parent × translation × rotation × scale for each joint.
func matricesPortable(dst []mgl32.Mat4, pose []Row, parents []int32, base *mgl32.Mat4) {
	for j, parent := range parents {
		block := (*[BlockRows]Row)(pose[j/Lanes*BlockRows:])
		k := j & (Lanes - 1)
		x := block[0][k]
		y := block[1][k]
		z := block[2][k]
		w := block[3][k]

		// These are twice the products of the quaternion's components.
		x2 := x + x
		y2 := y + y
		z2 := z + z
		xx := mul(x, x2)
		yy := mul(y, y2)
		zz := mul(z, z2)
		xy := mul(x, y2)
		xz := mul(x, z2)
		yz := mul(y, z2)
		wx := mul(w, x2)
		wy := mul(w, y2)
		wz := mul(w, z2)

		sx := block[Scale][k]
		sy := block[Scale+1][k]
		sz := block[Scale+2][k]

		p := base
		if parent >= 0 {
			p = &dst[parent]
		}

		// Each of the first three columns is where the rotation takes an axis, scaled.
		m := &dst[j]
		m[0], m[1], m[2] = turn(p, mul(1-(yy+zz), sx), mul(xy+wz, sx), mul(xz-wy, sx))
		m[4], m[5], m[6] = turn(p, mul(xy-wz, sy), mul(1-(xx+zz), sy), mul(yz+wx, sy))
		m[8], m[9], m[10] = turn(p, mul(xz+wy, sz), mul(yz-wx, sz), mul(1-(xx+yy), sz))
		tx, ty, tz := turn(p, block[Translation][k], block[Translation+1][k], block[Translation+2][k])
		m[12], m[13], m[14] = tx+p[12], ty+p[13], tz+p[14]
		m[3], m[7], m[11], m[15] = 0, 0, 0, 1
	}
}

// turn applies p to a direction, which leaves out its translation.
func turn(p *mgl32.Mat4, x, y, z float32) (float32, float32, float32) {
	return float32(p[0]*x) + float32(p[4]*y) + float32(p[8]*z),
		float32(p[1]*x) + float32(p[5]*y) + float32(p[9]*z),
		float32(p[2]*x) + float32(p[6]*y) + float32(p[10]*z)
}

// skinPortable multiplies whole matrices, summing each element's products in pairs.
func skinPortable(dst, model []mgl32.Mat4, joints []int32, inverseBind []mgl32.Mat4) {
	for i, j := range joints {
		a := &model[j]
		b := &inverseBind[i]
		var m mgl32.Mat4
		for c := 0; c < 16; c += 4 {
			for r := range 4 {
				m[c+r] = (mul(a[r], b[c]) + mul(a[4+r], b[c+1])) + (mul(a[8+r], b[c+2]) + mul(a[12+r], b[c+3]))
			}
		}
		dst[i] = m
	}
}
