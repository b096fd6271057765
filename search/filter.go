package search

import (
	"cmp"
	"encoding/json"
	"slices"

	index "github.com/blevesearch/bleve_index_api"

	"stemma/graph"
)

// hitFilter applies a query's filters. Documents with the same marks, such as a source's passages, are judged once.
type hitFilter struct {
	texts *snapshot
	// among holds the only sources that pass, unless it is nil.
	among  map[graph.Key]bool
	chosen map[Facet][]string

	readers map[*snapshot]index.DocValueReader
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

func newHitFilter(texts *snapshot, q Query) *hitFilter {
	f := &hitFilter{
		texts: texts, chosen: map[Facet][]string{},
		readers: map[*snapshot]index.DocValueReader{}, classes: map[string]*class{}, sources: map[graph.Key]sourceValues{},
	}
	if sources := q.sources(); sources != nil {
		f.among = make(map[graph.Key]bool, len(sources))
		for _, source := range sources {
			f.among[source] = true
		}
	}
	for facet, all := range q.Filters {
		for _, written := range all {
			f.chosen[facet] = append(f.chosen[facet], facet.key(written))
		}
	}
	return f
}

func (f *hitFilter) admits(on *snapshot, id index.IndexInternalID) (bool, error) {
	if len(f.chosen) == 0 {
		return true, nil
	}
	c, err := f.classOf(on, id)
	return err == nil && c.admitted, err
}

func (f *hitFilter) classOf(on *snapshot, id index.IndexInternalID) (c *class, err error) {
	if f.readers[on] == nil {
		if f.readers[on], err = on.reader.DocValueReader([]string{fieldMarks}); err != nil {
			return nil, err
		}
	}
	err = f.readers[on].VisitDocValues(id, func(_ string, marks []byte) {
		if c = f.classes[string(marks)]; c == nil {
			c = &class{}
			f.classes[string(marks)], f.err = c, cmp.Or(f.err, json.Unmarshal(marks, &c.marks))
			c.admitted = slices.ContainsFunc(c.marks, func(m mark) bool { return f.passes(m, "") })
		}
	})
	if c == nil {
		c = &class{}
	}
	return c, cmp.Or(err, f.err)
}

// passes holds a mark against every filter but one.
func (f *hitFilter) passes(m mark, except Facet) bool {
	if f.among != nil && !f.among[m.Source] {
		return false
	}
	for facet := range f.chosen {
		if facet != except && !slices.ContainsFunc(f.valuesAt(m, facet), func(v value) bool { return f.isChosen(facet, v) }) {
			return false
		}
	}
	return true
}

func (f *hitFilter) isChosen(facet Facet, v value) bool {
	return slices.ContainsFunc(f.chosen[facet], func(chosen string) bool { return facet.accepts(chosen, v) })
}

func (f *hitFilter) valuesAt(m mark, facet Facet) []value {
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
		return f.valuesOfSource(m.Source)[facet]
	}
}

// valuesOfSource gives nothing for a source that is not indexed yet.
func (f *hitFilter) valuesOfSource(key graph.Key) sourceValues {
	known, ok := f.sources[key]
	if !ok {
		fields, err := f.texts.fields(string(key))
		if encoded := fields[fieldValues]; encoded != "" {
			err = json.Unmarshal([]byte(encoded), &known)
		}
		f.sources[key], f.err = known, cmp.Or(f.err, err)
	}
	return known
}
