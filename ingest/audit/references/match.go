package references

import (
	"cmp"
	"slices"

	"stemma/segment"
)

// match is a reference set beside a work.
type match struct {
	*candidate
	entry entry
	// byID says that the reference gives the work's id or address.
	byID    bool
	title   titleFit
	share   float64
	authors authorsFit
	year    yearFit
	// onPage says that the reference gives the work's volume and page, and inVenue that it names its journal.
	onPage, inVenue bool
	// noVenue says that it names no journal, meeting or publisher at all.
	noVenue bool
}

func compare(e entry, c *candidate, byID bool) *match {
	m := &match{candidate: c, entry: e, byID: byID, noVenue: len(e.venueWords(c.Facts)) == 0}
	m.title, m.share = compareTitle(e, c.Facts)
	m.authors = compareAuthors(e, c.Facts)
	for _, facts := range c.others {
		if fit, share := compareTitle(e, facts); fit != titleUnknown && (fit > m.title || fit == m.title && share > m.share) {
			m.title, m.share = fit, share
		}
		if fit := compareAuthors(e, facts); fit.shared > 0 && (m.authors.shared == 0 || fit.faults() < m.authors.faults()) {
			m.authors = fit
		}
	}
	m.onPage = e.hasNumber(c.printing.Volume) && e.hasNumber(c.printing.Page)
	m.inVenue = e.namesVenue(c.Facts.Venue) || e.namesVenue(c.printing.ShortVenue)
	m.year = compareYear(e, c, m.citesPreprint())
	return m
}

// citesPreprint reports whether the reference is to the preprint itself, and not to the paper as a journal or a meeting has it.
func (m *match) citesPreprint() bool { return m.isPreprint() && (m.noVenue || m.inVenue) }

// sameEdition reports whether the reference is to this very printing. Another may have other authors, another year or another title.
func (m *match) sameEdition() bool {
	if m.isPreprint() {
		return m.citesPreprint() && m.allVersions
	}
	return m.byID || m.onPage || m.inVenue || m.noVenue && m.Facts.Kind != segment.WorkBook && !hasAny(m.entry.words, preprintWords)
}

// isOtherWork reports whether the work that the reference's id leads to is plainly not the one that it describes.
func (m *match) isOtherWork() bool {
	if m.title == titleUnknown {
		return m.authors.disjoint() && m.year == yearOther && !m.readOff
	}
	return m.title <= titleRelated && m.authors.disjoint() || m.title == titleOther && !m.authors.agree() && !m.readOff
}

// isConfirmed reports whether something beside the id speaks for the work: its title or, where there is none, its authors.
func (m *match) isConfirmed() bool {
	return m.title > titleUnknown || m.title == titleUnknown && m.authors.agree() && (m.year != yearOther || m.onPage)
}

// identifies reports whether a work that a search gave is the one that the reference describes, rightly or not.
func (m *match) identifies() bool {
	long := len(wordsOf(m.Facts.Title)) >= distinctiveWords
	switch {
	case m.isPage() && !m.authors.agree():
		return false // what is written about a paper often takes its title
	case m.onPage && m.inVenue && m.year == yearSame && (m.title >= titleRelated || m.authors.agree()):
		return m.title != titleUnknown || m.authors.agree() || m.printing.Page != m.printing.Volume
	case m.title == titleUnknown:
		return m.onPage && m.authors.agree() && (m.inVenue || m.year != yearOther)
	case m.title == titleRelated:
		return m.authors.agree() && m.year != yearOther && m.onPage
	case m.title == titleOther:
		return false
	case m.authors.agree():
		return m.title == titleSame || m.year != yearOther || m.onPage || long && m.title == titlePart && m.entry.Title == ""
	case m.authors.disjoint() || m.authors.shared > 0:
		// A review takes the title of its book.
		isReview := hasAny(m.entry.venueWords(m.Facts), bookWords) && m.Facts.Kind == segment.WorkArticle && !m.inVenue
		return m.title == titleSame && long && m.year != yearOther && !isReview
	}
	exact := m.title == titleSame || m.title == titlePart && m.entry.Title == ""
	// A company may sign a report for which arXiv lists people.
	signed := len(m.entry.Authors) > 0 && m.citesPreprint() && len(keywords(m.Facts.Title)) >= 3
	return exact && (m.onPage || long && m.year != yearOther || (m.inVenue || signed) && m.year == yearSame)
}

// isClean reports whether no other work could fit much better.
func (m *match) isClean() bool {
	return m.title >= titleUnknown && m.title != titleClose && m.authors.faults() == 0 && m.year != yearOther
}

// bestOf gives the match that fits best, or nil. Of equals it gives the first.
func bestOf(matches []*match) *match {
	rank := func(m *match) []int {
		return []int{
			oneIf(m.isClean()), oneIf(m.authors.agree()), oneIf(m.onPage), int(m.title), oneIf(m.inVenue),
			int(m.year), -m.authors.faults(), oneIf(m.sameEdition()), oneIf(!m.isPage()),
		}
	}
	if len(matches) == 0 {
		return nil
	}
	return slices.MaxFunc(matches, func(a, b *match) int { return cmp.Or(slices.Compare(rank(a), rank(b)), cmp.Compare(a.share, b.share)) })
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
