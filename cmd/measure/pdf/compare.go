package pdf

import (
	"fmt"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/english"
)

// tally counts how many of the things in the HTML the PDF has too.
type tally struct {
	all    int
	missed []string
}

func (t *tally) add(found bool, what string) {
	if t.all++; !found {
		t.missed = append(t.missed, what)
	}
}

func (t tally) String() string   { return fmt.Sprintf("%d of %d", t.all-len(t.missed), t.all) }
func (t tally) percent() float64 { return 100 * float64(t.all-len(t.missed)) / float64(t.all) }

func alike(a, b string) bool { return english.Letters(a) == english.Letters(b) }

func sameFacts(page, printed segment.Facts) string {
	word := map[bool]string{true: "yes", false: "no"}
	return word[page.ArxivID != "" && page.ArxivID == printed.ArxivID] + ", " + word[alike(page.Title, printed.Title)] + ", " +
		word[slices.EqualFunc(page.Authors, printed.Authors, alike)]
}

// headings asks for the same number and the same title.
func headings(page, printed *segment.Text) (t tally) {
	bare := func(number string) string { return strings.TrimPrefix(number, "Appendix ") }
	for _, want := range page.Sections {
		if want.Number != "" {
			t.add(slices.ContainsFunc(printed.Sections, func(s segment.Section) bool {
				return bare(s.Number) == bare(want.Number) && alike(s.Title, want.Title)
			}), "heading: "+want.Number+" "+want.Title)
		}
	}
	return t
}

func arxivIDs(page, printed *segment.Text) (t tally) {
	for _, want := range page.References {
		if want.ArxivID != "" {
			t.add(slices.ContainsFunc(printed.References, func(r segment.Reference) bool { return r.ArxivID == want.ArxivID }), "id: "+want.Text)
		}
	}
	return t
}

// citedWorks asks that each titled work that a mark names in the HTML is named by one in the PDF.
func citedWorks(page, printed *segment.Text) (t tally) {
	have := cited(printed)
	for _, want := range cited(page) {
		if title := english.Letters(want.Title); title != "" {
			t.add(slices.ContainsFunc(have, func(r segment.Reference) bool { return strings.Contains(english.Letters(r.Text), title) }), "cited: "+want.Label+" "+want.Title)
		}
	}
	return t
}

func cited(text *segment.Text) []segment.Reference {
	named := map[string]bool{}
	for _, p := range text.Passages {
		for _, span := range p.Spans {
			named[span.Target] = named[span.Target] || span.Kind == segment.SpanReference
		}
	}
	return slices.DeleteFunc(slices.Clone(text.References), func(r segment.Reference) bool { return !named[r.ID] })
}

// sentences locates each sentence of five words or more, without maths, of the HTML's paragraphs and list items, appendices included.
// One that the paper repeats word for word is left out, since it cannot be found in the HTML either.
func sentences(page, printed *segment.Text) (t tally) {
	const shortest = 5
	finder, own := anchor.Prepare(printed), anchor.Prepare(page)
	for _, p := range page.Passages {
		if p.Kind != segment.KindParagraph && p.Kind != segment.KindListItem {
			continue
		}
		letters := []rune(p.Text)
		for _, s := range english.Sentences(p) {
			quote := anchor.Quote{Exact: string(letters[s.Start:s.End])}
			if len(strings.Fields(quote.Exact)) < shortest || slices.ContainsFunc(p.Spans, func(span segment.Span) bool {
				return span.Kind == segment.SpanMath && span.Start < s.End && span.End > s.Start
			}) {
				continue
			}
			if own.Locate(quote).Status != anchor.Found {
				continue
			}
			result := finder.Locate(quote)
			t.add(result.Status == anchor.Found, fmt.Sprintf("%s: %s\n  PDF: %s", result.Status, quote.Exact, result.Anchor.Exact))
		}
	}
	return t
}
