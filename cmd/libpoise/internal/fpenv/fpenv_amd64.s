#include "textflag.h"

TEXT ·get(SB), NOSPLIT, $0-8
	MOVQ    $0, ret+0(FP)
	LEAQ    ret+0(FP), AX
	STMXCSR (AX)
	RET

TEXT ·set(SB), NOSPLIT, $0-8
	LEAQ    m+0(FP), AX
	LDMXCSR (AX)
	RET
