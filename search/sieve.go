package search

import (
	"cmp"
	"encoding/json"
	"slices"

	index "github.com/blevesearch/bleve_index_api"

	"stemma/graph"
)

// sieve applies a query's filters. Documents with the same marks, such as a source's passages, are judged once.
type sieve struct {
	texts  *shelf
	source graph.Key
	chosen map[Facet][]string

	readers map[*shelf]index.DocValueReader
	classes map[string]*class
	sources map[graph.Key]sourceValues
	err     error
}

// class is the documents that have the same marks.
type class struct {
	marks    []mark
	admitted bool
	members  int
}

func newSieve(texts *shelf, q Query) *sieve {
	s := &sieve{
		texts: texts, source: q.Source, chosen: map[Facet][]string{},
		readers: map[*shelf]index.DocValueReader{}, classes: map[string]*class{}, sources: map[graph.Key]sourceValues{},
	}
	for facet, all := range q.Filters {
		for _, written := range all {
			s.chosen[facet] = append(s.chosen[facet], facet.key(written))
		}
	}
	return s
}

func (s *sieve) admits(on *shelf, id index.IndexInternalID) (bool, error) {
	if len(s.chosen) == 0 {
		return true, nil
	}
	c, err := s.classOf(on, id)
	return err == nil && c.admitted, err
}

func (s *sieve) classOf(on *shelf, id index.IndexInternalID) (c *class, err error) {
	if s.readers[on] == nil {
		if s.readers[on], err = on.reader.DocValueReader([]string{fieldMarks}); err != nil {
			return nil, err
		}
	}
	err = s.readers[on].VisitDocValues(id, func(_ string, marks []byte) {
		if c = s.classes[string(marks)]; c == nil {
			c = &class{}
			s.classes[string(marks)], s.err = c, cmp.Or(s.err, json.Unmarshal(marks, &c.marks))
			c.admitted = slices.ContainsFunc(c.marks, func(m mark) bool { return s.passes(m, "") })
		}
	})
	if c == nil {
		c = &class{}
	}
	return c, cmp.Or(err, s.err)
}

// passes holds a mark against every filter but one.
func (s *sieve) passes(m mark, except Facet) bool {
	if s.source != "" && m.Source != s.source {
		return false
	}
	for facet := range s.chosen {
		if facet != except && !slices.ContainsFunc(s.valuesAt(m, facet), func(v value) bool { return s.isChosen(facet, v) }) {
			return false
		}
	}
	return true
}

func (s *sieve) isChosen(facet Facet, v value) bool {
	return slices.ContainsFunc(s.chosen[facet], func(chosen string) bool { return facet.accepts(chosen, v) })
}

func (s *sieve) valuesAt(m mark, facet Facet) []value {
	switch facet {
	case FacetKind:
		return values(facet, m.Kind)
	case FacetStatus:
		return values(facet, m.Status)
	case FacetStance:
		return values(facet, m.Stance)
	case FacetVerdict:
		return values(facet, m.Verdicts...)
	default:
		return s.valuesOfSource(m.Source)[facet]
	}
}

// valuesOfSource gives nothing for a source that is not indexed yet.
func (s *sieve) valuesOfSource(key graph.Key) sourceValues {
	known, ok := s.sources[key]
	if !ok {
		fields, err := s.texts.fields(string(key))
		if encoded := fields[fieldValues]; encoded != "" {
			err = json.Unmarshal([]byte(encoded), &known)
		}
		s.sources[key], s.err = known, cmp.Or(s.err, err)
	}
	return known
}
