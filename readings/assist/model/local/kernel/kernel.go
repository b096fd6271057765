// Package kernel is the arithmetic of an encoder: products of matrices in float32 and in 8-bit integers, and the
// few functions between them. Each has a portable form in Go, and faster ones in assembly that are picked at run time.
package kernel

import "math"

// Set is the routines for one kind of processor.
type Set struct {
	Name string

	// floatTile sets floatRows × panelWidth values of out to bias + in × panel.
	floatTile func(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)
	// intTile sets intRows × len(bias) values of out to bias + in × weights. The weights are intPanels panels, each of len(in) blocks.
	intTile   func(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32)
	intPanels int
	// quantise rounds in to bytes, so that in[i] is about least + step × out[i]. Zero stays exact.
	quantise func(out *[groupSize]uint8, in *[groupSize]float32) (step, least float32)

	// These take lengths that are multiples of 8.
	gelu      func(x []float32)
	softmax   func(x []float32, scale float32)
	normalise func(x, residual, gain, bias []float32, epsilon float32)
}

// Sets lists what this processor can run, the fastest first. The last is the portable one.
func Sets() []*Set { return append(nativeSets(), portableSet()) }

// Fastest picks the set to use. Few machines can test every instruction set, so a set has to get a known product right first.
func Fastest() *Set {
	for _, set := range nativeSets() {
		if set.multipliesRightly() {
			return set
		}
	}
	return portableSet()
}

func (s *Set) multipliesRightly() bool {
	var in, weights, got, want Matrix
	in.Resize(intRows, 2*groupSize)
	weights.Resize(intColumns, in.Columns)
	for _, m := range []Matrix{in, weights} {
		for i := range m.Data {
			m.Data[i] = float32(i*37%101)/50 - 1
		}
	}
	packed := NewIntWeights(weights, weights.Row(0)[:weights.Rows])
	var rounded IntMatrix
	portable := portableSet()
	portable.Quantise(&rounded, in)
	portable.MultiplyInts(&want, &rounded, packed)
	s.MultiplyInts(&got, &rounded, packed)
	for row := range want.Rows {
		for i, value := range want.Row(row) {
			if right := math.Abs(float64(got.Row(row)[i]-value)) < 0.01; !right {
				return false
			}
		}
	}
	return true
}

// GELU replaces each value x of the matrix by x·Φ(x).
func (s *Set) GELU(m Matrix) {
	for row := range m.Rows {
		s.gelu(m.paddedRow(row))
	}
}

// Softmax replaces each row by the softmax of scale times its values. The matrix must be a whole one, not a part.
func (s *Set) Softmax(m Matrix, scale float32) {
	const noWeight = -1e30
	for row := range m.Rows {
		padded := m.paddedRow(row)
		for i := m.Columns; i < len(padded); i++ {
			padded[i] = noWeight
		}
		s.softmax(padded, scale)
	}
}

// Norm is the parameters of a layer normalisation, whose width is a multiple of 8.
type Norm struct {
	Gain, Bias []float32
	Epsilon    float32
}

// AddAndNormalise replaces each row of m by the normalised sum of itself and the same row of residual.
func (s *Set) AddAndNormalise(m, residual Matrix, norm Norm) {
	for row := range m.Rows {
		s.normalise(m.Row(row), residual.Row(row)[:m.Columns], norm.Gain[:m.Columns], norm.Bias[:m.Columns], norm.Epsilon)
	}
}
