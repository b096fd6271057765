package evidence

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/english"
)

// piece is what is scored: a sentence, or a whole table, figure or theorem. It is no hit until it has a reason.
type piece struct {
	Hit
	// written has blanks for citation marks, whose numbers measure nothing, and text has blanks for the quote too.
	written, text string
	part          part
	// states is set for the claim's own sentence and its restatements, and barred for what cannot be evidence.
	states, barred bool
	score          float64
}

// part is what a section does in a work.
type part int

const (
	inBody part = iota
	inAbstract
	inSummary
	inAside
	inAppendix
	inResults
)

func partsOf(sections []segment.Section) map[string]part {
	parts := make(map[string]part, len(sections))
	for _, section := range sections {
		switch heading := kindsIn(english.Words(section.Title)); {
		case section.Role == segment.RoleAbstract:
			parts[section.ID] = inAbstract
		case section.Role == segment.RoleAcknowledgements, section.Role == segment.RoleReferences:
			parts[section.ID] = inAside
		case section.Role == segment.RoleAppendix:
			parts[section.ID] = inAppendix
		case heading&reporting != 0:
			parts[section.ID] = inResults
		case heading&aside != 0:
			parts[section.ID] = inAside
		case heading&summing != 0 && parts[section.Parent] != inResults:
			parts[section.ID] = inSummary
		default:
			parts[section.ID] = parts[section.Parent]
		}
	}
	return parts
}

// isExhibit tells the passages that a text points to by their labels, and that are read whole.
func isExhibit(passage *segment.Passage) bool {
	return passage.Kind == segment.KindTable || passage.Kind == segment.KindFigure || passage.Kind == segment.KindTheorem
}

func piecesOf(text *segment.Text, claim Claim) (pieces []*piece) {
	parts, quoted, restated := partsOf(text.Sections), covered{}, covered{}
	if claim.At != nil {
		quoted.add(text, *claim.At)
	}
	for _, anchor := range claim.Restatements {
		restated.add(text, anchor)
	}
	for i := range text.Passages {
		passage := &text.Passages[i]
		runes := uncited(passage)
		ranges := []english.Range{{End: len(runes)}}
		if !isExhibit(passage) {
			ranges = english.Sentences(*passage)
		}
		for _, r := range ranges {
			p := &piece{Hit: Hit{Passage: passage, Start: r.Start, End: r.End}, part: parts[passage.Section], written: string(runes[r.Start:r.End])}
			// The rest of a sentence may give the figures for a phrase that was quoted from it, and a table those of its caption.
			held := quoted.blank(passage.ID, runes, r)
			p.text = string(runes[r.Start:r.End])
			isQuote, restates := 2*held >= r.End-r.Start, 2*restated.count(passage.ID, r) >= r.End-r.Start
			p.states = isQuote || restates
			p.barred = isQuote || passage.Kind == segment.KindTitle || restates && (p.part == inAbstract || p.part == inSummary)
			pieces = append(pieces, p.shownByCaption())
		}
	}
	return pieces
}

func (p *piece) shownByCaption() *piece {
	// Panels have captions too, and the one for the whole has the label.
	for _, span := range p.Passage.Spans {
		if span.Kind != segment.SpanCaption || !isExhibit(p.Passage) {
			continue
		}
		p.Start, p.End = span.Start, span.End
		if strings.HasPrefix(string([]rune(p.Passage.Text)[span.Start:]), p.Passage.Label) {
			break
		}
	}
	return p
}

func uncited(passage *segment.Passage) []rune {
	runes := []rune(passage.Text)
	for _, span := range passage.Spans {
		if span.Kind == segment.SpanCitation {
			copy(runes[span.Start:], []rune(strings.Repeat(" ", span.End-span.Start)))
		}
	}
	return runes
}

// covered holds the ranges that anchors cover, by passage.
type covered map[string][]english.Range

func (c covered) add(text *segment.Text, anchor segment.Anchor) {
	first := slices.IndexFunc(text.Passages, func(p segment.Passage) bool { return p.ID == anchor.Passage })
	if first < 0 {
		return
	}
	start := anchor.Start
	for _, passage := range text.Passages[first:] {
		if passage.ID == cmp.Or(anchor.EndPassage, anchor.Passage) {
			c[passage.ID] = append(c[passage.ID], english.Range{Start: start, End: anchor.End})
			return
		}
		c[passage.ID], start = append(c[passage.ID], english.Range{Start: start, End: math.MaxInt}), 0
	}
}

func (c covered) count(passage string, within english.Range) (held int) {
	for _, r := range c[passage] {
		held += max(0, min(r.End, within.End)-max(r.Start, within.Start))
	}
	return held
}

// blank wipes out what is covered of a range, and gives its length.
func (c covered) blank(passage string, runes []rune, within english.Range) int {
	for _, r := range c[passage] {
		for i := max(r.Start, within.Start); i < min(r.End, within.End); i++ {
			runes[i] = ' '
		}
	}
	return c.count(passage, within)
}
