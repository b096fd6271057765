package latex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
	"stemma/segment/format/prose"
)

var headingLevels = map[string]int{"part": -1, "chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4, "subparagraph": 5}

// deepestNumbered is the level of a subsubsection.
const deepestNumbered = 3

type openSection struct {
	segment.Section
	level int
}

// structure writes the commands that start a section, passage or note.
func (w *writer) structure(s *macro.Stream, t token) bool {
	if level, ok := headingLevels[t.Text]; ok {
		w.heading(s, level)
		return true
	}
	switch t.Text {
	case "par":
		w.paragraph()
	case "item":
		w.item(s)
	case "State", "STATE", "For", "FOR", "If", "IF", "While", "WHILE", "Require", "REQUIRE", "Ensure", "ENSURE", "Return", "RETURN":
		if w.LineBreak(); !strings.EqualFold(t.Text, "state") {
			w.put(t, strings.ToLower(t.Text)+" ")
		}
	case "appendix":
		w.startAppendix()
	case "abstract", "Abstract":
		if s.Ahead().Kind == macro.Open {
			w.namedSection("Abstract", s.Argument())
		}
	case "caption", "subcaption":
		w.caption(s, w.floatName, t.Text == "caption" && !w.inPanel)
	case "captionof":
		w.caption(s, capitalised(macro.Name(s.Argument())), true)
	case "footnote", "footnotetext", "endnote", "tablefootnote":
		s.Option()
		w.note(s.Argument())
	case "newtheorem":
		s.Skip("smomo")
	default:
		return false
	}
	return true
}

func (w *writer) heading(s *macro.Stream, level int) {
	starred := s.Takes("*")
	s.Option()
	words := s.Argument()
	if w.whole {
		w.within(segment.Span{Kind: segment.SpanBlock}, words)
		return
	}
	w.flush()
	section := segment.Section{}
	if !starred && level >= 0 && level <= deepestNumbered {
		section.Number = w.stepSection(level)
	}
	section.Title, section.Spans = w.aside(words)
	w.openSection(section, level)
	// Only passages have citing sentences, so a heading that cites is one too.
	if slices.ContainsFunc(section.Spans, func(span segment.Span) bool { return span.Kind == segment.SpanReference }) {
		w.Notes = nil
		w.walk(words)
		w.flush()
	}
}

func (w *writer) openSection(section segment.Section, level int) {
	if section.Title == "" {
		return
	}
	for len(w.outline) > 0 && w.outline[len(w.outline)-1].level >= level {
		w.outline = w.outline[:len(w.outline)-1]
	}
	var parent segment.Section
	if len(w.outline) > 0 {
		parent = w.outline[len(w.outline)-1].Section
	}
	role := prose.RoleOf(section.Title)
	if role == segment.RoleReferences && section.Number != "" {
		role = "" // a section on data sources, say
	}
	if w.inAppendix {
		role = cmp.Or(role, segment.RoleAppendix)
	}
	section.Parent, section.Role = parent.ID, cmp.Or(parent.Role, role)
	section.ID = cmp.Or(string(role), "section")
	if section.Number != "" {
		section.ID = "S" + section.Number
	}
	w.OpenSection(section)
	w.outline = append(w.outline, openSection{w.Section, level})
}

// namedSection writes a section that an environment encloses.
func (w *writer) namedSection(title string, body []token) {
	if w.whole {
		w.walk(body)
		return
	}
	w.flush()
	w.outline = nil
	w.openSection(segment.Section{Title: title}, 1)
	w.walk(body)
	w.flush()
	w.outline, w.Section = nil, segment.Section{}
}

func (w *writer) note(body []token) {
	w.counters["footnote"]++
	number := strconv.Itoa(w.counters["footnote"])
	id := w.IDs.Claim("footnote" + number)
	w.Out.Insert(segment.Span{Kind: segment.SpanNoteMark, Target: id})
	w.Notes = append(w.Notes, func() {
		shape, whole, current := w.shape, w.whole, w.current
		w.shape, w.whole, w.current = segment.Passage{ID: id, Kind: segment.KindNote, Label: number}, true, label{"Footnote", number}
		w.walk(body)
		w.flush()
		w.shape, w.whole, w.current = shape, whole, current
	})
}
