package prose

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"stemma/segment"
	"stemma/segment/names"
)

// Converted is a document of another format, as HTML.
type Converted struct {
	HTML  []byte
	Facts segment.Facts
	// About is as in Document.
	About []string
	// Works are as in Document.
	Works []segment.Reference
	// Lines are the source, in formats that have lines.
	Lines    []Line
	Warnings []string
}

var (
	yearFirst   = regexp.MustCompile(`^\d{4}[-/.]\d\d?[-/.]\d\d?`)
	ordinal     = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	bylineStart = regexp.MustCompile(`^(?:(?i:(?:written |posted )?by:?|authors?:)|Par|Por|Von)\s+`)
	aside       = regexp.MustCompile(`\s*(?:\([^()]*\)|<[^<>]*>)`)
	conjunction = regexp.MustCompile(`\s*(?:;|,? and |,? & )\s*`)
)

// Date gives a date as Facts hold it. It gives nothing for 01/02/2024, which has two readings.
func Date(written string) string {
	written = ordinal.ReplaceAllString(strings.TrimSpace(written), "$1")
	if day := yearFirst.FindString(written); day != "" {
		written = day
	}
	written = strings.Join(strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune(" -/.,", r) }), " ")
	for _, form := range []struct {
		kept    string
		layouts []string
	}{
		{time.DateOnly, []string{"2006 1 2", "20060102", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "2006 Jan 2"}},
		{"2006-01", []string{"2006 1", "January 2006", "Jan 2006", "2006 Jan"}},
		{"2006", []string{"2006"}},
	} {
		for _, layout := range form.layouts {
			// Sites write the year 1 for a date that they lack.
			if day, err := time.Parse(layout, written); err == nil && day.Year() > 1000 {
				return day.Format(form.kept)
			}
		}
	}
	return ""
}

// Authors gives each author in some bylines once, given names first.
func Authors(bylines []string) []string {
	var authors []string
	seen := map[string]bool{}
	for _, byline := range bylines {
		byline = aside.ReplaceAllString(bylineStart.ReplaceAllString(segment.Clean(byline), ""), "")
		for _, name := range namesIn(byline) {
			if name = segment.Clean(name); name != "" && !seen[name] && !strings.Contains(name, "://") && name[0] != '@' {
				authors, seen[name] = append(authors, name), true
			}
		}
	}
	return authors
}

func namesIn(byline string) []string {
	var found []string
	for _, part := range conjunction.Split(byline, -1) {
		pieces := strings.Split(part, ",")
		for i := range pieces {
			pieces[i] = strings.TrimSpace(pieces[i])
		}
		notPerson := func(piece string) bool { return !names.IsPerson(piece) }
		switch {
		case len(pieces) == 2 && names.IsSuffix(pieces[1]):
			found = append(found, pieces[0]+" "+pieces[1])
		case len(pieces) == 2 && isInverted(pieces[0], pieces[1]):
			found = append(found, pieces[1]+" "+pieces[0])
		case !notPerson(pieces[0]):
			// What follows a name and is none says who the person is: "Ann Lee, science editor".
			found = append(found, slices.DeleteFunc(pieces, notPerson)...)
		case strings.Contains(byline, ";"):
			found = append(found, part)
		default:
			return []string{byline} // An organisation, whose "and" is its own.
		}
	}
	return found
}

// isInverted tells "Gomez, Aidan N." from two names.
func isInverted(family, given string) bool {
	if !names.IsCapitalised(family) || !names.IsCapitalised(given) {
		return false
	}
	first, _, _ := strings.Cut(family, " ")
	return first == family || first == strings.ToLower(first) || names.IsInitials(given[strings.LastIndexByte(given, ' ')+1:])
}
