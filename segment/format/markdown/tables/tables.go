// Package tables gives documents and notes Markdown's tables, at a cost in step with their length.
package tables

import (
	"bytes"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Extension stands in for goldmark's own, which pads every row to the width of the header.
// A table with far more cells than were typed stays prose, since it would grow with the square of its length.
type Extension struct{}

// Extend implements goldmark.Extender, with the priorities that goldmark's has.
func (Extension) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(
		parser.WithParagraphTransformers(util.Prioritized(unlessSparse{extension.NewTableParagraphTransformer()}, 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(extension.NewTableHTMLRenderer(), 500)))
}

type unlessSparse struct{ parser.ParagraphTransformer }

func (t unlessSparse) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines, columns, typed := paragraph.Lines(), 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		columns, typed = max(columns, bytes.Count(line.Value(reader.Source()), []byte("|"))), typed+line.Len()
	}
	if lines.Len()*columns <= 2*typed {
		t.ParagraphTransformer.Transform(paragraph, reader, context)
	}
}
