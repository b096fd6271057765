package references

import (
	"slices"
	"strconv"
	"strings"
)

// yearsToPrint is how long after a preprint its article may be dated.
const yearsToPrint = 3

// yearFit says how a reference's year stands to a work's. A better fit is greater.
type yearFit int

const (
	yearOther yearFit = iota
	// yearNear may be that of a printing which is not on record.
	yearNear
	yearSame
)

// years gives the first and the last year in which a version of the work came out, or zeros.
func (c *candidate) years() (first, last int) {
	dates := []string{c.printing.Online, c.printing.Print}
	for _, facts := range c.allFacts() {
		dates = append(dates, facts.Published, facts.VersionDate)
	}
	var years []int
	for _, date := range dates {
		digits, _, _ := strings.Cut(date, "-")
		if year, err := strconv.Atoi(digits); err == nil {
			years = append(years, year)
		}
	}
	if len(years) == 0 {
		return 0, 0
	}
	return slices.Min(years), slices.Max(years)
}

func compareYear(e entry, c *candidate, citesPreprint bool) yearFit {
	first, last := c.years()
	if e.Year == 0 || first == 0 || first <= e.Year && e.Year <= last {
		return yearSame
	}
	// An entry may have two years, as a reprint does, or a page that was read as its year.
	if own := strconv.Itoa(first); slices.Contains(e.words, own) && !strings.Contains(c.Facts.Title, own) {
		return yearSame
	}
	from, to := first-1, last+1
	switch {
	case c.isPreprint() && !citesPreprint:
		if to = max(to, first+yearsToPrint); e.Year > last && e.Year <= to {
			return yearSame
		}
	case c.isPreprint() && c.paper == nil:
		to = max(to, first+2) // there may be a later version than the one that is known
	case !c.isPreprint() && (e.ArxivID != "" || hasAny(e.words, preprintWords)):
		from = first - yearsToPrint
	}
	if from <= e.Year && e.Year <= to {
		return yearNear
	}
	return yearOther
}
