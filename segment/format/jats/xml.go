package jats

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stemma/segment"
	"stemma/segment/format/dom"
)

const (
	maxDepth      = 512
	maxAttributes = 256
	// prologLength leaves room for a DOCTYPE that declares an entity for each image.
	prologLength = 64 << 10
)

// wrappers are the elements in which PubMed Central's services send an article.
var wrappers = []string{"pmc-articleset", "OAI-PMH"}

// Recognises reports whether data starts as a JATS article does, alone or as PubMed Central wraps it.
func Recognises(data []byte) bool {
	source, marked := withoutByteOrderMark(data[:min(len(data), prologLength)])
	if !bytes.HasPrefix(bytes.TrimSpace(source), []byte("<")) {
		return false
	}
	decoder := newDecoder(source, marked)
	decoder.Strict = false
	var root, previous string
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		start, ok := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case !ok:
		case name == "pmc-articleset" && root == "":
			return true
		case previous == "article":
			// HTML and DocBook have an article too, but no front.
			return name == "front" || name == "processing-meta"
		case root == "" && name != "article" && !slices.Contains(wrappers, name):
			return false
		case root == "":
			root, previous = name, name
		default:
			previous = name
		}
	}
}

// withoutByteOrderMark gives data in UTF-8 if it has a mark, and otherwise as it is.
func withoutByteOrderMark(data []byte) (source []byte, marked bool) {
	source, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what cannot be decoded is replaced
	return source, !bytes.Equal(source, data)
}

// newDecoder reads the declared encoding, unless a byte order mark overruled it: editors leave the declaration as it was.
func newDecoder(source []byte, marked bool) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(source))
	decoder.CharsetReader = charset.NewReaderLabel
	if marked {
		decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	}
	return decoder
}

// document is a parsed file. Its nodes are those of HTML, which the MathML allow-list reads, with prefixes dropped from names.
type document struct {
	article         *html.Node
	cutOff          bool
	unknownEntities []string
}

func parse(ctx context.Context, data []byte) (document, error) {
	source, marked := withoutByteOrderMark(data)
	if bytes.Count(source, []byte("<")) > segment.MaxTags {
		return document{}, fmt.Errorf("%w: it has more than %d tags", segment.ErrTooLarge, segment.MaxTags)
	}
	var doc document
	var err error
	decoder := newDecoder(source, marked)
	if decoder.Entity, doc.unknownEntities, err = entities(source); err != nil {
		return document{}, err
	}
	root := &html.Node{Type: html.DocumentNode}
	open, err := build(ctx, decoder, root)
	var syntax *xml.SyntaxError
	switch {
	case err == nil, errors.Is(err, io.EOF):
	case ctx.Err() != nil, segment.Refused(err):
		return document{}, err
	case errors.As(err, &syntax) && (strings.HasPrefix(syntax.Msg, "unexpected EOF") || decoder.InputOffset() == int64(len(source)) && !bytes.Contains(source, []byte("</article>"))):
		if doc.cutOff, err = dropUnfinished(open); err != nil {
			return document{}, err
		}
	case syntax != nil && syntax.Msg == "invalid UTF-8":
		return document{}, fmt.Errorf("%w: line %d of its XML is not UTF-8, and it declares no other encoding; save it as UTF-8", segment.ErrUnsupported, syntax.Line)
	case syntax != nil:
		return document{}, fmt.Errorf("%w: its XML is malformed on line %d: %s", segment.ErrUnsupported, syntax.Line, segment.Shorten(syntax.Msg, 200))
	default:
		return document{}, fmt.Errorf("%w: its XML cannot be read: %w", segment.ErrUnsupported, err)
	}
	doc.article, err = onlyArticle(root)
	return doc, err
}

// build reads one element into root. On an error it also gives the innermost element left open.
func build(ctx context.Context, decoder *xml.Decoder, root *html.Node) (*html.Node, error) {
	open, depth := root, 0
	var text []byte // comments and processing instructions may part one run of text
	flush := func() {
		if len(text) > 0 {
			open.AppendChild(&html.Node{Type: html.TextNode, Data: string(text)})
			text = text[:0]
		}
	}
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if err != nil {
			flush()
			return open, err
		}
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
		case xml.StartElement:
			if depth++; depth > maxDepth {
				return open, fmt.Errorf("%w: its tags are nested more than %d deep", segment.ErrTooLarge, maxDepth)
			}
			if len(token.Attr) > maxAttributes {
				return open, fmt.Errorf("%w: one of its tags has more than %d attributes", segment.ErrTooLarge, maxAttributes)
			}
			flush()
			n := &html.Node{Type: html.ElementNode, Data: token.Name.Local}
			for _, a := range token.Attr {
				n.Attr = append(n.Attr, html.Attribute{Key: a.Name.Local, Val: a.Value})
			}
			open.AppendChild(n)
			open = n
		case xml.EndElement:
			flush()
			if open, depth = open.Parent, depth-1; depth == 0 {
				return open, nil
			}
		}
	}
	return open, ctx.Err()
}

// dropUnfinished makes safe a file that ends within open, and reports whether the article's own text was cut.
// Half an identifier would name the wrong work.
func dropUnfinished(open *html.Node) (cutOff bool, err error) {
	for n := open; n.Parent != nil; n = n.Parent {
		switch {
		case dom.Is(n, "sub-article", "response"):
			return false, nil
		case dom.Is(n, "front") && dom.Is(n.Parent, "article"):
			return true, fmt.Errorf("%w: the XML stops before the article's text begins; fetch or save it again", segment.ErrNoText)
		case dom.Is(n, "ref"):
			n.FirstChild, n.LastChild = nil, nil
		case dom.Is(n, "article"):
			return true, nil
		}
	}
	return false, nil
}

func onlyArticle(root *html.Node) (*html.Node, error) {
	articles := dom.FindTags(root, "article")
	switch {
	case len(articles) == 0:
		return nil, fmt.Errorf("%w: the XML holds no article, but only %q", segment.ErrNoText, segment.Shorten(plain(root), 200))
	case len(articles) > 1:
		return nil, fmt.Errorf("%w: the XML holds %d articles; save each in a file of its own", segment.ErrUnsupported, len(articles))
	}
	for _, other := range dom.FindTags(articles[0], "sub-article", "response") {
		other.Parent.RemoveChild(other)
	}
	return articles[0], nil
}
