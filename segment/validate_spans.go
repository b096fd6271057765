package segment

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"
)

func checkText(text string, spans []Span, known map[string]target) error {
	if !utf8.ValidString(text) || !norm.NFC.IsNormalString(text) {
		return errors.New("its text is not NFC")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return invisible(r) && r != '\n' && r != '\t' }) {
		return errors.New("its text has an invisible character")
	}
	letters := []rune(text)
	// around holds the spans that enclose the current one, below a root that covers the text.
	around := []Span{{End: len(letters)}}
	for i, span := range spans {
		if span.Depth < 0 || span.Depth >= len(around) {
			return fmt.Errorf("span %d skips a depth", i)
		}
		parent := around[span.Depth]
		earliest := parent.Start
		if span.Depth+1 < len(around) {
			earliest = around[span.Depth+1].End
		}
		if span.Start < earliest || span.End < span.Start || span.End > parent.End {
			return fmt.Errorf("span %d (%s) crosses another or leaves the text", i, span.Kind)
		}
		if err := errors.Join(checkPlace(span, parent.Kind, letters), checkTarget(span, known), checkMarkup(span)); err != nil {
			return fmt.Errorf("span %d (%s): %w", i, span.Kind, err)
		}
		around = append(around[:span.Depth+1], span)
	}
	return nil
}

func checkPlace(span Span, parent SpanKind, letters []rune) error {
	parted := func(at int) bool {
		return at == 0 || at == len(letters) || unicode.IsSpace(letters[at-1]) || unicode.IsSpace(letters[at])
	}
	switch {
	case parent == SpanMath || parent.coversNothing():
		return fmt.Errorf("it is within a %s span", parent)
	case (parent == SpanTable) != (span.Kind == SpanRow), (parent == SpanRow) != span.Kind.isCell():
		return errors.New("it breaks the order of table, row and cell")
	case span.Kind.coversNothing() && span.Start != span.End:
		return errors.New("it covers text")
	case span.Kind.IsBlock() && (!parted(span.Start) || !parted(span.End)):
		return errors.New("no white space parts it from its neighbour")
	case span.Columns < 0 || span.Rows < 0 || (!span.Kind.isCell() && span.Columns+span.Rows > 0):
		return errors.New("its columns or rows are wrong")
	}
	return nil
}

func (k SpanKind) coversNothing() bool {
	return k == SpanNoteMark || k == SpanImage || k == SpanDrawing
}

func checkTarget(span Span, known map[string]target) error {
	named, exists := known[span.Target]
	var right bool
	switch span.Kind {
	case SpanReference:
		right = named.isReference
	case SpanCrossLink:
		right = exists && !named.isReference
	case SpanNoteMark:
		right = named.kind == KindNote
	case SpanLink:
		right = IsWebAddress(span.Target)
	case SpanImage:
		right = span.Target == "" || IsImageAddress(span.Target)
	case SpanEmphasis, SpanStrong, SpanUnderline, SpanCode, SpanSubscript, SpanSuperscript, SpanMath, SpanCitation, SpanDrawing:
		right = span.Target == ""
	default:
		if !span.Kind.IsBlock() {
			return errors.New("its kind is unknown")
		}
		right = span.Target == ""
	}
	if !right {
		return fmt.Errorf("its target %q is wrong for its kind", span.Target)
	}
	return nil
}

// checkMarkup looks for what Span.Markup promises to lack. It shares no list with the code that writes markup.
func checkMarkup(span Span) error {
	switch {
	case span.Markup == "" && span.Kind != SpanDrawing:
		return nil
	case span.Kind == SpanMath && strings.HasPrefix(span.Markup, "<math"):
	case span.Kind == SpanDrawing && strings.HasPrefix(span.Markup, "<svg"):
	default:
		return errors.New("its markup does not suit its kind")
	}
	active := []string{"script", "style", "a", "img", "image", "use", "iframe", "object", "embed", "link", "meta", "base", "set", "animate", "mglyph"}
	naming := []string{"style", "id", "class", "name", "src", "href", "xlink:href"}
	tokens := html.NewTokenizer(strings.NewReader(span.Markup))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type != html.TextToken && slices.Contains(active, token.Data) {
			return fmt.Errorf("its markup has a %s element", token.Data)
		}
		for _, a := range token.Attr {
			if slices.Contains(naming, a.Key) || strings.HasPrefix(a.Key, "on") || strings.Contains(strings.ToLower(a.Val), "url(") {
				return fmt.Errorf("its markup has an unsafe %s attribute", a.Key)
			}
		}
	}
	return nil
}
