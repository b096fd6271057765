package latex

import (
	"context"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/bibliography"
	"stemma/segment/format/latex/macro"
)

// readItems reads the entries of each thebibliography, whether typed or written by BibTeX.
func (m *manuscript) readItems(ctx context.Context, tokens []token, into *entries) {
	w, s := m.newWriter(ctx), m.budget.Read(tokens)
	var previous []string
	for t := s.Next(); t.Kind != macro.None; t = s.Next() {
		if !t.Is(macro.Begin, "thebibliography") {
			continue
		}
		body := s.Body(t)
		at := -1
		for _, item := range split(body, func(t token) bool { return t.Is(macro.Command, "bibitem") }) {
			if at >= 0 {
				key, reference := w.readItem(m.budget.Read(item), previous)
				file, line := body[at].Place()
				into.add(key, file, line, reference)
				previous = reference.Authors
			}
			at += len(item) + 1
		}
	}
}

func (w *writer) readItem(s *macro.Stream, previous []string) (key string, reference segment.Reference) {
	tag, _ := s.Option()
	key = macro.Name(s.Argument())
	// natbib's tag goes on after the year with all the authors.
	entry := bibliography.Entry{Previous: previous}
	if short, _, hasYear := strings.Cut(w.words(tag), ")"); hasYear {
		entry.Label = short + ")"
	}
	w.fields = map[string][]string{}
	for _, block := range split(rest(s), func(t token) bool { return t.Is(macro.Command, "newblock") }) {
		text, spans := w.aside(block)
		if text != "" {
			entry.Parts = append(entry.Parts, segment.Clean(text))
		}
		for _, span := range spans {
			if span.Kind == segment.SpanLink {
				entry.Links = append(entry.Links, span.Target)
			}
		}
	}
	reference = bibliography.Parse(entry)
	trustFields(&reference, w.fields)
	return key, reference
}

// trustFields takes what a style marked with \bibinfo over what was told from the punctuation.
func trustFields(reference *segment.Reference, fields map[string][]string) {
	if titles := fields["title"]; len(titles) > 0 {
		reference.Title = strings.TrimRight(titles[0], ".,")
	}
	if years := fields["year"]; len(years) > 0 {
		if year, err := strconv.Atoi(years[0]); err == nil {
			reference.Year = year
		}
	}
	authors := fields["author"]
	if people := fields["person"]; len(people) > 0 {
		authors = people
	}
	if len(authors) > 0 {
		reference.Authors = nil
	}
	for _, author := range authors {
		if family, given, inverted := strings.Cut(author, ", "); inverted {
			author = given + " " + family
		}
		if author != "" {
			reference.Authors = append(reference.Authors, author)
		}
	}
}
