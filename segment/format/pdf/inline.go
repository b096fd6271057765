package pdf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/format/pdf/glyph"
	"stemma/segment/format/pdf/layout"
)

var webAddress = regexp.MustCompile(`https?://[^\s<>”"]*[^\s<>”".,;:)\]]`)

// mark is a range of a text, in bytes, that becomes a span. Its parts lie within it, in order.
type mark struct {
	from, to int
	span     segment.Span
	parts    []mark
}

// inline writes running text with its citation marks, note marks and links.
func (w *writer) inline(text layout.Text, in *layout.Block) {
	marks := w.noteMarks(text, in)
	marks = append(marks, w.cited.find(text)...)
	for _, at := range webAddress.FindAllStringIndex(text.String, -1) {
		if target := text.String[at[0]:at[1]]; segment.IsWebAddress(target) {
			marks = append(marks, mark{from: at[0], to: at[1], span: segment.Span{Kind: segment.SpanLink, Target: target}})
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.from, b.from) })
	w.marked(text, 0, len(text.String), marks)
}

// marked leaves out a mark that overlaps the one before it.
func (w *writer) marked(text layout.Text, at, end int, marks []mark) {
	for _, m := range marks {
		if m.from < at {
			continue
		}
		w.styled(text.Slice(at, m.from))
		if at = m.to; m.span.Kind == segment.SpanNoteMark || m.from == m.to {
			w.out.Insert(m.span)
			continue
		}
		w.out.Open(m.span)
		w.marked(text, m.from, m.to, m.parts)
		w.out.Close()
	}
	w.styled(text.Slice(at, end))
}

func (w *writer) styled(text layout.Text) {
	kinds := [...]struct {
		style glyph.Style
		kind  segment.SpanKind
	}{
		{glyph.Bold, segment.SpanStrong}, {glyph.Italic, segment.SpanEmphasis}, {glyph.Monospace, segment.SpanCode},
		{glyph.Raised, segment.SpanSuperscript}, {glyph.Lowered, segment.SpanSubscript},
	}
	for from, to := 0, 0; from < len(text.String); from = to {
		for to < len(text.String) && text.Styles[to] == text.Styles[from] {
			to++
		}
		opened := 0
		for _, k := range kinds {
			if text.Styles[from].Has(k.style) {
				w.out.Open(segment.Span{Kind: k.kind})
				opened++
			}
		}
		w.out.Write(text.String[from:to])
		for range opened {
			w.out.Close()
		}
	}
}

// raised gives the ranges of a text that are set above the line and are not the powers of a formula or a number.
func raised(text layout.Text) (ranges [][2]int) {
	for from := 1; from < len(text.String); from++ {
		if !text.Styles[from].Has(glyph.Raised) {
			continue
		}
		to := from
		for to < len(text.String) && text.Styles[to].Has(glyph.Raised) {
			to++
		}
		before := text.String[:from]
		word := before[strings.LastIndexAny(before, " (/")+1:]
		isBase := word != "" && (strings.Trim(word, "0123456789.×") == "" && len(word) < 4 && !strings.HasSuffix(word, ".") || len(word) <= 2 && strings.ToLower(word) == word && strings.ContainsAny(word, "msx"))
		if !isBase && !text.Styles[from-1].Has(glyph.Lowered) && (!text.Styles[from-1].Has(glyph.Maths) || strings.ContainsAny(before[from-1:], ".,")) && len(word) != 1 {
			ranges = append(ranges, [2]int{from, to})
		}
		from = to
	}
	return ranges
}

// noteMarks finds the calls of the notes on the pages that a block covers.
func (w *writer) noteMarks(text layout.Text, in *layout.Block) (marks []mark) {
	if in.Kind == layout.Note {
		return nil
	}
	for _, at := range raised(text) {
		for page := in.Page; page <= in.LastPage(); page++ {
			key := noteKey{page, text.String[at[0]:at[1]]}
			if id, ok := w.uncalled[key]; ok {
				delete(w.uncalled, key)
				from := len(strings.TrimRight(text.String[:at[0]], " "))
				marks = append(marks, mark{from: from, to: at[1], span: segment.Span{Kind: segment.SpanNoteMark, Target: id}})
				break
			}
		}
	}
	return marks
}
