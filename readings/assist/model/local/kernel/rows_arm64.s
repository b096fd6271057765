#include "go_asm.h"
#include "textflag.h"
#include "constants.h"
#include "neon_arm64.h"

#define BROADCAST(name, v) \
	MOVD  $name<>(SB), R9; \
	VLD1R (R9), [v.S4]

// SUM_ACROSS leaves the sum of all four lanes in each of them.
#define SUM_ACROSS(v) VFADDP(v, v, v); VFADDP(v, v, v)

// WALK puts R2 at the start of the row at R0. A loop that moves it on ends with UNTIL_END, for a row that ends at R1.
#define WALK MOVD R0, R2
#define UNTIL_END(label) \
	CMP R1, R2; \
	BLO label

// HORNER sets next to coefficient + x × last.
#define HORNER(coefficient, x, last, next) \
	VMOV  coefficient.B16, next.B16; \
	VFMLA x.S4, last.S4, next.S4

#define ROUND(number, v) \
	VFMUL_LANE(2, 0, number, number); \
	VFCVTNS(number, number);          \
	VSUB V0.S4, v.S4, v.S4

// func quantiseNEON(out *[128]uint8, in *[128]float32) (step, least float32)
TEXT ·quantiseNEON(SB), NOSPLIT, $0-24
	MOVD  out+0(FP), R3
	MOVD  in+8(FP), R0
	ADD   $(4*const_groupSize), R0, R1
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	WALK

limits:
	VLD1.P 32(R2), [V2.S4, V3.S4]
	VFMIN(2, 3, 4)
	VFMAX(2, 3, 5)
	VFMIN(4, 0, 0)
	VFMAX(5, 1, 1)
	UNTIL_END(limits)

	VFMINV(0, 0)
	VFMAXV(1, 1)
	FSUBS F0, F1
	FMOVS steps<>(SB), F2
	FDIVS F2, F1
	FMOVS leastStep<>(SB), F2
	FMAXS F2, F1
	FMOVS F1, step+16(FP)
	FMOVS $1.0, F2
	FDIVS F1, F2
	FMULS F2, F0
	VDUP  V0.S[0], V0.S4
	VFCVTNS(0, 0)
	VSCVTF(0, 3)
	FMULS F1, F3
	FMOVS F3, least+20(FP)
	WALK

round:
	VLD1.P 64(R2), [V4.S4, V5.S4, V6.S4, V7.S4]
	ROUND(4, V4)
	ROUND(5, V5)
	ROUND(6, V6)
	ROUND(7, V7)
	VSQXTUN(4, 4)
	VSQXTUN2(5, 4)
	VSQXTUN(6, 6)
	VSQXTUN2(7, 6)
	VUQXTN(4, 4)
	VUQXTN2(6, 4)
	VST1.P [V4.B16], 16(R3)
	UNTIL_END(round)
	RET

// func geluNEON(x []float32)
// x·Φ(x) is max(x, 0) - |x|·Φ(-|x|).
TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD  x_base+0(FP), R2
	MOVD  x_len+8(FP), R1
	ADD   R1<<2, R2, R1
	BROADCAST(tail0, V16)
	BROADCAST(tail1, V17)
	BROADCAST(tail2, V18)
	BROADCAST(tail3, V19)
	BROADCAST(tail4, V20)
	BROADCAST(tail5, V21)
	BROADCAST(tail6, V22)
	BROADCAST(farOut, V23)
	VMOVI $0, V24.B16

four:
	VLD1   (R2), [V0.S4]
	VFABS(0, 1)
	VFMIN(23, 1, 1)
	HORNER(V21, V1, V22, V3)
	HORNER(V20, V1, V3, V2)
	HORNER(V19, V1, V2, V3)
	HORNER(V18, V1, V3, V2)
	HORNER(V17, V1, V2, V3)
	HORNER(V16, V1, V3, V2)
	VFMUL(2, 2, 2)
	VFMUL(2, 2, 2)
	VFMUL(2, 2, 2)
	VFMUL(2, 2, 2)
	VFDIV(2, 1, 1)
	VFMAX(24, 0, 0)
	VFSUB(1, 0, 0)
	VST1.P [V0.S4], 16(R2)
	UNTIL_END(four)
	RET

