#include "textflag.h"
#include "neon_arm64.h"

// ROW adds one input value, times the weights in V24 to V27, to the four registers from sums on.
#define ROW(in, sums) \
	FMOVS (in)(R10<<2), F28;       \
	VFMLA_LANE(28, 0, 24, sums);   \
	VFMLA_LANE(28, 0, 25, sums+1); \
	VFMLA_LANE(28, 0, 26, sums+2); \
	VFMLA_LANE(28, 0, 27, sums+3)

// func floatTileNEON(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)
// The sums of the six rows are in V0 to V23.
TEXT ·floatTileNEON(SB), NOSPLIT, $0-112
	MOVD bias_base+88(FP), R0
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R0), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R0), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1 (R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R0), [V20.S4, V21.S4, V22.S4, V23.S4]

	MOVD in_base+32(FP), R0
	MOVD inStride+56(FP), R6
	ADD  R6<<2, R0, R1
	ADD  R6<<2, R1, R2
	ADD  R6<<2, R2, R3
	ADD  R6<<2, R3, R4
	ADD  R6<<2, R4, R5
	MOVD panel_base+64(FP), R8
	MOVD panel_len+72(FP), R9
	LSR  $4, R9
	MOVD ZR, R10
	CBZ  R9, store

depth:
	VLD1.P 64(R8), [V24.S4, V25.S4, V26.S4, V27.S4]
	ROW(R0, 0)
	ROW(R1, 4)
	ROW(R2, 8)
	ROW(R3, 12)
	ROW(R4, 16)
	ROW(R5, 20)
	ADD    $1, R10
	CMP    R9, R10
	BLT    depth

store:
	MOVD   out_base+0(FP), R0
	MOVD   outStride+24(FP), R6
	LSL    $2, R6
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R0)(R6)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R0)(R6)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R0)(R6)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R0)(R6)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (R0)(R6)
	VST1   [V20.S4, V21.S4, V22.S4, V23.S4], (R0)
	RET
