package latex

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/cite"
	"stemma/segment/format/latex/macro"
)

// MaxReferences bounds the works that one manuscript cites.
const MaxReferences = 5000

// byContext is the form of \cite, which styles print in different ways and authors use for both.
const byContext cite.Form = -1

// citationForms has the commands of LaTeX, natbib, biblatex, apacite and their like.
var citationForms = func() map[string]cite.Form {
	forms := map[string]cite.Form{}
	for form, commands := range map[cite.Form]string{
		byContext: "cite cites citenum onlinecite citen fullcite volcite",
		cite.Parenthetical: `citep parencite parencites autocite autocites smartcite smartcites footcite footcites footcitetext footcitetexts
			footfullcite supercite supercites pvolcite fvolcite avolcite svolcite citepalias pnotecite fnotecite notecite citeurl`,
		cite.Narrative:      "citet textcite textcites tvolcite citetalias newcite citeA citeN citeasnoun",
		cite.Bare:           "citealp citealt citeNP",
		cite.Author:         "citeauthor citefullauthor",
		cite.Year:           "citeyear citedate citeyearNP",
		cite.YearInBrackets: "citeyearpar shortcite",
		cite.Title:          "citetitle",
	} {
		for command := range strings.FieldsSeq(commands) {
			forms[command], forms[capitalised(command)] = form, form
		}
	}
	return forms
}()

var (
	// notCitations have "cite" in their names, but take no keys.
	notCitations = macro.Set("citestyle setcitestyle citetext citenamefont citename citeauthoryear citeindextrue citeindexfalse citereset citenumfont bibcite")
	// leadWords are those after which a citation is a noun of its sentence.
	leadWords = macro.Set("by in of from to with see following unlike like than ref. refs. reference references")
)

// citation writes a citation, if t is one. A command with "cite" in its name is, so that no package's own is lost.
func (w *writer) citation(s *macro.Stream, t token) bool {
	form, known := citationForms[t.Text]
	switch {
	case w.sources == nil: // within the bibliography itself
		return false
	case t.Text == "nocite":
		w.listUncited(t, macro.Names(s.Argument()))
		return true
	case t.Text == "citetext":
		w.put(t, "(")
		w.walk(s.Argument())
		w.Out.Write(")")
		return true
	case !known && (notCitations[t.Text] || !strings.Contains(strings.ToLower(t.Text), "cite") || s.Peek().Kind != macro.Open && !s.Peek().Is(macro.Text, "[")):
		return false
	case !known:
		form = byContext
	}
	if s.Takes("*") && strings.HasSuffix(t.Text, "arencite") {
		form = cite.YearInBrackets
	}
	items := w.citedItems(s, t)
	if len(items) == 0 {
		return true
	}
	if form == byContext {
		form = w.formHere(s)
	}
	// Styles that raise their marks need no space before them.
	if last, _ := utf8.DecodeLastRuneInString(w.last); form == cite.Parenthetical && !strings.ContainsRune("([", last) {
		w.Out.Write(" ")
	}
	w.mark(t, ")")
	before := w.Out.Len()
	cite.Write(&w.Out, form, items)
	w.budget.Spend(t, w.Out.Len()-before)
	return true
}

// formHere makes a plain \cite the subject or object of its sentence where it stands as one.
func (w *writer) formHere(s *macro.Stream) cite.Form {
	next := s.Ahead()
	first, _ := utf8.DecodeRuneInString(next.Text)
	startsSentence := w.last == "" || strings.HasSuffix(w.last, ".") && len(w.last) > len("al.") && !strings.Contains(w.last[:len(w.last)-1], ".")
	switch {
	case w.brackets > 0 && (w.last == "(" || w.last == "," || strings.HasSuffix(w.last, ".") || strings.HasSuffix(w.last, ";")) && (first == ')' || first == ';'):
		return cite.Bare
	case leadWords[strings.ToLower(w.last)], startsSentence && next.Kind == macro.Text && unicode.IsLower(first):
		return cite.Narrative
	default:
		return cite.Parenthetical
	}
}

// citedItems reads "[before][after]{keys}", which biblatex's plural commands repeat.
func (w *writer) citedItems(s *macro.Stream, t token) (items []cite.Item) {
	plural := strings.HasSuffix(t.Text, "cites") || t.Text == "Cites" || strings.HasSuffix(t.Text, "citetexts")
	var allBefore, allAfter string
	if plural {
		allBefore, allAfter = w.notes(s, "(", ")")
	} else if before, given := s.Between("<", ">"); given {
		allBefore = w.words(before)
	}
	for more := true; more; more = plural && (s.Peek().Kind == macro.Open || s.Peek().Is(macro.Text, "[")) {
		if strings.HasSuffix(strings.ToLower(t.Text), "volcite") {
			s.Skip("om")
		}
		before, after := w.notes(s, "[", "]")
		start := len(items)
		for _, key := range macro.Names(s.Argument()) {
			if key = segment.Clean(strings.TrimPrefix(key, "*")); key != "" && w.budget.Err() == nil {
				w.budget.Spend(t, longestName)
				items = append(items, cite.Item{Reference: w.reference(t, key)})
			}
		}
		if len(items) > start {
			items[start].Before, items[len(items)-1].After = before, after
		}
	}
	if last := len(items) - 1; last >= 0 {
		items[0].Before = strings.TrimSpace(allBefore + " " + items[0].Before)
		items[last].After = strings.Trim(items[last].After+", "+allAfter, ", ")
	}
	return items
}

// notes reads up to two notes. One alone comes after the citation.
func (w *writer) notes(s *macro.Stream, opener, closer string) (before, after string) {
	first, _ := s.Between(opener, closer)
	if second, given := s.Between(opener, closer); given {
		return w.words(first), w.words(second)
	}
	return "", w.words(first)
}

func (w *writer) listUncited(at token, keys []string) {
	for _, key := range keys {
		if key == "*" {
			w.listsAll = true
		} else if key = segment.Clean(key); key != "" {
			w.reference(at, key)
		}
	}
}

// reference gives a key's entry, and lists it when it is first cited.
func (w *writer) reference(at token, key string) segment.Reference {
	index, listed := w.cited[key]
	if listed {
		return w.Text.References[index]
	}
	reference, found := w.sources.find(key)
	if !found {
		reference = segment.Reference{Key: key, Text: key, NoEntry: true}
		reference.File, reference.Line = at.Place()
	}
	if index, listed = w.cited[reference.Key]; !listed {
		index = len(w.Text.References)
		reference.ID, reference.Label = w.IDs.Claim("bib.bib"+strconv.Itoa(index+1)), cite.Label(reference)
		w.Text.References = append(w.Text.References, reference)
	}
	if index >= MaxReferences {
		w.budget.Refuse("it cites more than %d works", MaxReferences)
	}
	w.cited[key], w.cited[reference.Key] = index, index
	return w.Text.References[index]
}

// closeReferences adds what \nocite{*} lists, explains the keys without entries, and heads the list.
func (w *writer) closeReferences() {
	if w.listsAll {
		for _, key := range w.sources.keys() {
			if w.budget.Err() == nil {
				w.reference(token{}, key)
			}
		}
	}
	w.sources.explain(w.budget, w.Text.References)
	if len(w.Text.References) > 0 && w.Section.Role != segment.RoleReferences {
		w.OpenSection(segment.Section{ID: "references", Title: "References", Role: segment.RoleReferences})
	}
}
