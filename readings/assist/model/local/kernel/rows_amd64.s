#include "go_asm.h"
#include "textflag.h"
#include "constants.h"

// ACROSS leaves the operation's result over all eight lanes in each of them.
#define ACROSS(operation, y, scratch) \
	VPERM2F128 $1, y, y, scratch; \
	operation  scratch, y, y;     \
	VPERMILPS  $0x4E, y, scratch; \
	operation  scratch, y, y;     \
	VPERMILPS  $0xB1, y, scratch; \
	operation  scratch, y, y

// NEXT moves AX on by eight values, and goes to the label until it reaches CX.
#define NEXT(label) \
	ADDQ $8, AX; \
	CMPQ AX, CX; \
	JLT  label

// Packing works within halves of a register. This puts its runs of four bytes back in order.
DATA packedOrder<>(SB)/8, $0x0703060205010400
GLOBL packedOrder<>(SB), RODATA|NOPTR, $8

#define ROUND(offset, y) \
	VMULPS    offset(SI), Y2, y; \
	VCVTPS2DQ y, y;              \
	VPSUBD    Y0, y, y

// func quantiseAVX2(out *[128]uint8, in *[128]float32) (step, least float32)
TEXT ·quantiseAVX2(SB), NOSPLIT, $0-24
	MOVQ   out+0(FP), DI
	MOVQ   in+8(FP), SI
	VXORPS X0, X0, X0
	VXORPS X1, X1, X1
	XORQ   AX, AX

limits:
	VMOVUPS (SI)(AX*4), Y2
	VMOVUPS 32(SI)(AX*4), Y3
	VMINPS  Y2, Y3, Y4
	VMAXPS  Y2, Y3, Y5
	VMINPS  Y4, Y0, Y0
	VMAXPS  Y5, Y1, Y1
	ADDQ    $16, AX
	CMPQ    AX, $const_groupSize
	JLT     limits

	ACROSS(VMINPS, Y0, Y2)
	ACROSS(VMAXPS, Y1, Y3)
	VSUBSS       X0, X1, X1
	VDIVSS       steps<>(SB), X1, X1
	VMAXSS       leastStep<>(SB), X1, X1
	VMOVSS       X1, step+16(FP)
	VMOVSS       one<>(SB), X2
	VDIVSS       X1, X2, X2
	VBROADCASTSS X2, Y2
	VMULPS       Y2, Y0, Y0
	VCVTPS2DQ    Y0, Y0
	VCVTDQ2PS    X0, X3
	VMULSS       X1, X3, X3
	VMOVSS       X3, least+20(FP)
	VPMOVZXBD    packedOrder<>(SB), Y7
	MOVQ         $(const_groupSize/32), AX

round:
	ROUND(0, Y3)
	ROUND(32, Y4)
	ROUND(64, Y5)
	ROUND(96, Y6)
	VPACKSSDW Y4, Y3, Y3
	VPACKSSDW Y6, Y5, Y5
	VPACKUSWB Y5, Y3, Y3
	VPERMD    Y3, Y7, Y3
	VMOVDQU   Y3, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	DECQ      AX
	JNE       round
	VZEROUPPER
	RET

CONSTANT(allButSign, 0x7FFFFFFF)

// func geluAVX2(x []float32)
// x·Φ(x) is max(x, 0) - |x|·Φ(-|x|).
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS tail0<>(SB), Y4
	VBROADCASTSS tail1<>(SB), Y5
	VBROADCASTSS tail2<>(SB), Y6
	VBROADCASTSS tail3<>(SB), Y7
	VBROADCASTSS tail4<>(SB), Y8
	VBROADCASTSS tail5<>(SB), Y9
	VBROADCASTSS tail6<>(SB), Y10
	VBROADCASTSS allButSign<>(SB), Y11
	VBROADCASTSS farOut<>(SB), Y12
	VXORPS       X13, X13, X13
	XORQ         AX, AX

