//go:build !purego

#include "textflag.h"

// func lines(p, size uintptr)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AX
	MOVQ size+8(FP), CX
	ADDQ AX, CX
	ANDQ $-64, AX

next:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, CX
	JB         next
	RET

// func scattered(p unsafe.Pointer, offsets *uint16, n int)
TEXT ·scattered(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), AX
	MOVQ offsets+8(FP), BX
	MOVQ n+16(FP), CX

next:
	MOVWLZX    (BX), DX
	PREFETCHT0 (AX)(DX*1)
	ADDQ       $2, BX
	DECQ       CX
	JNZ        next
	RET
