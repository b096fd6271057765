package latexml

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/ident"
)

const (
	arxivPages = "https://arxiv.org/html/"
	ar5ivPages = "https://ar5iv.labs.arxiv.org/html/"
)

var (
	watermarkPattern = regexp.MustCompile(`arXiv:\s*([^\s\[]+)\s*(?:\[([\w.-]+)\])?\s*(\d{1,2} [A-Z][a-z]{2} \d{4})?`)
	// The earliest arXiv pages name themselves only in the addresses of their images.
	extractedPattern = regexp.MustCompile(`^extracted/(\d{4}\.\d{4,5}v\d+)/`)
	ar5ivTitlePrefix = regexp.MustCompile(`^\[([^\]\s]+)\]\s*`)
)

// site is what the page around the paper says of it.
type site struct {
	paper                         ident.Arxiv
	title, licence, category, day string
	// address is where the page was served, if known, and baseHref its base element.
	address, baseHref string
	savedFrom         string
}

func readSite(page Page, article *html.Node) site {
	var s site
	var watermark, canonical string
	dom.Visit(page.Document.Get(0), func(n *html.Node) bool {
		switch {
		case n.Type == html.CommentNode:
			s.savedFrom = cmp.Or(dom.SavedFrom(n), s.savedFrom)
		case n.Type != html.ElementNode, n == article, n.Data == "svg":
			return false
		case n.Data == "title":
			s.title = cmp.Or(s.title, plain(n))
		case n.Data == "base":
			s.baseHref = cmp.Or(s.baseHref, dom.Attribute(n, "href"))
		case n.Data == "link" && dom.Attribute(n, "rel") == "canonical":
			canonical = dom.Attribute(n, "href")
		case dom.Attribute(n, "id") == "watermark-tr":
			watermark = plain(n)
		case dom.Attribute(n, "id") == "license-tr":
			s.licence = strings.TrimSpace(strings.TrimPrefix(plain(n), "License:"))
		}
		return true
	})
	for _, address := range []string{page.URL, canonical, s.savedFrom} {
		if s.address == "" && segment.IsWebAddress(address) {
			s.address = address
		}
	}
	stamped := s.readWatermark(watermark)
	s.identify(stamped, onArxiv(s.baseHref), canonical, s.trimTitle(), page.URL, s.savedFrom)
	if s.paper.Version == 0 {
		s.identify(s.paper.ID, namedByImages(article))
	}
	return s
}

func (s *site) readWatermark(watermark string) (id string) {
	match := watermarkPattern.FindStringSubmatch(watermark)
	if match == nil {
		return ""
	}
	s.category, s.day = match[2], match[3]
	return match[1]
}

// trimTitle takes off the id that ar5iv puts before a title, and the title that LaTeXML makes up.
func (s *site) trimTitle() (id string) {
	if match := ar5ivTitlePrefix.FindStringSubmatch(s.title); match != nil {
		if _, ok := ident.ParseArxiv(match[1]); ok {
			id, s.title = match[1], s.title[len(match[0]):]
		}
	}
	if s.title == "Untitled Document" {
		s.title = ""
	}
	return id
}

// identify takes the paper from the first name that gives one. A later name may add the version.
func (s *site) identify(names ...string) {
	for _, name := range names {
		paper, ok := ident.ParseArxiv(name)
		if ok && (s.paper.ID == "" || (s.paper.ID == paper.ID && s.paper.Version == 0)) {
			s.paper = paper
		}
	}
}

func onArxiv(href string) string {
	if path, ok := strings.CutPrefix(href, "/html/"); ok {
		return arxivPages + path
	}
	return href
}

func namedByImages(article *html.Node) (id string) {
	dom.Visit(article, func(n *html.Node) bool {
		if n.Data == "img" && id == "" {
			if match := extractedPattern.FindStringSubmatch(dom.Attribute(n, "src")); match != nil {
				id = match[1]
			}
		}
		return id == "" && n.Data != "math" && n.Data != "p"
	})
	return id
}

func (s *site) facts() segment.Facts {
	facts := segment.Facts{Kind: segment.WorkDocument, Licence: s.licence, URL: s.address}
	if s.paper.ID != "" {
		facts.SetPreprint(s.paper, s.category, s.day)
	}
	return facts
}

// base gives the address that images are relative to, or nil if it is unknown.
func (s *site) base() *url.URL {
	address := s.address
	if _, isPaper := ident.ParseArxiv(address); s.paper.ID != "" && (isPaper || address == "") {
		// Readers load images from the public site, whichever of arXiv's hosts gave the page.
		pages := arxivPages
		if strings.Contains(address, "ar5iv") {
			pages = ar5ivPages
		}
		address = pages + s.paper.String() + "/"
	}
	base, err := url.Parse(address)
	if err == nil && s.baseHref != "" {
		base, err = base.Parse(s.baseHref)
	}
	if err != nil || !segment.IsWebAddress(base.String()) {
		return nil
	}
	return base
}
