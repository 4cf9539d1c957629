package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// meshes carves the figure: pale wooden pieces that turn on darker balls. The
// trunk, neck, fingers and feet bend; the long bones are rigid, so that no pose
// can pinch or wring them.
func meshes() []clips.Mesh {
	material := func(name string, r, g, b float32) *surface {
		return &surface{clips.Mesh{Name: name, Joint: root, Color: [4]float32{r, g, b, 1}}}
	}
	wood := material("body", 0.8, 0.54, 0.29)
	joints := material("joints", 0.27, 0.12, 0.05)
	eyes := material("eyes", 0.015, 0.02, 0.03)

	wood.add(pelvisPiece(), ribsPiece(), headPiece(), nosePiece())
	wood.pair(armPieces()...)
	wood.pair(handPieces()...)
	wood.pair(legPieces()...)
	wood.pair(footPiece())
	joints.add(waistPiece(), neckPiece())
	joints.pair(
		ball(upperArm, 0.048),
		ball(lowerArm, 0.036),
		ball(hand, 0.024),
		ball(upperLeg, 0.064),
		ball(lowerLeg, 0.049),
		ball(ankle, 0.034),
	)
	eyes.pair(ellipsoid(head, vec(0.032, 1.648, 0.094), vec(0.011, 0.013, 0.008), 8))
	return []clips.Mesh{wood.Mesh, joints.Mesh, eyes.Mesh}
}

// slice returns a level cross-section on the middle line.
func slice(y, z, wide, thick float64, b binding) ring {
	return ring{centre: vec(0, y, z), wide: wide, thick: thick, binding: b}
}

func pelvisPiece() piece {
	b := rigid(hips)
	return upward(16,
		slice(0.85, -0.008, 0.028, 0.05, b),
		slice(0.875, -0.012, 0.066, 0.083, b),
		slice(0.91, -0.014, 0.11, 0.1, b),
		slice(0.94, -0.012, 0.158, 0.105, b),
		slice(0.97, -0.009, 0.157, 0.104, b),
		slice(1.01, -0.004, 0.145, 0.096, b),
		slice(1.042, 0, 0.13, 0.088, between(hips, spine, 0.2)),
		slice(1.05, 0, 0.112, 0.074, between(hips, spine, 0.2)),
	)
}

func waistPiece() piece {
	return upward(16,
		slice(1.02, 0, 0.11, 0.075, rigid(hips)),
		slice(1.06, 0.001, 0.117, 0.081, between(hips, spine, 0.6)),
		slice(1.1, 0.002, 0.116, 0.081, rigid(spine)),
		slice(1.15, 0.002, 0.11, 0.076, between(spine, chest, 0.4)),
	)
}

func ribsPiece() piece {
	return upward(16,
		slice(1.108, 0.002, 0.11, 0.076, between(spine, chest, 0.15)),
		slice(1.116, 0.002, 0.125, 0.088, between(spine, chest, 0.15)),
		slice(1.17, 0.004, 0.134, 0.097, between(spine, chest, 0.6)),
		slice(1.24, 0.007, 0.146, 0.108, between(chest, upperChest, 0.15)),
		slice(1.31, 0.008, 0.156, 0.114, between(chest, upperChest, 0.65)),
		slice(1.37, 0.002, 0.163, 0.105, rigid(upperChest)),
		slice(1.42, -0.007, 0.164, 0.086, rigid(upperChest)),
		slice(1.453, -0.013, 0.14, 0.066, rigid(upperChest)),
		slice(1.484, -0.015, 0.06, 0.047, rigid(upperChest)),
	)
}

func neckPiece() piece {
	return upward(10,
		slice(1.46, -0.015, 0.048, 0.046, rigid(upperChest)),
		slice(1.5, -0.011, 0.041, 0.042, between(upperChest, neck, 0.8)),
		slice(1.54, -0.005, 0.039, 0.041, between(neck, head, 0.2)),
		slice(1.59, 0, 0.042, 0.044, rigid(head)),
	)
}

// headPiece is an egg whose point is the chin.
func headPiece() piece {
	b := rigid(head)
	return upward(16,
		slice(1.526, 0.055, 0.022, 0.022, b),
		slice(1.542, 0.042, 0.044, 0.048, b),
		slice(1.57, 0.025, 0.061, 0.073, b),
		slice(1.61, 0.013, 0.072, 0.09, b),
		slice(1.65, 0.008, 0.078, 0.098, b),
		slice(1.69, 0.006, 0.075, 0.095, b),
		slice(1.722, 0.004, 0.059, 0.076, b),
		slice(1.742, 0.003, 0.033, 0.043, b),
	)
}

func nosePiece() piece {
	b := rigid(head)
	return upward(6,
		slice(1.598, 0.103, 0.012, 0.011, b),
		slice(1.606, 0.106, 0.015, 0.019, b),
		slice(1.65, 0.1, 0.006, 0.008, b),
	)
}

