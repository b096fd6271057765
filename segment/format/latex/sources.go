package latex

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/format/latex/macro"
	"stemma/segment/project"
	"stemma/segment/reflist"
)

// sources are the places where a key's entry may be. What the manuscript prints itself comes first,
// then its .bib files, and last a .bbl, which may be out of date.
type sources struct {
	typed, compiled entries
	bib             reflist.Bibliography
	// read names what was looked in, and unread says why a file that the manuscript names was not.
	read, unread []string
}

// entries are references by key, with the keys in order.
type entries struct {
	byKey map[string]segment.Reference
	keys  []string
}

func (e *entries) add(key, file string, line int, reference segment.Reference) {
	if e.byKey == nil {
		e.byKey = map[string]segment.Reference{}
	}
	if key = segment.Clean(key); key != "" && e.byKey[key].Key == "" && reference.Text != "" {
		reference.Key, reference.File, reference.Line = key, file, line
		e.byKey[key], e.keys = reference, append(e.keys, key)
	}
}

func (m *manuscript) readSources(ctx context.Context, expander *macro.Expander, files *project.Project, tokens []token) *sources {
	found := &sources{}
	if m.readItems(ctx, tokens, &found.typed); len(found.typed.keys) > 0 {
		found.read = append(found.read, "thebibliography")
	}
	addBib := func(name, text string) {
		if !slices.Contains(found.read, name) {
			found.bib.Add(name, text)
			found.read = append(found.read, name)
		}
	}
	if name := files.SuppliedBib(); name != "" {
		if text, err := expander.ReadFile(name); err == nil {
			addBib(name, text)
			return found
		}
	}
	s := m.budget.Read(tokens)
	for t := s.Next(); t.Kind != macro.None; t = s.Next() {
		if t.Kind != macro.Command || !slices.Contains([]string{"bibliography", "nobibliography", "addbibresource", "addglobalbib"}, t.Text) {
			continue
		}
		s.Option()
		for _, written := range macro.Names(s.Argument()) {
			if name, text, err := expander.Find(written, ".bib"); err == nil {
				addBib(name, text)
			} else {
				found.unread = append(found.unread, fmt.Sprintf("The bibliography %.100q, named on %s, %v", strings.TrimSuffix(written, ".bib")+".bib", t.Where(), err))
			}
		}
	}
	// A chapter's file names none.
	if len(found.read)+len(found.unread) == 0 && slices.ContainsFunc(tokens, isCitation) {
		for _, name := range files.Beside(".bib") {
			if text, err := expander.ReadFile(name); err == nil {
				addBib(name, text)
			}
		}
	}
	name, text, err := expander.Find(expander.JobName(), ".bbl")
	if only := files.Beside(".bbl"); err != nil && len(found.read) == 0 && len(found.unread) > 0 && len(only) == 1 {
		name = only[0]
		text, err = expander.ReadFile(name)
	}
	if err == nil && strings.HasSuffix(name, ".bbl") {
		if readBiblatex(name, text, &found.compiled); len(found.compiled.keys) == 0 {
			m.readItems(ctx, expander.Expand(name, text), &found.compiled)
		}
		found.read = append(found.read, name)
	}
	return found
}

func isCitation(t token) bool {
	_, cites := citationForms[t.Text]
	return cites && t.Kind == macro.Command
}

func (s *sources) find(key string) (segment.Reference, bool) {
	if reference, ok := s.typed.byKey[key]; ok {
		return reference, true
	}
	if reference, ok := s.bib.Find(key); ok {
		return reference, true
	}
	reference, ok := s.compiled.byKey[key]
	return reference, ok
}

func (s *sources) keys() []string {
	if len(s.bib.Keys()) > 0 {
		return slices.Concat(s.typed.keys, s.bib.Keys())
	}
	return slices.Concat(s.typed.keys, s.compiled.keys)
}

// explain says why references have no entry. A missing .bib is no problem while a .bbl has every key, as in arXiv's sources.
func (s *sources) explain(budget *macro.Budget, references []segment.Reference) {
	const advice = "Give the project's whole folder or zip, with its .bib or .bbl file."
	if !slices.ContainsFunc(references, func(r segment.Reference) bool { return r.NoEntry }) {
		return
	}
	for _, cause := range s.unread {
		budget.Warn("%s. %s", cause, advice)
	}
	if len(s.read) == 0 {
		if len(s.unread) == 0 {
			budget.Warn(`The manuscript cites works, but has no bibliography: no \bibliography, \addbibresource or thebibliography. %s`, advice)
		}
		return
	}
	for _, r := range references {
		if !r.NoEntry {
			continue
		}
		if file, line, problem := s.bib.Damage(r.Key); problem != "" {
			budget.Warn("The entry for the key %.100q, on %s, cannot be read: %s.", r.Key, macro.Where(file, line), problem)
		} else {
			budget.Warn("The key %.100q, cited on %s, has no entry in %s.", r.Key, macro.Where(r.File, r.Line), strings.Join(s.read, " or "))
		}
	}
}
