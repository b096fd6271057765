package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"stemma/segment/format/prose"
)

var (
	kindFormula = ast.NewNodeKind("Formula")
	kindDisplay = ast.NewNodeKind("Display")
)

type formula struct {
	ast.BaseInline
	prose.Formula
}

func (*formula) Kind() ast.NodeKind              { return kindFormula }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

// inlineMaths takes a formula before Markdown can read its underscores as emphasis.
type inlineMaths struct{}

func (inlineMaths) Trigger() []byte { return []byte{'$', '\\'} }

func (inlineMaths) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	found, ok := prose.FormulaAt(util.BytesToReadOnlyString(line))
	if !ok {
		return nil
	}
	block.Advance(found.Length)
	return &formula{Formula: found}
}

type display struct {
	ast.BaseBlock
	closer, tex []byte
}

func (*display) Kind() ast.NodeKind              { return kindDisplay }
func (d *display) HTML() string                  { return prose.Formula{TeX: string(d.tex), Display: true}.HTML() }
func (*display) IsRaw() bool                     { return true }
func (d *display) Dump(source []byte, level int) { ast.DumpHelper(d, source, level, nil, nil) }

// displayMaths reads a formula of several lines. TeX allows no blank line in one, so that ends a formula left open.
type displayMaths struct{}

func (displayMaths) Trigger() []byte             { return []byte{'$', '\\'} }
func (displayMaths) CanInterruptParagraph() bool { return true }
func (displayMaths) CanAcceptIndentedLine() bool { return false }

func (displayMaths) Close(ast.Node, text.Reader, parser.Context) {}

func (displayMaths) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	for opener, closer := range map[string]string{"$$": "$$", `\[`: `\]`} {
		if rest, opens := bytes.CutPrefix(bytes.TrimSpace(line), []byte(opener)); opens && !bytes.Contains(rest, []byte(closer)) {
			reader.AdvanceToEOL()
			return &display{closer: []byte(closer), tex: append(bytes.Clone(rest), '\n')}, parser.NoChildren
		}
	}
	return nil, parser.NoChildren
}

func (displayMaths) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	d, ok := n.(*display)
	if !ok || util.IsBlank(line) {
		return parser.Close
	}
	tex, _, closes := bytes.Cut(line, d.closer)
	d.tex = append(d.tex, tex...)
	if closes {
		reader.Advance(len(tex) + len(d.closer))
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// renderOwn serves the nodes that give their own HTML.
func renderOwn(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
	var err error
	if f, ok := n.(interface{ HTML() string }); ok && entering {
		_, err = w.WriteString(f.HTML())
	}
	return ast.WalkSkipChildren, err
}
