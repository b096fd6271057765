package webpage

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/format/prose"
)

// page is a page with what its head says.
type page struct {
	*goquery.Document
	title string
	// meta holds the content of the meta elements, by their names in lower case.
	meta   map[string][]string
	linked linkedData
	// served is where the page was fetched or saved from, and address is what it should be known by. Both may be empty.
	served, address string
	base            *url.URL
}

func readPage(document *goquery.Document, fetched string) *page {
	p := &page{Document: document, title: segment.Clean(document.Find("title").Not("svg title").First().Text()), meta: map[string][]string{}, served: fetched}
	for _, meta := range document.Find("meta[content]").EachIter() {
		name := strings.ToLower(cmp.Or(meta.AttrOr("name", ""), meta.AttrOr("property", "")))
		name = strings.NewReplacer("dcterms.", "dc.", "dcterms:", "dc.", "dc:", "dc.", "bepress_", "").Replace(name)
		if content := segment.Clean(meta.AttrOr("content", "")); content != "" {
			p.meta[name] = append(p.meta[name], content)
		}
	}
	for n := range document.Get(0).Descendants() {
		if n.Type == html.CommentNode && p.served == "" {
			p.served = dom.SavedFrom(n)
		}
		if n.Data == "body" {
			break
		}
	}
	if !segment.IsWebAddress(p.served) {
		p.served = ""
	}
	p.linked = readLinkedData(document)
	p.base, _ = url.Parse(p.served) // It is a web address, or empty.
	p.address = p.canonical()
	p.base, _ = url.Parse(cmp.Or(p.served, p.address))
	if base, err := url.Parse(p.absolute(document.Find("base").AttrOr("href", ""))); err == nil && base.Host != "" {
		p.base = base
	}
	if p.base.Host == "" {
		p.base = nil
	}
	return p
}

// canonical passes over an address that would make this page one source with another:
// a home page that every article names, or the paper that the page is about.
func (p *page) canonical() string {
	for _, href := range []string{p.Find(`link[rel="canonical"]`).AttrOr("href", ""), p.first("og:url")} {
		address := p.absolute(href)
		parsed, err := url.Parse(address)
		switch {
		case err != nil, strings.Trim(parsed.Path, "/") == "" && parsed.RawQuery == "":
		case prose.NamesPaper(address) && !sameSite(address, p.served) && (p.served != "" || p.recordsAnother(address)):
		default:
			return address
		}
	}
	address, _, _ := strings.Cut(p.served, "#")
	return address
}

// first gives the content of the first of the meta elements that the page has.
func (p *page) first(names ...string) string {
	return cmp.Or(p.all(names...)...)
}

// all gives every content of the first of the meta elements that the page has.
func (p *page) all(names ...string) []string {
	for _, name := range names {
		if contents := p.meta[name]; len(contents) > 0 {
			return contents
		}
	}
	return nil
}

// absolute gives the web address that href stands for, or nothing.
func (p *page) absolute(href string) string {
	if href = strings.TrimSpace(href); href != "" && p.base != nil {
		if address, err := p.base.Parse(href); err == nil {
			href = address.String()
		}
	}
	if !segment.IsWebAddress(href) {
		return ""
	}
	return href
}

// sameSite compares the last two labels of the hosts, so that a site's file server counts as the site.
func sameSite(a, b string) bool {
	site := func(address string) []string {
		labels := strings.Split(hostOf(address), ".")
		return labels[max(len(labels)-2, 0):]
	}
	return hostOf(a) != "" && slices.Equal(site(a), site(b))
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
}

// wordsOf gives the text of the first element selected.
func wordsOf(selected *goquery.Selection) string {
	if selected.Length() == 0 {
		return ""
	}
	return prose.Words(selected.Get(0))
}

func eachWords(selected *goquery.Selection) []string {
	return selected.Map(func(_ int, one *goquery.Selection) string { return wordsOf(one) })
}