eight:
	VMOVUPS     (SI)(AX*4), Y0
	VANDPS      Y11, Y0, Y1
	VMINPS      Y12, Y1, Y1
	VMOVAPS     Y10, Y2
	VFMADD213PS Y9, Y1, Y2
	VFMADD213PS Y8, Y1, Y2
	VFMADD213PS Y7, Y1, Y2
	VFMADD213PS Y6, Y1, Y2
	VFMADD213PS Y5, Y1, Y2
	VFMADD213PS Y4, Y1, Y2
	VMULPS      Y2, Y2, Y2
	VMULPS      Y2, Y2, Y2
	VMULPS      Y2, Y2, Y2
	VMULPS      Y2, Y2, Y2
	VDIVPS      Y2, Y1, Y1
	VMAXPS      Y13, Y0, Y0
	VSUBPS      Y1, Y0, Y0
	VMOVUPS     Y0, (SI)(AX*4)
	NEXT(eight)
	VZEROUPPER
	RET

// func softmaxAVX2(x []float32, scale float32)
TEXT ·softmaxAVX2(SB), NOSPLIT, $0-28
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS (SI), Y4
	XORQ    AX, AX

largest:
	VMAXPS (SI)(AX*4), Y4, Y4
	NEXT(largest)
	ACROSS(VMAXPS, Y4, Y0)

	VMOVSS       scale+24(FP), X5
	VMULSS       log2e<>(SB), X5, X5
	VBROADCASTSS X5, Y5
	VBROADCASTSS leastPower<>(SB), Y6
	VBROADCASTSS one<>(SB), Y7
	VBROADCASTSS power1<>(SB), Y8
	VBROADCASTSS power2<>(SB), Y9
	VBROADCASTSS power3<>(SB), Y10
	VBROADCASTSS power4<>(SB), Y11
	VBROADCASTSS power5<>(SB), Y12
	VXORPS       X3, X3, X3
	XORQ         AX, AX

	// The whole part of each power of 2 goes straight into the exponent's bits.
raise:
	VMOVUPS     (SI)(AX*4), Y0
	VSUBPS      Y4, Y0, Y0
	VMULPS      Y5, Y0, Y0
	VMAXPS      Y6, Y0, Y0
	VCVTPS2DQ   Y0, Y1
	VCVTDQ2PS   Y1, Y2
	VSUBPS      Y2, Y0, Y0
	VMOVAPS     Y12, Y2
	VFMADD213PS Y11, Y0, Y2
	VFMADD213PS Y10, Y0, Y2
	VFMADD213PS Y9, Y0, Y2
	VFMADD213PS Y8, Y0, Y2
	VFMADD213PS Y7, Y0, Y2
	VPSLLD      $23, Y1, Y1
	VPADDD      Y1, Y2, Y2
	VMOVUPS     Y2, (SI)(AX*4)
	VADDPS      Y2, Y3, Y3
	NEXT(raise)

	ACROSS(VADDPS, Y3, Y0)
	VDIVPS Y3, Y7, Y3
	XORQ   AX, AX

divide:
	VMULPS  (SI)(AX*4), Y3, Y0
	VMOVUPS Y0, (SI)(AX*4)
	NEXT(divide)
	VZEROUPPER
	RET

// func normaliseAVX2(x, residual, gain, bias []float32, epsilon float32)
TEXT ·normaliseAVX2(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         residual_base+24(FP), DI
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VXORPS       X1, X1, X1
	VXORPS       X2, X2, X2
	VCVTSI2SSQ   CX, X1, X3
	VBROADCASTSS X3, Y3
	XORQ         AX, AX

sum:
	VMOVUPS (SI)(AX*4), Y0
	VADDPS  (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (SI)(AX*4)
	VADDPS  Y0, Y1, Y1
	NEXT(sum)
	ACROSS(VADDPS, Y1, Y0)
	VDIVPS  Y3, Y1, Y1
	XORQ    AX, AX

squares:
	VSUBPS      (SI)(AX*4), Y1, Y0
	VFMADD231PS Y0, Y0, Y2
	NEXT(squares)
	ACROSS(VADDPS, Y2, Y0)
	VDIVSS       X3, X2, X2
	VADDSS       epsilon+96(FP), X2, X2
	VSQRTSS      X2, X2, X2
	VMOVSS       one<>(SB), X0
	VDIVSS       X2, X0, X2
	VBROADCASTSS X2, Y2
	XORQ         AX, AX

scale:
	VMOVUPS     (SI)(AX*4), Y0
	VSUBPS      Y1, Y0, Y0
	VMULPS      (R8)(AX*4), Y2, Y4
	VFMADD213PS (R9)(AX*4), Y4, Y0
	VMOVUPS     Y0, (SI)(AX*4)
	NEXT(scale)
	VZEROUPPER
	RET
