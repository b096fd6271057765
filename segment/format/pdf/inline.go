package pdf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/citemark"
	"stemma/segment/format/pdf/glyph"
	"stemma/segment/format/pdf/layout"
)

var webAddress = regexp.MustCompile(`https?://[^\s<>”"]*[^\s<>”".,;:)\]]`)

// inline writes running text with its citation marks, note marks and links.
func (w *writer) inline(text layout.Text, in *layout.Block) {
	marks := w.noteMarks(text, in)
	marks = append(marks, w.cited.find(text)...)
	for _, at := range webAddress.FindAllStringIndex(text.String, -1) {
		if target := text.String[at[0]:at[1]]; segment.IsWebAddress(target) {
			marks = append(marks, citemark.Mark{From: at[0], To: at[1], Span: segment.Span{Kind: segment.SpanLink, Target: target}})
		}
	}
	slices.SortStableFunc(marks, func(a, b citemark.Mark) int { return cmp.Compare(a.From, b.From) })
	w.marked(text, 0, len(text.String), marks)
}

// marked leaves out a mark that overlaps the one before it.
func (w *writer) marked(text layout.Text, at, end int, marks []citemark.Mark) {
	for _, m := range marks {
		if m.From < at {
			continue
		}
		w.styled(text.Slice(at, m.From))
		if at = m.To; m.Span.Kind == segment.SpanNoteMark || m.From == m.To {
			w.out.Insert(m.Span)
			continue
		}
		w.out.Open(m.Span)
		w.marked(text, m.From, m.To, m.Parts)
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
		if !citemark.TakesPower(before) && !text.Styles[from-1].Has(glyph.Lowered) && (!text.Styles[from-1].Has(glyph.Maths) || strings.ContainsAny(before[from-1:], ".,")) {
			ranges = append(ranges, [2]int{from, to})
		}
		from = to
	}
	return ranges
}

// noteMarks finds the calls of the notes on the pages that a block covers.
func (w *writer) noteMarks(text layout.Text, in *layout.Block) (marks []citemark.Mark) {
	if in.Kind == layout.Note {
		return nil
	}
	for _, at := range raised(text) {
		for page := in.Page; page <= in.LastPage(); page++ {
			key := noteKey{page, text.String[at[0]:at[1]]}
			if id, ok := w.uncalled[key]; ok {
				delete(w.uncalled, key)
				from := len(strings.TrimRight(text.String[:at[0]], " "))
				marks = append(marks, citemark.Mark{From: from, To: at[1], Span: segment.Span{Kind: segment.SpanNoteMark, Target: id}})
				break
			}
		}
	}
	return marks
}
