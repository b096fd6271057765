package latexml

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"stemma/internal/segment"
)

func (r *reader) reference(n *html.Node) {
	var parts []string
	for block := range n.ChildNodes() {
		if hasClass(block, "ltx_bibblock") && partOf(block) != partHidden {
			parts = append(parts, plain(block))
		}
	}
	reference := segment.Reference{Text: segment.Clean(strings.Join(parts, " "))}
	if reference.Text == "" {
		return
	}
	reference.ID = r.ids.Claim(cmp.Or(attribute(n, "id"), "reference"))
	reference.Label = strings.Trim(plain(childWithClass(n, "ltx_tag")), "[]")
	r.owners[attribute(n, "id")] = reference.ID
	r.text.References = append(r.text.References, reference)
}

func (r *reader) authors(n *html.Node) {}
