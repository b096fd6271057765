package kernel

import "math"

const (
	// Each run of groupSize values is rounded on a scale of its own. Encoders have a few huge
	// values, and with one scale for a whole row these would wipe out all the others.
	groupSize = 128
	intRows   = 4
	// intColumns is the width of the widest tile.
	intColumns = 4 * panelWidth
	// intBlockBytes of input stay in the second-level cache while all the weights pass by.
	intBlockBytes = 256 << 10
)

// inputBlock is one group of four rows. A value is least + step × its byte.
type inputBlock struct {
	values      [intRows][groupSize]uint8
	step, least [intRows]float32
}

// weightBlock is one group of a panel's columns. A weight is step × its byte, and sum is the sum of a column's weights.
// Four weights of a column lie together, as the processors' dot products want them.
type weightBlock struct {
	values    [groupSize / 4][panelWidth][4]int8
	step, sum [panelWidth]float32
}

// IntMatrix is a Matrix rounded to bytes.
type IntMatrix struct {
	rows, groups int
	blocks       []inputBlock
}

// IntWeights is the right side of a product, rounded to bytes.
type IntWeights struct {
	blocks []weightBlock
	bias   []float32
}

// FitsInts says whether weights of this shape can be IntWeights.
func FitsInts(rows, columns int) bool { return rows%intColumns == 0 && columns%groupSize == 0 }

// NewIntWeights prepares the product in × transposed(weights) + bias, for a shape that FitsInts.
func NewIntWeights(weights Matrix, bias []float32) *IntWeights {
	groups := weights.Columns / groupSize
	w := &IntWeights{blocks: make([]weightBlock, weights.Rows/panelWidth*groups), bias: bias}
	for row := range weights.Rows {
		for group := range groups {
			w.blocks[row/panelWidth*groups+group].setColumn(row%panelWidth, (*[groupSize]float32)(weights.Row(row)[group*groupSize:]))
		}
	}
	return w
}

func (b *weightBlock) setColumn(column int, weights *[groupSize]float32) {
	step := weightStep(weights)
	if step == 0 {
		return
	}
	scale, sum := 1/step, 0
	for i, weight := range weights {
		rounded := int8(int32(weight*scale+128.5) - 128)
		b.values[i/4][column][i%4] = rounded
		sum += int(rounded)
	}
	b.step[column], b.sum[column] = step, step*float32(sum)
}

// weightStep is the finest step with which AVX2 can add four products in 16 bits, which saves a quarter of its multiplications.
// Inputs reach 255, so weights of one sign among the four may add up to 128, of which rounding can take 2.
func weightStep(weights *[groupSize]float32) float32 {
	var largest uint32 // The bits of numbers without a sign are in the numbers' order, and compare faster.
	for i := 0; i < groupSize; i += 8 {
		w := (*[8]float32)(weights[i:])
		largest = max(largest, math.Float32bits(largestOfOneSign(w[0], w[1], w[4], w[5])), math.Float32bits(largestOfOneSign(w[2], w[3], w[6], w[7])))
	}
	return math.Float32frombits(largest) / 126
}

func largestOfOneSign(a, b, c, d float32) float32 {
	return (abs(a) + abs(b) + abs(c) + abs(d) + abs(a+b+c+d)) / 2
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Quantise rounds in, whose columns are a multiple of 128. Each row is rounded alone, so no input changes the result of another.
func (s *Set) Quantise(out *IntMatrix, in Matrix) {
	out.rows, out.groups = in.Rows, in.Columns/groupSize
	out.blocks = resized(out.blocks, roundUp(in.Rows, intRows)/intRows*out.groups)
	for row := range in.Rows {
		values, blocks, i := in.Row(row), out.blocks[row/intRows*out.groups:][:out.groups], row%intRows
		for group := range blocks {
			block := &blocks[group]
			block.step[i], block.least[i] = s.quantise(&block.values[i], (*[groupSize]float32)(values[group*groupSize:]))
		}
	}
}

// MultiplyInts makes out the product of in and w.
func (s *Set) MultiplyInts(out *Matrix, in *IntMatrix, w *IntWeights) {
	out.Resize(in.rows, len(w.bias))
	width := s.intPanels * panelWidth
	blockRows := roundUp(intBlockBytes/(in.groups*groupSize), intRows)
	for first := 0; first < in.rows; first += blockRows {
		last := min(first+blockRows, in.rows)
		for column := 0; column < out.Columns; column += width {
			weights, bias := w.blocks[column/panelWidth*in.groups:][:s.intPanels*in.groups], w.bias[column:][:width]
			for row := first; row < last; row += intRows {
				s.intTile(out.tile(row, intRows, column, width), out.Stride, in.blocks[row/intRows*in.groups:][:in.groups], weights, bias)
			}
		}
	}
}
