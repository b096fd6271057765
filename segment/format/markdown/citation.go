package markdown

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"stemma/segment"
	"stemma/segment/cite"
	"stemma/segment/format/prose"
)

const (
	// keyPattern is Pandoc's: punctuation belongs to a key only between its letters, or within braces.
	keyPattern = `(-?)@(?:\{([^{}\s]+)\}|([\pL\d_]+(?:[:.#$%&+?<>~/-][\pL\d_]+)*))`
	// longestGroup bounds the search for a bracket's end.
	longestGroup = 2000
)

var (
	kindCitation = ast.NewNodeKind("Citation")

	keyInText  = regexp.MustCompile(`^` + keyPattern + `(?:\pZ\[((?:pp?|chap|ch|sec|fig|vol)\.[^\[\]@]{1,40})\])?`)
	keyInGroup = regexp.MustCompile(`(?:^|[\s\pZ,(])(` + keyPattern + `)`)
	// crossReference matches the labels of Quarto and pandoc-crossref.
	crossReference = regexp.MustCompile(`^(?i:fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau)[-:]`)
)

// citation is "[see @a, p. 3; @b]", or with inText "@a".
type citation struct {
	ast.BaseInline
	written string
	// offset is where it starts in the body.
	offset int
	inText bool
	cites  []citedKey
	// after is what follows the last key.
	after string
}

// citedKey is one key of a citation, with the words since the key before.
type citedKey struct {
	before, key string
	yearOnly    bool
	// number counts the manuscript's works from 1. It stays zero where the key turns out to be none.
	number int
	work   segment.Reference
}

func (*citation) Kind() ast.NodeKind              { return kindCitation }
func (c *citation) Dump(source []byte, level int) { ast.DumpHelper(c, source, level, nil, nil) }

// HTML gives the citation by author and year, as Pandoc does unless it is told a style.
func (c *citation) HTML() string {
	var numbers []string
	var out strings.Builder
	for _, cited := range c.cites {
		if cited.number == 0 {
			return html.EscapeString(c.written)
		}
		who, year := cite.Byline(cited.work), "n.d."
		if cited.work.Year > 0 {
			year = strconv.Itoa(cited.work.Year)
		}
		words := who + ", " + year
		switch {
		case cited.work.NoEntry:
			words = "@" + cited.key
		case c.inText:
			words = who + " (" + year + c.after + ")"
		case cited.yearOnly:
			words = year
		}
		numbers = append(numbers, strconv.Itoa(cited.number))
		fmt.Fprintf(&out, `%s<span %s="%d">%s</span>`, html.EscapeString(cited.before), prose.AttrWork, cited.number, html.EscapeString(words))
	}
	mark := out.String()
	if !c.inText {
		mark = "(" + mark + html.EscapeString(c.after) + ")"
	}
	return `<span ` + prose.AttrCites + `="` + strings.Join(numbers, " ") + `">` + mark + `</span>`
}

// keyParser reads Pandoc's citations. It is never called within code or maths.
type keyParser struct{}

func (keyParser) Trigger() []byte { return []byte{'@', '['} }

func (keyParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, at := block.PeekLine()
	if line[0] == '[' {
		return parseGroup(block)
	}
	// Within a word or a path, it is an address.
	if before := block.PrecendingCharacter(); !unicode.IsSpace(before) && !strings.ContainsRune(`(;*_"“—–`, before) {
		return nil
	}
	match := keyInText.FindSubmatch(line[:min(len(line), longestGroup)])
	if match == nil {
		return nil
	}
	key := string(match[2]) + string(match[3])
	if crossReference.MatchString(key) || context.IsInLinkLabel() && bytes.HasPrefix(line[len(match[0]):], []byte("](")) {
		return nil
	}
	c := &citation{written: string(match[0]), offset: at.Start, inText: true, cites: []citedKey{{key: key}}}
	if len(match[4]) > 0 {
		c.after = ", " + string(match[4])
	}
	block.Advance(len(match[0]))
	return c
}

// parseGroup reads a bracket with keys in it, which may run over several lines. Goldmark goes back if it gives nil.
func parseGroup(block text.Reader) ast.Node {
	_, at := block.PeekLine()
	block.Advance(1)
	var inside []byte
	for {
		line, _ := block.PeekLine()
		line = line[:min(len(line), longestGroup)]
		end := bytes.IndexAny(line, "[]`")
		if len(line) == 0 || len(inside) > longestGroup || end >= 0 && (line[end] != ']' || bytes.HasPrefix(line[end:], []byte("]("))) {
			return nil
		}
		if end >= 0 {
			inside = append(inside, line[:end]...)
			block.Advance(end + 1)
			break
		}
		inside = append(inside, line...)
		block.AdvanceLine()
	}
	words, done := string(inside), 0
	c := &citation{written: "[" + words + "]", offset: at.Start}
	for _, m := range keyInGroup.FindAllStringSubmatchIndex(strings.ReplaceAll(words, ";", ","), -1) {
		if key := words[max(m[6], m[8]):max(m[7], m[9])]; !crossReference.MatchString(key) {
			c.cites, done = append(c.cites, citedKey{before: words[done:m[2]], key: key, yearOnly: m[5] > m[4]}), m[3]
		}
	}
	if c.after = words[done:]; len(c.cites) == 0 {
		return nil
	}
	return c
}

// citationsIn gives the citations below a node, in order.
func citationsIn(n ast.Node) (all []*citation) {
	if c, ok := n.(*citation); ok {
		return []*citation{c}
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		all = append(all, citationsIn(child)...)
	}
	return all
}
