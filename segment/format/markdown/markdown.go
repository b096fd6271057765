// Package markdown turns Markdown into the HTML that package prose divides.
package markdown

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"stemma/segment"
	"stemma/segment/format/markdown/tables"
	"stemma/segment/format/prose"
	"stemma/segment/project"
)

// Version rises with every change, here or in package prose, that divides some document differently.
const Version = 4

var (
	// signs are what plain text does not hold by chance: front matter, a heading, a fence, a link, a footnote, a cite key or a table's rule.
	signs = regexp.MustCompile("(?m)\\A---\\n\\w+:|\\[-?@\\w[^\\]\\n]*\\]|^#{1,6}\\p{Zs}+\\S|^```|\\]\\((?:https?://|#|\\.{0,2}/)|^\\[\\^\\w+\\]: |^\\|(?: *:?-{3,}:? *\\|)+$|(?:^| )\\*\\*\\pL[^*\\n]+\\*\\*")
	// usualTag matches the tags that writers use within a paragraph. Others, such as <answer>, are meant as words.
	usualTag = regexp.MustCompile(`(?i)^<(?:!--|/?(?:a|b|i|u|s|q|em|strong|sub|sup|br|img|code|kbd|span|del|ins|mark|small|cite|abbr|font|p|div|ul|ol|li|details|summary)[\s/>])`)
)

// Recognises reports whether source is marked up as Markdown.
func Recognises(source []byte) bool { return signs.Match(source) }

// ToHTML converts the main file of a project, given as text whose lines end in LF.
// The result may hold the document's own tags, and is not for serving.
func ToHTML(main string, files *project.Project) (prose.Converted, error) {
	m := &manuscript{files: files}
	if err := m.include(files.Main, main, 0); err != nil {
		return prose.Converted{}, err
	}
	source := m.source
	if err := checkCost(source); err != nil {
		return prose.Converted{}, err
	}
	converted, body := readFrontMatter(source)
	const beforeGoldmarks = 50
	converter := goldmark.New(
		goldmark.WithExtensions(tables.Extension{}, extension.Footnote),
		goldmark.WithParserOptions(
			parser.WithAutoHeadingID(), parser.WithHeadingAttribute(),
			parser.WithInlineParsers(util.Prioritized(keyParser{}, beforeGoldmarks), util.Prioritized(inlineMaths{}, beforeGoldmarks),
				util.Prioritized(struckOut{extension.NewStrikethroughParser()}, beforeGoldmarks)),
			parser.WithBlockParsers(util.Prioritized(displayMaths{}, beforeGoldmarks)),
		),
		goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(
			util.Prioritized(ownNodes{}, beforeGoldmarks), util.Prioritized(extension.NewStrikethroughHTMLRenderer(), beforeGoldmarks))),
	)
	document := converter.Parser().Parse(text.NewReader(body))
	if err := m.resolve(citationsIn(document), len(source)-len(body)); err != nil {
		return prose.Converted{}, err
	}
	var page bytes.Buffer
	if err := converter.Renderer().Render(&page, body, document); err != nil {
		return prose.Converted{}, fmt.Errorf("convert Markdown: %w", err)
	}
	converted.HTML, converted.Works, converted.Lines = page.Bytes(), m.works, m.lines
	converted.Warnings = append(converted.Warnings, m.warnings...)
	return converted, nil
}

// checkCost refuses what goldmark, which cannot be interrupted, would spend minutes on:
// it reads a line again for each link or quotation that opens in it, and all footnotes for each one.
func checkCost(source []byte) error {
	const maxRereading, maxFootnotes = 200 << 20, 5000
	rereading := 0
	for line := range bytes.Lines(source) {
		rereading += len(line) * (bytes.Count(line, []byte("[")) + len(line) - len(bytes.TrimLeft(line, ">-*+ ")))
	}
	switch {
	case rereading > maxRereading:
		return fmt.Errorf("%w: it has thousands of links or nested quotations on one line", segment.ErrTooLarge)
	case bytes.Count(source, []byte("\n[^")) > maxFootnotes:
		return fmt.Errorf("%w: it has more than %d footnotes", segment.ErrTooLarge, maxFootnotes)
	default:
		return nil
	}
}

// ownNodes renders what goldmark does not know, or would render otherwise.
type ownNodes struct{}

func (ownNodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindFormula, renderOwn)
	r.Register(kindDisplay, renderOwn)
	r.Register(kindCitation, renderOwn)
	r.Register(ast.KindRawHTML, renderTag)
}

func renderTag(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
	raw, ok := n.(*ast.RawHTML)
	if !ok || !entering {
		return ast.WalkSkipChildren, nil
	}
	tag := raw.Segments.Value(source)
	if !usualTag.Match(tag) {
		tag = util.EscapeHTML(tag)
	}
	_, err := w.Write(tag)
	return ast.WalkSkipChildren, err
}

// struckOut asks for two tildes, since one means "about", as in "~5 to ~10".
type struckOut struct{ parser.InlineParser }

func (s struckOut) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return s.InlineParser.Parse(parent, block, context)
}
