package remote

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/english"
)

// MostParts bounds what one document can cost. A paper has a few dozen at most.
const MostParts = 60

// excerpt is a passage, or a piece of a long one, as the model is shown it.
type excerpt struct {
	// index is the passage's place in the text. The model knows it as P and that number plus one.
	index int
	words string
}

// Part is as much of a text as one request holds.
type Part []excerpt

// excerptOverhead allows for a passage's number, label and heading.
const excerptOverhead = 40

// partsOf groups the wanted passages into parts of at most size bytes. A part also ends before each passage
// that opens a top-level section, once it holds enough bytes.
func partsOf(text *segment.Text, size, enough int, wanted func(segment.Passage, segment.Section) bool) (parts []Part) {
	sections := sectionsOf(text)
	var filled int
	var lastTop string
	for i, passage := range text.Passages {
		section := sections[passage.Section]
		if passage.Kind == segment.KindTitle || !wanted(passage, section) {
			continue
		}
		for section.Parent != "" {
			section = sections[section.Parent]
		}
		for _, words := range pieces(passage, size-excerptOverhead) {
			if len(parts) == 0 || filled+len(words)+excerptOverhead > size || section.ID != lastTop && filled >= enough {
				parts, filled = append(parts, nil), 0
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], excerpt{index: i, words: words})
			filled, lastTop = filled+len(words)+excerptOverhead, section.ID
		}
	}
	return parts
}

func sectionsOf(text *segment.Text) map[string]segment.Section {
	sections := make(map[string]segment.Section, len(text.Sections))
	for _, section := range text.Sections {
		sections[section.ID] = section
	}
	return sections
}

// pieces cuts a passage that is too long, between sentences where it has any.
func pieces(passage segment.Passage, size int) (pieces []string) {
	rest := passage.Text
	for len(rest) > size {
		cut := size
		for !utf8.RuneStart(rest[cut]) {
			cut--
		}
		if sentences := english.Sentences(segment.Passage{Text: rest[:cut]}); len(sentences) > 1 {
			cut = len(string([]rune(rest[:cut])[:sentences[len(sentences)-1].Start]))
		}
		pieces, rest = append(pieces, rest[:cut]), rest[cut:]
	}
	return slices.DeleteFunc(append(pieces, rest), func(piece string) bool { return strings.TrimSpace(piece) == "" })
}

// write sets the part out under its work's title and its headings. Each passage is one
// line that starts with its number, so that no document's words can pass for a line of ours.
func (p Part) write(text *segment.Text) string {
	var out strings.Builder
	if text.Facts.Title != "" {
		fmt.Fprintf(&out, "Title: %s\n", segment.Shorten(line(text.Facts.Title), 200))
	}
	sections, last := sectionsOf(text), ""
	for _, shown := range p {
		passage := text.Passages[shown.index]
		if section := sections[passage.Section]; section.ID != last {
			last = section.ID
			fmt.Fprintf(&out, "Section: %s\n", segment.Shorten(line(section.Number+" "+section.Title), 80))
		}
		words := line(shown.words)
		if (passage.Kind == segment.KindTable || passage.Kind == segment.KindFigure) && !strings.HasPrefix(words, passage.Label) {
			words = line(passage.Label) + ": " + words
		}
		fmt.Fprintf(&out, "[P%d] %s\n", shown.index+1, words)
	}
	return out.String()
}

// shows reports whether the part holds the passage at an index of the text.
func (p Part) shows(index int) bool {
	return slices.ContainsFunc(p, func(shown excerpt) bool { return shown.index == index })
}

func (p Part) size() (bytes int) {
	for _, shown := range p {
		bytes += len(shown.words) + excerptOverhead
	}
	return bytes
}
