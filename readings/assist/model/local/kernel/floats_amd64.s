#include "textflag.h"

#define ROW(value, left, right, scratch) \
	VBROADCASTSS value, scratch;     \
	VFMADD231PS  Y12, scratch, left; \
	VFMADD231PS  Y13, scratch, right

// STEP adds the products of one column of the input, whose rows begin at SI and R8, with one row of the panel at DX.
#define STEP(n) \
	VMOVUPS (64*n)(DX), Y12;           \
	VMOVUPS (64*n+32)(DX), Y13;        \
	ROW((4*n)(SI), Y0, Y1, Y14);       \
	ROW((4*n)(SI)(BX*1), Y2, Y3, Y15); \
	ROW((4*n)(SI)(BX*2), Y4, Y5, Y14); \
	ROW((4*n)(R8), Y6, Y7, Y15);       \
	ROW((4*n)(R8)(BX*1), Y8, Y9, Y14); \
	ROW((4*n)(R8)(BX*2), Y10, Y11, Y15)

#define ADVANCE(n) \
	ADDQ $(4*n), SI;  \
	ADDQ $(4*n), R8;  \
	ADDQ $(64*n), DX; \
	SUBQ $(16*n), CX

#define START(left, right) \
	VMOVUPS (AX), left; \
	VMOVUPS 32(AX), right

#define STORE(left, right) \
	VMOVUPS left, (DI);    \
	VMOVUPS right, 32(DI); \
	ADDQ    R9, DI

// func floatTileAVX2(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)
TEXT ·floatTileAVX2(SB), NOSPLIT, $0-112
	MOVQ out_base+0(FP), DI
	MOVQ outStride+24(FP), R9
	MOVQ in_base+32(FP), SI
	MOVQ inStride+56(FP), BX
	MOVQ panel_base+64(FP), DX
	MOVQ panel_len+72(FP), CX
	MOVQ bias_base+88(FP), AX
	SHLQ $2, R9
	SHLQ $2, BX
	LEAQ (SI)(BX*2), R8
	ADDQ BX, R8
	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	START(Y8, Y9)
	START(Y10, Y11)
	CMPQ CX, $64
	JLT  rest

	PCALIGN $32

four:
	STEP(0)
	STEP(1)
	STEP(2)
	STEP(3)
	ADVANCE(4)
	CMPQ CX, $64
	JGE  four

rest:
	TESTQ CX, CX
	JEQ   done
	STEP(0)
	ADVANCE(1)
	JMP   rest

done:
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET
