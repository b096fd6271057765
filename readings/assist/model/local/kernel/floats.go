package kernel

const (
	// A float tile of 6 × 16 fills twelve of AVX2's sixteen registers with sums.
	floatRows  = 6
	panelWidth = 16
	// floatBlockRows of input stay in the second-level cache while all the weights pass by.
	floatBlockRows = 8 * floatRows
)

// FloatWeights is the right side of a product, laid out in panels of 16 columns so that a tile reads it in order.
type FloatWeights struct {
	depth, columns int
	panels, bias   []float32
}

// NewFloatWeights prepares the product in × transposed(weights) + bias.
func NewFloatWeights(weights Matrix, bias []float32) *FloatWeights {
	var w FloatWeights
	w.SetTransposed(weights)
	copy(w.bias, bias)
	return &w
}

func (w *FloatWeights) resize(depth, columns int) {
	w.depth, w.columns = depth, columns
	padded := roundUp(columns, panelWidth)
	w.panels, w.bias = resized(w.panels, depth*padded), resized(w.bias, padded)
	clear(w.bias)
	if padded > columns {
		clear(w.panel(padded - panelWidth))
	}
}

func (w *FloatWeights) panel(column int) []float32 {
	return w.panels[column*w.depth:][:panelWidth*w.depth]
}

// Set prepares the product in × m. The columns of m are a multiple of 16.
func (w *FloatWeights) Set(m Matrix) {
	w.resize(m.Rows, m.Columns)
	for column := 0; column < m.Columns; column += panelWidth {
		panel := w.panel(column)
		for row := range m.Rows {
			// Going through a variable lets the compiler move the values itself, without a call.
			values := [panelWidth]float32(m.Data[row*m.Stride+column:])
			*(*[panelWidth]float32)(panel[row*panelWidth:]) = values
		}
	}
}

// SetTransposed prepares the product in × transposed(m).
func (w *FloatWeights) SetTransposed(m Matrix) {
	w.resize(m.Columns, m.Rows)
	row := 0
	for ; row+4 <= m.Rows; row += 4 {
		panel := w.panel(row - row%panelWidth)[row%panelWidth:]
		a := m.Row(row)
		b, c, d := m.Row(row + 1)[:len(a)], m.Row(row + 2)[:len(a)], m.Row(row + 3)[:len(a)]
		for i := range a {
			to := (*[4]float32)(panel[i*panelWidth:])
			to[0], to[1], to[2], to[3] = a[i], b[i], c[i], d[i]
		}
	}
	for ; row < m.Rows; row++ {
		panel := w.panel(row - row%panelWidth)[row%panelWidth:]
		for i, value := range m.Row(row) {
			panel[i*panelWidth] = value
		}
	}
}

// MultiplyFloats writes the product of in and w to out, which has that shape already, and may be a part of a matrix.
func (s *Set) MultiplyFloats(out, in Matrix, w *FloatWeights) {
	for first := 0; first < in.Rows; first += floatBlockRows {
		last := min(first+floatBlockRows, in.Rows)
		for column := 0; column < w.columns; column += panelWidth {
			for row := first; row < last; row += floatRows {
				s.multiplyTile(&out, &in, w, row, column)
			}
		}
	}
}

// MultiplyBand is MultiplyFloats for a band of the product. For the rows from first to last, band gives the first and last column that are needed.
func (s *Set) MultiplyBand(out, in Matrix, w *FloatWeights, band func(first, last int) (int, int)) {
	for row := 0; row < in.Rows; row += floatRows {
		from, to := band(row, min(row+floatRows, in.Rows)-1)
		for column := from - from%panelWidth; column <= to; column += panelWidth {
			s.multiplyTile(&out, &in, w, row, column)
		}
	}
}

func (s *Set) multiplyTile(out, in *Matrix, w *FloatWeights, row, column int) {
	s.floatTile(out.tile(row, floatRows, column, panelWidth), out.Stride,
		in.tile(row, floatRows, 0, w.depth), in.Stride, w.panel(column), w.bias[column:][:panelWidth])
}
