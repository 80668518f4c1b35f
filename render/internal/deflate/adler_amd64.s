#include "textflag.h"

// Each byte's distance from the end of its vector: 32 down to 1.
DATA ramp<>+0(SB)/8, $0x191a1b1c1d1e1f20
DATA ramp<>+8(SB)/8, $0x1112131415161718
DATA ramp<>+16(SB)/8, $0x090a0b0c0d0e0f10
DATA ramp<>+24(SB)/8, $0x0102030405060708
GLOBL ramp<>(SB), RODATA|NOPTR, $32

// TOTAL adds up the four 64-bit lanes of a vector, whose lower half is x.
#define TOTAL(y, x, to) \
	VEXTRACTI128 $1, y, X7; \
	VPADDQ       X7, x, x;  \
	VPSRLDQ      $8, x, X7; \
	VPADDQ       X7, x, x;  \
	VMOVQ        x, to

// func vectorSums(data []byte) (plain, weighted uint64)
TEXT ·vectorSums(SB), NOSPLIT, $0-40
	MOVQ     data_base+0(FP), SI
	MOVQ     data_len+8(FP), CX
	VPXOR    Y0, Y0, Y0         // zero
	VPXOR    Y1, Y1, Y1         // the bytes
	VPXOR    Y2, Y2, Y2         // the bytes, once for each later vector
	VPXOR    Y3, Y3, Y3         // the bytes times the ramp, in 32-bit lanes
	VMOVDQU  ramp<>(SB), Y4
	VPCMPEQW Y5, Y5, Y5
	VPSRLW   $15, Y5, Y5        // a one in each 16-bit lane

next:
	VMOVDQU    (SI), Y6
	VPADDQ     Y1, Y2, Y2
	VPSADBW    Y0, Y6, Y7
	VPADDQ     Y7, Y1, Y1
	VPMADDUBSW Y4, Y6, Y6
	VPMADDWD   Y5, Y6, Y6
	VPADDD     Y6, Y3, Y3
	ADDQ       $32, SI
	SUBQ       $32, CX
	JNZ        next

	// weighted is 32 times Y2, and Y3 widened to 64 bits.
	VPSLLQ     $5, Y2, Y2
	VPUNPCKLDQ Y0, Y3, Y6
	VPUNPCKHDQ Y0, Y3, Y3
	VPADDQ     Y6, Y2, Y2
	VPADDQ     Y3, Y2, Y2
	TOTAL(Y1, X1, AX)
	TOTAL(Y2, X2, BX)
	VZEROUPPER
	MOVQ       AX, plain+24(FP)
	MOVQ       BX, weighted+32(FP)
	RET
