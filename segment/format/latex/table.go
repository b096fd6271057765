package latex

import (
	"strconv"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
)

// tables gives the arguments of each environment that has rows and cells.
var tables = map[string]string{
	"tabular": "om", "tabular*": "mom", "tabularx": "mom", "tabulary": "mom", "longtable": "om", "supertabular": "m", "tblr": "om", "NiceTabular": "omo",
}

const maxColumns = 100

func isRowEnd(t token) bool { return t.Is(macro.Command, `\`) || t.Is(macro.Command, "tabularnewline") }

// split cuts tokens at the separators that stand outside braces and environments.
func split(tokens []token, isSeparator func(token) bool) (parts [][]token) {
	start, depth := 0, 0
	for i, t := range tokens {
		switch {
		case t.Kind == macro.Open || t.Kind == macro.Begin:
			depth++
		case t.Kind == macro.Close || t.Kind == macro.End:
			depth--
		case depth <= 0 && isSeparator(t):
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	return append(parts, tokens[start:])
}

var rules = macro.Set("hline toprule midrule bottomrule cline cmidrule addlinespace endhead endfirsthead endfoot endlastfoot rowcolor")

func (w *writer) table(body []token) {
	w.Out.Open(segment.Span{Kind: segment.SpanTable})
	for _, row := range split(body, isRowEnd) {
		s := w.budget.Read(row)
		if s.Peek().Is(macro.Text, "[") {
			s.Option()
		}
		for next := s.Ahead(); next.Kind == macro.Par || next.Kind == macro.Command && rules[next.Text]; next = s.Ahead() {
			s.Until(func(t token) bool { return t.Kind != macro.Space })
			s.Skip(unprinted[next.Text])
		}
		if s.Ahead().Kind == macro.None {
			continue
		}
		w.Out.Open(segment.Span{Kind: segment.SpanRow})
		for _, cell := range split(rest(s), func(t token) bool { return t.Is(macro.Text, "&") }) {
			w.cell(cell)
		}
		w.Out.Close()
	}
	w.Out.Close()
}

func (w *writer) cell(tokens []token) {
	span, s := segment.Span{Kind: segment.SpanCell}, w.budget.Read(tokens)
	if s.Ahead().Is(macro.Command, "multicolumn") {
		s.Argument()
		if columns, _ := strconv.Atoi(macro.Name(s.Argument())); columns > 1 {
			span.Columns = min(columns, maxColumns)
		}
		s.Skip("m")
	}
	w.last = "&"
	w.within(span, rest(s))
}

// rest reads what is left of a stream.
func rest(s *macro.Stream) []token {
	tokens, _ := s.Until(func(token) bool { return false })
	return tokens
}
