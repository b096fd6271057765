package latexml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment/format/dom"
)

// part is what a node is in the paper. LaTeXML tells it by class, since within
// a paragraph it writes even tables and lists as span elements.
type part int

const (
	partInline part = iota
	partText
	partHidden
	partBreak
	partMath
	partLink
	partCitation
	partNote
	partError
	partImage
	partPicture
	partRow
	partCell
	partCaption
	partTitle
	partInlineBlock

	// The parts from here on end the paragraph before them.
	partContainer
	partParagraph
	partSection
	partAuthors
	partReference
	partList
	partItem
	partTerm
	partFloat
	partTable
	partEquation
	partTheorem
	partProof
	partListing
	partVerbatim
	partQuote
)

func partOf(n *html.Node) part {
	if n.Type == html.TextNode {
		return partText
	}
	if n.Type != html.ElementNode {
		return partHidden
	}
	byName := partByName(n.Data)
	if byName == partMath || byName == partHidden {
		return byName
	}
	for classes := dom.Attribute(n, "class"); classes != ""; {
		var class string
		class, classes, _ = strings.Cut(classes, " ")
		if byClass := partByClass(class); byClass != partInline {
			return byClass
		}
	}
	return byName
}

func partByName(name string) part {
	switch name {
	case "script", "style", "noscript", "template", "iframe", "nav", "button", "form", "dialog", "textarea", "select", "title":
		return partHidden
	case "br":
		return partBreak
	case "math":
		return partMath
	case "a":
		return partLink
	case "img", "object":
		return partImage
	case "svg":
		return partPicture
	case "tr":
		return partRow
	case "td", "th":
		return partCell
	case "table":
		return partTable
	case "div", "dd", "article":
		return partContainer
	case "p":
		return partParagraph
	case "section":
		return partSection
	case "ul", "ol", "dl":
		return partList
	case "li":
		return partItem
	case "dt":
		return partTerm
	case "figure":
		return partFloat
	case "pre":
		return partVerbatim
	default:
		return partInline
	}
}

func partByClass(class string) part {
	switch class {
	case "ltx_TOC", "ltx_pagination", "ltx_rdf", "ltx_listing_data", "ltx_phantom", "ltx_pubnotes", "ltx_dates",
		"ltx_bib_cited", "ltx_note_type", "ltx_note_mark", "ltx_tag_note", "ltx_contact_name", "ltx_nodisplay",
		"ltx_page_logo", "package-alerts", "sr-only":
		return partHidden
	case "ltx_cite":
		return partCitation
	case "ltx_note":
		return partNote
	case "ltx_ERROR":
		return partError
	case "ltx_tr":
		return partRow
	case "ltx_td":
		return partCell
	case "ltx_caption":
		return partCaption
	case "ltx_title":
		return partTitle
	case "ltx_inline-block", "ltx_inline-logical-block", "ltx_inline-para", "ltx_transformed_inner":
		return partInlineBlock
	case "ltx_para":
		return partContainer
	case "ltx_p", "ltx_keywords", "ltx_classification":
		return partParagraph
	case "ltx_abstract", "ltx_acknowledgements":
		return partSection
	case "ltx_authors":
		return partAuthors
	case "ltx_bibitem":
		return partReference
	case "ltx_itemize", "ltx_enumerate", "ltx_description":
		return partList
	case "ltx_item":
		return partItem
	case "ltx_figure", "ltx_table", "ltx_float":
		return partFloat
	case "ltx_tabular":
		return partTable
	case "ltx_eqn_table":
		return partEquation
	case "ltx_theorem":
		return partTheorem
	case "ltx_proof":
		return partProof
	case "ltx_listing":
		return partListing
	case "ltx_quote":
		return partQuote
	default:
		return partInline
	}
}
