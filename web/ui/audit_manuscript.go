package ui

import (
	"cmp"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/web/exchange"
)

// draftBlock is a heading or a passage of a manuscript. It is shown as words alone, so that none of its images is fetched.
type draftBlock struct {
	heading bool
	runs    []draftRun
}

// draftRun is a citing sentence with its citations, the gravest first, or the words between two such.
type draftRun struct {
	words     string
	citations []exchange.AuditEntry
}

func draftBlocks(sheet exchange.AuditSheet) (blocks []draftBlock) {
	if sheet.Text == nil {
		return nil
	}
	within := map[string][]exchange.AuditEntry{}
	for _, entry := range sheet.Sentences {
		within[entry.Citation.Passage] = append(within[entry.Citation.Passage], entry)
	}
	sections := sheet.Text.Sections
	for i, passage := range sheet.Text.Passages {
		for ; len(sections) > 0 && sections[0].Start <= i; sections = sections[1:] {
			title := segment.Passage{Text: sections[0].Title, Spans: sections[0].Spans}
			blocks = append(blocks, draftBlock{heading: true, runs: draftRuns(title, within[sections[0].ID])})
		}
		blocks = append(blocks, draftBlock{heading: passage.Kind == segment.KindTitle, runs: draftRuns(passage, within[passage.ID])})
	}
	return slices.DeleteFunc(blocks, func(block draftBlock) bool { return len(block.runs) == 0 })
}

func draftRuns(passage segment.Passage, citations []exchange.AuditEntry) (runs []draftRun) {
	letters, at := []rune(passage.Text), 0
	take := func(end int, citations ...exchange.AuditEntry) {
		if end = max(at, min(end, len(letters))); end > at || len(citations) > 0 {
			runs, at = append(runs, draftRun{readableWords(letters, passage.Spans, at, end), citations}), end
		}
	}
	slices.SortStableFunc(citations, func(a, b exchange.AuditEntry) int {
		return cmp.Or(cmp.Compare(a.Citation.Range.Start, b.Citation.Range.Start), cmp.Compare(b.Gravity, a.Gravity))
	})
	for _, entry := range citations {
		if place := entry.Citation.Range; place.Start < at && place.End <= at {
			last := &runs[len(runs)-1]
			last.citations = append(last.citations, entry)
		} else {
			take(place.Start)
			take(place.End, entry)
		}
	}
	take(len(letters))
	return runs
}

// readableWords gives a stretch of a passage, with its formulas as plain text.
func readableWords(letters []rune, spans []segment.Span, start, end int) string {
	var words strings.Builder
	for _, span := range spans {
		if span.Kind == segment.SpanMath && start <= span.Start && span.End <= end {
			words.WriteString(string(letters[start:span.Start]) + bare(`\(`+string(letters[span.Start:span.End])+`\)`))
			start = span.End
		}
	}
	return words.String() + string(letters[start:end])
}
