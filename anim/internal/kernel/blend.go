package kernel

// Blend samples between frames a and b at fraction t and works the result into
// pose by shares. An override adds to a sum of rotations, each with the sign
// nearest the sum so far; an additive multiplies it. Linear tracks hold
// differences, so both add them.
func Blend(pose, shares, a, b []Row, t float32, l *Layout, additive bool) {
	if len(l.steps) == 0 {
		return
	}

	l.need(pose, shares)
	_ = a[l.readRows-1]
	_ = b[l.readRows-1]

	switch {
	case additive && uses(addKernel):
		addVector(&pose[0], &shares[0], &a[0], &b[0], t, l)
	case !additive && uses(overrideKernel):
		overrideVector(&pose[0], &shares[0], &a[0], &b[0], t, l)
	default:
		blendPortable(pose, shares, &a[0], &b[0], t, l, additive)
	}
}
