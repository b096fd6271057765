package extract

import (
	"regexp"
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/english"
)

// place is the part that a passage plays in a work.
type place int

const (
	body place = iota
	aside
	opening
	reporting
	closing
	theorem
	abstract
)

// bonuses reflect that authors put the findings that they care most about first and last.
var bonuses = map[place]float64{abstract: 3, closing: 2, opening: 1.5, reporting: 0.5}

// caption matches one that a format without markup left as a paragraph.
var caption = regexp.MustCompile(`^(?:Figure|Fig\.|Table|Algorithm|Listing) [A-Z]?\d+[:.|]`)

// placesOf gives the place of each passage.
func placesOf(text *segment.Text) []place {
	sections, places := sectionPlaces(text.Sections), make([]place, len(text.Passages))
	for i, passage := range text.Passages {
		switch places[i] = sections[passage.Section]; {
		case places[i] == aside:
		case passage.Kind == segment.KindTheorem && strings.HasPrefix(passage.Label, "Theorem"):
			places[i] = theorem
		case passage.Kind != segment.KindParagraph && passage.Kind != segment.KindListItem, caption.MatchString(passage.Text):
			places[i] = aside
		}
	}
	if !slices.Contains(places, abstract) {
		if at, found := unheadedAbstract(text, places); found {
			places[at] = abstract
		}
	}
	return places
}

func sectionPlaces(sections []segment.Section) map[string]place {
	places, hasAbstract := make(map[string]place, len(sections)), false
	for i, section := range sections {
		where, parent := placeOf(section, places[section.Parent]), places[section.Parent]
		switch {
		case where == abstract && hasAbstract && parent != abstract:
			where = body // A second abstract is a summary for lay readers.
		case i == 0 && len(sections) > 1 && strings.EqualFold(section.Title, "summary") && sections[1].Role != segment.RoleAbstract:
			where = abstract
		}
		places[section.ID], hasAbstract = where, hasAbstract || where == abstract
	}
	return places
}

func placeOf(section segment.Section, parent place) place {
	switch title := cues.groupsIn(english.Words(section.Title)); {
	case section.Role == segment.RoleAbstract:
		return abstract
	case section.Role != "" || parent == aside || title.has("back-matter"):
		return aside
	case title.has("closing"):
		return closing
	case title.has("opening"):
		return opening
	case title.has("aside") && !title.has("results"):
		return aside
	case parent == body && (title.has("reporting") || title.has("results")):
		return reporting
	default:
		return parent
	}
}

// unheadedAbstract finds the longest paragraph before a paper's introduction, or the one paragraph of a text that has no other.
func unheadedAbstract(text *segment.Text, places []place) (at int, found bool) {
	const fewestBytes, mostBefore = 300, 12
	end := slices.Index(places, opening)
	if end < 0 {
		at = slices.Index(places, body)
		isAlone := at >= 0 && !slices.ContainsFunc(places[at+1:], func(p place) bool { return p != aside })
		return at, isAlone && len(text.Passages[at].Text) >= fewestBytes
	}
	longest := fewestBytes
	for i, passage := range text.Passages[:min(end, mostBefore)] {
		if places[i] == body && len(passage.Text) > longest {
			at, found, longest = i, true, len(passage.Text)
		}
	}
	return at, found && text.Format != segment.FormatWeb
}
