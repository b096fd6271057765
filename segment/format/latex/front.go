package latex

import (
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
	"stemma/segment/names"
)

// readFront finds the title, authors and declarations, which classes want before or after \begin{document}.
func (m *manuscript) readFront(tokens []token) {
	s, inPreamble := m.budget.Read(tokens), slices.ContainsFunc(tokens, func(t token) bool { return t.Is(macro.Begin, "document") })
	for t := s.Next(); t.Kind != macro.None; t = s.Next() {
		switch {
		case t.Is(macro.Begin, "document"):
			inPreamble = false
		case t.Is(macro.Begin, "abstract") && inPreamble:
			m.abstract = s.Body(t)
		case t.Kind != macro.Command:
		case t.Text == "title" || t.Text == "Title" || t.Text == "icmltitle":
			s.Option()
			// A later title is the supplement's.
			if title := s.Argument(); m.title == nil {
				m.title = title
			}
		case t.Text == "author" || t.Text == "Author" || t.Text == "icmlauthor":
			s.Skip("so")
			m.authors = append(m.authors, s.Argument())
		case (t.Text == "abstract" || t.Text == "Abstract") && inPreamble:
			m.abstract = s.Argument()
		case t.Text == "newtheorem":
			s.Takes("*")
			name := macro.Name(s.Argument())
			counter, _ := s.Option()
			m.theorems[name] = theorem{counter: macro.Name(counter), name: segment.Shorten(segment.Clean(macro.Name(s.Argument())), longestName)}
		}
	}
}

const (
	longestName = 40
	maxAuthors  = 5000
)

func (w *writer) writeFront() {
	w.passage(segment.Passage{ID: "title", Kind: segment.KindTitle}, func() {
		w.OneLine = true
		w.walk(w.title)
		w.OneLine = false
	})
	w.Text.Facts.Title = segment.Clean(w.Text.Title())
	for _, byline := range w.authors {
		for _, block := range split(byline, func(t token) bool { return t.Kind == macro.Command && strings.EqualFold(t.Text, "and") }) {
			w.readAuthors(block)
		}
	}
	w.Notes, w.counters["footnote"] = nil, 0
	if w.abstract != nil {
		w.namedSection("Abstract", w.abstract)
	}
}

// readAuthors takes the names from the first lines of a block. Affiliations follow them.
func (w *writer) readAuthors(block []token) {
	authors := &w.Text.Facts.Authors
	for _, line := range split(block, isRowEnd) {
		text, spans := w.aside(line)
		letters := []rune(text)
		for _, span := range spans {
			if span.Kind == segment.SpanMath || span.Kind == segment.SpanSuperscript {
				copy(letters[span.Start:span.End], slices.Repeat([]rune{','}, span.End-span.Start))
			}
		}
		var found []string
		others := 0
		for name := range strings.SplitSeq(strings.ReplaceAll(segment.Clean(string(letters)), " and ", ","), ",") {
			if name = strings.Trim(name, " *†‡"); names.IsPerson(name) {
				found = append(found, name)
			} else if name != "" && !names.IsSuffix(name) {
				others++
			}
		}
		// One unusual name in a line of names does not make it an address.
		if others > 0 && len(found) < 3*others {
			return
		}
		for _, name := range found {
			if len(*authors) < maxAuthors && !slices.Contains(*authors, name) {
				*authors = append(*authors, name)
			}
		}
	}
}
