package dog

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// The colours are linear.
var (
	tan   = vec(0.68, 0.27, 0.06)
	cream = vec(0.9, 0.8, 0.62)
	black = vec(0.015, 0.012, 0.012)
	red   = vec(0.6, 0.03, 0.03)
)

// ring is an elliptical cross-section of a tube, which moves with two joints equally.
type ring struct {
	y, z        float64
	wide, thick float64
	joints      [2]anim.Joint
}

func on(j anim.Joint, y, z, wide, thick float64) ring {
	return ring{y: y, z: z, wide: wide, thick: thick, joints: [2]anim.Joint{j, j}}
}

// across returns a ring where a joint bends.
func across(j anim.Joint, y, z, wide, thick float64) ring {
	return ring{y: y, z: z, wide: wide, thick: thick, joints: [2]anim.Joint{j, bones[j].parent}}
}

// paint gives the colour at a place on a surface that faces one way.
type paint func(at, normal exact.Vec) exact.Vec

func plain(colour exact.Vec) paint { return func(_, _ exact.Vec) exact.Vec { return colour } }

// paleBelow is the coat of the body, whose throat and belly are cream.
func paleBelow(_, normal exact.Vec) exact.Vec {
	return tan.Lerp(cream, exact.Smoothstep(exact.Unlerp(0.25, 0.7, normal.Dot(vec(0, -1, 0.35)))))
}

func socks(at, _ exact.Vec) exact.Vec {
	return cream.Lerp(tan, exact.Smoothstep(exact.Unlerp(0.08, 0.2, at.Y)))
}

func coat() clips.Mesh {
	m := mesh{clips.Mesh{Name: "dog", Joint: root, Color: [4]float32{1, 1, 1, 1}}}
	m.tube(0, paleBelow,
		on(pelvis, 0.46, -0.3, 0.045, 0.045),
		on(pelvis, 0.452, -0.265, 0.078, 0.075),
		on(pelvis, 0.45, -0.17, 0.088, 0.085),
		across(back, 0.445, -0.05, 0.085, 0.087),
		across(chest, 0.425, 0.08, 0.1, 0.115),
		on(chest, 0.42, 0.19, 0.102, 0.128),
		on(chest, 0.435, 0.265, 0.085, 0.105),
		on(chest, 0.445, 0.305, 0.048, 0.062),
	)
	m.tube(0, paleBelow,
		on(chest, 0.44, 0.2, 0.085, 0.095),
		across(neck, 0.51, 0.26, 0.078, 0.085),
		on(neck, 0.57, 0.305, 0.068, 0.072),
		across(head, 0.63, 0.35, 0.06, 0.062),
	)
	m.tube(0, plain(red), on(neck, 0.543, 0.285, 0.078, 0.084), on(neck, 0.563, 0.3, 0.075, 0.08))
	m.tube(0, func(at, _ exact.Vec) exact.Vec { return tan.Lerp(cream, exact.Unlerp(0.62, 0.68, at.Y)) },
		on(pelvis, 0.48, -0.26, 0.024, 0.024),
		on(tail, 0.535, -0.335, 0.03, 0.03),
		across(tailTip, 0.595, -0.375, 0.036, 0.036),
		on(tailTip, 0.665, -0.38, 0.03, 0.03),
		on(tailTip, 0.715, -0.35, 0.01, 0.01),
	)

	m.addHead()
	for _, leg := range legs {
		m.addLeg(leg)
	}
	return m.Mesh
}

func (m *mesh) addHead() {
	m.tube(0, paleBelow,
		on(head, 0.645, 0.295, 0.04, 0.04),
		on(head, 0.645, 0.325, 0.07, 0.066),
		on(head, 0.645, 0.375, 0.08, 0.074),
		on(head, 0.641, 0.425, 0.062, 0.06),
		on(head, 0.625, 0.455, 0.04, 0.038),
		on(head, 0.619, 0.52, 0.027, 0.026),
	)
	m.tube(0, plain(black), on(head, 0.632, 0.515, 0.016, 0.013), on(head, 0.632, 0.533, 0.014, 0.011))

	for _, side := range [...]float64{1, -1} {
		m.tube(0.036*side, plain(black), on(head, 0.672, 0.42, 0.011, 0.011), on(head, 0.672, 0.437, 0.008, 0.008))
		m.tube(0.046*side, plain(tan),
			on(head, 0.68, 0.345, 0.029, 0.018),
			on(head, 0.73, 0.35, 0.027, 0.013),
			on(head, 0.785, 0.362, 0.004, 0.004),
		)
	}
}

