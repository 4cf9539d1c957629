//go:build !purego

#include "textflag.h"

// WebAssembly has no prefetch, so these load a byte of each line. No load waits for
// another, so the processor fetches many lines at once. R2 sums the bytes, and is stored
// over an argument, so that no engine leaves the loads out.

// func lines(p, size uintptr)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD p+0(FP), R0
	MOVD size+8(FP), R1

	// A guess may run past the end of the memory, where a load would trap.
	Get R0
	Get R1
	I64Add
	Tee R1
	CurrentMemory
	I64ExtendI32U
	I64Const $16 // A page has 2¹⁶ bytes.
	I64Shl
	I64GeU
	If
		RET
	End

	Get R0
	I64Const $-64
	I64And
	Set R0

	Loop
		Get R0
		I32WrapI64
		I64Load8U $0
		Get R2
		I64Add
		Set R2

		Get R0
		I64Const $64
		I64Add
		Tee R0
		Get R1
		I64LtU
		BrIf $0
	End

	MOVD R2, size+8(FP)
	RET

// func scattered(p unsafe.Pointer, offsets *uint16, n int)
TEXT ·scattered(SB), NOSPLIT, $0-24
	MOVD p+0(FP), R0
	MOVD offsets+8(FP), R1
	MOVD n+16(FP), R3

	Loop
		Get R1
		I32WrapI64
		I64Load16U $0
		Get R0
		I64Add
		I32WrapI64
		I64Load8U $0
		Get R2
		I64Add
		Set R2

		Get R1
		I64Const $2
		I64Add
		Set R1

		Get R3
		I64Const $1
		I64Sub
		Tee R3
		I64Const $0
		I64Ne
		BrIf $0
	End

	MOVD R2, n+16(FP)
	RET
