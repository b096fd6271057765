// Package markup writes passages and wordings as HTML. Every tag comes from here,
// apart from maths and drawings, which the segmenter wrote through an allow-list.
package markup

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stemma/segment"
)

// Mark is a range of a passage to highlight, in code points.
type Mark struct {
	Start, End int
	// ID names what is marked, and Tone is a class for its colour.
	ID, Tone string
}

// Links tells the writer what a passage's spans point to.
type Links struct {
	// Base goes before a fragment, where the targets are on another page.
	Base string
	// Names gives the labels of notes and the text of references, by id.
	Names map[string]string
}

// Passage writes text with its spans and marks. The text nodes of the result spell
// the text exactly, apart from elements with data-length, which stand for that
// many code points. The page's script counts on this to turn a selection into offsets.
func Passage(text string, spans []segment.Span, marks []Mark, links Links) string {
	w := writer{runes: []rune(text), marks: marks, links: links}
	w.out.Grow(2 * len(text))
	for _, span := range spans {
		w.closeTo(span.Depth)
		w.textTo(span.Start)
		w.openSpan(span)
	}
	w.closeTo(0)
	w.textTo(len(w.runes))
	return w.out.String()
}

type writer struct {
	out   strings.Builder
	runes []rune
	marks []Mark
	links Links
	at    int
	open  []openSpan
}

type openSpan struct {
	segment.Span
	closing string
}

func (w *writer) openSpan(span segment.Span) {
	opening, closing := w.tags(span)
	if span.Kind == segment.SpanMath && span.Markup != "" {
		w.marked(span.Start, span.End, `<span class="math" data-length="`+strconv.Itoa(span.End-span.Start)+`">`+span.Markup+`</span>`)
		w.at = span.End
		opening, closing = "", ""
	}
	w.out.WriteString(opening)
	w.open = append(w.open, openSpan{span, closing})
}

func (w *writer) closeTo(depth int) {
	for len(w.open) > depth {
		last := w.open[len(w.open)-1]
		w.textTo(last.End)
		w.out.WriteString(last.closing)
		w.open = w.open[:len(w.open)-1]
	}
}

// textTo writes text up to end, in runs that no mark starts or ends within.
func (w *writer) textTo(end int) {
	end = min(end, len(w.runes))
	for w.at < end {
		stop := end
		for _, mark := range w.marks {
			for _, edge := range [...]int{mark.Start, mark.End} {
				if edge > w.at {
					stop = min(stop, edge)
				}
			}
		}
		w.marked(w.at, stop, html.EscapeString(string(w.runes[w.at:stop])))
		w.at = stop
	}
}

func (w *writer) marked(start, end int, content string) {
	var ids []string
	tone := ""
	for _, mark := range w.marks {
		if mark.Start < end && start < mark.End {
			if ids = append(ids, mark.ID); tone == "" {
				tone = mark.Tone
			}
		}
	}
	if len(ids) == 0 || w.betweenCells() {
		w.out.WriteString(content)
		return
	}
	w.out.WriteString(`<mark` + attribute("class", tone) + attribute("data-for", strings.Join(ids, " ")) + `>` + content + `</mark>`)
}

// betweenCells reports a place where a browser would move an element out of its table.
func (w *writer) betweenCells() bool {
	return len(w.open) > 0 && slices.Contains([]segment.SpanKind{segment.SpanTable, segment.SpanRow}, w.open[len(w.open)-1].Kind)
}

func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}

// Heading writes a section's title with its maths but no links, so that it can stand in a link itself.
func Heading(section segment.Section) string {
	return Excerpt(segment.Passage{Text: section.Title, Spans: section.Spans}, 0, utf8.RuneCountInString(section.Title))
}
