package kernel

import "golang.org/x/sys/cpu"

// Every arm64 processor has NEON. Apple's, and Graviton from the second on, also have its dot products.
func nativeSets() []*Set {
	neon := Set{
		Name: "NEON", floatTile: floatTileNEON, intTile: intTileNEON, intPanels: 1,
		quantise: quantiseNEON, gelu: geluNEON, softmax: softmaxNEON, normalise: normaliseNEON,
	}
	if !cpu.ARM64.HasASIMDDP {
		return []*Set{&neon}
	}
	dot := neon
	dot.Name, dot.intTile = "NEON DotProd", intTileDotProd
	return []*Set{&dot, &neon}
}

//go:noescape
func floatTileNEON(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)

//go:noescape
func intTileNEON(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)

//go:noescape
func intTileDotProd(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)

//go:noescape
func quantiseNEON(out *[groupSize]uint8, in *[groupSize]float32) (step, least float32)

//go:noescape
func geluNEON(x []float32)

//go:noescape
func softmaxNEON(x []float32, scale float32)

//go:noescape
func normaliseNEON(x, residual, gain, bias []float32, epsilon float32)
