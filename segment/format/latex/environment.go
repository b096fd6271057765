package latex

import (
	"cmp"
	"strconv"
	"strings"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
)

type float struct {
	kind            segment.PassageKind
	name, arguments string
}

var floats = map[string]float{
	"figure": {segment.KindFigure, "Figure", "o"}, "wrapfigure": {segment.KindFigure, "Figure", "omom"}, "sidewaysfigure": {segment.KindFigure, "Figure", "o"},
	"teaserfigure": {segment.KindFigure, "Figure", ""}, "SCfigure": {segment.KindFigure, "Figure", "oo"},
	"table": {segment.KindTable, "Table", "o"}, "wraptable": {segment.KindTable, "Table", "omom"}, "sidewaystable": {segment.KindTable, "Table", "o"},
	"algorithm": {segment.KindListing, "Algorithm", "o"}, "listing": {segment.KindListing, "Listing", "o"},
}

var (
	// unread environments hold drawings, front matter or the bibliography, which is read apart.
	unread = macro.Set("thebibliography tikzpicture pgfpicture picture pspicture axis keyword keywords IEEEkeywords icmlauthorlist IEEEbiography")
	// containers gives the arguments of environments that only lay out their text.
	containers = map[string]string{
		"minipage": "ooom", "subfigure": "om", "subtable": "om", "multicols": "m", "adjustbox": "m", "spacing": "m", "adjustwidth": "mm",
		"otherlanguage": "m", "CJK": "mm", "list": "mm",
	}
	lists         = macro.Set("itemize enumerate description compactitem compactenum list")
	plainTheorems = macro.Set("theorem lemma corollary proposition definition remark example conjecture assumption")
)

type list struct {
	numbered bool
	items    int
}

func (w *writer) environment(s *macro.Stream, begin token) {
	name, s := macro.Unstarred(begin.Text), w.budget.Read(s.Body(begin))
	s.Skip(containers[name])
	float, isFloat := floats[name]
	columns, isTable := tables[begin.Text]
	switch {
	case unread[name]:
	case s.Peek().Kind == macro.Raw:
		w.listing(s.Next())
	case displays[name]:
		if name == "alignat" || name == "IEEEeqnarray" {
			s.Skip("m")
		}
		w.equations(begin, rest(s))
	case name == "math":
		w.formula(begin, rest(s))
	case isFloat:
		s.Skip(float.arguments)
		w.float(float, func() { w.walk(rest(s)) })
	case isTable:
		s.Skip(columns)
		w.float(floats["table"], func() { w.table(rest(s)) })
	case lists[name]:
		s.Option()
		w.items(begin, rest(s))
	case name == "subfigure" || name == "subtable":
		was := w.inPanel
		w.inPanel = true
		w.within(segment.Span{Kind: segment.SpanPanel}, rest(s))
		w.inPanel = was
	case name == "abstract":
		w.namedSection("Abstract", rest(s))
	case name == "acknowledgments" || name == "acknowledgements" || name == "acks" || name == "ack":
		w.namedSection("Acknowledgements", rest(s))
	case name == "quote" || name == "quotation" || name == "displayquote":
		w.passages(segment.Passage{Kind: segment.KindQuote}, rest(s))
	case name == "proof" || plainTheorems[name] || w.theorems[name].name != "":
		w.theorem(s, name)
	default:
		if name == "appendices" || name == "appendix" {
			w.startAppendix()
		}
		s.Option()
		w.paragraph()
		w.walk(rest(s))
		w.paragraph()
	}
}

func (w *writer) float(float float, write func()) {
	if w.whole {
		write()
		return
	}
	defer func(was label) { w.current = was }(w.current)
	w.floatName = float.name
	w.passage(segment.Passage{Kind: float.kind}, write)
	w.floatName = ""
}

// caption numbers its float. The caption of one panel has no number.
func (w *writer) caption(s *macro.Stream, name string, numbered bool) {
	numbered = !s.Takes("*") && numbered
	s.Option()
	words := s.Argument()
	write := func() {
		if numbered {
			name = cmp.Or(name, "Figure")
			if number := w.step(name, name).number; w.shape.Kind != segment.KindNote {
				w.shape.Label = name + " " + number
			}
		}
		w.last = ""
		w.within(segment.Span{Kind: segment.SpanCaption}, words)
	}
	if w.whole {
		write()
	} else {
		w.float(floats["figure"], write)
	}
}

func (w *writer) listing(code token) {
	// The first line holds the environment's options.
	text := code.Text
	if first, after, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "[") || strings.HasPrefix(first, "{") {
		text = after
	}
	w.passage(segment.Passage{Kind: segment.KindListing}, func() {
		w.mark(code, "")
		w.Out.WriteIn(segment.Span{Kind: segment.SpanPreformatted}, strings.TrimLeft(text, "\n"))
	})
}

func (w *writer) items(begin token, body []token) {
	defer func(outer *list, was label) { w.list, w.current = outer, was }(w.list, w.current)
	w.list = &list{numbered: strings.Contains(begin.Text, "enum")}
	if strings.HasSuffix(begin.Text, "*") { // an inline list
		w.list = nil
		w.walk(body)
		return
	}
	w.passages(segment.Passage{Kind: segment.KindListItem, Indent: w.shape.Indent + 1}, body)
	w.Label = ""
}

func (w *writer) item(s *macro.Stream) {
	term, _ := s.Option()
	switch {
	case w.list == nil:
		w.Out.Write(" ")
	case w.whole:
		w.LineBreak()
	default:
		w.flush()
		w.Label = "•"
		if w.list.items++; w.list.numbered {
			w.current = label{"Item", strconv.Itoa(w.list.items)}
			w.Label = w.current.number + "."
		}
	}
	// A term may cite, so it is text and no label.
	w.within(segment.Span{Kind: segment.SpanStrong}, term)
	w.Out.Write(" ")
}

// theorem is what \newtheorem declares.
type theorem struct{ name, counter string }

func (w *writer) theorem(s *macro.Stream, name string) {
	defer func(was label) { w.current = was }(w.current)
	declared := w.theorems[name]
	heading := cmp.Or(declared.name, capitalised(name))
	if name != "proof" {
		heading += " " + w.step(cmp.Or(declared.counter, name), heading).number
	}
	note, hasNote := s.Option()
	body := rest(s)
	if hasNote && len(note) > 0 {
		opener, closer := note[0], note[0]
		opener.Kind, opener.Text, closer.Kind, closer.Text = macro.Text, "(", macro.Raw, ") "
		body = append(append(append([]token{opener}, note...), closer), body...)
	}
	w.paragraph()
	w.Label = heading
	w.passages(segment.Passage{Kind: segment.KindTheorem}, body)
	w.Label = ""
}

func capitalised(name string) string {
	if name == "" || name[0] < 'a' || name[0] > 'z' {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
