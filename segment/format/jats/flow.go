package jats

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// running is the passage that text makes outside lists and proofs.
var running = segment.Passage{Kind: segment.KindParagraph}

// flow divides the children of n into passages. Its running text makes passages like in.
func (r *reader) flow(n *html.Node, in segment.Passage) {
	for c := dom.First(n); c != nil && !r.Stopped(); c = c.NextSibling {
		switch {
		case dom.Is(c, "label", "title") && !dom.Is(n, "p"), dom.Is(c, "term", "ref"):
			// These were read with the element around them.
		case dom.Is(n, "p") && isFloat(c):
			// A float that is set within a paragraph must not cut a sentence in two.
			r.floats = append(r.floats, c)
		case isBlock(c), dom.Is(c, "fn") && !dom.Is(n, "p"):
			r.Emit(in)
			if r.block(c, in); in.Indent == 0 && !dom.Is(n, "p") {
				r.placeFloats()
			}
		default:
			r.write(c)
		}
	}
	r.Emit(in)
}

func isFloat(n *html.Node) bool {
	return dom.Is(n, "fig", "fig-group", "table-wrap", "table-wrap-group", "chem-struct-wrap", "supplementary-material", "boxed-text")
}

func isBlock(n *html.Node) bool {
	return isFloat(n) || isSection(n) || dom.Is(n, "p", "list", "list-item", "def-list", "def-item", "def", "disp-formula", "disp-formula-group",
		"disp-quote", "verse-group", "speech", "statement", "preformat", "array", "table", "graphic", "media", "app-group") ||
		(dom.Is(n, "code") && (!dom.Is(n.Parent, "p") || strings.Contains(dom.Characters(n), "\n")))
}

func (r *reader) block(n *html.Node, in segment.Passage) {
	whole := segment.Passage{ID: attribute(n, "id"), Indent: in.Indent}
	switch name := n.Data; {
	case isSection(n):
		r.readSection(n, in)
	case name == "p" && isOwnDOI(n):
	case name == "list", name == "def-list":
		r.list(n, in)
	case name == "fn":
		r.queueNote(n, "")
		r.EmitNotes()
	case name == "disp-formula":
		whole.Kind, whole.Label = segment.KindEquation, equationNumber(n)
		r.Remember(attribute(n, "id"))
		r.formulaContent(n)
		r.Emit(whole)
	case name == "statement":
		r.statement(n, whole)
	case name == "fig-group", name == "table-wrap-group":
		r.group(n, in)
	case wholeKinds[name] != "":
		whole.Kind, whole.Label = wholeKinds[name], runInLabel(child(n, "label"))
		if isFloat(n) {
			r.Remember(attribute(n, "id"))
			r.captioned(n)
		} else {
			r.write(n)
		}
		r.Emit(whole)
	default:
		r.Remember(attribute(n, "id"))
		r.flow(n, in)
	}
}

// wholeKinds are the elements that make one passage, with all that they hold.
var wholeKinds = map[string]segment.PassageKind{
	"fig": segment.KindFigure, "chem-struct-wrap": segment.KindFigure, "graphic": segment.KindFigure,
	"table-wrap": segment.KindTable, "table": segment.KindTable, "array": segment.KindTable,
	"disp-quote": segment.KindQuote, "verse-group": segment.KindQuote, "speech": segment.KindQuote,
	"preformat": segment.KindListing, "code": segment.KindListing,
	"boxed-text": segment.KindBox, "supplementary-material": segment.KindBox, "media": segment.KindBox,
}

func runInLabel(n *html.Node) string { return strings.TrimRight(plain(n), ".: ") }

// isOwnDOI spots the line "DOI: …" with which some journals end each abstract and caption.
func isOwnDOI(p *html.Node) bool {
	return dom.Is(dom.First(p), "bold") && plain(p.FirstChild) == "DOI:" && dom.Is(p.LastChild, "ext-link")
}

func (r *reader) list(n *html.Node, in segment.Passage) {
	if title := child(n, "title"); title != nil {
		r.Wrap(title, segment.Span{Kind: segment.SpanStrong})
		r.Emit(in)
	}
	r.Remember(attribute(n, "id"))
	item := segment.Passage{Kind: segment.KindListItem, Indent: in.Indent + 1}
	for i, c := range children(n, "list-item", "def-item", "def-list") {
		if dom.Is(c, "def-list") {
			r.list(c, item)
			continue
		}
		r.Label = bullet(c, i+1)
		r.Remember(attribute(c, "id"))
		before := len(r.Text.Passages)
		if r.flow(c, item); len(r.Text.Passages) == before && dom.Is(c, "def-item") {
			r.Label = ""
			r.Children(child(c, "term"))
			r.Emit(item)
		}
	}
	r.Label = ""
}

// bullet gives the label or term of a list's nth item, or else the mark that the list's type implies.
func bullet(item *html.Node, nth int) string {
	if label := plain(child(item, "label", "term")); label != "" || dom.Is(item, "def-item") {
		return label
	}
	const letters = 26
	letter := string(rune('a' + (nth-1)%letters))
	switch attribute(item.Parent, "list-type") {
	case "order":
		return strconv.Itoa(nth) + "."
	case "alpha-lower":
		return letter + "."
	case "alpha-upper":
		return strings.ToUpper(letter) + "."
	case "roman-lower":
		return roman(nth) + "."
	case "roman-upper":
		return strings.ToUpper(roman(nth)) + "."
	case "simple", "custom":
		return ""
	default:
		return "•"
	}
}

func roman(n int) string {
	const highest = 39
	if n > highest {
		return strconv.Itoa(n)
	}
	return strings.Repeat("x", n/10) + [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[n%10]
}

// statement keeps a theorem whole, since it is one claim. A proof is divided, since it may run for pages.
func (r *reader) statement(n *html.Node, whole segment.Passage) {
	label := strings.TrimSpace(runInLabel(child(n, "label")) + " " + runInLabel(child(n, "title")))
	whole.Kind = segment.KindTheorem
	r.Remember(attribute(n, "id"))
	if strings.HasPrefix(strings.ToLower(cmp.Or(label, attribute(n, "content-type"))), "proof") {
		r.Label, whole.ID = cmp.Or(label, "Proof"), ""
		r.flow(n, whole)
		r.Label = ""
		return
	}
	whole.Label = label
	r.childrenExcept(n, "label", "title")
	r.Emit(whole)
}
