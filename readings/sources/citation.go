package sources

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/assist/citing"
	"stemma/readings/view"
	"stemma/segment"
)

// Work is a stored source or a cited work, as lists of citations show it.
type Work struct {
	view.SourceName
	Stored    bool     `json:"stored" doc:"False for a work that is known only from references."`
	Authors   []string `json:"authors" nullable:"false"`
	Published string   `json:"published,omitempty"`
	CitedBy   int      `json:"cited_by_count" doc:"How many sources cite it."`
	FetchFrom string   `json:"fetch_from,omitempty" doc:"The id or address by which a cited work can be fetched."`
}

func workOf(source *graph.Source) Work {
	facts := source.Facts()
	work := Work{
		SourceName: view.SourceNameOf(source), Stored: !source.OnlyCited(),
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
	Check   *view.Backing   `json:"check,omitempty" doc:"A program's suggestion. Absent where the cited work has no stored text."`
}

// Citations is a page of the citations of one work.
type Citations struct {
	view.List[Citation]
	Of Work `json:"-"`
}

// Citations lists the works that a source cites, in the order of its bibliography, or the sources that cite a work.
func (s Service) Citations(ctx context.Context, id string, direction graph.Direction, cursor string, limit int) (Citations, error) {
	work, err := s.Graph.FindWork(ctx, id)
	if err != nil {
		return Citations{}, err
	}
	listing := graph.CitationsBySource
	if direction == graph.In {
		listing = graph.CitationsByWork
	}
	page, err := listing.Page(ctx, s.Graph, graph.Paging{Cursor: cursor, Limit: limit}, string(work.Key))
	if err != nil {
		return Citations{}, err
	}
	checks, err := graph.LoadAll[graph.CitationCheck](ctx, s.Graph, graph.Keys(page.Items, checkKey))
	if err != nil {
		return Citations{}, err
	}
	items, err := s.citations(ctx, work, direction, page.Items, checks)
	return Citations{List: view.List[Citation]{Items: items, Next: page.Next}, Of: workOf(work)}, err
}

func checkKey(citation *graph.Citation) graph.Key {
	return graph.CitationCheckKey(citation.Source, citation.Work)
}

// Bibliography lists all the works that a source cites, without the checks of its sentences.
func (s Service) Bibliography(ctx context.Context, source *graph.Source) ([]Citation, error) {
	records, err := graph.CitationsBySource.All(ctx, s.Graph, string(source.Key))
	if err != nil {
		return nil, err
	}
	return s.citations(ctx, source, graph.Out, records, nil)
}

func (s Service) citations(ctx context.Context, near *graph.Source, direction graph.Direction, records []*graph.Citation,
	checks map[graph.Key]*graph.CitationCheck,
) ([]Citation, error) {
	farEnd := func(record *graph.Citation) graph.Key {
		if direction == graph.In {
			return record.Source
		}
		return record.Work
	}
	others, err := graph.LoadAll[graph.Source](ctx, s.Graph, graph.Keys(records, farEnd))
	if err != nil {
		return nil, err
	}
	return view.Each(records, func(record *graph.Citation) Citation {
		other := others[farEnd(record)]
		citing, cited := near, other
		if direction == graph.In {
			citing, cited = other, near
		}
		sentences := citingSentences(s.Limited(ctx), citing, record.Sentences, direction)
		for i, sentence := range sentences {
			sentences[i].Check = view.BackingOf(s.Limited(ctx), cited, checks[checkKey(record)], *sentence.Anchor)
		}
		return Citation{
			Work: workOf(other), Match: record.Match, References: record.References,
			SentenceCount: len(record.Sentences), Sentences: sentences,
		}
	}), nil
}

// CitedWorks lists the works that are cited and not stored, the most cited first.
func (s Service) CitedWorks(ctx context.Context, cursor string, limit int) (view.List[Work], error) {
	page, err := graph.SourcesByCited.Page(ctx, s.Graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, string(graph.SourceCited))
	return view.List[Work]{Items: view.Each(page.Items, workOf), Next: page.Next}, err
}

// citingSentences leaves of a closed text a few short quotes about one work. Those about all its works would add up to whole sections.
func citingSentences(limited bool, citing *graph.Source, sentences []graph.CitingSentence, direction graph.Direction) []CitingSentence {
	const few = 3
	s := view.Visibility{Whole: !limited || !slices.ContainsFunc(sentences, func(sentence graph.CitingSentence) bool { return !citing.IsOpen(sentence.Anchor.Text) })}
	// Those that attribute a finding come first.
	sentences = slices.SortedStableFunc(slices.Values(sentences), func(a, b graph.CitingSentence) int { return b.Purpose.Weight() - a.Purpose.Weight() })
	if !s.Whole && direction == graph.Out {
		sentences = nil
	} else if !s.Whole {
		sentences = sentences[:min(len(sentences), few)]
	}
	return view.Each(sentences, func(sentence graph.CitingSentence) CitingSentence {
		return CitingSentence{Anchor: s.Anchor(sentence.Anchor), Purpose: sentence.Purpose, With: append([]string{}, sentence.With...)}
	})
}
