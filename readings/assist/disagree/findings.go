package disagree

import (
	"slices"

	"stemma/readings/assist/extract"
	"stemma/readings/assist/general"
	"stemma/readings/assist/glossary"
	"stemma/segment"
)

// mostFindings is how many of a paper's findings are compared.
const mostFindings = 24

// Finding is a sentence of a paper, and one effect that it asserts.
type Finding struct {
	extract.Statement
	// Wording is the effect's general wording.
	Wording string
	effect  effect
	// spelled is the sentence with the paper's own names explained.
	spelled string
}

// FindingsOf lists a text's own results that say which way something goes, the chief ones first.
// Unless it is whole, only its abstract is used.
func FindingsOf(text *segment.Text, whole bool) (findings []Finding) {
	abstract := map[string]bool{}
	for _, passage := range text.Passages {
		abstract[passage.ID] = slices.ContainsFunc(text.Sections, func(s segment.Section) bool { return s.Role == segment.RoleAbstract && s.ID == passage.Section })
	}
	names := glossary.OfAbbreviations(text.RunningText(func(p segment.Passage) bool { return abstract[p.ID] }))
	if whole {
		names = glossary.Of(text)
	}
	for _, result := range extract.Results(text) {
		sentence := result.Statements()[0]
		if !whole && !abstract[sentence.Passage] {
			continue
		}
		for _, wording := range general.Propositions(result.Wording, names) {
			e, found := effectOf(wording)
			if !found || slices.ContainsFunc(findings, func(f Finding) bool { return f.Wording == wording }) {
				continue
			}
			findings = append(findings, Finding{Statement: sentence, Wording: wording, effect: e, spelled: names.Speller(wording)(result.Wording)})
			if len(findings) == mostFindings {
				return findings
			}
		}
	}
	return findings
}
