package citecheck

import (
	"regexp"
	"strings"

	"stemma/readings/assist/citing"
	"stemma/readings/assist/stance"
	"stemma/segment"
	"stemma/segment/english"
)

// names are what a work calls things, which the models cannot know.
type names struct {
	// own is what it calls its method, or empty.
	own      string
	glossary stance.Glossary
	foreign  bool
}

var (
	ownName   = regexp.MustCompile(`\b[Ww]e (?:propose|present|introduce) (?:an? |the )?(\p{Lu}[\pL\d-]*(?: \p{Lu}[\pL\d-]*){0,3})`)
	ourMethod = regexp.MustCompile(`\b[Oo]ur (?:proposed )?(?:method|approach|framework|system|algorithm|technique)\b`)
)

func namesOf(text *segment.Text) names {
	prose := text.RunningText(func(segment.Passage) bool { return true })
	n := names{glossary: english.Abbreviations(prose), foreign: stance.IsForeign(prose)}
	if found := ownName.FindStringSubmatch(prose); found != nil {
		n.own = found[1]
	}
	return n
}

// premises gives a function that words a statement to be read beside a claim: without marks, and with the names that the claim uses.
func (w *Work) premises(claim string) func(*statement) string {
	n := w.names()
	spellOut := n.glossary.Speller(claim)
	return func(s *statement) string {
		if s.row {
			return spellOut(s.words)
		}
		premise := citing.Plain(w.text.Passages[s.passage], english.Range{Start: s.place.Start, End: s.place.End})
		if n.own != "" && strings.Contains(claim, n.own) && !strings.Contains(premise, n.own) {
			premise = ourMethod.ReplaceAllLiteralString(premise, n.own)
		}
		return spellOut(premise)
	}
}
