package citations

import (
	"slices"
	"strings"

	"stemma/graph"
	"stemma/segment/names"
)

const (
	// leadingAuthors are those among whom equal contributors change places.
	leadingAuthors = 3
	// distinctiveWords is the length from which two works seldom share a title.
	distinctiveWords = 5
	// yearsToPrint is how long after a preprint its article may be dated.
	yearsToPrint = 3
)

func isDistinctive(title string) bool { return len(wordsOf([]rune(title))) >= distinctiveWords }

// means reports whether a description means a source that has its title.
func means(d graph.Description, b graph.NamedSource) bool {
	if contradicts(d, b) || !yearFits(d.Year, b) {
		return false
	}
	if len(d.Authors) > 0 && len(b.Authors) > 0 {
		return sameFirstAuthor(d.Authors, b.Authors)
	}
	// What is written about a paper often takes its title, and often has no byline.
	return b.Paper && isDistinctive(d.Title)
}

// contradicts reports whether the two have different ids of one scheme. A preprint's article has a DOI of its own.
func contradicts(d graph.Description, b graph.NamedSource) bool {
	differs := func(scheme, id string) bool {
		return id != "" && !slices.Contains(b.IDs, scheme+id) && slices.ContainsFunc(b.IDs, func(own string) bool { return strings.HasPrefix(own, scheme) })
	}
	return differs(graph.SchemeArxiv, d.ArxivID) || !b.Preprint && differs(graph.SchemeDOI, d.DOI)
}

func yearFits(year int, b graph.NamedSource) bool {
	last := b.To + 1
	if b.Preprint {
		last = max(last, b.From+yearsToPrint)
	}
	return year == 0 || b.From == 0 || b.From-1 <= year && year <= last
}

// alike reports whether two descriptions with one title mean one work.
func alike(a, b graph.Description) bool {
	distinctive, apart := isDistinctive(a.Title), 1
	if distinctive {
		apart = yearsToPrint
	}
	if a.Year != 0 && b.Year != 0 && max(a.Year-b.Year, b.Year-a.Year) > apart {
		return false
	}
	if len(a.Authors) == 0 || len(b.Authors) == 0 {
		return distinctive
	}
	return sameFirstAuthor(a.Authors, b.Authors)
}

// sameFirstAuthor allows for an organisation at the head of one list, and for equal contributors in another order.
func sameFirstAuthor(a, b []string) bool {
	leads := func(name string, list []string) bool {
		return slices.ContainsFunc(list[:min(len(list), leadingAuthors)], func(other string) bool { return sameName(name, other) })
	}
	follows := func(headed, other []string) bool {
		return len(headed) > 1 && !names.IsPerson(headed[0]) && sameName(headed[1], other[0])
	}
	return leads(a[0], b) && leads(b[0], a) || follows(a, b) || follows(b, a)
}

// sameName compares family names, and allows one of the two to be written family name first.
func sameName(a, b string) bool {
	first, second := nameParts(a), nameParts(b)
	if len(first) == 0 || len(second) == 0 {
		return false
	}
	return first[len(first)-1] == second[len(second)-1] || fold(a) == fold(b) ||
		first[0] == second[len(second)-1] && first[len(first)-1] == second[0]
}

// nameParts gives the words of a name without its initials, the family name last.
func nameParts(name string) (parts []string) {
	if family, given, inverted := strings.Cut(name, ","); inverted && !names.IsSuffix(strings.TrimSpace(given)) {
		name = given + " " + family
	}
	fields := strings.Fields(strings.ReplaceAll(name, "-", " "))
	for i, field := range fields {
		// "Smith JA" ends in initials; "Wei LI" cannot be told from it, and "W. LI" can.
		endsInInitials := i == len(fields)-1 && len(parts) > 0 && len(field) <= 2 && field == strings.ToUpper(field) && fields[0] != strings.ToUpper(fields[0])
		if part := fold(field); part != "" && !endsInInitials && !names.IsInitials(field) && !names.IsSuffix(field) {
			parts = append(parts, part)
		}
	}
	return parts
}

func familyName(authors []string) string {
	if len(authors) == 0 {
		return ""
	}
	if parts := nameParts(authors[0]); len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return fold(authors[0])
}
