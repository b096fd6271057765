package kernel

import "golang.org/x/sys/cpu"

func nativeSets() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Set{
		Name: "AVX2", floatTile: floatTileAVX2, intTile: intTileAVX2, intPanels: 1,
		quantise: quantiseAVX2, gelu: geluAVX2, softmax: softmaxAVX2, normalise: normaliseAVX2,
	}
	var sets []*Set
	if cpu.X86.HasAVX512VNNI {
		wide := avx2
		wide.Name, wide.intTile, wide.intPanels = "AVX-512 VNNI", intTileAVX512VNNI, 4
		sets = append(sets, &wide)
	}
	if cpu.X86.HasAVXVNNI {
		narrow := avx2
		narrow.Name, narrow.intTile = "AVX-VNNI", intTileAVXVNNI
		sets = append(sets, &narrow)
	}
	return append(sets, &avx2)
}

//go:noescape
func floatTileAVX2(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)

//go:noescape
func intTileAVX2(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)

//go:noescape
func intTileAVXVNNI(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)

//go:noescape
func intTileAVX512VNNI(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)

//go:noescape
func quantiseAVX2(out *[groupSize]uint8, in *[groupSize]float32) (step, least float32)

//go:noescape
func geluAVX2(x []float32)

//go:noescape
func softmaxAVX2(x []float32, scale float32)

//go:noescape
func normaliseAVX2(x, residual, gain, bias []float32, epsilon float32)
