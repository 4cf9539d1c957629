//go:build !purego

#include "textflag.h"

// func lines(p, size uintptr)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD p+0(FP), R0
	MOVD size+8(FP), R1
	ADD  R0, R1
	AND  $-64, R0

next:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  next
	RET

// func scattered(p unsafe.Pointer, offsets *uint16, n int)
TEXT ·scattered(SB), NOSPLIT, $0-24
	MOVD p+0(FP), R0
	MOVD offsets+8(FP), R1
	MOVD n+16(FP), R2

next:
	MOVHU.P 2(R1), R3
	ADD     R0, R3
	PRFM    (R3), PLDL1KEEP
	SUBS    $1, R2
	BNE     next
	RET
