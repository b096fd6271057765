package layout

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// tableGap is the least space between two cells of a table.
const tableGap = 0.75

// extent is a stretch across the page.
type extent struct{ left, right float64 }

func (e extent) centre() float64        { return (e.left + e.right) / 2 }
func (e extent) overlaps(o extent) bool { return e.left < o.right && o.left < e.right }
func (e extent) with(o extent) extent   { return extent{min(e.left, o.left), max(e.right, o.right)} }

// piece is what one line prints of one cell.
type piece struct {
	extent
	line     *Line
	from, to int
	// first and last are the columns that it covers, once those are known.
	first, last int
}

func (p piece) text() Text { return p.line.Slice(p.from, p.to) }

var (
	// figure matches a cell that is a value: digits with their signs, brackets and at most a short unit or mark.
	figure = regexp.MustCompile(`^[^\pL]*\d[^\pL]*(?:\pL{1,2}[^\pL]*)?$`)
	// twoFigures matches numbers that only a space parts, as two cells would if they were taken for one.
	twoFigures = regexp.MustCompile(`\d\.\d+%? [-−+]?\d*\.?\d`)
)

func (p piece) isFigure() bool { return figure.MatchString(p.text().String) }

// cut parts a piece at those of its spaces that are picked.
func (p piece) cut(picked func(space) bool) (pieces []piece) {
	for _, s := range p.line.spaces {
		if s.at > p.from && s.at < p.to && picked(s) {
			pieces = append(pieces, piece{extent: extent{p.left, s.left}, line: p.line, from: p.from, to: s.at})
			p.left, p.from = s.right, s.at+1
		}
	}
	return append(pieces, p)
}

// printedRows gathers the pieces that stand side by side, in whatever order they were drawn.
func printedRows(lines []*Line) (rows [][]piece) {
	var first *Line
	for _, line := range slices.SortedStableFunc(slices.Values(lines), func(a, b *Line) int {
		return cmp.Or(cmp.Compare(a.page, b.page), cmp.Compare(a.baseline, b.baseline))
	}) {
		if line.String == "" {
			continue
		}
		if first == nil || line.page != first.page || line.baseline-first.baseline > 0.35*line.size {
			first, rows = line, append(rows, nil)
		}
		whole := piece{extent: extent{line.left, line.right}, line: line, to: len(line.String)}
		rows[len(rows)-1] = append(rows[len(rows)-1], whole.cut(func(s space) bool { return s.right-s.left >= tableGap*line.size })...)
	}
	for _, row := range rows {
		slices.SortStableFunc(row, func(a, b piece) int { return cmp.Compare(a.left, b.left) })
	}
	return rows
}

// AsPrinted gives lines for a monospaced font, with each piece as far to the right as it is on the page.
func AsPrinted(lines []*Line) string {
	rows := printedRows(lines)
	if len(rows) == 0 {
		return ""
	}
	// A character is narrow enough for every piece to end before the next begins.
	margin, size := math.Inf(1), max(1, rows[0][0].line.size)
	character := size / 2
	for _, row := range rows {
		margin = min(margin, row[0].left)
		for i, p := range row[:len(row)-1] {
			character = min(character, (row[i+1].left-p.left)/float64(utf8.RuneCountInString(p.text().String)+2))
		}
	}
	character = max(character, size/4)
	const widest = 400
	var out strings.Builder
	for _, row := range rows {
		written := 0
		for i, p := range row {
			spaces := max(min(int((p.left-margin)/character), widest)-written, 2*min(i, 1))
			out.WriteString(strings.Repeat(" ", spaces) + p.text().String)
			written += spaces + utf8.RuneCountInString(p.text().String)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
