package divide

import (
	"bytes"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"stemma/internal/segment"
	"stemma/internal/segment/ident"
)

const (
	advice      = "add the paper by its arXiv id, or save its HTML page from arXiv or ar5iv"
	sniffLength = 1024
	titleLength = 80
)

// refuseOtherFile says what a file seems to be, unless it is HTML. The decoded form of data is text.
func refuseOtherFile(data, text []byte, name string) error {
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return fmt.Errorf("%w: the file is empty", segment.ErrNoText)
	}
	kind := binaryKind(http.DetectContentType(data))
	if kind == "" {
		kind = textKind(strings.ToLower(string(text[:min(len(text), sniffLength)])), strings.ToLower(path.Ext(name)))
	}
	if kind == "" {
		return nil
	}
	return fmt.Errorf("%w: it seems to be %s; %s", segment.ErrUnsupported, kind, advice)
}

func binaryKind(mediaType string) string {
	family, subtype, _ := strings.Cut(mediaType, "/")
	switch {
	case family == "text" || subtype == "octet-stream":
		return ""
	case subtype == "zip":
		return "a zip archive or an office document"
	case subtype == "x-gzip":
		return "a gzip archive"
	case family == "image":
		return "an image"
	default:
		return "a file of type " + mediaType
	}
}

func textKind(start, extension string) string {
	has := func(s string) bool { return strings.Contains(start, s) }
	switch {
	case has("multipart/related") || strings.HasPrefix(start, "bplist"):
		return "a browser's single-file web archive"
	case has("<!doctype html") || has("<html"):
		return ""
	case has("\x00"):
		return "a binary file"
	case strings.HasPrefix(start, "<?xml") || has("<!doctype article"):
		return "an XML document"
	case start[0] == '<':
		return ""
	case has(`\documentclass`) || extension == ".tex":
		return "TeX source"
	case extension == ".md" || extension == ".markdown":
		return "Markdown"
	case start[0] == '{' || extension == ".json":
		return "JSON"
	default:
		return "plain text"
	}
}

// refuseOtherPage says what an HTML page seems to be that LaTeXML did not make.
func refuseOtherPage(document *goquery.Document) error {
	if id, ok := ident.ParseArxiv(document.Find(`meta[name="citation_arxiv_id"]`).AttrOr("content", "")); ok {
		return fmt.Errorf("%w: it is arXiv's abstract page, not the paper; add %s to fetch the paper", segment.ErrUnsupported, id)
	}
	title := segment.Clean(document.Find("title").First().Text())
	document.Find("script, style").Remove()
	body := segment.Clean(document.Find("body").Text())
	switch {
	case body == "":
		return fmt.Errorf("%w: the page is blank", segment.ErrNoText)
	case strings.Contains(body, "No HTML for") || strings.Contains(body, "HTML is not available for"):
		return fmt.Errorf("%w: it is arXiv's notice that the paper has no HTML version", segment.ErrNoText)
	case title == "":
		title = body
	}
	if letters := []rune(title); len(letters) > titleLength {
		title = string(letters[:titleLength]) + "…"
	}
	return fmt.Errorf("%w: it is an error page or some other web page (%q); %s", segment.ErrUnsupported, title, advice)
}
