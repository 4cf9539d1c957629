//go:build !purego

#include "textflag.h"

// func each(addresses *uintptr, n int)
TEXT ·each(SB), NOSPLIT, $0-16
	MOVQ addresses+0(FP), BX
	MOVQ n+8(FP), CX

next:
	MOVQ       (BX), DX
	PREFETCHT0 (DX)
	ADDQ       $8, BX
	DECQ       CX
	JNZ        next
	RET