// func softmaxNEON(x []float32, scale float32)
TEXT ·softmaxNEON(SB), NOSPLIT, $0-28
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	ADD  R1<<2, R0, R1
	VLD1 (R0), [V4.S4]
	WALK

largest:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	VFMAX(1, 0, 0)
	VFMAX(0, 4, 4)
	UNTIL_END(largest)
	VFMAXV(4, 4)
	VDUP   V4.S[0], V4.S4

	FMOVS scale+24(FP), F5
	FMOVS log2e<>(SB), F6
	FMULS F6, F5
	BROADCAST(leastPower, V6)
	BROADCAST(one, V16)
	BROADCAST(power1, V17)
	BROADCAST(power2, V18)
	BROADCAST(power3, V19)
	BROADCAST(power4, V20)
	BROADCAST(power5, V21)
	VMOVI $0, V7.B16
	WALK

	// The whole part of each power of 2 goes straight into the exponent's bits.
raise:
	VLD1   (R2), [V0.S4]
	VFSUB(4, 0, 0)
	VFMUL_LANE(5, 0, 0, 0)
	VFMAX(6, 0, 0)
	VFCVTNS(0, 1)
	VSCVTF(1, 2)
	VFSUB(2, 0, 0)
	HORNER(V20, V0, V21, V2)
	HORNER(V19, V0, V2, V3)
	HORNER(V18, V0, V3, V2)
	HORNER(V17, V0, V2, V3)
	HORNER(V16, V0, V3, V2)
	VSHL   $23, V1.S4, V1.S4
	VADD   V1.S4, V2.S4, V2.S4
	VST1.P [V2.S4], 16(R2)
	VFADD(2, 7, 7)
	UNTIL_END(raise)

	SUM_ACROSS(7)
	VFDIV(7, 16, 7)
	WALK

divide:
	VLD1   (R2), [V0.S4, V1.S4]
	VFMUL(7, 0, 0)
	VFMUL(7, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R2)
	UNTIL_END(divide)
	RET

// func normaliseNEON(x, residual, gain, bias []float32, epsilon float32)
TEXT ·normaliseNEON(SB), NOSPLIT, $0-100
	MOVD   x_base+0(FP), R0
	MOVD   x_len+8(FP), R1
	MOVD   residual_base+24(FP), R3
	MOVD   gain_base+48(FP), R4
	MOVD   bias_base+72(FP), R5
	SCVTFS R1, F16
	ADD    R1<<2, R0, R1
	VMOVI  $0, V4.B16
	VMOVI  $0, V5.B16
	VMOVI  $0, V6.B16
	WALK

sum:
	VLD1   (R2), [V0.S4, V1.S4]
	VLD1.P 32(R3), [V2.S4, V3.S4]
	VFADD(2, 0, 0)
	VFADD(3, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R2)
	VFADD(1, 0, 0)
	VFADD(0, 4, 4)
	UNTIL_END(sum)
	SUM_ACROSS(4)
	FDIVS  F16, F4
	VDUP   V4.S[0], V4.S4
	WALK

squares:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	VFSUB(4, 0, 0)
	VFSUB(4, 1, 1)
	VFMLA  V0.S4, V0.S4, V5.S4
	VFMLA  V1.S4, V1.S4, V6.S4
	UNTIL_END(squares)
	VFADD(6, 5, 5)
	SUM_ACROSS(5)
	FDIVS  F16, F5
	FMOVS  epsilon+96(FP), F6
	FADDS  F6, F5
	FSQRTS F5, F6
	FMOVS  $1.0, F5
	FDIVS  F6, F5
	WALK

scale:
	VLD1   (R2), [V0.S4]
	VLD1.P 16(R4), [V1.S4]
	VLD1.P 16(R5), [V2.S4]
	VFSUB(4, 0, 0)
	VFMUL_LANE(5, 0, 1, 1)
	VFMLA  V1.S4, V0.S4, V2.S4
	VST1.P [V2.S4], 16(R2)
	UNTIL_END(scale)
	RET
