package segment

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// frame is one call of Open that has not been closed.
type frame struct {
	// span indexes Builder.spans, or is noSpan where the span was not allowed.
	span int
	// kind is that of the innermost real span, at or around this frame.
	kind SpanKind
	// implied marks a row or cell that the builder opened to hold stray content.
	implied bool
}

const noSpan = -1

// IsBlock reports whether spans of this kind stand apart from the text around them.
func (k SpanKind) IsBlock() bool {
	switch k {
	case SpanBlock, SpanPreformatted, SpanPanel, SpanCaption, SpanTable, SpanRow, SpanCell, SpanHeaderCell:
		return true
	default:
		return false
	}
}

func (k SpanKind) isCell() bool { return k == SpanCell || k == SpanHeaderCell }

func (k SpanKind) isLink() bool { return k == SpanLink || k == SpanCrossLink || k == SpanReference }

// Open starts a span, which the matching Close ends. The builder sets its range and depth.
// A span that would add nothing, such as emphasis within emphasis or a link within a link, is left out.
func (b *Builder) Open(span Span) {
	if span.Kind == SpanRow || span.Kind.isCell() {
		for b.inImplied() && (span.Kind == SpanRow || b.parent() != SpanRow) {
			b.pop()
		}
	}
	switch parent := b.parent(); {
	case parent == SpanMath || b.redundant(span.Kind):
		b.open = append(b.open, frame{span: noSpan, kind: parent})
		return
	case span.Kind.isCell() && parent == SpanTable:
		b.push(Span{Kind: SpanRow}, true)
	case span.Kind.isCell() && parent != SpanRow, span.Kind == SpanRow && parent != SpanTable:
		b.enterCell()
		span = Span{Kind: SpanBlock}
	case !span.Kind.isCell() && span.Kind != SpanRow:
		b.enterCell()
	}
	b.push(span, false)
}

// Close ends the span opened last. One that holds nothing is dropped, unless it is a cell.
func (b *Builder) Close() {
	for b.inImplied() {
		b.pop()
	}
	if len(b.open) > 0 {
		b.pop()
	}
}

func (b *Builder) parent() SpanKind {
	if len(b.open) == 0 {
		return ""
	}
	return b.open[len(b.open)-1].kind
}

func (b *Builder) inImplied() bool { return len(b.open) > 0 && b.open[len(b.open)-1].implied }

func (b *Builder) redundant(kind SpanKind) bool {
	if kind.IsBlock() || kind == SpanSubscript || kind == SpanSuperscript {
		return false
	}
	for _, f := range b.open {
		if f.kind == kind || (f.kind.isLink() && kind.isLink()) || (f.kind == SpanPreformatted && kind == SpanCode) {
			return true
		}
	}
	return false
}

func (b *Builder) enterCell() {
	if b.parent() == SpanTable {
		b.push(Span{Kind: SpanRow}, true)
	}
	if b.parent() == SpanRow {
		b.push(Span{Kind: SpanCell}, true)
	}
}

func (b *Builder) push(span Span, implied bool) {
	b.part(span.Kind)
	if span.Kind == SpanPreformatted {
		b.preformatted++
	}
	span.Depth, span.End = b.depth, -1
	b.depth++
	b.open = append(b.open, frame{span: len(b.spans), kind: span.Kind, implied: implied})
	b.spans = append(b.spans, span)
}

func (b *Builder) pop() {
	top := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	if top.span == noSpan {
		return
	}
	b.depth--
	if top.kind == SpanPreformatted {
		b.preformatted--
	}
	if top.kind.isCell() && top.span >= b.placed {
		b.kept = b.kept[:0]
		b.settle()
	}
	if top.span >= b.placed {
		b.spans = b.spans[:top.span]
	} else {
		b.spans[top.span].End = b.length
	}
	b.part(top.kind)
}

// part owes the white space that stands at either edge of a block.
func (b *Builder) part(kind SpanKind) {
	if !kind.IsBlock() {
		return
	}
	b.dropLineBreak()
	b.kept = b.kept[:0]
	if kind.isCell() {
		b.owe(' ')
	} else {
		b.owe('\n')
	}
}

// compose brings text to NFC and moves the spans to match. An edge between a letter and its accent moves past both.
func compose(text string, spans []Span) string {
	if norm.NFC.IsNormalString(text) {
		return text
	}
	composed := make([]byte, 0, len(text))
	moved := make([]int, 1, len(text)+1)
	length := 0
	for len(text) > 0 {
		end := max(norm.NFC.NextBoundaryInString(text, true), 1)
		if text[0] <= ' ' {
			end = 1 // white space stays apart from a stray accent after it
		}
		piece := norm.NFC.String(text[:end])
		composed = append(composed, piece...)
		length += utf8.RuneCountInString(piece)
		for range text[:end] {
			moved = append(moved, length)
		}
		text = text[end:]
	}
	result := norm.NFC.String(string(composed))
	length = utf8.RuneCountInString(result)
	for i := range spans {
		spans[i].Start, spans[i].End = min(moved[spans[i].Start], length), min(moved[spans[i].End], length)
	}
	return result
}

// DropSpans removes the spans that drop picks from every heading and passage. Their text stays, and so do the spans within them.
// Drop may change a span that it keeps.
func (t *Text) DropSpans(drop func(*Span) bool) {
	for i := range t.Sections {
		t.Sections[i].Spans = dropSpans(t.Sections[i].Spans, drop)
	}
	for i := range t.Passages {
		t.Passages[i].Spans = dropSpans(t.Passages[i].Spans, drop)
	}
}

// dropSpans reuses the slice.
func dropSpans(spans []Span, drop func(*Span) bool) []Span {
	kept := spans[:0]
	var dropped []int // the depths of the dropped spans around this one
	for i := range spans {
		span := &spans[i]
		for len(dropped) > 0 && dropped[len(dropped)-1] >= span.Depth {
			dropped = dropped[:len(dropped)-1]
		}
		if drop(span) {
			dropped = append(dropped, span.Depth)
			continue
		}
		span.Depth -= len(dropped)
		kept = append(kept, *span)
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}
