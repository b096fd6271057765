package latexml

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment/bibliography"
	"stemma/segment/format/dom"
)

// isBareLinks spots "External Links: Link, Document", which says nothing once its links are taken off.
func isBareLinks(part string) bool {
	return strings.HasPrefix(part, "External Links:") && !strings.ContainsAny(part, "0123456789")
}

func (r *reader) reference(n *html.Node) {
	tag := childWithClass(n, "ltx_tag")
	entry := bibliography.Entry{
		Label:   plain(tag),
		Authors: plain(findClass(n, "ltx_bib_author")),
		Title:   strings.TrimSuffix(plain(findClass(n, "ltx_bib_title")), "."),
	}
	if label, ok := strings.CutPrefix(entry.Label, "["); ok {
		entry.Label = strings.TrimSuffix(label, "]")
	}
	if entry.Authors == "" && hasClass(tag, "ltx_bib_author-year") {
		// This style prints the authors once, as the label.
		entry.Authors = entry.Label
	}
	for block := range n.ChildNodes() {
		if !hasClass(block, "ltx_bibblock") || partOf(block) == partHidden {
			continue
		}
		if part := plain(block); part != "" && !isBareLinks(part) {
			entry.Parts = append(entry.Parts, part)
		}
		dom.Visit(block, func(link *html.Node) bool {
			if page, fragment, _ := strings.Cut(dom.Attribute(link, "href"), "#"); page != "" && (fragment == "" || !r.isOwnPage(link, page)) {
				entry.Links = append(entry.Links, dom.Attribute(link, "href"))
			}
			return true
		})
	}
	if len(entry.Parts) == 0 {
		return
	}
	if before := r.Text.References; len(before) > 0 {
		entry.Previous = before[len(before)-1].Authors
	}
	reference := bibliography.Parse(entry)
	reference.ID = r.IDs.Claim(cmp.Or(dom.Attribute(n, "id"), "reference"))
	r.Owners[cmp.Or(dom.Attribute(n, "id"), reference.ID)] = reference.ID
	r.Text.References = append(r.Text.References, reference)
}
