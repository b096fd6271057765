package latex

import (
	"context"
	"strings"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/format/latex/macro"
)

type token = macro.Token

// manuscript is what lasts from one pass to the next.
type manuscript struct {
	budget *macro.Budget
	// abstract is set where a class wants it in the preamble.
	title, abstract []token
	authors         [][]token
	theorems        map[string]theorem
	sources         *sources
	labels          map[string]label
	nesting         int
}

// writer makes one pass over the tokens.
type writer struct {
	*manuscript
	*dom.Writer
	numbering

	// shape has the kind, label and indent of the passages that are written here, and places the lines of the current one.
	shape, places segment.Passage
	// whole is set within a float, note or heading, which is one passage whatever it holds.
	whole   bool
	outline []openSection
	list    *list
	// last is the end of what was last written, by which a plain \cite tells its part in the sentence.
	last string
	// brackets counts the round brackets that are open in the passage.
	brackets int
	// cited finds a reference's index by its key.
	cited map[string]int
	// listsAll is set by \nocite{*}.
	listsAll bool
	// fields gathers what a bibliography's style marks with \bibinfo.
	fields map[string][]string
}

func (m *manuscript) newWriter(ctx context.Context) *writer {
	return &writer{
		manuscript: m, Writer: dom.NewWriter(ctx, segment.NewText(segment.FormatLaTeX, Version, segment.Facts{}), nil),
		numbering: numbering{counters: map[string]int{}}, shape: segment.Passage{Kind: segment.KindParagraph}, cited: map[string]int{},
	}
}

func (m *manuscript) write(ctx context.Context, body []token) *segment.Text {
	w := m.newWriter(ctx)
	w.writeFront()
	w.walk(body)
	w.flush()
	w.closeReferences()
	w.ResolveLinks()
	abstract := map[string]bool{}
	for _, section := range w.Text.Sections {
		abstract[section.ID] = section.Role == segment.RoleAbstract
	}
	w.Text.Facts.Abstract = w.Text.RunningText(func(p segment.Passage) bool { return abstract[p.Section] })
	return w.Text
}

func (w *writer) walk(tokens []token) {
	defer func() { w.nesting-- }()
	if w.nesting++; w.nesting > macro.MaxNesting && len(tokens) > 0 {
		w.budget.Refuse("on %s, braces and environments are nested more than %d deep", tokens[0].Where(), macro.MaxNesting)
	}
	s := w.budget.Read(tokens)
	for t := s.Next(); t.Kind != macro.None; t = s.Next() {
		switch t.Kind {
		case macro.Text:
			w.text(s, t)
		case macro.Space:
			w.Out.Write(" ")
		case macro.Par:
			w.paragraph()
		case macro.Command:
			w.command(s, t)
		case macro.Begin:
			w.environment(s, t)
		case macro.Raw:
			w.put(t, t.Text)
		case macro.Open, macro.Close, macro.End, macro.None:
		}
	}
}

var ligatures = strings.NewReplacer("---", "—", "--", "–", "``", "“", "''", "”", "`", "‘")

func (w *writer) text(s *macro.Stream, t token) {
	switch t.Text {
	case "$":
		w.dollarMaths(s, t)
	case "~", "&":
		// The note's mark is no text, so a tie before it would part a word from its full stop.
		if !s.Peek().Is(macro.Command, "footnote") {
			w.Out.Write(" ")
		}
	default:
		switch t.Text {
		case "(":
			w.brackets++
		case ")":
			w.brackets = max(w.brackets-1, 0)
		}
		if strings.ContainsAny(t.Text, "-`'") {
			t.Text = ligatures.Replace(t.Text)
		}
		w.put(t, t.Text)
	}
}

// put writes words that stand at a token's place.
func (w *writer) put(at token, words string) {
	w.mark(at, words)
	w.Out.Write(words)
}

// mark records the place of the words that are written next.
func (w *writer) mark(at token, words string) {
	file, line := at.Place()
	w.places.MarkPlace(w.Out.Len(), file, line)
	w.last = words
}

func (w *writer) within(span segment.Span, tokens []token) {
	w.Out.Open(span)
	w.walk(tokens)
	w.Out.Close()
}

// paragraph ends a passage, or only a line of one that stays whole.
func (w *writer) paragraph() {
	if w.whole {
		w.Out.Write(" ")
	} else {
		w.flush()
	}
}

func (w *writer) flush() {
	p := w.shape
	p.File, p.Line, p.Lines = w.places.File, w.places.Line, w.places.Lines
	w.places, w.last, w.brackets = segment.Passage{}, "", 0
	w.Emit(p)
}

// passage writes one passage of another shape. Within one that stays whole, it writes only a block.
func (w *writer) passage(shape segment.Passage, write func()) {
	if w.whole {
		w.Out.Open(segment.Span{Kind: segment.SpanBlock})
		write()
		w.Out.Close()
		return
	}
	w.flush()
	before := w.shape
	w.shape, w.whole = shape, true
	write()
	w.whole = false
	w.flush()
	w.shape = before
}

// passages writes tokens as passages of another shape.
func (w *writer) passages(shape segment.Passage, tokens []token) {
	if w.whole {
		w.within(segment.Span{Kind: segment.SpanBlock}, tokens)
		return
	}
	w.flush()
	before := w.shape
	w.shape = shape
	w.walk(tokens)
	w.flush()
	w.shape = before
}

// aside gives what tokens print, and leaves the current passage as it is.
func (w *writer) aside(tokens []token) (string, []segment.Span) {
	out, places, whole, oneLine, last, brackets, shape := w.Out, w.places, w.whole, w.OneLine, w.last, w.brackets, w.shape
	w.Out, w.places, w.whole, w.OneLine = segment.Builder{}, segment.Passage{}, true, true
	w.walk(tokens)
	text, spans := w.Out.Finish()
	w.Out, w.places, w.whole, w.OneLine, w.last, w.brackets, w.shape = out, places, whole, oneLine, last, brackets, shape
	return text, spans
}

// words is aside without the markup.
func (w *writer) words(tokens []token) string {
	text, _ := w.aside(tokens)
	return segment.Clean(text)
}
