// Command _asm generates the AVX2 kernels. Each performs, lane by lane, the
// operations of its twin in the package above, in the same order. The twins explain
// the arithmetic.
//
// A helper such as mul emits an instruction when it is called, and returns the
// register of the result. So the order of the calls here, nested ones included, is
// the order of the assembly.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Sizes in bytes, as ../kernel.go lays the data out.
const (
	row        = 32
	block      = 10 * row
	localBlock = 12 * row
	matrix     = 64
)

// Shifts that multiply by those sizes.
const (
	rowShift    = 5
	matrixShift = 6
)

// These constants serve several kernels.
var one, signBit, leastSquare Mem

func main() {
	ConstraintExpr("!purego")
	one = ConstData("one", F32(1))
	signBit = ConstData("signBit", U32(1<<31))
	leastSquare = ConstData("leastSquare", F32(1e-30))

	shares()
	blend("overrideAVX2", sumRotations)
	blend("addAVX2", addRotations)
	normalize()
	locals()
	chain()
	skin()
	trend()
	offsets()
	coast()

	goal("turnAVX2", "joint int32, axis *float32, sin, cos float32", turn)
	goal("shiftAVX2", "joint int32, by *float32, part float32", shift)
	goal("aimAVX2", "joint, tip int32, target *float32", aim)
	goal("reachAVX2", "l *byte", reach)
	Generate()
}

// words declares a constant.
func words(name string, values ...U32) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i, v := range values {
		DATA(4*i, v)
	}
	return m
}

// function starts a kernel. Its Go declaration is in ../select_amd64.go.
func function(name, signature string) { TEXT(name, NOSPLIT, signature) }

// finish ends a kernel that has used YMM registers, whose upper halves would
// otherwise slow the SSE code that follows.
func finish() {
	VZEROUPPER()
	RET()
}

func param(name string) Register { return Load(Param(name), GP64()) }

func at(base Register, offset int) Mem { return Mem{Base: base, Disp: offset} }

func advance(r Register, bytes int) { ADDQ(U32(bytes), r) }

// repeat runs body count times, leaving count at 0.
func repeat(name string, count Register, body func()) {
	TESTQ(count, count)
	JZ(LabelRef(name + "_done"))
	Label(name)
	body()
	DECQ(count)
	JNZ(LabelRef(name))
	Label(name + "_done")
}

// word loads 32 bits.
func word(m Mem) GPVirtual {
	r := GP64()
	MOVL(m, r.As32())
	return r
}

// offset loads a row number and returns it in bytes.
func offset(m Mem) Register {
	r := word(m)
	SHLQ(U8(rowShift), r)
	return r
}

func load(m Mem) VecVirtual {
	v := YMM()
	VMOVUPS(m, v)
	return v
}

// splat loads one number into all eight lanes.
func splat(m Op) VecVirtual {
	v := YMM()
	VBROADCASTSS(m, v)
	return v
}

// binary gives an instruction Go's operand order and a fresh result.
func binary(instruction func(...Op)) func(VecVirtual, Op) VecVirtual {
	return func(a VecVirtual, b Op) VecVirtual {
		v := YMM()
		if a.Size() == 16 {
			v = XMM()
		}
		instruction(b, a, v)
		return v
	}
}

var (
	add   = binary(VADDPS)
	sub   = binary(VSUBPS)
	mul   = binary(VMULPS)
	div   = binary(VDIVPS)
	and   = binary(VANDPS)
	xor   = binary(VXORPS)
	least = binary(VMINPS)
	most  = binary(VMAXPS)
)
