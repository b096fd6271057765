package layout

import (
	"cmp"
	"math"
	"slices"
)

// tableColumns are the stretches of the page that a table's columns take, from left to right.
type tableColumns []extent

// under gives the columns that an extent overlaps. In a gutter, last is one less than first.
func (c tableColumns) under(e extent) (first, last int) {
	for first < len(c) && c[first].right <= e.left {
		first++
	}
	for last = first - 1; last+1 < len(c) && c[last+1].left < e.right; {
		last++
	}
	return first, last
}

// columnsOf goes by the rows that are well filled, since headings over several columns stand in the others.
// Narrow pieces come first, so that a wide one cannot make two columns one.
func columnsOf(rows [][]piece) (columns tableColumns) {
	most := 0
	for _, row := range rows {
		most = max(most, len(row))
	}
	var pieces []piece
	full := 0
	for _, row := range rows {
		if 5*len(row) > 3*most {
			pieces, full = append(pieces, row...), full+1
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.right-a.left, b.right-b.left) })
	var filled []int
	for _, p := range pieces {
		if first, last := columns.under(p.extent); last < first {
			columns, filled = slices.Insert(columns, first, p.extent), slices.Insert(filled, first, 1)
		} else if last == first {
			columns[first] = columns[first].with(p.extent)
			filled[first]++
		}
	}
	// What stands alone between two columns is a heading of one or both, unless its row has those too.
	for i := len(columns) - 2; i > 0; i-- {
		if full > 2 && filled[i] == 1 && !columns.standTogether(rows, i-1, i, i+1) {
			columns = slices.Delete(columns, i, i+1)
		}
	}
	// A column at the edge, such as one that names groups of rows, may have no piece in a full row.
	for _, row := range rows {
		if p := row[0]; len(row) > 1 && p.right <= columns[0].left && row[1].overlaps(columns[0]) {
			columns = slices.Insert(columns, 0, p.extent)
		}
	}
	return columns
}

// standTogether reports whether some row has a piece of its own in each of the columns.
func (c tableColumns) standTogether(rows [][]piece, columns ...int) bool {
	return slices.ContainsFunc(rows, func(row []piece) bool {
		return !slices.ContainsFunc(columns, func(column int) bool {
			return !slices.ContainsFunc(row, func(p piece) bool {
				first, last := c.under(p.extent)
				return first == column && last == column
			})
		})
	})
}

// parted cuts the pieces of a tightly set row where a gutter runs through a space between two values.
func (c tableColumns) parted(row []piece) (out []piece) {
	for _, p := range row {
		first, last := c.under(p.extent)
		parts := p.cut(func(s space) bool {
			_, before := c.under(extent{p.left, s.left})
			after, _ := c.under(extent{s.right, p.right})
			return before >= first && after == before+1 && after <= last
		})
		if len(parts) < 2 || slices.ContainsFunc(parts[1:], func(part piece) bool { return !part.isFigure() }) {
			parts = []piece{p}
		}
		out = append(out, parts...)
	}
	return out
}

// place gives each piece of a row its columns, or reports that one has no sure place.
func (c tableColumns) place(row []piece) (sure bool) {
	for i := range row {
		row[i].first, row[i].last = c.under(row[i].extent)
	}
	for i := range row {
		p := &row[i]
		// The columns from low to high are those that its neighbours leave free.
		low, high := 0, len(c)-1
		if i > 0 {
			low = row[i-1].last + 1
		}
		if i+1 < len(row) {
			high = row[i+1].first - 1
		}
		switch {
		case p.last < p.first:
			p.first, p.last = max(low, p.last), min(high, p.first)
			if p.last < p.first {
				return false
			}
		case p.first == p.last && !c.linesUp(*p):
			if p.centre() > c[p.first].centre() && p.last < high && c.centred(*p, p.first, p.last+1) {
				p.last++
			} else if p.first > low && c.centred(*p, p.first-1, p.last) {
				p.first--
			}
		}
	}
	return true
}

func (c tableColumns) linesUp(p piece) bool {
	column, slack := c[p.first], p.line.size/2
	return math.Abs(p.left-column.left) < slack || math.Abs(p.right-column.right) < slack || math.Abs(p.centre()-column.centre()) < slack
}

func (c tableColumns) centred(p piece, first, last int) bool {
	return math.Abs(p.centre()-c[first].with(c[last]).centre()) < p.line.size
}

// spread widens headings to the groups of columns that they are centred over. It takes the headings
// below them to repeat from group to group, since a heading's own first line is centred too.
func (c tableColumns) spread(row, below []piece) {
	groups, last := slices.Clone(row), len(c)-1
	seen := map[string]int{}
	for i := len(groups) - 1; i >= 0 && last >= groups[i].last; i-- {
		p, first := &groups[i], groups[i].first
		for first >= 0 && !c.centred(*p, first, last) {
			first--
		}
		if first < 0 || i > 0 && first <= groups[i-1].last {
			if p.first > 0 && i > 0 {
				return
			}
			break
		}
		p.first, p.last, last = first, last, first-1
		if at := slices.IndexFunc(below, func(b piece) bool { return b.first == first }); at >= 0 && p.last > first && !below[at].isFigure() {
			seen[below[at].text().String]++
		}
	}
	for _, count := range seen {
		if count > 1 {
			copy(row, groups)
		}
	}
}

// holdFigures reports whether the values of each column stand under one another, each in a cell of its own.
// They do not where a table has parts with different columns.
func (c tableColumns) holdFigures(rows [][]piece) bool {
	shared := slices.Clone(c)
	for _, row := range rows {
		for i, p := range row {
			if !p.isFigure() {
				continue
			}
			if twoFigures.MatchString(p.text().String) || i > 0 && row[i-1].last >= p.first && row[i-1].isFigure() {
				return false
			}
			if p.first == p.last {
				column := &shared[p.first]
				if column.left, column.right = max(column.left, p.left), min(column.right, p.right); column.left > column.right+p.line.size {
					return false
				}
			}
		}
	}
	for i := 1; i < len(c); i++ {
		if !c.standTogether(rows, i-1, i) {
			return false
		}
	}
	return true
}
