package kernel

// Matrix is rows of numbers. Products are written in whole tiles, so they spill a few rows below the last one,
// and to the next multiple of 16 columns. Resize leaves room for that.
type Matrix struct {
	Data                  []float32
	Rows, Columns, Stride int
}

// Resize gives the matrix a new shape, in the memory that it has if that will do. Its values are then arbitrary.
func (m *Matrix) Resize(rows, columns int) {
	// An odd number of cache lines keeps the rows from competing for the same few places in the cache.
	m.Rows, m.Columns, m.Stride = rows, columns, roundUp(columns, panelWidth)|panelWidth
	m.Data = resized(m.Data, (rows+floatRows)*m.Stride)
}

// Row is the values of one row.
func (m Matrix) Row(row int) []float32 { return m.Data[row*m.Stride:][:m.Columns] }

// Part is a view of some rows and columns, from the given ones on.
func (m Matrix) Part(row, rows, column, columns int) Matrix {
	return Matrix{Data: m.Data[row*m.Stride+column:], Rows: rows, Columns: columns, Stride: m.Stride}
}

func (m Matrix) paddedRow(row int) []float32 { return m.Data[row*m.Stride:][:roundUp(m.Columns, 8)] }

// tile is the memory that a routine touches. Slicing it here is the bounds check that assembly lacks.
func (m Matrix) tile(row, rows, column, columns int) []float32 {
	return m.Data[row*m.Stride+column:][:(rows-1)*m.Stride+columns]
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
