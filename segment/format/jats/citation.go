package jats

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

const (
	// citationMark names the element that groupCitations adds. No XML name has a space.
	citationMark = "citation mark"
	// rangeEnd is the attribute that it sets on the link after a dash, to the id of the link before.
	rangeEnd = "range from"
	// maxImplied bounds the references that all the marks of a document name without printing them.
	maxImplied = 100_000
	maxRange   = 200
	// dashes starts with the hyphen, and so must stand first in a character class.
	dashes = "-‐‑‒–—−"
)

var (
	// joiner matches what stands between two links of one mark: "1, 2", "1–3", "[1]–[3]".
	joiner      = regexp.MustCompile(`^(?:[,;]?|[` + dashes + `]{1,2}|\][` + dashes + `,;]?\[|\)[` + dashes + `,;]\()$`)
	numberList  = regexp.MustCompile(`^[\[(]?\d+(?: ?[` + dashes + `,;] ?\d+)+[\])]?$`)
	numberOrGap = regexp.MustCompile(`\d+|\D+`)
)

// marks finds references, as indexes of Text.References, by the document's ids and by their numbers.
type marks struct {
	byID, byNumber map[string]int
	// last maps the id of an entry that lists several works to the last of them.
	last map[string]int
	// implied is how many more references may be named without being printed.
	implied int
}

func (m *marks) add(index int, number string, ids ...string) {
	if _, taken := m.byNumber[number]; !taken {
		m.byNumber[number] = index
	}
	for _, id := range ids {
		if _, taken := m.byID[id]; !taken && id != "" {
			m.byID[id] = index
		}
		if id != "" && index-m.byID[id] < maxRange {
			m.last[id] = index
		}
	}
}

// isCitation goes by the link's target too, since the type of a link is optional.
func (r *reader) isCitation(n *html.Node) bool {
	if !dom.Is(n, "xref") {
		return false
	}
	_, known := r.marks.byID[firstTarget(n)]
	return known || attribute(n, "ref-type") == "bibr"
}

func firstTarget(link *html.Node) string {
	id, _, _ := strings.Cut(attribute(link, "rid"), " ")
	return id
}

// groupCitations puts each run of links to references, with its brackets, in one element. JATS tags only the links.
func groupCitations(n *html.Node, isCitation func(*html.Node) bool) {
	linkIn := func(n *html.Node) *html.Node {
		for dom.Is(n, "sup", "italic", "bold") {
			n = dom.OnlyChild(n)
		}
		if isCitation(n) {
			return n
		}
		return nil
	}
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if linkIn(c) == nil {
			groupCitations(c, isCitation)
			continue
		}
		last := c
		for next, gap := nextLink(last, linkIn); next != nil; next, gap = nextLink(last, linkIn) {
			if link := linkIn(next); strings.ContainsAny(gap, dashes) {
				link.Attr = append(link.Attr, html.Attribute{Key: rangeEnd, Val: firstTarget(linkIn(last))})
			}
			last = next
		}
		c = enclose(c, last)
	}
}

// nextLink gives the link that goes on from n in the same mark, and the punctuation between them.
func nextLink(n *html.Node, linkIn func(*html.Node) *html.Node) (next *html.Node, gap string) {
	const mostBetween = 4
	next = n.NextSibling
	for range mostBetween {
		switch {
		case linkIn(next) != nil && joiner.MatchString(gap):
			return next, gap
		case dom.IsText(next):
			gap += strings.Join(strings.Fields(next.Data), "")
		case dom.Is(next, "sup", "x") && dom.IsText(dom.OnlyChild(next)):
			gap += plain(next)
		default:
			return nil, ""
		}
		next = next.NextSibling
	}
	return nil, ""
}

