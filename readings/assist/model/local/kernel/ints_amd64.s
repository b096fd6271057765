#include "go_asm.h"
#include "textflag.h"

// In every tile, SI walks the input's blocks and DX the weights', CX counts the groups, and R8 to R11 are the rows of out.
// Integer sums stay in registers for one group. They are then scaled, and added to out.

#define FIND_ROWS \
	SHLQ $2, BX;          \
	LEAQ (R8)(BX*1), R9;  \
	LEAQ (R8)(BX*2), R10; \
	LEAQ (R9)(BX*2), R11

#define START_WITH_BIAS(offset, scratch) \
	VMOVUPS offset(AX), scratch;  \
	VMOVUPS scratch, offset(R8);  \
	VMOVUPS scratch, offset(R9);  \
	VMOVUPS scratch, offset(R10); \
	VMOVUPS scratch, offset(R11)

#define ADD_TO(place, dots, weightStep, weightSum, step, least) \
	VCVTDQ2PS   dots, dots;             \
	VMULPS      weightStep, dots, dots; \
	VFMADD213PS place, step, dots;      \
	VFMADD231PS weightSum, least, dots; \
	VMOVUPS     dots, place

// A group's bytes have been walked by now, so SI is one row and DX all the values into its block.
#define STEP_OF(row) (inputBlock_step-const_groupSize+4*row)(SI)
#define LEAST_OF(row) (inputBlock_least-const_groupSize+4*row)(SI)

#define NEXT_GROUP \
	ADDQ $(inputBlock__size-const_groupSize), SI; \
	ADDQ $(weightBlock__size-weightBlock_step), DX; \
	DECQ CX

// The 256-bit tiles keep their sums in Y0 to Y7, and eight weights of each column in Y8 to Y11.

#define CLEAR_256 \
	VPXOR X0, X0, X0; VPXOR X1, X1, X1; VPXOR X2, X2, X2; VPXOR X3, X3, X3; \
	VPXOR X4, X4, X4; VPXOR X5, X5, X5; VPXOR X6, X6, X6; VPXOR X7, X7, X7

#define LOAD_256(offset) \
	VMOVDQU (offset)(DX), Y8;     \
	VMOVDQU (offset+32)(DX), Y9;  \
	VMOVDQU (offset+64)(DX), Y10; \
	VMOVDQU (offset+96)(DX), Y11

#define FINISH_ROW_256(row, out, left, right) \
	VBROADCASTSS STEP_OF(row), Y12;            \
	VBROADCASTSS LEAST_OF(row), Y13;           \
	ADD_TO((out), left, Y8, Y10, Y12, Y13);    \
	ADD_TO(32(out), right, Y9, Y11, Y12, Y13)

#define FINISH_256 \
	LOAD_256(0);                    \
	FINISH_ROW_256(0, R8, Y0, Y1);  \
	FINISH_ROW_256(1, R9, Y2, Y3);  \
	FINISH_ROW_256(2, R10, Y4, Y5); \
	FINISH_ROW_256(3, R11, Y6, Y7)

DATA ones<>+0(SB)/8, $0x0001000100010001
DATA ones<>+8(SB)/8, $0x0001000100010001
DATA ones<>+16(SB)/8, $0x0001000100010001
DATA ones<>+24(SB)/8, $0x0001000100010001
GLOBL ones<>(SB), RODATA|NOPTR, $32

// Four products are added in 16 bits before they are widened. weightStep sees to it that they fit.
#define ROW_AVX2(offset, left, right) \
	VPBROADCASTD (offset)(SI), Y12;   \
	VPBROADCASTD (offset+4)(SI), Y13; \
	VPMADDUBSW   Y8, Y12, Y14;        \
	VPMADDUBSW   Y10, Y13, Y15;       \
	VPMADDUBSW   Y9, Y12, Y12;        \
	VPMADDUBSW   Y11, Y13, Y13;       \
	VPADDW       Y15, Y14, Y14;       \
	VPADDW       Y13, Y12, Y12;       \
	VPMADDWD     (DI), Y14, Y14;      \
	VPMADDWD     (DI), Y12, Y12;      \
	VPADDD       Y14, left, left;     \
	VPADDD       Y12, right, right

// func intTileAVX2(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)
TEXT ·intTileAVX2(SB), NOSPLIT, $0-104
	MOVQ out_base+0(FP), R8
	MOVQ outStride+24(FP), BX
	MOVQ in_base+32(FP), SI
	MOVQ in_len+40(FP), CX
	MOVQ weights_base+56(FP), DX
	MOVQ bias_base+80(FP), AX
	LEAQ ones<>(SB), DI
	FIND_ROWS
	START_WITH_BIAS(0, Y0)
	START_WITH_BIAS(32, Y0)

group:
	CLEAR_256
	MOVQ $(const_groupSize/8), AX
	PCALIGN $32

eight:
	LOAD_256(0)
	ROW_AVX2(0, Y0, Y1)
	ROW_AVX2(const_groupSize, Y2, Y3)
	ROW_AVX2(2*const_groupSize, Y4, Y5)
	ROW_AVX2(3*const_groupSize, Y6, Y7)
	ADDQ $8, SI
	ADDQ $128, DX
	DECQ AX
	JNE  eight

	FINISH_256
	NEXT_GROUP
	JNE group
	VZEROUPPER
	RET

