package guide

import (
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/mannequin"
)

var (
	jumperColour   = rgb(0x2a9d96)
	cuffColour     = rgb(0xf4eee2)
	trousersColour = rgb(0x39435e)
	shoeColour     = rgb(0xf2b53a)
)

// The line that the mannequin's left arm lies along at rest, and the one the leg stands on.
const (
	armY = 1.415
	armZ = -0.01
	legX = 0.09
)

func addBody(s *surface) {
	addTrunk(s)
	s.pair(func(int) {
		first := len(s.vertices)
		addArm(s)
		addHand(s)
		for i := first; i < len(s.vertices); i++ {
			s.vertices[i].at = s.vertices[i].at.Add(mannequin.Narrowing)
		}

		addLeg(s)
		addShoe(s)
	})
}

// upright returns a tube whose rings are level, and rise.
func upright(colour exact.Vec, bind func(float64) binding, rings ...ring) tube {
	return tube{rings: rings, across: exact.Left, axis: exact.Up, edges: 24, colour: colour, bind: along(exact.Up, bind)}
}

func addTrunk(s *surface) {
	at := func(y, z, wide, thick float64) ring { return ring{centre: vec(0, y, z), wide: wide, thick: thick} }
	back := chain("hips",
		link{name: "spine", at: 1.06, blend: 0.05},
		link{name: "chest", at: 1.17, blend: 0.05},
		link{name: "upperChest", at: 1.29, blend: 0.06},
	)
	neck := chain("upperChest", link{name: "neck", at: 1.485, blend: 0.025}, link{name: "head", at: 1.555, blend: 0.03})

	seat := upright(trousersColour, back,
		at(0.845, -0.012, 0.03, 0.03),
		at(0.88, -0.016, 0.12, 0.075),
		at(0.95, -0.012, 0.155, 0.1),
		at(1.03, -0.003, 0.135, 0.088),
	)
	seat.finish = func(v *vertex, centre exact.Vec, _ int) {
		v.normal = v.at.Sub(centre).Times(vec(0.3, 0, 1)).Unit() // Lit as the legs are, it seems one with them.
	}
	s.addTube(seat)
	s.addTube(upright(jumperColour, back,
		at(0.945, -0.006, 0.152, 0.1),
		at(0.947, -0.006, 0.172, 0.113),
		at(1.02, -0.003, 0.158, 0.106),
		at(1.12, 0.002, 0.122, 0.088),
		at(1.22, 0.008, 0.128, 0.098),
		at(1.3, 0.012, 0.142, 0.11),
		at(1.38, 0, 0.15, 0.09),
		at(1.435, -0.01, 0.145, 0.068),
		at(1.475, -0.012, 0.05, 0.045),
	))
	s.addTube(upright(cuffColour, neck,
		at(1.45, -0.004, 0.058, 0.055),
		at(1.466, -0.005, 0.06, 0.059),
		at(1.5, -0.005, 0.049, 0.051),
		at(1.5, -0.005, 0.033, 0.035),
	))

	throat := upright(skinColour, neck,
		at(1.47, -0.008, 0.043, 0.042),
		at(1.51, -0.002, 0.034, 0.037),
		at(1.55, 0.002, 0.035, 0.04),
		at(1.6, 0, 0.05, 0.055),
	)
	throat.finish = func(v *vertex, _ exact.Vec, _ int) {
		v.colour = skinColour.Lerp(creaseColour, ramp(1.49, 1.54, v.at.Y)) // The chin's shadow.
	}
	s.addTube(throat)
}

// outward returns a tube whose rings lie along the arm.
func outward(colour exact.Vec, bind func(float64) binding, edges int, rings ...ring) tube {
	return tube{rings: rings, across: exact.Forward, axis: exact.Left, edges: edges, colour: colour, bind: along(exact.Left, bind)}
}

func addArm(s *surface) {
	at := func(x, radius float64) ring { return ring{centre: vec(x, armY, armZ), wide: radius, thick: radius} }
	arm := chain("upperChest",
		link{name: "leftShoulder", at: 0.08, blend: 0.03},
		link{name: "leftUpperArm", at: 0.175, blend: 0.06},
		link{name: "leftLowerArm", at: 0.475, blend: 0.035},
	)

	s.addTube(outward(jumperColour, arm, 16,
		at(0.06, 0.055), at(0.13, 0.052), at(0.18, 0.049), at(0.23, 0.048), at(0.33, 0.043), at(0.44, 0.039),
		at(0.475, 0.042), at(0.51, 0.039), at(0.6, 0.039), at(0.68, 0.035), at(0.69, 0.026),
	))
	s.addTube(outward(cuffColour, arm, 16, at(0.675, 0.029), at(0.712, 0.029), at(0.714, 0.021)))
}