// enclose moves the siblings from one to another into a mark, with the brackets around them if both are there.
func enclose(from, to *html.Node) *html.Node {
	parent, before, after := from.Parent, from.PrevSibling, to.NextSibling
	mark := &html.Node{Type: html.ElementNode, Data: citationMark}
	parent.InsertBefore(mark, from)
	for mark.NextSibling != after {
		n := mark.NextSibling
		parent.RemoveChild(n)
		mark.AppendChild(n)
	}
	if !dom.IsText(before) || !dom.IsText(after) {
		return mark
	}
	opening, closing := strings.TrimRightFunc(before.Data, unicode.IsSpace), strings.TrimLeftFunc(after.Data, unicode.IsSpace)
	for _, pair := range [...]string{"[]", "()"} {
		if strings.HasSuffix(opening, pair[:1]) && strings.HasPrefix(closing, pair[1:]) {
			before.Data, after.Data = opening[:len(opening)-1], closing[1:]
			mark.InsertBefore(&html.Node{Type: html.TextNode, Data: pair[:1]}, mark.FirstChild)
			mark.AppendChild(&html.Node{Type: html.TextNode, Data: pair[1:]})
		}
	}
	return mark
}

// citation writes a link to references. Those that it names without printing them get empty spans.
func (r *reader) citation(n *html.Node) {
	var cited []int
	for id := range strings.FieldsSeq(attribute(n, "rid")) {
		index, known := r.marks.byID[id]
		for ; known && index <= r.marks.last[id] && len(cited) < maxRange; index++ {
			cited = append(cited, index)
		}
	}
	if len(cited) == 0 {
		r.faults.lostCitations++
		r.Children(n)
		return
	}
	if from, known := r.marks.byID[attribute(n, rangeEnd)]; known {
		r.implyBetween(from, cited[0])
	}
	text := plain(n)
	if r.isNumberList(text, cited[0]) {
		r.numbers(text, dom.Is(dom.OnlyChild(n), "sup"))
		return
	}
	reference := r.Text.References[cited[0]]
	r.Out.Open(segment.Span{Kind: segment.SpanReference, Target: reference.ID})
	if r.Children(n); text == "" {
		r.Out.Write(standIn(reference, cited[0]))
	}
	r.Out.Close()
	for _, index := range cited[1:] {
		r.imply(index)
	}
}

// standIn gives the words for a citation that has none, which a publisher's site fills in.
func standIn(reference segment.Reference, index int) string {
	label := reference.Label
	if byline, year, ok := strings.Cut(label, "("); ok {
		// TeX's "Quill et al.(2020)Quill, Reed and Ash".
		year, _, _ = strings.Cut(year, ")")
		return strings.TrimSpace(byline) + " (" + year + ")"
	}
	return "[" + cmp.Or(label, strconv.Itoa(index+1)) + "]"
}

// isNumberList reports whether one link prints several references by number, such as "3–5, 8", and starts with its target.
func (r *reader) isNumberList(text string, target int) bool {
	if !numberList.MatchString(text) {
		return false
	}
	for i, number := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }) {
		if index, known := r.marks.byNumber[number]; !known || (i == 0 && index != target) {
			return false
		}
	}
	return true
}

func (r *reader) numbers(text string, raised bool) {
	if raised {
		r.Out.Open(segment.Span{Kind: segment.SpanSuperscript})
		defer r.Out.Close()
	}
	previous, inRange := 0, false
	for _, piece := range numberOrGap.FindAllString(text, -1) {
		if !unicode.IsDigit(rune(piece[0])) {
			r.Out.Write(piece)
			inRange = strings.ContainsAny(piece, dashes)
			continue
		}
		index := r.marks.byNumber[piece]
		if inRange {
			r.implyBetween(previous, index)
		}
		r.Out.WriteIn(segment.Span{Kind: segment.SpanReference, Target: r.Text.References[index].ID}, piece)
		previous = index
	}
}

func (r *reader) implyBetween(from, to int) {
	for index := from + 1; index < to && to-from <= maxRange; index++ {
		r.imply(index)
	}
}

func (r *reader) imply(index int) {
	if r.marks.implied > 0 {
		r.marks.implied--
		r.Out.Insert(segment.Span{Kind: segment.SpanReference, Target: r.Text.References[index].ID})
	}
}
