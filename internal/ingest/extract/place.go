package extract

import "stemma/internal/segment"

// place is the part that a section plays in a paper.
type place int

const (
	body place = iota
	aside
	reporting
	closing
	abstract
)

// bonus reflects that authors put the findings that they care most about first and last.
func (p place) bonus() int {
	switch p {
	case abstract:
		return 3
	case closing:
		return 2
	case reporting:
		return 1
	default:
		return 0
	}
}

func placesOf(sections []segment.Section) map[string]place {
	places := make(map[string]place, len(sections))
	for _, section := range sections {
		places[section.ID] = placeOf(section, places[section.Parent])
	}
	return places
}

func placeOf(section segment.Section, parent place) place {
	switch title := cues.groupsIn(section.Title); {
	case section.Role == segment.RoleAbstract:
		return abstract
	case section.Role != "" || parent == aside:
		return aside
	case has(title, "closing"):
		return closing
	case has(title, "aside"):
		return aside
	case has(title, "reporting"):
		return reporting
	default:
		return parent
	}
}
