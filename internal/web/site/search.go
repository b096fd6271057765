package site

import (
	"context"
	"strings"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
	"stemma/internal/search"
)

// Search is a question to the index.
type Search struct {
	Words string
	Kind  search.Kind
	// Source is the id of the one source to search, if any.
	Source string
	Cursor string
	Limit  int
}

// Results are a page of hits, the best first.
type Results struct {
	view.List[Hit]
	Total int `json:"total"`
}

// Hit is one thing that was found.
type Hit struct {
	Kind       search.Kind          `json:"kind" doc:"source, passage, claim or note."`
	Source     string               `json:"source" doc:"The source's id."`
	Title      string               `json:"title" doc:"The source's title."`
	Correction graph.CorrectionKind `json:"correction,omitempty" doc:"The gravest kind of correction that the source has had."`
	Passage    string               `json:"passage,omitempty"`
	Claim      graph.Key            `json:"claim,omitempty"`
	Instance   graph.Key            `json:"instance,omitempty"`
	Snippet    []Fragment           `json:"snippet" nullable:"false"`
}

// Text gives the snippet as plain text.
func (h Hit) Text() string {
	var text strings.Builder
	for _, fragment := range h.Snippet {
		text.WriteString(fragment.Text)
	}
	return text.String()
}

// Fragment is a run of plain text in a snippet.
type Fragment struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// Search finds sources, passages, claims and stewards' notes.
func (s *Site) Search(ctx context.Context, _ readings.Caller, asked Search) (Results, error) {
	var in readings.Input
	query := search.Query{Words: in.Line("query", asked.Words), Kind: asked.Kind, Cursor: asked.Cursor, Limit: asked.Limit}
	if s.Views.Limited(ctx) {
		query.OpenOnly, query.MaxWording = true, view.ShortQuote
	}
	if asked.Kind != "" {
		readings.OneOf(&in, "kind", asked.Kind, []search.Kind{search.KindSource, search.KindPassage, search.KindClaim, search.KindNote})
	}
	if err := in.Err(); err != nil {
		return Results{}, err
	}
	if asked.Source != "" {
		source, err := s.Graph.FindSource(ctx, asked.Source)
		if err != nil {
			return Results{}, err
		}
		query.Source = source.Key
	}
	found, err := s.Index.Search(ctx, query)
	if err != nil {
		return Results{}, err
	}
	names, err := s.Views.SourceNames(ctx, graph.Keys(found.Hits, func(hit search.Hit) graph.Key { return hit.Source }))
	results := Results{List: view.List[Hit]{Items: make([]Hit, len(found.Hits)), Next: found.Next}, Total: found.Total}
	for i, hit := range found.Hits {
		snippet := make([]Fragment, len(hit.Snippet))
		for j, fragment := range hit.Snippet {
			snippet[j] = Fragment(fragment)
		}
		results.Items[i] = Hit{
			Kind: hit.Kind, Source: names[hit.Source].ID, Title: names[hit.Source].Title, Correction: names[hit.Source].Correction,
			Passage: hit.Passage, Claim: hit.Claim, Instance: hit.Instance, Snippet: snippet,
		}
	}
	return results, err
}
