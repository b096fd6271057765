package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(random *rand.Rand, rows, columns int, spread float64) Matrix {
	var m Matrix
	m.Resize(rows, columns)
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64() * spread)
	}
	return m
}

func cloned(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

// exactProduct is in × transposed(weights) + bias, with no tiles and no rounding.
func exactProduct(in, weights Matrix, bias []float32) Matrix {
	var out Matrix
	out.Resize(in.Rows, weights.Rows)
	for row := range out.Rows {
		for column := range out.Columns {
			sum := float64(bias[column])
			for i, x := range in.Row(row) {
				sum += float64(x) * float64(weights.Row(column)[i])
			}
			out.Row(row)[column] = float32(sum)
		}
	}
	return out
}

func expectClose(t *testing.T, got, want Matrix, within float64) {
	t.Helper()
	if got.Rows != want.Rows || got.Columns != want.Columns {
		t.Fatalf("got %d × %d, want %d × %d", got.Rows, got.Columns, want.Rows, want.Columns)
	}
	for row := range want.Rows {
		for i, value := range want.Row(row) {
			if near := math.Abs(float64(got.Row(row)[i]-value)) <= within; !near {
				t.Fatalf("in %d × %d, (%d, %d) is %g, want %g", want.Rows, want.Columns, row, i, got.Row(row)[i], value)
			}
		}
	}
}

func eachSet(t *testing.T, test func(t *testing.T, set *Set, random *rand.Rand)) {
	for _, set := range Sets() {
		t.Run(set.Name, func(t *testing.T) { test(t, set, rand.New(rand.NewPCG(1, 2))) })
	}
}

func TestFloatProducts(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		for range 40 {
			in := randomMatrix(random, 1+random.IntN(60), 1+random.IntN(70), 1)
			weights := randomMatrix(random, 1+random.IntN(50), in.Columns, 1)
			bias := randomMatrix(random, 1, weights.Rows, 1).Row(0)
			out := randomMatrix(random, in.Rows, weights.Rows, 1)
			set.MultiplyFloats(out, in, NewFloatWeights(weights, bias))
			expectClose(t, out, exactProduct(in, weights, bias), 1e-4)
		}
	})
}

func TestWeightsThatAreNotTransposed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	in, weights := randomMatrix(random, 7, 21, 1), randomMatrix(random, 32, 21, 1)
	transposed := randomMatrix(random, 21, 32, 1)
	for row := range weights.Rows {
		for i, value := range weights.Row(row) {
			transposed.Row(i)[row] = value
		}
	}
	packed := NewFloatWeights(in, in.Row(0)[:in.Rows]) // What it held before must leave no trace.
	packed.Set(transposed)
	out := randomMatrix(random, 7, 32, 1)
	Fastest().MultiplyFloats(out, in, packed)
	expectClose(t, out, exactProduct(in, weights, make([]float32, 32)), 1e-4)
}

func TestABandOfAProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	in, weights, out := randomMatrix(random, 45, 8, 1), randomMatrix(random, 80, 8, 1), randomMatrix(random, 45, 80, 1)
	Fastest().MultiplyBand(out, in, NewFloatWeights(weights, nil), func(first, last int) (int, int) { return first + 3, last + 20 })
	want := exactProduct(in, weights, make([]float32, 80))
	for row := range in.Rows {
		expectClose(t, out.Part(row, 1, row+3, 18), want.Part(row, 1, row+3, 18), 1e-4)
	}
}

func intProduct(set *Set, in, weights Matrix, bias []float32) Matrix {
	var rounded IntMatrix
	var out Matrix
	set.Quantise(&rounded, in)
	set.MultiplyInts(&out, &rounded, NewIntWeights(weights, bias))
	return out
}

func TestIntProducts(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		for _, shape := range [][3]int{{1, 1, 1}, {4, 2, 1}, {7, 3, 2}, {90, 24, 1}} {
			in := randomMatrix(random, shape[0], shape[1]*groupSize, 1)
			weights := randomMatrix(random, shape[2]*intColumns, in.Columns, 1/math.Sqrt(float64(in.Columns)))
			clear(in.Row(0)[:groupSize])
			clear(weights.Row(1)[:groupSize])
			bias := randomMatrix(random, 1, weights.Rows, 1).Row(0)
			got := intProduct(set, in, weights, bias)
			expectClose(t, got, intProduct(portableSet(), in, weights, bias), 1e-4)
			expectClose(t, got, exactProduct(in, weights, bias), 0.06)
		}
	})
}

