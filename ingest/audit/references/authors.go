package references

import (
	"slices"
	"strings"

	"stemma/segment"
	"stemma/segment/names"
)

const (
	// leadingAuthors are those among whom equal contributors change places.
	leadingAuthors = 3
	// comparedAuthors bounds the work on a collaboration's list.
	comparedAuthors = 30
)

// authorsFit says how a reference's authors stand to a work's.
type authorsFit struct {
	// shared counts the cited names that are the work's, and strangers are the people who are not.
	shared    int
	strangers []string
	// firstAt is the place of the first cited name among the work's people, and -1 for a stranger.
	firstAt int
	// lacksFirst says that the work's first author is not named.
	lacksFirst bool
}

func (f authorsFit) disjoint() bool { return f.shared == 0 && len(f.strangers) > 0 }

// agree reports whether most of the names are the work's.
func (f authorsFit) agree() bool { return f.shared > 0 && f.shared >= len(f.strangers) }

func (f authorsFit) faults() int {
	if f.lacksFirst {
		return len(f.strangers) + 1
	}
	return len(f.strangers)
}

// name is the words of a name without its initials, the family name last if the order can be told.
type name []string

var umlauts = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u")

func nameOf(written string) (n name) {
	if family, given, inverted := strings.Cut(written, ","); inverted && !names.IsSuffix(strings.TrimSpace(given)) {
		written = given + " " + family
	}
	fields := strings.Fields(written)
	for _, field := range fields {
		// In "Smith JA" the capitals are initials. In "J. WU" they are the name.
		isInitials := names.IsInitials(field) || len(field) <= 3 && field == strings.ToUpper(field) && written != strings.ToUpper(written)
		if !isInitials && !names.IsSuffix(field) {
			n = append(n, wordsOf(umlauts.Replace(strings.NewReplacer("'", "", "’", "").Replace(field)))...)
		}
	}
	if len(n) == 0 {
		return wordsOf(written)
	}
	return n
}

// matches compares family names, in either order and however they are joined. Given names have too many short forms to count.
func (n name) matches(other name) bool {
	if len(n) == 0 || len(other) == 0 {
		return false
	}
	holds := func(a, b name) bool {
		family := b[len(b)-1]
		for i, word := range a {
			// A family name that stands first counts only if the rest of the other name is there too.
			inPlace := i > 0 || len(a) == 1 || len(b) == 1 || slices.Contains(a, b[0])
			if inPlace && speltAlike(word, family) || i < len(a)-1 && strings.Join(a[i:], "") == family {
				return true
			}
		}
		return false
	}
	return holds(n, other) || holds(other, n)
}

func compareAuthors(e entry, work segment.Facts) (fit authorsFit) {
	authors := work.Authors
	var all, people []name
	for _, author := range authors {
		if all = append(all, nameOf(author)); names.IsPerson(author) && isLatin(author) && len(all[len(all)-1]) > 0 {
			people = append(people, all[len(all)-1])
		}
	}
	cited := e.Authors[:min(len(e.Authors), comparedAuthors)]
	// One word is a family name beside others, and may be a company alone.
	bareNames := len(cited) > 1 || strings.Contains(e.plain, " et al")
	notNames := " " + strings.Join(wordsOf(work.Venue+" "+work.Title), " ") + " "
	for i, written := range cited {
		own := nameOf(written)
		isPerson := names.IsPerson(written) || bareNames && !strings.Contains(written, " ") && names.IsPerson("A. "+written) && len(own) == 1 && written[1:] == strings.ToLower(written[1:])
		switch {
		case slices.ContainsFunc(all, own.matches):
			if fit.shared++; i == 0 {
				fit.firstAt = max(slices.IndexFunc(people, own.matches), 0)
			}
		case i > 0 && strings.Contains(notNames, " "+strings.Join(wordsOf(written), " ")+" "):
			// The start of the journal's name or of the title was read as one more author.
		case isPerson && isLatin(written) && len(people) > 0:
			if fit.strangers = append(fit.strangers, written); i == 0 {
				fit.firstAt = -1
			}
		}
	}
	if len(people) == 0 {
		return fit
	}
	// The text is read as well, since a byline is not always read right.
	text := nameOf(strings.ReplaceAll(strings.Replace(e.plain, e.Title, " ", 1), ",", " "))
	named := slices.Contains(text, people[0][len(people[0])-1]) || slices.ContainsFunc(cited, func(written string) bool { return nameOf(written).matches(people[0]) })
	if named && fit.shared == 0 && len(fit.strangers) == 0 {
		fit.shared = 1
	}
	fit.lacksFirst = !named && fit.shared > 0 && names.IsPerson(authors[0]) && (names.IsPerson(cited[0]) || fit.firstAt > 0)
	return fit
}

// byline gives the first few of some names.
func byline(authors []string) string {
	const shown = 4
	if len(authors) > shown {
		return strings.Join(authors[:shown], ", ") + " and others"
	}
	return listed(authors)
}

func listed(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
