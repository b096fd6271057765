// The numbers that the routines on rows need, on every processor.

#define CONSTANT(name, value) \
	DATA name<>(SB)/4, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $4

CONSTANT(one, 1.0)
CONSTANT(steps, 254.0)
CONSTANT(leastStep, 1e-20)

// Abramowitz and Stegun 7.1.28 gives erfc(z) as a polynomial to the power of -16, within 3e-7. These are its
// coefficients for z = x/√2, times the 16th root of 2, so that the power is Φ(-x) itself.
CONSTANT(tail0, 1.044273782e+00)
CONSTANT(tail1, 5.207516304e-02)
CONSTANT(tail2, 2.207699846e-02)
CONSTANT(tail3, 3.422739239e-03)
CONSTANT(tail4, 3.968613701e-05)
CONSTANT(tail5, 5.105520901e-05)
CONSTANT(tail6, 5.621299664e-06)
CONSTANT(farOut, 8.0)

// The Taylor series of 2 to a power between -½ and ½.
CONSTANT(power1, 0.69314718)
CONSTANT(power2, 0.24022651)
CONSTANT(power3, 0.05550411)
CONSTANT(power4, 0.00961813)
CONSTANT(power5, 0.00133336)
CONSTANT(log2e, 1.44269504)
CONSTANT(leastPower, -57.7)
