// The NEON instructions that Go's assembler lacks. They take the numbers of vector registers, in
// Go's order: the destination d is last, and a subtraction or division gives n - m or n / m.

#define ENCODE(bits, m, n, d) WORD $((bits) | ((m)<<16) | ((n)<<5) | (d))
#define ENCODE_LANE(bits, m, lane, n, d) ENCODE((bits) | (((lane)&1)<<21) | (((lane)>>1)<<11), m, n, d)

// On four float32 values.
#define VFADD(m, n, d)  ENCODE(0x4E20D400, m, n, d)
#define VFSUB(m, n, d)  ENCODE(0x4EA0D400, m, n, d)
#define VFMUL(m, n, d)  ENCODE(0x6E20DC00, m, n, d)
#define VFDIV(m, n, d)  ENCODE(0x6E20FC00, m, n, d)
#define VFMAX(m, n, d)  ENCODE(0x4E20F400, m, n, d)
#define VFMIN(m, n, d)  ENCODE(0x4EA0F400, m, n, d)
#define VFADDP(m, n, d) ENCODE(0x6E20D400, m, n, d)
#define VFABS(n, d)     ENCODE(0x4EA0F800, 0, n, d)
#define VFMAXV(n, d)    ENCODE(0x6E30F800, 0, n, d)
#define VFMINV(n, d)    ENCODE(0x6EB0F800, 0, n, d)
#define VSCVTF(n, d)    ENCODE(0x4E21D800, 0, n, d)
#define VFCVTNS(n, d)   ENCODE(0x4E21A800, 0, n, d)

// With one 32-bit lane of m in place of all four.
#define VFMUL_LANE(m, lane, n, d) ENCODE_LANE(0x4F809000, m, lane, n, d)
#define VFMLA_LANE(m, lane, n, d) ENCODE_LANE(0x4F801000, m, lane, n, d)
#define VSDOT_LANE(m, lane, n, d) ENCODE_LANE(0x4F80E000, m, lane, n, d)

// Widening: products of the low or high (2) bytes in 16 bits, and sums of 16-bit pairs in 32.
#define VSMULL(m, n, d)  ENCODE(0x0E20C000, m, n, d)
#define VSMULL2(m, n, d) ENCODE(0x4E20C000, m, n, d)
#define VSMLAL(m, n, d)  ENCODE(0x0E208000, m, n, d)
#define VSMLAL2(m, n, d) ENCODE(0x4E208000, m, n, d)
#define VSADALP(n, d)    ENCODE(0x4E606800, 0, n, d)

// Narrowing with saturation into the low or high (2) half: from 32 bits to 16, and from 16 to 8.
#define VSQXTUN(n, d)  ENCODE(0x2E612800, 0, n, d)
#define VSQXTUN2(n, d) ENCODE(0x6E612800, 0, n, d)
#define VUQXTN(n, d)   ENCODE(0x2E214800, 0, n, d)
#define VUQXTN2(n, d)  ENCODE(0x6E214800, 0, n, d)
