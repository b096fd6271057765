package collate

import (
	"strings"

	"stemma/segment"
)

// unit is a passage, a heading or a reference.
type unit struct {
	Locus
	index int
	text  string
	group *group
	// terms are its words and pairs of words, once they are needed.
	terms set
}

func unitsOf(text *segment.Text) []*unit {
	var units []*unit
	heading, sections := "", text.Sections
	add := func(id string, kind segment.PassageKind, words string) {
		if words != "" {
			units = append(units, &unit{Locus: Locus{ID: id, Kind: kind, Section: heading}, index: len(units), text: words})
		}
	}
	for i, passage := range text.Passages {
		for ; len(sections) > 0 && sections[0].Start <= i; sections = sections[1:] {
			// Only one format may have a heading for the references, which come last here in any case.
			if section := sections[0]; section.Role != segment.RoleReferences {
				heading = strings.TrimSpace(section.Number + " " + section.Title)
				add(section.ID, KindHeading, section.Title)
			}
		}
		add(passage.ID, passage.Kind, passage.Text)
	}
	heading = "References"
	for _, reference := range text.References {
		add(reference.ID, KindReference, reference.Text)
	}
	return units
}

func (u *unit) termSet() set {
	if u.terms == nil {
		words := appendWords(nil, u.text)
		u.terms = setOf(append(runsOf(words, 2), words...))
	}
	return u.terms
}

// mayBe keeps a heading from passing for a sentence that names it, and a reference for a sentence that cites it.
func (u *unit) mayBe(other *unit) bool {
	apart := func(kind segment.PassageKind) bool { return kind == KindHeading || kind == KindReference }
	return u.Kind == other.Kind || !apart(u.Kind) && !apart(other.Kind)
}
