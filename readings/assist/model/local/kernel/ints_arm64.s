#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// In both tiles, R0 is out and R1 its stride in bytes, R2 walks the input's blocks and R3 the weights', and R4
// counts the groups. Integer sums stay in V0 to V15 for one group. They are then scaled, and added to out.
// NEON multiplies bytes of one signedness only, so 128 is taken off each input, and put back through its row's least value.

// START fills each row of out with the bias at R5.
#define START \
	LSL    $2, R1;                                 \
	VLD1   (R5), [V0.S4, V1.S4, V2.S4, V3.S4];     \
	MOVD   R0, R5;                                 \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R5)(R1); \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R5)(R1); \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R5)(R1); \
	VST1   [V0.S4, V1.S4, V2.S4, V3.S4], (R5)

#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16

#define START_GROUP \
	CLEAR(V0, V1, V2, V3);     \
	CLEAR(V4, V5, V6, V7);     \
	CLEAR(V8, V9, V10, V11);   \
	CLEAR(V12, V13, V14, V15); \
	MOVD $(const_groupSize/16), R5

// LOAD_INPUTS puts the next 16 values of each row in V16 to V19, with signs.
#define LOAD_INPUTS \
	VMOVI $128, V31.B16;                \
	FMOVQ (1*const_groupSize)(R2), F17; \
	FMOVQ (2*const_groupSize)(R2), F18; \
	FMOVQ (3*const_groupSize)(R2), F19; \
	VLD1.P 16(R2), [V16.B16];           \
	VEOR  V31.B16, V16.B16, V16.B16;    \
	VEOR  V31.B16, V17.B16, V17.B16;    \
	VEOR  V31.B16, V18.B16, V18.B16;    \
	VEOR  V31.B16, V19.B16, V19.B16

#define ADD_DOTS(row, quarter) \
	VSCVTF(4*row+quarter, 4*row+quarter);            \
	VFMUL(20+quarter, 4*row+quarter, 4*row+quarter); \
	VFMLA_LANE(16, row, 4*row+quarter, 28+quarter);  \
	VFMLA_LANE(17, row, 24+quarter, 28+quarter)

#define FINISH_ROW(row) \
	VLD1   (R5), [V28.S4, V29.S4, V30.S4, V31.S4];                          \
	ADD_DOTS(row, 0); ADD_DOTS(row, 1); ADD_DOTS(row, 2); ADD_DOTS(row, 3); \
	VST1.P [V28.S4, V29.S4, V30.S4, V31.S4], (R5)(R1)

// A group's bytes have been walked by now, so R2 is one row and R3 all the values into its block.
// The rows' steps go to V16 and their least values to V17; the columns' steps from V20 on, and their sums from V24 on.
#define FINISH_GROUP \
	FMOVQ (inputBlock_step-const_groupSize)(R2), F16;           \
	FMOVQ (inputBlock_least-const_groupSize)(R2), F17;          \
	FMOVS $128.0, F18;                                          \
	VFMLA_LANE(18, 0, 16, 17);                                  \
	VLD1  (R3), [V20.S4, V21.S4, V22.S4, V23.S4];               \
	ADD   $(weightBlock_sum-weightBlock_step), R3;              \
	VLD1  (R3), [V24.S4, V25.S4, V26.S4, V27.S4];               \
	MOVD  R0, R5;                                               \
	FINISH_ROW(0); FINISH_ROW(1); FINISH_ROW(2); FINISH_ROW(3); \
	ADD   $(inputBlock__size-const_groupSize), R2;              \
	ADD   $(weightBlock__size-weightBlock_sum), R3

#define DOT_ROW(row, lane) \
	VSDOT_LANE(16+row, lane, 20, 4*row);   \
	VSDOT_LANE(16+row, lane, 21, 4*row+1); \
	VSDOT_LANE(16+row, lane, 22, 4*row+2); \
	VSDOT_LANE(16+row, lane, 23, 4*row+3)

#define DOT_FOUR(lane) \
	VLD1.P 64(R3), [V20.B16, V21.B16, V22.B16, V23.B16]; \
	DOT_ROW(0, lane); DOT_ROW(1, lane); DOT_ROW(2, lane); DOT_ROW(3, lane)

// func intTileDotProd(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)
TEXT ·intTileDotProd(SB), NOSPLIT, $0-104
	MOVD out_base+0(FP), R0
	MOVD outStride+24(FP), R1
	MOVD in_base+32(FP), R2
	MOVD in_len+40(FP), R4
	MOVD weights_base+56(FP), R3
	MOVD bias_base+80(FP), R5
	START

group:
	START_GROUP

sixteen:
	LOAD_INPUTS
	DOT_FOUR(0)
	DOT_FOUR(1)
	DOT_FOUR(2)
	DOT_FOUR(3)
	SUBS $1, R5
	BNE  sixteen

	FINISH_GROUP
	SUBS $1, R4
	BNE  group
	RET

// Without dot products, four products are added in 16 bits. They are the four for which weightStep leaves room.
#define WIDEN_QUARTER(row, quarter) \
	VSMULL(28, 20+quarter, 30);   \
	VSMULL2(28, 20+quarter, 31);  \
	VSMLAL(29, 24+quarter, 30);   \
	VSMLAL2(29, 24+quarter, 31);  \
	VADDP V31.H8, V30.H8, V30.H8; \
	VSADALP(30, 4*row+quarter)

#define WIDEN_ROW(row, in, lane, nextLane) \
	VDUP in.S[lane], V28.S4;     \
	VDUP in.S[nextLane], V29.S4; \
	WIDEN_QUARTER(row, 0); WIDEN_QUARTER(row, 1); WIDEN_QUARTER(row, 2); WIDEN_QUARTER(row, 3)

#define WIDEN_EIGHT(lane, nextLane) \
	VLD1.P 64(R3), [V20.B16, V21.B16, V22.B16, V23.B16]; \
	VLD1.P 64(R3), [V24.B16, V25.B16, V26.B16, V27.B16]; \
	WIDEN_ROW(0, V16, lane, nextLane);                   \
	WIDEN_ROW(1, V17, lane, nextLane);                   \
	WIDEN_ROW(2, V18, lane, nextLane);                   \
	WIDEN_ROW(3, V19, lane, nextLane)

// func intTileNEON(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)
TEXT ·intTileNEON(SB), NOSPLIT, $0-104
	MOVD out_base+0(FP), R0
	MOVD outStride+24(FP), R1
	MOVD in_base+32(FP), R2
	MOVD in_len+40(FP), R4
	MOVD weights_base+56(FP), R3
	MOVD bias_base+80(FP), R5
	START

group:
	START_GROUP

sixteen:
	LOAD_INPUTS
	WIDEN_EIGHT(0, 1)
	WIDEN_EIGHT(2, 3)
	SUBS $1, R5
	BNE  sixteen

	FINISH_GROUP
	SUBS $1, R4
	BNE  group
	RET
