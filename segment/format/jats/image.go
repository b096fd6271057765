package jats

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

var (
	// plosImage matches the name of a figure, a table or a formula at PLOS, whose address follows from it.
	plosImage    = regexp.MustCompile(`^(?:info:doi/10\.1371/journal\.)?((p[a-z]{3})\.\d{7}\.([gte])\d+)(?:\.[a-z]+)?$`)
	plosJournals = map[string]string{
		"pone": "plosone", "pbio": "plosbiology", "pmed": "plosmedicine", "pcbi": "ploscompbiol",
		"pgen": "plosgenetics", "ppat": "plospathogens", "pntd": "plosntds",
	}
)

func (r *reader) image(n *html.Node) {
	address := r.imageAddress(attribute(n, "href"))
	if address == "" && within(n, "inline-formula", "disp-formula") == nil {
		r.faults.missingImages++
	}
	alt := child(n, "alt-text")
	if alt == nil && dom.Is(n.PrevSibling, "alt-text") {
		alt = n.PrevSibling
	}
	r.Out.Insert(segment.Span{Kind: segment.SpanImage, Target: address, Alt: segment.Clean(dom.Characters(alt))})
	if child(n, "label", "caption") != nil {
		r.caption(n)
	}
}

// imageAddress makes href absolute. It is blank where href is only the publisher's name for a file, or a browser could not draw it.
func (r *reader) imageAddress(href string) string {
	if segment.IsImageAddress(href) {
		return href
	}
	if match := plosImage.FindStringSubmatch(href); match != nil && plosJournals[match[2]] != "" {
		route := "figure/image?size=large"
		if match[3] == "e" {
			route = "file?type=thumbnail"
		}
		return "https://journals.plos.org/" + plosJournals[match[2]] + "/article/" + route + "&id=10.1371/journal." + match[1]
	}
	reference, err := url.Parse(href)
	if err != nil || r.base == nil ||
		!slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}, strings.ToLower(path.Ext(reference.Path))) {
		return ""
	}
	if address := r.base.ResolveReference(reference).String(); segment.IsWebAddress(address) {
		return address
	}
	return ""
}
