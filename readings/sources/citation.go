package view

import (
	"context"

	"stemma/graph"
	"stemma/readings/assist/citing"
	"stemma/segment"
)

// Work is a stored source or a cited work, as lists of citations show it.
type Work struct {
	SourceName
	Stored    bool     `json:"stored" doc:"False for a work that is known only from references."`
	Authors   []string `json:"authors" nullable:"false"`
	Published string   `json:"published,omitempty"`
	CitedBy   int      `json:"cited_by_count" doc:"How many sources cite it."`
	FetchFrom string   `json:"fetch_from,omitempty" doc:"The id or address by which a cited work can be fetched."`
}

func workOf(source *graph.Source) Work {
	facts := source.Facts()
	work := Work{
		SourceName: sourceName(source), Stored: !source.OnlyCited(),
		Authors: append([]string{}, facts.Authors...), Published: facts.Published, CitedBy: int(source.Cited),
	}
	if !work.Stored {
		work.FetchFrom = source.FetchRef()
	}
	return work
}

// Citation is the work at the other end of a citation, and where the citing text names the cited work.
type Citation struct {
	Work
	Match         graph.Match      `json:"matched_by" enum:"arxiv_id,doi,url,other_version,title,entry,link,named"`
	References    []string         `json:"references" nullable:"false" doc:"The ids of the citing text's references to the cited work."`
	SentenceCount int              `json:"sentence_count"`
	Sentences     []CitingSentence `json:"sentences" nullable:"false" doc:"Visitors get few or none from a text that is not openly licensed."`
}

// CitingSentence is a sentence of the citing source.
type CitingSentence struct {
	Anchor  *segment.Anchor `json:"anchor"`
	Purpose citing.Purpose  `json:"purpose" enum:"finding,method,mention" doc:"A program's guess at what the work is cited for."`
	With    []string        `json:"with" nullable:"false" doc:"The ids of the citing text's other references in the same mark."`
}

// Citations is a page of the citations of one work.
type Citations struct {
	List[Citation]
	Of Work `json:"-"`
}

// Citations lists the works that a source cites, in the order of its bibliography, or the sources that cite a work.
func (r *Reader) Citations(ctx context.Context, id string, direction graph.Direction, cursor string, limit int) (Citations, error) {
	work, err := r.graph.FindWork(ctx, id)
	if err != nil {
		return Citations{}, err
	}
	listing := graph.CitationsBySource
	if direction == graph.In {
		listing = graph.CitationsByWork
	}
	page, err := listing.Page(ctx, r.graph, graph.Paging{Cursor: cursor, Limit: limit}, string(work.Key))
	if err != nil {
		return Citations{}, err
	}
	items, err := r.citations(ctx, work, direction, page.Items)
	return Citations{List: List[Citation]{Items: items, Next: page.Next}, Of: workOf(work)}, err
}

// Bibliography lists all the works that a source cites.
func (r *Reader) Bibliography(ctx context.Context, source *graph.Source) ([]Citation, error) {
	records, err := graph.CitationsBySource.All(ctx, r.graph, string(source.Key))
	if err != nil {
		return nil, err
	}
	return r.citations(ctx, source, graph.Out, records)
}

func (r *Reader) citations(ctx context.Context, near *graph.Source, direction graph.Direction, records []*graph.Citation) ([]Citation, error) {
	farEnd := func(record *graph.Citation) graph.Key {
		if direction == graph.In {
			return record.Source
		}
		return record.Work
	}
	others, err := graph.LoadAll[graph.Source](ctx, r.graph, graph.Keys(records, farEnd))
	if err != nil {
		return nil, err
	}
	return each(records, func(record *graph.Citation) Citation {
		other, citing := others[farEnd(record)], near
		if direction == graph.In {
			citing = other
		}
		return Citation{
			Work: workOf(other), Match: record.Match, References: record.References,
			SentenceCount: len(record.Sentences), Sentences: citingSentences(r.Limited(ctx), citing, record.Sentences, direction),
		}
	}), nil
}

// CitedWorks lists the works that are cited and not stored, the most cited first.
func (r *Reader) CitedWorks(ctx context.Context, cursor string, limit int) (List[Work], error) {
	page, err := graph.SourcesByCited.Page(ctx, r.graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, string(graph.SourceCited))
	return List[Work]{Items: each(page.Items, workOf), Next: page.Next}, err
}
