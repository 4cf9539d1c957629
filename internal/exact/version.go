package exact

// Version numbers the arithmetic: this package, the kernels, baking, blending
// and IK. Raise it whenever the same clips and plan come to give other bits.
// Exact golden files state it, and TestArithmeticVersion in package golden
// holds each version to its bits.
const Version = 1
