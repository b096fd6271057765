package segment

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Builder makes the text and spans of one passage or heading. Whatever the order
// of calls, the result is valid: white space is collapsed, invisible characters
// are dropped, and spans nest as their kinds demand. The zero value is ready.
type Builder struct {
	text   []byte
	length int // of text, in code points
	spans  []Span
	open   []frame
	depth  int
	// placed counts the spans whose start is known. The rest wait for their first
	// character, so that no span begins with the white space before it.
	placed int
	// gap is the space or line end that is owed before the next character.
	gap byte
	// kept is preformatted white space that is written only if text follows it.
	kept         []byte
	preformatted int
}

// Write adds text.
func (b *Builder) Write(s string) {
	for len(s) > 0 {
		if n := asciiWords(s); n > 0 {
			b.place()
			b.text = append(b.text, s[:n]...)
			b.length += n
			s = s[n:]
			continue
		}
		r, size := utf8.DecodeRuneInString(s)
		s = s[size:]
		switch {
		case unicode.IsSpace(r):
			b.space(r)
		case !invisible(r):
			b.place()
			b.text = utf8.AppendRune(b.text, r)
			b.length++
		}
	}
}

// asciiWords measures the start of s that can be copied as it is: visible ASCII with single spaces inside.
func asciiWords(s string) int {
	visible := func(i int) bool { return i < len(s) && s[i] > ' ' && s[i] <= '~' }
	n := 0
	for visible(n) || (n > 0 && n < len(s) && s[n] == ' ' && visible(n+1)) {
		n++
	}
	return n
}

// invisible spares the two joiners, which spell words in Persian and the Indic scripts.
func invisible(r rune) bool {
	return unicode.IsControl(r) || (r >= '\u00ad' && r != '\u200c' && r != '\u200d' && unicode.Is(unicode.Cf, r))
}

func (b *Builder) space(r rune) {
	switch {
	case b.preformatted == 0:
		b.owe(' ')
	case r == '\n':
		b.kept = append(bytes.TrimRight(b.kept, " \t"), '\n')
	case r == '\t':
		b.kept = append(b.kept, '\t')
	case r != '\r':
		b.kept = append(b.kept, ' ')
	}
}

func (b *Builder) owe(gap byte) {
	if b.gap != '\n' {
		b.gap = gap
	}
}

// place readies the text for content: it is in a cell if in a table, and after the white space owed.
func (b *Builder) place() {
	b.enterCell()
	b.settle()
}

func (b *Builder) settle() {
	if last := len(b.text) - 1; b.gap != 0 && last >= 0 {
		switch {
		case b.text[last] == ' ':
			b.text[last] = b.gap
		case b.text[last] != '\n':
			b.text = append(b.text, b.gap)
			b.length++
		}
	}
	if b.gap == '\n' {
		b.kept = bytes.TrimLeft(b.kept, "\n")
	}
	b.gap = 0
	for ; b.placed < len(b.spans); b.placed++ {
		b.spans[b.placed].Start = b.length
	}
	b.text = append(b.text, b.kept...)
	b.length += len(b.kept)
	b.kept = b.kept[:0]
}

// Math adds a formula: its TeX as text, under a span that draws it from markup.
func (b *Builder) Math(tex, markup string) {
	b.WriteIn(Span{Kind: SpanMath, Markup: markup}, tex)
}

// WriteIn adds text under a span.
func (b *Builder) WriteIn(span Span, text string) {
	b.Open(span)
	b.Write(text)
	b.Close()
}

// Insert adds a span that covers no text: a note mark, an image or a drawing.
func (b *Builder) Insert(span Span) {
	if b.parent() == SpanMath {
		return
	}
	b.enterCell()
	// A note mark clings to the word before it.
	if span.Kind != SpanNoteMark || b.placed < len(b.spans) {
		b.settle()
	}
	b.addEmpty(span)
}

func (b *Builder) addEmpty(span Span) {
	span.Start, span.End, span.Depth = b.length, b.length, b.depth
	b.spans = append(b.spans, span)
	b.placed = len(b.spans)
}

// LineBreak ends a line. Between two lines of text it leaves an empty SpanBlock.
func (b *Builder) LineBreak() {
	switch parent := b.parent(); {
	case b.preformatted > 0:
		b.space('\n')
	case b.length == 0 || b.gap == '\n' || parent == SpanMath || parent == SpanTable || parent == SpanRow:
		b.owe(' ')
	default:
		b.owe('\n')
		waiting := len(b.spans) - b.placed
		if slices.ContainsFunc(b.spans[b.placed:], func(s Span) bool { return s.Kind.IsBlock() }) {
			return
		}
		// The break goes before the spans that are open but have no text yet.
		b.spans = slices.Insert(b.spans, b.placed, Span{Kind: SpanBlock, Start: b.length, End: b.length, Depth: b.depth - waiting})
		for i := range b.open {
			if b.open[i].span >= b.placed {
				b.open[i].span++
			}
		}
		b.placed++
	}
}

// dropLineBreak takes back a line break that turns out to stand at the edge of a block.
func (b *Builder) dropLineBreak() {
	last := len(b.spans) - 1
	if last < 0 || b.placed <= last || b.gap != '\n' {
		return
	}
	if s := b.spans[last]; s.Kind == SpanBlock && s.Start == b.length && s.End == b.length {
		b.spans = b.spans[:last]
		b.placed = last
	}
}

// Len counts the code points so far, without white space that is still owed.
func (b *Builder) Len() int { return b.length }

// Empty reports whether nothing but white space has been added.
func (b *Builder) Empty() bool { return b.length == 0 && b.placed == 0 }

// Finish closes what is open, gives the result, and leaves the builder empty.
func (b *Builder) Finish() (string, []Span) {
	for len(b.open) > 0 {
		b.pop()
	}
	b.dropLineBreak()
	trimmed := bytes.TrimRight(b.text, " \t\n")
	length := b.length - (len(b.text) - len(trimmed))
	var spans []Span
	if len(b.spans) > 0 {
		spans = slices.Clone(b.spans)
	}
	for i := range spans {
		spans[i].Start, spans[i].End = min(spans[i].Start, length), min(spans[i].End, length)
	}
	text := compose(string(trimmed), spans)
	*b = Builder{text: b.text[:0], spans: b.spans[:0], open: b.open[:0]}
	return text, spans
}

// Clean gives s as a passage would hold it.
func Clean(s string) string {
	b := Builder{text: make([]byte, 0, len(s))}
	b.Write(s)
	text, _ := b.Finish()
	return text
}
