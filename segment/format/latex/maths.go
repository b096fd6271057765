package latex

import (
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
)

var displays = macro.Displays()

func (w *writer) dollarMaths(s *macro.Stream, t token) {
	display := s.Peek().Is(macro.Text, "$")
	if display {
		s.Next()
	}
	tokens, closed := w.mathsUntil(s, t, macro.Text, "$")
	switch {
	case closed && display:
		s.Takes("$")
		w.display(t, tokens, false)
	case closed:
		w.formula(t, tokens)
	default:
		w.put(t, "$")
	}
}

func (w *writer) bracketMaths(s *macro.Stream, t token) {
	if t.Text == "(" {
		tokens, _ := w.mathsUntil(s, t, macro.Command, ")")
		w.formula(t, tokens)
	} else if tokens, closed := w.mathsUntil(s, t, macro.Command, "]"); closed {
		w.display(t, tokens, false)
	}
}

// mathsUntil reads a formula. One that does not end in its paragraph is left as text, so that no sentence is lost to it.
func (w *writer) mathsUntil(s *macro.Stream, open token, kind macro.Kind, closer string) ([]token, bool) {
	var last token
	tokens, ended := s.Until(func(t token) bool {
		last = t
		return t.Kind == macro.Par || t.Is(kind, closer)
	})
	if ended && last.Kind != macro.Par {
		return tokens, true
	}
	if ended {
		s.Unread(last)
	}
	s.Unread(tokens...)
	w.budget.Warn("The maths that starts on %s is never closed, and is read as text.", open.Where())
	return nil, false
}

// formula writes maths as TeX. The citations and notes within it follow it.
func (w *writer) formula(at token, tokens []token) {
	var maths, after []token
	s := w.budget.Read(tokens)
	for t := s.Next(); t.Kind != macro.None; t = s.Next() {
		_, cites := citationForms[t.Text]
		switch {
		case t.Kind != macro.Command:
			maths = append(maths, t)
		case t.Text == "label":
			w.setLabel(macro.Name(s.Argument()))
		case cites || t.Text == "footnote":
			call, _ := s.Until(func(t token) bool { return t.Kind == macro.Open })
			open, end := t, t
			open.Kind, end.Kind = macro.Open, macro.Close
			after = slices.Concat(after, []token{t}, call, []token{open}, s.Group(t), []token{end})
			w.budget.Spend(t, len(after))
		case !slices.Contains([]string{"nonumber", "notag", "xspace", "ensuremath"}, t.Text):
			maths = append(maths, t)
		}
	}
	if source := strings.TrimSpace(macro.Source(maths)); strings.Trim(source, "^{} ") != "" {
		w.mark(at, "$")
		if w.sources == nil { // A reference has no spans, so its maths keeps the dollars that a .bib gives it.
			source = "$" + source + "$"
		}
		w.Out.Math(source, "")
	}
	if len(after) > 0 {
		w.Out.Write(" ")
		w.walk(after)
	}
}

// display writes an equation as a passage of its own.
func (w *writer) display(at token, tokens []token, numbered bool) {
	shape := segment.Passage{Kind: segment.KindEquation}
	defer func(was label) { w.current = was }(w.current)
	if numbered {
		shape.Label = "(" + w.step("equation", "Equation").number + ")"
	}
	w.passage(shape, func() { w.formula(at, tokens) })
}

// equations writes a display environment. Rows that share a number stay together.
func (w *writer) equations(begin token, body []token) {
	name := macro.Unstarred(begin.Text)
	numbered := name == begin.Text && name != "displaymath"
	isUnnumbered := func(t token) bool { return t.Is(macro.Command, "nonumber") || t.Is(macro.Command, "notag") }
	if !numbered || name == "equation" || name == "multline" {
		w.display(begin, body, numbered && !slices.ContainsFunc(body, isUnnumbered))
		return
	}
	start, at := 0, 0
	for _, row := range split(body, isRowEnd) {
		end := at + len(row)
		if numbered = !slices.ContainsFunc(row, isUnnumbered); (numbered || end == len(body)) && start < end {
			w.display(body[start], body[start:end], numbered && strings.TrimSpace(macro.Source(row)) != "")
			start = end + 1
		}
		at = end + 1
	}
}
