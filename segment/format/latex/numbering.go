package latex

import (
	"cmp"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
)

// label is what a \label names, such as Figure 2.
type label struct{ name, number string }

// numbering counts as LaTeX's article class does.
type numbering struct {
	counters map[string]int
	sections [deepestNumbered + 1]int
	// current is what a \label here would name.
	current             label
	floatName           string
	inPanel, inAppendix bool
}

func (n *numbering) step(counter, name string) label {
	n.counters[counter]++
	n.current = label{name, strconv.Itoa(n.counters[counter])}
	return n.current
}

func (n *numbering) stepSection(level int) string {
	n.sections[level]++
	clear(n.sections[level+1:])
	var parts []string
	for at, count := range n.sections[:level+1] {
		switch {
		case at == 0 && count == 0:
		case n.inAppendix && len(parts) == 0 && count >= 1 && count <= 26:
			parts = append(parts, string(rune('A'+count-1)))
		default:
			parts = append(parts, strconv.Itoa(count))
		}
	}
	n.current = label{"Section", strings.Join(parts, ".")}
	return n.current.number
}

func (n *numbering) startAppendix() {
	n.inAppendix = true
	clear(n.sections[:])
}

func (w *writer) setLabel(key string) {
	w.labels[key] = w.current
	if w.current.name == "Section" && w.Section.ID != "" {
		w.Owners[key] = w.Section.ID
	} else {
		w.Remember(key)
	}
}

// crossReference reads \label, and writes \ref and its like.
func (w *writer) crossReference(s *macro.Stream, t token) bool {
	switch t.Text {
	case "label":
		s.Option()
		w.setLabel(macro.Name(s.Argument()))
	case "ref", "eqref", "pageref", "subref", "autoref", "Autoref", "cref", "Cref", "vref", "nameref":
		s.Takes("*")
		for i, key := range macro.Names(s.Argument()) {
			target := w.labels[key]
			words := cmp.Or(target.number, "??")
			if t.Text == "eqref" {
				words = "(" + words + ")"
			} else if t.Text != "ref" && t.Text != "pageref" && t.Text != "subref" {
				words = strings.TrimSpace(target.name + " " + words)
			}
			if i > 0 {
				w.Out.Write(" and ")
			}
			w.budget.Spend(t, len(words))
			w.mark(t, words)
			w.Out.WriteIn(segment.Span{Kind: segment.SpanCrossLink, Target: key}, words)
		}
	default:
		return false
	}
	return true
}