func (m *mesh) addLeg(leg anim.Joint) {
	at := func(part anim.Joint, wide, thick float64) ring {
		return across(leg+part, bones[leg+part].at.Y, bones[leg+part].at.Z, wide, thick)
	}
	below := func(part anim.Joint, wide, thick float64) ring {
		middle := bones[leg+part].at.Lerp(bones[leg+part+1].at, 0.5)
		return on(leg+part, middle.Y, middle.Z, wide, thick)
	}
	haunch := 0.056
	if leg >= leftHind {
		haunch = 0.074
	}

	end := bones[leg+toe].at
	m.tube(end.X, socks,
		at(hip, 0.026, 0.8*haunch),
		below(hip, 0.04, haunch),
		at(knee, 0.031, 0.66*haunch),
		below(knee, 0.024, 0.028),
		at(ankle, 0.021, 0.023),
		on(leg+ankle, 0.026, end.Z, 0.02, 0.02),
	)
	m.tube(end.X, socks,
		on(leg+toe, 0.02, end.Z-0.018, 0.02, 0.018),
		on(leg+toe, 0.021, end.Z+0.015, 0.028, 0.021),
		on(leg+toe, 0.015, end.Z+0.042, 0.021, 0.014),
	)
}

// mesh gathers tubes.
type mesh struct{ clips.Mesh }

// tube adds a closed surface through rings, whose centres are all at x.
func (m *mesh) tube(x float64, colour paint, rings ...ring) {
	const edges = 16
	first := len(m.Positions)
	last := len(rings) - 1
	centre := func(i int) exact.Vec { return vec(x, rings[i].y, rings[i].z) }
	axis := func(i int) exact.Vec { return centre(min(i+1, last)).Sub(centre(max(i-1, 0))).Unit() }
	vertex := func(at, normal exact.Vec, r ring) {
		m.Positions = append(m.Positions, at.Vec3())
		m.Normals = append(m.Normals, normal.Vec3())
		m.Colors = append(m.Colors, colour(at, normal).Vec3().Vec4(1))

		joints := [4]uint16{uint16(r.joints[0])}
		weights := [4]float32{1}
		if r.joints[1] != r.joints[0] {
			joints[1] = uint16(r.joints[1])
			weights = [4]float32{0.5, 0.5}
		}
		m.Joints = append(m.Joints, joints)
		m.Weights = append(m.Weights, weights)
	}

	for i, r := range rings {
		up := axis(i).Cross(exact.Left)
		for e := range edges {
			sin, cos := exact.Sincos(exact.Mul(2*math.Pi/edges, float64(e)))
			out := exact.Left.Scale(cos * r.wide).Add(up.Scale(sin * r.thick))
			normal := exact.Left.Scale(cos * r.thick).Add(up.Scale(sin * r.wide)).Unit()
			vertex(centre(i).Add(out), normal, r)
		}
	}

	// Each end closes in a shallow dome.
	start := len(m.Positions)
	vertex(centre(0).Sub(axis(0).Scale(0.3*rings[0].thick)), axis(0).Scale(-1), rings[0])
	vertex(centre(last).Add(axis(last).Scale(0.3*rings[last].thick)), axis(last), rings[last])

	triangle := func(a, b, c int) { m.Indices = append(m.Indices, uint32(a), uint32(b), uint32(c)) }
	for e := range edges {
		next := (e + 1) % edges
		triangle(start, first+next, first+e)
		triangle(start+1, start-edges+e, start-edges+next)
		for r := first; r < start-edges; r += edges {
			triangle(r+e, r+next, r+edges+next)
			triangle(r+e, r+edges+next, r+edges+e)
		}
	}
}
