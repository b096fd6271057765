package search

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/keyword"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"

	"stemma/graph"
)

// mappingVersion must grow with any change to what is indexed or how, so that old indexes are built again.
const mappingVersion = 7

// document is what bleve indexes, for every kind of hit.
type document struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Lead is as much of a claim's text as the public sees.
	Lead string `json:"lead"`
	// Spellings are the words that corrections are drawn from.
	Spellings string `json:"spellings"`
	// Name is a source's title and authors.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Keys are the sources, and for a claim the instances and texts, that the document belongs to.
	Keys   []graph.Key `json:"keys"`
	Access access      `json:"access"`
	// Passages says which of a source's passages the index holds.
	Passages string `json:"passages"`
	// Places is a JSON list of where a hit leads.
	Places string `json:"places"`
	// Marks is a JSON list of the places' marks, and Values a source's sourceValues.
	Marks  string `json:"marks"`
	Values string `json:"values"`

	// spelled, if it is set, holds the words that like documents of the same source have listed. That halves their postings.
	spelled map[string]bool
}

const (
	fieldKind      = "kind"
	fieldText      = "text"
	fieldLead      = "lead"
	fieldSpellings = "spellings"
	fieldMarks     = "marks"
	fieldValues    = "values"
	fieldName      = "name"
	fieldTitle     = "title"
	fieldKeys      = "keys"
	fieldAccess    = "access"
	fieldPassages  = "passages"
	fieldPlaces    = "places"
)

// access says whether the public may see a passage.
type access string

const (
	open       access = "open"
	restricted access = "restricted"
)

// mark is what filters need to know of a place.
type mark struct {
	Kind     Kind            `json:"k"`
	Source   graph.Key       `json:"s"`
	Status   graph.Status    `json:"t,omitempty"`
	Stance   graph.Stance    `json:"a,omitempty"`
	Verdicts []graph.Verdict `json:"v,omitempty"`
}

// place is where a hit leads. A claim has one for each instance.
type place struct {
	mark
	Claim       graph.Key `json:"c,omitempty"`
	Instance    graph.Key `json:"i,omitempty"`
	Examination graph.Key `json:"e,omitempty"`
	Finding     graph.Key `json:"f,omitempty"`
	Passage     string    `json:"p,omitempty"`
	Suggested   bool      `json:"g,omitempty"`
	// Accepted says that the claim is a person's, whatever this instance of it is.
	Accepted bool `json:"w,omitempty"`
}

func newMapping() (*mapping.IndexMappingImpl, error) {
	fields := bleve.NewDocumentStaticMapping()
	for name, field := range map[string]mapping.FieldMapping{
		// Phrases need term vectors.
		fieldText:      {Analyzer: proseAnalyzer, Index: true, IncludeTermVectors: true, Store: true},
		fieldName:      {Analyzer: proseAnalyzer, Index: true, IncludeTermVectors: true},
		fieldTitle:     {Analyzer: proseAnalyzer, Index: true, IncludeTermVectors: true},
		fieldLead:      {Analyzer: proseAnalyzer, Index: true, IncludeTermVectors: true, Store: true},
		fieldSpellings: {Analyzer: listAnalyzer, Index: true, SkipFreqNorm: true},
		fieldMarks:     {Analyzer: keyword.Name, Index: true, DocValues: true},
		fieldValues:    {Analyzer: keyword.Name, Store: true},
		fieldKind:      {Analyzer: keyword.Name, Index: true},
		fieldKeys:      {Analyzer: keyword.Name, Index: true},
		fieldAccess:    {Analyzer: keyword.Name, Index: true},
		fieldPassages:  {Analyzer: keyword.Name, Index: true, Store: true},
		fieldPlaces:    {Analyzer: keyword.Name, Store: true},
	} {
		field.Type = "text"
		fields.AddFieldMappingsAt(name, &field)
	}
	fields.AddSubDocumentMapping("_all", bleve.NewDocumentDisabledMapping())
	layout := bleve.NewIndexMapping()
	layout.DefaultMapping = fields
	return layout, addAnalyzers(layout)
}

// batchSize is where larger batches stop being faster, and only take more memory.
const batchSize = 2000

// writer gathers changes to one index.
type writer struct {
	index bleve.Index
	batch *bleve.Batch
}

func (w *writer) put(id string, doc document, places ...place) error {
	marks := make([]mark, len(places))
	for i, p := range places {
		doc.Kind, marks[i], doc.Keys = p.Kind, p.mark, append(doc.Keys, p.Source)
		if p.Instance != "" {
			doc.Keys = append(doc.Keys, p.Instance)
		}
	}
	encodedPlaces, err := json.Marshal(places)
	if err != nil {
		return err
	}
	encodedMarks, err := json.Marshal(marks)
	if err != nil {
		return err
	}
	doc.Places, doc.Marks, doc.Spellings = string(encodedPlaces), string(encodedMarks), spellings(cmp.Or(doc.Lead, doc.Text), doc.spelled)
	return w.batch.Index(id, doc)
}

func (w *writer) flush(ctx context.Context) error {
	defer w.batch.Reset()
	return save(ctx, w.index, w.batch)
}

func (w *writer) flushIfFull(ctx context.Context) error {
	if w.batch.Size() < batchSize {
		return nil
	}
	return w.flush(ctx)
}

// findAll returns every document that matches, unranked.
func findAll(ctx context.Context, index bleve.Index, q query.Query, fields ...string) (search.DocumentMatchCollection, error) {
	request := bleve.NewSearchRequestOptions(q, batchSize, 0, false)
	request.Score, request.Fields = "none", fields
	for {
		result, err := index.SearchInContext(ctx, request)
		if err != nil {
			return nil, fmt.Errorf("read the search index: %w", err)
		}
		if len(result.Hits) < request.Size {
			return result.Hits, nil
		}
		request.Size *= 8
	}
}

func is[T ~string](field string, value T) query.Query {
	return &query.TermQuery{FieldVal: field, Term: string(value)}
}