// The largest inputs meet weights of one sign, which is where sums of 16 bits would overflow.
func TestIntProductsDoNotOverflow(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		in, weights := randomMatrix(random, 1, groupSize, 0), randomMatrix(random, intColumns, groupSize, 0.05)
		for i := range groupSize {
			in.Row(0)[i] = 1
			for row := range weights.Rows {
				if row < 2 || random.IntN(2) == 0 {
					weights.Row(row)[i] += float32(1 - 2*(row%2))
				}
			}
		}
		bias := make([]float32, intColumns)
		expectClose(t, intProduct(set, in, weights, bias), exactProduct(in, weights, bias), 0.5)
	})
}

func TestAHugeValueSpoilsOnlyItsGroup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	in, weights := randomMatrix(random, 2, 2*groupSize, 1), randomMatrix(random, intColumns, 2*groupSize, 0.1)
	in.Row(0)[0] = 1e4
	for row := range weights.Rows {
		clear(weights.Row(row)[:groupSize])
	}
	bias := make([]float32, intColumns)
	expectClose(t, intProduct(Fastest(), in, weights, bias), exactProduct(in, weights, bias), 0.06)
}

func TestGELU(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		got := randomMatrix(random, 5, 200, 3)
		copy(got.Row(0), []float32{0, 1, -1, 1e9, -1e9, 20, -20})
		want := cloned(got)
		set.GELU(got)
		portableSet().GELU(want)
		expectClose(t, got, want, 5e-6)
		expectClose(t, got.Part(0, 1, 0, 3), Matrix{Data: []float32{0, 0.841345, -0.158655}, Rows: 1, Columns: 3}, 5e-6)
	})
}

func TestSoftmax(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		for _, columns := range []int{1, 7, 8, 9, 130, 512} {
			for _, spread := range []float64{1, 10, 1000} {
				got := randomMatrix(random, 3, columns, spread)
				want := cloned(got)
				set.Softmax(got, 0.3)
				portableSet().Softmax(want, 0.3)
				expectClose(t, got, want, 5e-6)
			}
		}
		got := randomMatrix(random, 1, 2, 1)
		copy(got.Row(0), []float32{0, 2 * math.Ln2})
		set.Softmax(got, 0.5)
		expectClose(t, got, Matrix{Data: []float32{1. / 3, 2. / 3}, Rows: 1, Columns: 2}, 5e-6)
	})
}

func TestAddAndNormalise(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		for _, columns := range []int{8, 384, 768} {
			got, residual, parameters := randomMatrix(random, 3, columns, 5), randomMatrix(random, 3, columns, 1), randomMatrix(random, 2, columns, 1)
			clear(got.Row(2))
			clear(residual.Row(2))
			want, norm := cloned(got), Norm{Gain: parameters.Row(0), Bias: parameters.Row(1), Epsilon: 1e-7}
			set.AddAndNormalise(got, residual, norm)
			portableSet().AddAndNormalise(want, residual, norm)
			expectClose(t, got, want, 2e-5)
		}
	})
}

func TestTheFastestSetIsUsedUnlessItIsWrong(t *testing.T) {
	if got, want := Fastest().Name, Sets()[0].Name; got != want {
		t.Errorf("picked %s, want %s", got, want)
	}
	wrong := portableSet()
	wrong.intTile = func(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32) {
		intTileGo(out, outStride, in[:1], weights, bias)
	}
	if wrong.multipliesRightly() {
		t.Error("a set that leaves out a group passed")
	}
}

func BenchmarkProducts(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, set := range Sets() {
		for _, shape := range [][2]int{{384, 1536}, {1536, 384}, {768, 3072}, {3072, 768}} {
			in, weights := randomMatrix(random, 240, shape[0], 1), randomMatrix(random, shape[1], shape[0], 1)
			out, bias := randomMatrix(random, in.Rows, weights.Rows, 1), make([]float32, weights.Rows)
			floats, ints := NewFloatWeights(weights, bias), NewIntWeights(weights, bias)
			var rounded IntMatrix
			run := func(name string, multiply func()) {
				b.Run(fmt.Sprintf("%s/%s/%dx%d", set.Name, name, shape[0], shape[1]), func(b *testing.B) {
					for b.Loop() {
						multiply()
					}
					b.ReportMetric(float64(b.N*in.Rows*shape[0]*shape[1])/float64(b.Elapsed().Nanoseconds()), "products/ns")
				})
			}
			run("float", func() { set.MultiplyFloats(out, in, floats) })
			run("int", func() {
				set.Quantise(&rounded, in)
				set.MultiplyInts(&out, &rounded, ints)
			})
		}
	}
}
