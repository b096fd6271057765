package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stemma/internal/segment/pdf/glyph"
)

var captionStart = regexp.MustCompile(`^((?:Supplementary |Extended Data )?(?:Figure|FIGURE|Fig\.?|FIG\.?|Table|TABLE|Tab\.|Algorithm|ALGORITHM|Listing|Scheme|Abbildung|Tabelle) ?(?:[A-Z]?\.?\d{1,3}(?:[.-]\d{1,2})?|[IVXL]{1,6})\b)( ?[:.|—–])? ?`)

// isCaption tells "Table 2: Results" from a sentence that starts "Table 2 shows".
func (b *Block) isCaption() bool {
	line := b.first()
	match := captionStart.FindStringSubmatch(line.String)
	if match == nil || contentsEntry.MatchString(line.String) {
		return false
	}
	rest := line.String[len(match[0]):]
	return match[2] != "" || rest == "" || unicode.IsUpper(firstRune(rest))
}

func captionOf(line string) (kind Kind, label string) {
	label = captionStart.FindStringSubmatch(line)[1]
	switch lower := strings.ToLower(label); {
	case strings.Contains(lower, "tab"):
		return Table, label
	case strings.HasPrefix(lower, "algorithm"), strings.HasPrefix(lower, "listing"):
		return Listing, label
	default:
		return Figure, label
	}
}

func (b *Block) isFloat() bool { return b.Kind == Figure || b.Kind == Table || b.Kind == Listing }

// withAlgorithms gives a listing the lines that stand close under its caption, which would otherwise pass for prose and headings.
func (m measures) withAlgorithms(blocks []*Block) (out []*Block) {
	var open *Block
	for _, b := range blocks {
		if open != nil && b.Page == open.Page && !b.isFloat() && b.sharesColumn(open.box) && b.top > open.top && b.top-open.bottom < 1.45*b.size {
			open.Body, open.box = append(open.Body, b.Lines...), open.with(b.box)
			continue
		}
		if out, open = append(out, b), nil; b.Kind == Listing && strings.EqualFold(b.Label[:3], "alg") {
			open = b
		}
	}
	return out
}

// withFloats gives what is not running text to the caption beside it. The rest is formulas, listings and tables without captions.
func (m measures) withFloats(blocks []*Block) (out []*Block) {
	// Small sentences among other loose text are the cells of a table or the words of a diagram.
	isInner := func(b *Block) bool {
		return b.Kind == loose || b.Kind == Paragraph && (!m.isBodySize(b.size) && len(b.Lines) < 4 || (!m.atMargin(b.left) || len(b.first().gaps) > 1) && len(b.Lines) < 3 && !b.last().endsSentence())
	}
	for at := 0; at < len(blocks); {
		b, end := blocks[at], at
		for end < len(blocks) && isInner(blocks[end]) && blocks[end].Page == b.Page {
			end++
		}
		if end == at {
			out, at = append(out, b), at+1
			continue
		}
		var captions []*Block
		for _, i := range []int{at - 1, end} {
			if i >= 0 && i < len(blocks) && blocks[i].isFloat() && blocks[i].Page == b.Page {
				captions = append(captions, blocks[i])
			}
		}
		out, at = append(out, m.shareOut(blocks[at:end], captions)...), end
	}
	return out
}

// shareOut gives each caption the blocks that reach it without a break, and returns the others.
func (m measures) shareOut(stretch, captions []*Block) (rest []*Block) {
	for _, caption := range captions {
		follows := caption.top < stretch[0].top
		if follows && caption.Kind == Figure && len(captions) > 1 || follows && len(caption.Body) > 0 {
			continue
		}
		if follows && (caption.Kind == Figure && m.isBodySize(stretch[0].size) || stretch[0].top-caption.bottom > 3*m.size) {
			continue
		}
		end := len(stretch)
		if follows {
			end = m.endOfFloat(stretch, len(captions) > 1)
		}
		for _, b := range stretch[:end] {
			// The labels of a plot are no text to read, but the sentences in a figure are.
			if caption.Kind != Figure || b.Kind == Paragraph || len(b.Lines) > 2 && b.plain().words() > 3*len(b.Lines) {
				caption.Body = append(caption.Body, b.Lines...)
			}
		}
		if stretch = stretch[end:]; len(stretch) == 0 {
			return nil
		}
	}
	for _, b := range stretch {
		kind := m.kindAlone(b)
		if n := len(rest); n > 0 && kind != Paragraph && b.Kind == loose && (rest[n-1].Kind == kind || rest[n-1].Kind == Equation && b.plain().words() < 3) && rest[n-1].Label == "" {
			rest[n-1].add(b.Lines...)
		} else {
			b.Kind, rest = kind, append(rest, b)
		}
		if b = rest[len(rest)-1]; b.Kind == Equation {
			if match := equationNumber.FindStringSubmatch(b.last().String); match != nil {
				line := *b.last()
				line.Text, line.gaps = line.Slice(0, len(line.String)-len(match[0])), nil
				b.Label, b.Lines[len(b.Lines)-1] = match[1], &line
			}
		}
	}
	for _, b := range rest {
		if b.isFloat() {
			b.Body, b.Lines = b.Lines, nil
		}
	}
	return rest
}

// endOfFloat finds where a float that starts with its caption ends: at the first tall gap, or the tallest if another float follows.
func (m measures) endOfFloat(stretch []*Block, another bool) int {
	reach, tallest, end := stretch[0].bottom, 0.0, len(stretch)
	for i, b := range stretch {
		if gap := b.top - reach; gap > 3*m.size {
			return i
		} else if another && gap > max(tallest, 1.8*m.size) {
			tallest, end = gap, i
		}
		reach = math.Max(reach, b.bottom)
	}
	return end
}

func (m measures) kindAlone(b *Block) Kind {
	switch text := b.plain(); {
	case b.Kind != loose:
		return b.Kind
	case text.share(glyph.Monospace) > 0.9 && !m.typewritten:
		return Listing
	case b.isFormula() || text.words() == 0 && !b.isTabular() && slices.ContainsFunc(text.Styles, func(s glyph.Style) bool { return s.Has(glyph.Maths) }):
		return Equation
	case b.isTabular():
		return Table
	case m.isBodySize(b.size) && text.words() > 0:
		return Paragraph
	default:
		return Figure
	}
}