// VEX_VPDPBUSD takes registers by number, weights from 8 and sums below 8. Go's assembler has only the AVX-512 encoding.
#define VEX_VPDPBUSD(weights, input, sums) \
	BYTE $0xC4; BYTE $0xC2; BYTE $((15-input)*8+5); BYTE $0x50; BYTE $(0xC0+sums*8+weights-8)

#define ROW_VNNI(offset, left, right, weightsLeft, weightsRight) \
	VPBROADCASTD (offset)(SI), Y12;      \
	VEX_VPDPBUSD(weightsLeft, 12, left); \
	VEX_VPDPBUSD(weightsRight, 12, right)

#define FOUR_VNNI(offset, weightsLeft, weightsRight) \
	ROW_VNNI(offset, 0, 1, weightsLeft, weightsRight);                   \
	ROW_VNNI(offset+const_groupSize, 2, 3, weightsLeft, weightsRight);   \
	ROW_VNNI(offset+2*const_groupSize, 4, 5, weightsLeft, weightsRight); \
	ROW_VNNI(offset+3*const_groupSize, 6, 7, weightsLeft, weightsRight)

// func intTileAVXVNNI(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)
TEXT ·intTileAVXVNNI(SB), NOSPLIT, $0-104
	MOVQ out_base+0(FP), R8
	MOVQ outStride+24(FP), BX
	MOVQ in_base+32(FP), SI
	MOVQ in_len+40(FP), CX
	MOVQ weights_base+56(FP), DX
	MOVQ bias_base+80(FP), AX
	FIND_ROWS
	START_WITH_BIAS(0, Y0)
	START_WITH_BIAS(32, Y0)

group:
	CLEAR_256
	MOVQ $(const_groupSize/8), AX
	PCALIGN $32

eight:
	LOAD_256(0)
	FOUR_VNNI(0, 8, 9)
	FOUR_VNNI(4, 10, 11)
	ADDQ $8, SI
	ADDQ $128, DX
	DECQ AX
	JNE  eight

	FINISH_256
	NEXT_GROUP
	JNE group
	VZEROUPPER
	RET

// The 512-bit tile is four panels wide. Their blocks are at DX plus 0, BX, 2×BX and DI.

#define CLEAR_512(a, b, c, d) \
	VPXORD a, a, a; VPXORD b, b, b; VPXORD c, c, c; VPXORD d, d, d

#define LOAD_512(offset, a, b, c, d) \
	VMOVDQU32 offset(DX), a;       \
	VMOVDQU32 offset(DX)(BX*1), b; \
	VMOVDQU32 offset(DX)(BX*2), c; \
	VMOVDQU32 offset(DX)(DI*1), d

#define ROW_512(row, a, b, c, d) \
	VPBROADCASTD (row*const_groupSize)(SI), Z24; \
	VPDPBUSD     Z16, Z24, a;                    \
	VPDPBUSD     Z17, Z24, b;                    \
	VPDPBUSD     Z18, Z24, c;                    \
	VPDPBUSD     Z19, Z24, d

#define FINISH_ROW_512(row, out, a, b, c, d) \
	VBROADCASTSS STEP_OF(row), Z24;          \
	VBROADCASTSS LEAST_OF(row), Z25;         \
	ADD_TO((out), a, Z16, Z20, Z24, Z25);    \
	ADD_TO(64(out), b, Z17, Z21, Z24, Z25);  \
	ADD_TO(128(out), c, Z18, Z22, Z24, Z25); \
	ADD_TO(192(out), d, Z19, Z23, Z24, Z25)

// func intTileAVX512VNNI(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)
TEXT ·intTileAVX512VNNI(SB), NOSPLIT, $0-104
	MOVQ   out_base+0(FP), R8
	MOVQ   outStride+24(FP), BX
	MOVQ   in_base+32(FP), SI
	MOVQ   in_len+40(FP), CX
	MOVQ   weights_base+56(FP), DX
	MOVQ   bias_base+80(FP), AX
	FIND_ROWS
	START_WITH_BIAS(0, Z0)
	START_WITH_BIAS(64, Z0)
	START_WITH_BIAS(128, Z0)
	START_WITH_BIAS(192, Z0)
	IMUL3Q $weightBlock__size, CX, BX
	LEAQ   (BX)(BX*2), DI

group:
	CLEAR_512(Z0, Z1, Z2, Z3)
	CLEAR_512(Z4, Z5, Z6, Z7)
	CLEAR_512(Z8, Z9, Z10, Z11)
	CLEAR_512(Z12, Z13, Z14, Z15)
	MOVQ $(const_groupSize/4), AX
	PCALIGN $32

four:
	LOAD_512(0, Z16, Z17, Z18, Z19)
	ROW_512(0, Z0, Z1, Z2, Z3)
	ROW_512(1, Z4, Z5, Z6, Z7)
	ROW_512(2, Z8, Z9, Z10, Z11)
	ROW_512(3, Z12, Z13, Z14, Z15)
	ADDQ $4, SI
	ADDQ $64, DX
	DECQ AX
	JNE  four

	LOAD_512(0, Z16, Z17, Z18, Z19)
	LOAD_512(64, Z20, Z21, Z22, Z23)
	FINISH_ROW_512(0, R8, Z0, Z1, Z2, Z3)
	FINISH_ROW_512(1, R9, Z4, Z5, Z6, Z7)
	FINISH_ROW_512(2, R10, Z8, Z9, Z10, Z11)
	FINISH_ROW_512(3, R11, Z12, Z13, Z14, Z15)
	NEXT_GROUP
	JNE group
	VZEROUPPER
	RET
