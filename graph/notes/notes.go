// Package notes reads the Markdown that stewards write, for pages and for places that take only plain words.
package notes

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"stemma/segment/format/markdown/tables"
)

// dialect is Markdown without HTML, so that "<b>" and "p <.05" stay as typed,
// and without headings, which would break a page's outline.
var dialect = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(maths{}, 150),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithASTTransformers(util.Prioritized(imagesAsLinks{}, 100)),
	)),
	goldmark.WithExtensions(extension.Linkify, tables.Extension{}),
	goldmark.WithRendererOptions(htmlrenderer.WithHardWraps()),
)

var rendered, stripped = newCache(cacheBytes), newCache(cacheBytes)

// HTML writes a note for a page.
func HTML(markdown string) string { return rendered.get(markdown, render) }

func render(markdown string) string {
	var out strings.Builder
	if err := dialect.Convert([]byte(markdown), &out); err != nil {
		return html.EscapeString(markdown)
	}
	return out.String()
}

var (
	blockBreak = regexp.MustCompile(`</?(?:p|li|ul|ol|br|pre|blockquote|table|thead|tbody|tr|th|td)\b[^>]*>`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
)

// Plain gives the words that a page shows of a note, on one line.
func Plain(markdown string) string { return stripped.get(markdown, strip) }

func strip(markdown string) string {
	// HTML escapes every angle bracket that was typed, so those that are left are tags.
	words := anyTag.ReplaceAllString(blockBreak.ReplaceAllString(HTML(markdown), " "), "")
	return strings.Join(strings.Fields(html.UnescapeString(words)), " ")
}

// indentedParagraphs keeps pasted, indented text as prose. Markdown would make it code.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

// imagesAsLinks keeps a note from making its readers' browsers call another site.
type imagesAsLinks struct{}

func (imagesAsLinks) Transform(document *ast.Document, _ text.Reader, _ parser.Context) {
	var images []*ast.Image
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor gives no error
		if found, ok := node.(*ast.Image); ok && entering {
			images = append(images, found)
		}
		return ast.WalkContinue, nil
	})
	for _, found := range images {
		link := ast.NewLink()
		link.Destination = found.Destination
		if !found.HasChildren() {
			link.AppendChild(link, ast.NewString([]byte("image")))
		}
		for found.HasChildren() {
			link.AppendChild(link, found.FirstChild())
		}
		found.Parent().ReplaceChild(found.Parent(), found, link)
	}
}
