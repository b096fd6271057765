package search

import (
	"cmp"
	"slices"

	index "github.com/blevesearch/bleve_index_api"
)

// closeness says how a document matches. A closer match comes first, whatever the scores.
type closeness int

const (
	// byName is a source whose title and authors hold every word.
	byName closeness = iota
	whole
	partial
)

type match struct {
	snapshot  *snapshot
	id        string
	closeness closeness
	score     float64
	signals   Signals
}

func (m match) compare(other match) int {
	return cmp.Or(cmp.Compare(m.closeness, other.closeness), cmp.Compare(other.score, m.score))
}

// ranking keeps the best of the matches that it is offered. Ties go by id, so that pages agree.
type ranking struct {
	size    int
	matches []match
	// full says that matches begins with size sorted ones.
	full bool
}

func (r *ranking) offer(m match, id index.IndexInternalID) (err error) {
	if r.full && m.compare(r.matches[r.size-1]) > 0 {
		return nil
	}
	m.id, err = m.snapshot.reader.ExternalID(id)
	if r.matches = append(r.matches, m); len(r.matches) >= 2*r.size {
		r.matches, r.full = r.best(), true
	}
	return err
}

func (r *ranking) best() []match {
	sortMatches(r.matches)
	return r.matches[:min(r.size, len(r.matches))]
}

func sortMatches(matches []match) {
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(a.compare(b), cmp.Compare(a.id, b.id)) })
}
