package kernel

// These are the names that sheet.go still calls.

var vector = uses(overrideKernel | addKernel)

func overrideAVX2(pose, shares, a, b *Row, t float32, l *Layout) {
	overrideVector(pose, shares, a, b, t, l)
}

func addAVX2(pose, shares, a, b *Row, t float32, l *Layout) { addVector(pose, shares, a, b, t, l) }
