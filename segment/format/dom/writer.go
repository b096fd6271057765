package dom

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/net/html"

	"stemma/segment"
)

// Writer makes a Text of what a reader finds in a tree. It keeps track of which section,
// passage or reference holds each of the document's ids, so that links can lead there.
type Writer struct {
	Text *segment.Text
	IDs  segment.IDs
	// Out builds the current passage, which lies in Section.
	Out     segment.Builder
	Section segment.Section
	// Label waits for the first passage of a list item or a proof.
	Label string
	// Owners maps the document's ids to the text's. Those in Waiting will belong to the next passage or section.
	Owners  map[string]string
	Waiting []string
	// KeepsIDs names a passage that has no id after the outermost element that begins with it.
	KeepsIDs bool
	// Notes wait for the end of the passage that called them. Each writes its note and adds it.
	Notes []func()
	// OneLine is set within a heading, where a line break is only layout.
	OneLine bool
	// Stopped reports whether the division was cancelled.
	Stopped func() bool

	write func(*html.Node)
}

// NewWriter fills text. It calls write to add a node to the current passage, whatever node that is.
func NewWriter(ctx context.Context, text *segment.Text, write func(*html.Node)) *Writer {
	return &Writer{Text: text, Owners: map[string]string{}, Stopped: func() bool { return ctx.Err() != nil }, write: write}
}

// Children adds what n holds to the current passage, but for the nodes to skip.
func (w *Writer) Children(n *html.Node, skip ...*html.Node) {
	for child := First(n); child != nil && !w.Stopped(); child = child.NextSibling {
		if !slices.Contains(skip, child) {
			w.write(child)
		}
	}
}

// Wrap adds what n holds under a span.
func (w *Writer) Wrap(n *html.Node, span segment.Span) {
	w.Out.Open(span)
	w.Children(n)
	w.Out.Close()
}

// Heading is Children on one line.
func (w *Writer) Heading(n *html.Node, skip ...*html.Node) {
	w.OneLine = true
	w.Children(n, skip...)
	w.OneLine = false
}

// LineBreak ends a line, except within a heading.
func (w *Writer) LineBreak() {
	if w.OneLine {
		w.Out.Write(" ")
	} else {
		w.Out.LineBreak()
	}
}

// Remember notes an element's id, if it has one.
func (w *Writer) Remember(id string) {
	if id != "" {
		w.Waiting = append(w.Waiting, id)
	}
}

// give hands the waiting ids to an owner. An id that stands twice in a document stays with the first.
func (w *Writer) give(owner string) {
	for _, id := range w.Waiting {
		w.Owners[id] = cmp.Or(w.Owners[id], owner)
	}
	w.Waiting = w.Waiting[:0]
}

// Emit ends the current passage and follows it with its notes.
func (w *Writer) Emit(p segment.Passage) {
	w.AddPassage(p)
	w.EmitNotes()
}

// EmitNotes adds the notes that wait, and those that they call in turn.
func (w *Writer) EmitNotes() {
	for len(w.Notes) > 0 {
		waiting := w.Notes
		w.Notes = nil
		for _, add := range waiting {
			add()
		}
	}
}

// AddPassage ends the current passage, if it holds anything. A note has claimed its id already, when it was called.
func (w *Writer) AddPassage(p segment.Passage) {
	p.Text, p.Spans = w.Out.Finish()
	isPicture := func(s segment.Span) bool { return s.Kind == segment.SpanImage || s.Kind == segment.SpanDrawing }
	if p.Text == "" && !slices.ContainsFunc(p.Spans, isPicture) {
		return
	}
	if p.Text == "" && p.Kind == segment.KindParagraph {
		p.Kind = segment.KindFigure
	}
	if p.Label == "" && (p.Kind == segment.KindListItem || p.Kind == segment.KindTheorem) {
		p.Label, w.Label = w.Label, ""
	}
	if p.Kind != segment.KindNote {
		p.ID = w.IDs.Claim(cmp.Or(p.ID, w.wishedID()))
	}
	p.Section = w.Section.ID
	w.give(p.ID)
	w.Text.Passages = append(w.Text.Passages, p)
}

func (w *Writer) wishedID() string {
	switch {
	case w.KeepsIDs && len(w.Waiting) > 0:
		return w.Waiting[0]
	case w.Section.ID != "":
		return w.Section.ID + ".p"
	default:
		return "p"
	}
}

// OpenSection adds a section under the nearest free id, and makes it the current one.
func (w *Writer) OpenSection(section segment.Section) {
	section.ID, section.Start = w.IDs.Claim(cmp.Or(section.ID, "section")), len(w.Text.Passages)
	w.give(section.ID)
	w.Text.Sections = append(w.Text.Sections, section)
	w.Section = section
}

// ResolveLinks points each link within the document at what holds its target, and drops those that lead nowhere.
func (w *Writer) ResolveLinks() {
	isNote, isReference := map[string]bool{}, map[string]bool{}
	for _, p := range w.Text.Passages {
		isNote[p.ID] = p.Kind == segment.KindNote
	}
	for _, reference := range w.Text.References {
		isReference[reference.ID] = true
	}
	w.Text.DropSpans(func(span *segment.Span) bool {
		if span.Kind != segment.SpanCrossLink {
			return span.Kind == segment.SpanNoteMark && !isNote[span.Target]
		}
		span.Target = w.Owners[span.Target]
		if isReference[span.Target] {
			span.Kind = segment.SpanReference
		}
		return span.Target == ""
	})
}
