package kernel

import (
	"math"
	"unsafe"
)

// mul rounds a product so that it cannot fuse with a later sum.
func mul(a, b float32) float32 { return float32(a * b) }

// lerp returns a at t = 0 and b at t = 1. It subtracts in the order that lets the
// assembly take b straight from memory.
func lerp(a, b, t float32) float32 { return a - mul(a-b, t) }

const signBit = 1 << 31

// signed returns x, negated if by has its sign bit set.
func signed(x, by float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(by)&signBit)
}

// blank reports whether every lane is +0, as the vector test does.
func blank(r *Row) bool {
	words := (*[Lanes]uint32)(unsafe.Pointer(r))
	return words[0]|words[1]|words[2]|words[3]|words[4]|words[5]|words[6]|words[7] == 0
}
