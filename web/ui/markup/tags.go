package markup

import (
	"cmp"
	"html"
	"strconv"

	"stemma/segment"
)

type element struct{ name, class string }

var plainElements = map[segment.SpanKind]element{
	segment.SpanEmphasis:     {name: "em"},
	segment.SpanStrong:       {name: "strong"},
	segment.SpanUnderline:    {name: "u"},
	segment.SpanCode:         {name: "code"},
	segment.SpanSubscript:    {name: "sub"},
	segment.SpanSuperscript:  {name: "sup"},
	segment.SpanMath:         {name: "span", class: "tex"},
	segment.SpanCitation:     {name: "span", class: "citation"},
	segment.SpanBlock:        {name: "div", class: "block"},
	segment.SpanPreformatted: {name: "div", class: "preformatted"},
	segment.SpanPanel:        {name: "div", class: "panel"},
	segment.SpanCaption:      {name: "div", class: "caption"},
	segment.SpanRow:          {name: "tr"},
}

// PassageID gives the element id of a section, passage or reference. The prefix
// keeps a document's ids from colliding with the page's own.
func PassageID(id string) string { return "at-" + id }

func (w *writer) tags(span segment.Span) (opening, closing string) {
	if plain, ok := plainElements[span.Kind]; ok {
		return "<" + plain.name + attribute("class", plain.class) + ">", "</" + plain.name + ">"
	}
	within := attribute("href", w.links.Base+"#"+PassageID(span.Target))
	switch span.Kind { //nolint:exhaustive // the plain kinds are in the table
	case segment.SpanTable:
		return `<div class="scrolls" tabindex="0"><table>`, "</table></div>"
	case segment.SpanCell:
		return "<td" + extent(span) + ">", "</td>"
	case segment.SpanHeaderCell:
		return "<th" + extent(span) + ">", "</th>"
	case segment.SpanReference:
		if span.Start == span.End {
			return "", "" // within a range such as [3–5], and so with nothing to click
		}
		return "<a" + within + attribute("title", w.links.Names[span.Target]) + ">", "</a>"
	case segment.SpanCrossLink:
		return "<a" + within + ">", "</a>"
	case segment.SpanLink:
		if segment.IsWebAddress(span.Target) {
			return "<a" + attribute("href", span.Target) + ` rel="nofollow noreferrer">`, "</a>"
		}
	case segment.SpanNoteMark:
		return `<sup data-length="0"><a` + within + ">" + html.EscapeString(cmp.Or(w.links.Names[span.Target], "*")) + "</a></sup>", ""
	case segment.SpanImage:
		return image(span), ""
	case segment.SpanDrawing:
		return `<span class="drawing" data-length="0">` + span.Markup + "</span>", ""
	}
	return "", ""
}

func extent(span segment.Span) (attributes string) {
	if span.Columns > 1 {
		attributes += attribute("colspan", strconv.Itoa(span.Columns))
	}
	if span.Rows > 1 {
		attributes += attribute("rowspan", strconv.Itoa(span.Rows))
	}
	return attributes
}

func image(span segment.Span) string {
	if !segment.IsImageAddress(span.Target) {
		return `<span class="no-image" data-length="0">The copy does not say where this image is.</span>`
	}
	return "<img" + attribute("src", span.Target) + attribute("alt", cmp.Or(span.Alt, "The figure's image")) + ` loading="lazy">`
}
