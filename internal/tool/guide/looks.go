package guide

// look is a face in the terms that a person would use. Zero is the face at rest.
type look struct {
	mouth mouth
	lids  [2]lids // Left and right.
	brows [2]brow
}

// mouth has amounts that reach about 1, where it gives no unit.
type mouth struct {
	jaw          float64 // Degrees open.
	upper, lower float64 // Metres by which each lip is drawn back from the teeth.
	wide         float64 // Below 0, the mouth is round.
	smile        float64 // Below 0, its corners turn down.
	pout         float64
	press        float64 // Thins the lips.
	tuck         float64 // Draws the lower lip in to the teeth.

	tongueUp, tongueOut float64
}

type lids struct {
	shut, wide float64
	squint     float64 // Raises the lower lid.
	slant      float64 // Lowers the upper lid by the nose, or below 0, at its outer end.
}

type brow struct {
	inner, outer float64 // How far each end is raised.
	knit         float64 // Draws it towards the other.
}

// target is a morph target.
type target struct {
	name string
	look look
}

// targets returns the morph targets, under names that the bindings of a face know.
func targets() []target {
	raised := brow{inner: 1, outer: 0.1}
	return append(append(visemes(), []target{
		{name: "eyeBlinkLeft", look: look{lids: [2]lids{0: {shut: 1}}}},
		{name: "eyeBlinkRight", look: look{lids: [2]lids{1: {shut: 1}}}},
		{name: "eyeWideLeft", look: look{lids: [2]lids{0: {wide: 1}}}},
		{name: "eyeWideRight", look: look{lids: [2]lids{1: {wide: 1}}}},
		{name: "browInnerUp", look: look{brows: [2]brow{raised, raised}}},
		{name: "browOuterUpLeft", look: look{brows: [2]brow{0: {inner: 0.1, outer: 1}}}},
		{name: "browOuterUpRight", look: look{brows: [2]brow{1: {inner: 0.1, outer: 1}}}},
		{name: "jawOpen", look: look{mouth: mouth{jaw: 12}}},
	}...), expressions()...)
}

// visemes returns the Oculus set, each a whole shape of the mouth.
func visemes() []target {
	viseme := func(name string, m mouth) target { return target{name: "viseme_" + name, look: look{mouth: m}} }
	return []target{
		viseme("sil", mouth{}),
		viseme("PP", mouth{press: 1, wide: -0.08, smile: -0.15, lower: -0.0004}),
		viseme("FF", mouth{upper: 0.0048, lower: 0.0006, tuck: 1, wide: 0.05, smile: -0.2}),
		viseme("TH", mouth{jaw: 2.8, upper: 0.003, lower: 0.001, tongueOut: 1}),
		viseme("DD", mouth{jaw: 2.8, upper: 0.003, lower: 0.002, wide: 0.05, tongueUp: 0.7}),
		viseme("kk", mouth{jaw: 4, upper: 0.003, lower: 0.002, wide: 0.08}),
		viseme("CH", mouth{jaw: 0.7, upper: 0.0045, lower: 0.005, wide: -0.5, pout: 0.7}),
		viseme("SS", mouth{jaw: 0.2, upper: 0.0032, lower: 0.0052, wide: 0.25}),
		viseme("nn", mouth{jaw: 3, upper: 0.0022, lower: 0.001, tongueUp: 1}),
		viseme("RR", mouth{jaw: 2.2, upper: 0.003, lower: 0.002, wide: -0.6, pout: 0.5}),
		viseme("aa", mouth{jaw: 9, upper: 0.0035, lower: 0.002, wide: -0.05}),
		viseme("E", mouth{jaw: 5, upper: 0.0035, lower: 0.0025, wide: 0.25}),
		viseme("I", mouth{jaw: 2.5, upper: 0.003, lower: 0.0035, wide: 0.42, smile: 0.15}),
		viseme("O", mouth{jaw: 7.5, upper: 0.0025, lower: 0.001, wide: -0.85, pout: 0.6}),
		viseme("U", mouth{jaw: 3.6, upper: 0.0002, lower: 0.0005, wide: -1.3, pout: 1}),
	}
}

// expressions returns two targets for each. The mouth is apart, so that speech can take it over.
func expressions() (all []target) {
	add := func(name string, l lids, b brow, m mouth) {
		all = append(all,
			target{name: name, look: look{lids: [2]lids{l, l}, brows: [2]brow{b, b}}},
			target{name: name + "Mouth", look: look{mouth: m}},
		)
	}

	add("happy",
		lids{squint: 0.7, wide: 0.1},
		brow{inner: 0.4, outer: 0.35},
		mouth{jaw: 3, upper: 0.002, lower: 0.002, wide: 0.5, smile: 0.85})
	add("sad",
		lids{shut: 0.2, slant: -0.9},
		brow{inner: 0.8, outer: -0.6, knit: 0.5},
		mouth{wide: -0.1, smile: -1.15, pout: 0.2})
	add("angry",
		lids{shut: 0.2, squint: 0.35, slant: 1.1},
		brow{inner: -1.4, outer: 0.35, knit: 1},
		mouth{upper: 0.003, lower: 0.003, wide: 0.05, smile: -1, press: 0.5})
	add("surprised",
		lids{wide: 0.9},
		brow{inner: 1.3, outer: 1.1},
		mouth{jaw: 7, upper: 0.002, wide: -0.75, smile: -0.1})
	add("relaxed",
		lids{shut: 0.28, squint: 0.25},
		brow{inner: 0.2, outer: -0.1},
		mouth{wide: 0.2, smile: 0.4})
	add("afraid",
		lids{wide: 0.9, slant: -0.4},
		brow{inner: 1.3, outer: -0.1, knit: 0.9},
		mouth{jaw: 3, upper: 0.003, lower: 0.002, wide: 0.25, smile: -1.1})
	add("disgusted",
		lids{shut: 0.25, squint: 0.8, slant: 0.3},
		brow{inner: -0.9, outer: -0.3, knit: 0.8},
		mouth{upper: 0.0055, lower: -0.001, smile: -0.9, pout: 0.2})
	return all
}