func addHand(s *surface) {
	palm := func(x, wide, thick float64) ring { return ring{centre: vec(x, armY, armZ), wide: wide, thick: thick} }
	s.addTube(outward(skinColour, chain("leftHand"), 14,
		palm(0.705, 0.014, 0.014),
		palm(0.725, 0.023, 0.02),
		palm(0.765, 0.037, 0.018),
		palm(0.822, 0.043, 0.014),
		palm(0.83, 0.034, 0.006),
	))

	finger := func(name string, z, tip float64) {
		at := func(x, radius float64) ring { return ring{centre: vec(x, armY, armZ+z), wide: radius, thick: radius} }
		bind := chain("leftHand",
			link{name: name + "Proximal", at: 0.82, blend: 0.012},
			link{name: name + "Distal", at: 0.863, blend: 0.01},
		)
		s.addTube(outward(skinColour, bind, 8, at(0.8, 0.011), at(0.83, 0.0112), at(0.863, 0.01), at(tip, 0.009), at(tip+0.002, 0.003)))
	}
	finger("leftIndex", 0.029, 0.906)
	finger("leftFingers", 0.01, 0.91)
	finger("leftFingers", -0.009, 0.903)
	finger("leftFingers", -0.028, 0.888)

	base := mannequin.Bones()[jointNamed("leftThumbProximal")].At
	knuckle := mannequin.Bones()[jointNamed("leftThumbDistal")].At
	line := knuckle.Sub(base).Unit()
	at := func(past, radius float64) ring {
		return ring{centre: base.Add(line.Scale(past)), wide: radius, thick: radius}
	}
	s.addTube(tube{
		rings:  []ring{at(-0.014, 0.012), at(0.012, 0.017), at(0.047, 0.0115), at(0.078, 0.0105), at(0.08, 0.003)},
		across: exact.Up,
		edges:  8,
		colour: skinColour,
		bind: along(line, chain("leftHand",
			link{name: "leftThumbProximal", at: base.Dot(line), blend: 0.014},
			link{name: "leftThumbDistal", at: knuckle.Dot(line), blend: 0.01},
		)),
	})
}

func addLeg(s *surface) {
	at := func(y, z, wide, thick float64) ring { return ring{centre: vec(legX, y, z), wide: wide, thick: thick} }
	leg := chain("leftFoot",
		link{name: "leftLowerLeg", at: 0.085, blend: 0.02},
		link{name: "leftUpperLeg", at: 0.495, blend: 0.045},
		link{name: "hips", at: 0.92, blend: 0.06},
	)

	s.addTube(upright(cuffColour, leg, at(0.05, -0.01, 0.03, 0.034), at(0.1, -0.01, 0.028, 0.031), at(0.15, -0.01, 0.03, 0.033)))
	s.addTube(upright(trousersColour, leg,
		at(0.125, -0.008, 0.032, 0.034),
		at(0.127, -0.008, 0.042, 0.045),
		at(0.33, -0.007, 0.053, 0.057),
		at(0.45, 0.004, 0.05, 0.053),
		at(0.495, 0.008, 0.054, 0.058),
		at(0.55, 0.008, 0.056, 0.06),
		at(0.74, 0.004, 0.073, 0.079),
		at(0.86, -0.004, 0.079, 0.09),
		at(0.93, -0.008, 0.07, 0.088),
		at(0.99, -0.008, 0.045, 0.06),
	))
}

// addShoe adds a shoe whose sole is flat on the ground from the mannequin's heel to its toe.
func addShoe(s *surface) {
	at := func(z, wide, low, high float64) ring {
		return ring{centre: vec(legX, (low+high)/2, z), wide: wide, thick: (high - low) / 2}
	}
	s.addTube(tube{
		rings: []ring{
			at(-0.068, 0.012, 0.01, 0.05),
			at(-0.064, 0.036, -0.025, 0.085),
			at(0.02, 0.042, -0.035, 0.095),
			at(0.08, 0.048, -0.03, 0.062),
			at(0.125, 0.051, -0.025, 0.05),
			at(0.185, 0.042, -0.018, 0.044),
			at(0.194, 0.014, 0, 0.022),
		},
		across: exact.Left,
		axis:   exact.Forward,
		edges:  24,
		bind:   along(exact.Forward, chain("leftFoot", link{name: "leftToes", at: 0.125, blend: 0.02})),
		finish: func(v *vertex, _ exact.Vec, _ int) {
			v.at.Y = max(v.at.Y, 0)
			v.colour = cuffColour.Lerp(shoeColour, ramp(0.014, 0.02, v.at.Y))
		},
	})
}