func armPieces() []piece {
	at := func(j anim.Joint, x, radius float64) ring {
		return ring{centre: vec(x, armY, armZ), wide: radius, thick: radius, binding: rigid(j)}
	}
	return []piece{
		sideways(10,
			at(upperArm, 0.204, 0.045),
			at(upperArm, 0.218, 0.05),
			at(upperArm, 0.27, 0.049),
			at(upperArm, 0.35, 0.044),
			at(upperArm, 0.443, 0.036),
			at(upperArm, 0.455, 0.029),
		),
		sideways(10,
			at(lowerArm, 0.494, 0.029),
			at(lowerArm, 0.506, 0.036),
			at(lowerArm, 0.555, 0.04),
			at(lowerArm, 0.63, 0.032),
			at(lowerArm, 0.702, 0.025),
			at(lowerArm, 0.71, 0.02),
		),
	}
}

func handPieces() []piece {
	palm := func(x, wide, thick float64) ring {
		return ring{centre: vec(x, armY, armZ), wide: wide, thick: thick, binding: rigid(hand)}
	}

	// finger lies along +X at z and ends at tip.
	finger := func(base anim.Joint, z, tip float64) piece {
		at := func(x, radius float64, b binding) ring {
			return ring{centre: vec(x, armY, armZ+z), wide: radius, thick: radius, binding: b}
		}
		return sideways(6,
			at(0.805, 0.011, rigid(hand)),
			at(0.824, 0.012, between(hand, base, 0.7)),
			at(0.854, 0.011, rigid(base)),
			at(0.867, 0.011, between(base, base+1, 0.7)),
			at(tip, 0.0085, rigid(base+1)),
		)
	}

	// The thumb lies along its own line, and its rings are placed past its joints.
	line := offset(thumbTip).Unit()
	across := line.Cross(exact.Up).Unit()
	joint := func(j anim.Joint, past, radius float64, b binding) ring {
		return ring{centre: bones[j].at.Add(line.Scale(past)), wide: radius, thick: radius, binding: b}
	}

	return []piece{
		sideways(10,
			palm(0.738, 0.022, 0.015),
			palm(0.76, 0.036, 0.019),
			palm(0.795, 0.044, 0.017),
			palm(0.823, 0.043, 0.012),
		),
		finger(index, 0.03, 0.91),
		finger(fingers, 0.01, 0.912),
		finger(fingers, -0.01, 0.906),
		finger(fingers, -0.029, 0.893),
		{
			u:     across,
			v:     line.Cross(across),
			edges: 6,
			rings: []ring{
				joint(thumb, -0.008, 0.014, rigid(hand)),
				joint(thumb, 0.018, 0.016, rigid(thumb)),
				joint(thumbTip, 0, 0.0125, between(thumb, thumbTip, 0.5)),
				joint(thumbTip, 0.034, 0.0095, rigid(thumbTip)),
			},
		},
	}
}

func legPieces() []piece {
	at := func(j anim.Joint, y, z, wide, thick float64) ring {
		return ring{centre: vec(legX, y, z), wide: wide, thick: thick, binding: rigid(j)}
	}
	return []piece{
		upward(12,
			at(upperLeg, 0.52, 0.008, 0.04, 0.041),
			at(upperLeg, 0.535, 0.008, 0.05, 0.052),
			at(upperLeg, 0.62, 0.009, 0.06, 0.064),
			at(upperLeg, 0.73, 0.007, 0.072, 0.077),
			at(upperLeg, 0.82, 0.003, 0.076, 0.08),
			at(upperLeg, 0.865, 0, 0.072, 0.075),
			at(upperLeg, 0.882, 0, 0.058, 0.06),
		),
		upward(12,
			at(lowerLeg, 0.1, -0.009, 0.026, 0.027),
			at(lowerLeg, 0.112, -0.009, 0.032, 0.034),
			at(lowerLeg, 0.19, -0.008, 0.035, 0.038),
			at(lowerLeg, 0.3, -0.01, 0.049, 0.053),
			at(lowerLeg, 0.38, -0.007, 0.054, 0.059),
			at(lowerLeg, 0.455, 0.004, 0.048, 0.05),
			at(lowerLeg, 0.47, 0.006, 0.039, 0.04),
		),
	}
}

// footPiece is flat from the heel to the tip, and rounds off behind the heel so
// that it can rock back on that edge.
func footPiece() piece {
	at := func(z, wide, low, high float64, b binding) ring {
		return ring{
			centre:  vec(legX, exact.Lerp(low, high, 0.5), z),
			wide:    wide,
			thick:   exact.Mul(high-low, 0.5),
			binding: b,
		}
	}
	ball := bones[toes].at.Z
	p := forward(12,
		at(heel.Z-0.013, 0.02, 0.012, 0.048, rigid(ankle)),
		at(heel.Z, 0.031, -0.008, 0.062, rigid(ankle)),
		at(-0.02, 0.037, -0.018, 0.072, rigid(ankle)),
		at(0.025, 0.04, -0.018, 0.078, rigid(ankle)),
		at(0.085, 0.046, -0.016, 0.054, rigid(ankle)),
		at(ball, 0.049, -0.012, 0.042, between(ankle, toes, 0.6)),
		at(0.16, 0.045, -0.01, 0.034, rigid(toes)),
		at(toeTip.Z, 0.028, -0.002, 0.023, rigid(toes)),
	)
	p.sole = true
	return p
}
