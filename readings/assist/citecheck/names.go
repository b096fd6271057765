package citecheck

import (
	"stemma/readings/assist/citing"
	"stemma/readings/assist/glossary"
	"stemma/readings/assist/stance"
	"stemma/segment"
	"stemma/segment/english"
)

// names are what a work calls things, which the models cannot know.
type names struct {
	glossary *glossary.Glossary
	foreign  bool
}

func namesOf(text *segment.Text) names {
	n := names{glossary.Of(text), stance.IsForeign(text.RunningText(func(segment.Passage) bool { return true }))}
	// A citing sentence calls the work's things by their names, and needs no descriptions of them.
	n.glossary.Coined, n.glossary.Own.Description = nil, ""
	return n
}

// premises gives a function that words a statement to be read beside a claim: without marks, and with the names that the claim uses.
func (w *Work) premises(claim string) func(*statement) string {
	spellOut := w.names().glossary.Speller(claim)
	return func(s *statement) string {
		if s.row {
			return spellOut(s.words)
		}
		return spellOut(citing.Plain(w.text.Passages[s.passage], english.Range{Start: s.place.Start, End: s.place.End}))
	}
}
