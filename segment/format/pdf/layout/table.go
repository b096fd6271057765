package layout

import (
	"slices"
	"strings"
	"unicode"
)

// Cell is one cell of a table, blank or not, and the number of columns that it covers.
type Cell struct {
	Text
	Columns int
}

// maxTableColumns bounds the work for a page of scattered marks, which is no table.
const maxTableColumns = 100

// Grid places the cells of a table by where they stand on the page. Every row covers the same columns.
// It is not sure of a table in which some value could belong under another heading.
func (v vocabulary) Grid(lines []*Line) (grid [][]Cell, sure bool) {
	rows := printedRows(lines)
	if len(rows) == 0 {
		return nil, true
	}
	if slices.ContainsFunc(rows, func(row []piece) bool { return len(row) > maxTableColumns }) {
		return nil, false
	}
	columns := columnsOf(rows)
	if len(columns) > maxTableColumns {
		return nil, false
	}
	for i := range rows {
		if rows[i] = columns.parted(rows[i]); !columns.place(rows[i]) {
			return nil, false
		}
	}
	if !columns.holdFigures(rows) {
		return nil, false
	}
	var cells [][][]piece
	for i, row := range rows {
		if i+1 < len(rows) && !slices.ContainsFunc(row, piece.isFigure) {
			columns.spread(row, rows[i+1])
		}
		if len(cells) == 0 || !columns.goOn(cells[len(cells)-1], row) {
			cells = append(cells, cellsOf(row))
		}
	}
	for _, row := range cells {
		grid = append(grid, v.filled(row, len(columns)))
	}
	return grid, true
}

// cellsOf joins the pieces that share a column, as the words of a loosely justified line do.
func cellsOf(row []piece) (cells [][]piece) {
	for _, p := range row {
		if n := len(cells); n > 0 && p.first <= cells[n-1][0].last {
			cells[n-1] = append(cells[n-1], p)
			cells[n-1][0].last = max(cells[n-1][0].last, p.last)
		} else {
			cells = append(cells, []piece{p})
		}
	}
	return cells
}

// goOn adds a printed row to the cells above it, if all that it holds is the rest of words that did not fit there.
func (c tableColumns) goOn(above [][]piece, row []piece) bool {
	var places []int
	for _, p := range row {
		at := slices.IndexFunc(above, func(cell []piece) bool { return cell[0].first == p.first && cell[0].last >= p.last })
		if at < 0 || p.isFigure() || !unicode.IsLower(firstRune(p.text().String)) {
			return false
		}
		before := above[at][len(above[at])-1]
		word := p.cut(func(space) bool { return true })[0]
		room := c[p.first].with(c[above[at][0].last])
		wouldFit := before.right-before.left+word.right-word.left+p.line.size/4 < room.right-room.left
		broken := strings.HasSuffix(before.text().String, "-")
		// Where every cell has a lower-case word under it, the words are as likely a row of their own.
		if before.isFigure() || p.line.baseline-before.line.baseline > 1.4*p.line.size || !broken && (wouldFit || len(row) == len(c)) {
			return false
		}
		places = append(places, at)
	}
	for i, at := range places {
		above[at] = append(above[at], row[i])
	}
	return true
}

func (v vocabulary) filled(row [][]piece, columns int) (cells []Cell) {
	next := 0
	blanks := func(upTo int) {
		for ; next < upTo; next++ {
			cells = append(cells, Cell{Columns: 1})
		}
	}
	for _, pieces := range row {
		blanks(pieces[0].first)
		lines := make([]*Line, len(pieces))
		for i, p := range pieces {
			lines[i] = &Line{Text: p.text()}
		}
		cells, next = append(cells, Cell{v.Join(lines), pieces[0].last - next + 1}), pieces[0].last+1
	}
	blanks(columns)
	return cells
}
