package jats

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/licence"
)

const (
	// maxLicence bounds terms that are given only in prose.
	maxLicence = 120
	// shortestEmbargo is more than lies between an article's appearing online and in its issue's month.
	shortestEmbargo = 90 * 24 * time.Hour
)

// licenceOf gives the article's own terms, and never a figure's. Where it has several, closed ones win.
func licenceOf(meta *html.Node) string {
	var open, other string
	for _, terms := range append(children(child(meta, "permissions"), "license"), children(meta, "license")...) {
		address, notice := cmp.Or(attribute(terms, "href"), plain(dom.FindTag(terms, "license_ref"))), plain(terms)
		switch start := attribute(dom.FindTag(terms, "license_ref"), "start_date"); {
		case licence.Reserves(notice):
			return segment.Shorten(notice, maxLicence)
		case address != "" && !licence.IsOpen(address):
			return address
		case isEmbargoed(start, published(meta)):
			other = cmp.Or(other, licence.Name(address)+" from "+start)
		case address != "" && !isOfPart(terms):
			open = cmp.Or(open, licence.Name(address))
		default:
			open = cmp.Or(open, licence.Granted(notice+" "+attribute(dom.FindTag(terms, "ext-link", "uri"), "href")), licence.Granted(notice))
			other = cmp.Or(other, segment.Shorten(notice, maxLicence))
		}
	}
	return cmp.Or(open, other)
}

// isOfPart reports whether the words of a licence give it to the article's data or pictures, and not to the article.
func isOfPart(terms *html.Node) bool {
	paragraphs := children(terms, "license-p", "p")
	return len(paragraphs) > 0 && licence.OpensWithPart(plain(paragraphs[0])) &&
		!slices.ContainsFunc(paragraphs, func(p *html.Node) bool { return licence.Granted(plain(p)) != "" })
}

// isEmbargoed reports whether a licence starts well after publication. A reader has no clock to tell whether that day has come.
func isEmbargoed(start, published string) bool {
	starts, err := time.Parse(time.DateOnly, start)
	if err != nil {
		return false
	}
	appeared, err := time.Parse(time.DateOnly, published+"0000-12-28"[min(len(published), len(time.DateOnly)):])
	return err != nil || starts.Sub(appeared) > shortestEmbargo
}
