package reflist

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"stemma/segment/english"
)

// column says what a table's column holds.
type column int

const (
	otherColumn column = iota
	idColumn
	// looseColumn has a title such as "id" or "paper", and may hold ids or anything else.
	looseColumn
	titleColumn
	authorsColumn
	kindColumn
	venueColumn
	publisherColumn
	yearColumn
	dateColumn
	abstractColumn
	remarkColumn
)

// columns reads titles that are written in lower case, with only their letters.
var columns = byWord(map[column]string{
	idColumn: "arxiv arxivid arxivnumber arxivno arxividentifier arxivurl arxivlink eprint doi doilink doiurl url link " +
		"paperurl paperlink articleurl weblink",
	looseColumn: "id identifier ref reference paper paperid source preprint",
	titleColumn: "title papertitle articletitle documenttitle", authorsColumn: "author", kindColumn: "itemtype",
	venueColumn: "publicationtitle journal venue sourcetitle", publisherColumn: "publisher",
	yearColumn: "year publicationyear", dateColumn: "date", abstractColumn: "abstract abstractnote",
	remarkColumn: "extra number archiveid",
})

func columnOf(title string) column {
	return columns[strings.TrimSuffix(english.Letters(title), "s")]
}

func (c column) namesWork() bool { return c == idColumn || c == looseColumn }

// header is a table's row of titles.
type header struct {
	line      int
	delimiter rune
	columns   []column
}

// headerWithin is how many lines of captions and blank rows may stand above the titles.
const headerWithin = 20

// findHeader looks for a row of several titles, one of them that of a column of ids, above the first id.
func findHeader(text string) (best header, ok bool) {
	number := 0
	for raw := range strings.Lines(text) {
		if number++; number > headerWithin || len(scanLine(raw, false).found) > 0 {
			break
		}
		for _, delimiter := range "\t;," {
			cells, _ := nextRow(raw, delimiter)
			candidate := header{line: number, delimiter: delimiter}
			for _, cell := range cells {
				candidate.columns = append(candidate.columns, columnOf(cell))
			}
			isComment := strings.HasPrefix(raw, "# ")
			if !isComment && len(cells) > max(1, len(best.columns)) && slices.ContainsFunc(candidate.columns, column.namesWork) {
				best, ok = candidate, true
			}
		}
		if ok {
			break
		}
	}
	return best, ok
}

// nextRow reads the row that text starts with. A stray quote spoils only its own line, and does not swallow the rest.
func nextRow(text string, delimiter rune) (cells []string, size int) {
	first, _, _ := strings.Cut(text, "\n")
	if !strings.Contains(first, `"`) {
		return strings.Split(first, string(delimiter)), min(len(first)+1, len(text))
	}
	read := func(text string, lazily bool) (*csv.Reader, error) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, lazily, delimiter != '\t'
		var err error
		cells, err = reader.Read()
		return reader, err
	}
	if reader, err := read(text, false); err == nil {
		return cells, int(reader.InputOffset())
	}
	if _, err := read(first, true); err != nil {
		cells = []string{first}
	}
	return cells, min(len(first)+1, len(text))
}

func readTable(text string, add sink) {
	head, _ := findHeader(text)
	for number := 1; text != ""; {
		cells, size := nextRow(text, head.delimiter)
		raw, line := text[:size], number
		text, number = text[size:], number+strings.Count(raw, "\n")
		if line <= head.line || strings.HasPrefix(raw, "# ") || head.isFiller(cells) {
			continue
		}
		if !add(head.entry(cells, record{line: line, key: raw})) {
			return
		}
	}
}

// isFiller reports a blank row, or the titles again.
func (h header) isFiller(cells []string) bool {
	return strings.TrimSpace(strings.Join(cells, "")) == "" ||
		slices.EqualFunc(cells, h.columns, func(cell string, c column) bool { return columnOf(cell) == c })
}

func (h header) entry(cells []string, r record) Entry {
	if len(cells) > len(h.columns) && strings.TrimSpace(strings.Join(cells[len(h.columns):], "")) != "" {
		return r.refused(fmt.Sprintf("the row has %d cells and the titles only %d; put quotes around a cell that holds a %q", len(cells), len(h.columns), h.delimiter))
	}
	var year string
	var loose []string
	for i, cell := range cells[:min(len(cells), len(h.columns))] {
		cell = strings.TrimSpace(cell)
		switch h.columns[i] {
		case idColumn:
			if !slices.Contains([]string{"", "-", "–", "—", "na", "n/a", "none", "null"}, strings.ToLower(cell)) {
				r.ids = append(r.ids, strings.TrimPrefix(cell, "="))
			}
		case looseColumn:
			if _, ok := parseRef(strings.TrimPrefix(cell, "=")); ok || isNearRef(cell) {
				r.ids = append(r.ids, strings.TrimPrefix(cell, "="))
			}
		case titleColumn:
			r.title = cell
		case authorsColumn:
			r.authors = authorsOfCell(cell)
		case kindColumn:
			r.kind = cell
		case venueColumn:
			r.venue, r.remarks = cell, append(r.remarks, cell)
		case publisherColumn:
			r.publisher = cell
		case yearColumn:
			year = dateOf(cell)
		case dateColumn:
			r.date = dateOf(cell)
		case abstractColumn:
			r.abstract = cell
		case remarkColumn:
			r.remarks = append(r.remarks, cell)
		case otherColumn:
			loose = append(loose, cell)
		}
	}
	// Without a year to agree with, a date may be the day on which the row was typed.
	if year == "" || !strings.HasPrefix(r.date, year) {
		r.date = year
	}
	if len(r.ids) == 0 && !slices.Contains(h.columns, idColumn) {
		r.ids = slices.DeleteFunc(loose, func(cell string) bool { _, ok := parseRef(cell); return !ok })
	}
	entry := r.entry()
	// A title alone is as likely to be a remark or a total as a work.
	if entry.Problem == "" && entry.Ref == "" && cmp.Or(r.kind, strings.Join(r.authors, "")) == "" {
		return r.refused("the row has no arXiv id, DOI or link")
	}
	return entry
}

// authorsOfCell reads "Quill, Ada; Reed, Tomás", and "Ada Quill, Tomás Reed".
func authorsOfCell(cell string) (authors []string) {
	parts := strings.Split(cell, ",")
	isOneWord := func(part string) bool { return len(strings.Fields(part)) < 2 }
	if !strings.Contains(cell, ";") && (len(parts) > 2 || !slices.ContainsFunc(parts, isOneWord) && !strings.HasSuffix(cell, ".")) {
		return parts
	}
	for author := range strings.SplitSeq(cell, ";") {
		authors = append(authors, givenFirst(strings.Split(author, ",")))
	}
	return authors
}
