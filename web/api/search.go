package api

import (
	"context"
	"net/http"
	"time"

	"stemma/graph"
	"stemma/graph/verify"
	"stemma/readings"
	"stemma/search"
	"stemma/web/operations"
)

// SearchQuery is the input that hits and their counts share. A repeated filter admits any of its values.
type SearchQuery struct {
	InCollection
	Words      string   `query:"q" doc:"Words, \"phrases\" and -exclusions, a whole sentence, or an arXiv id or a DOI."`
	Source     string   `query:"source" doc:"Only hits in the source with this id."`
	Kind       []string `query:"kind,explode" doc:"Only hits of this kind: source, passage, claim or note."`
	SourceKind []string `query:"source_kind,explode" doc:"Only sources of this kind, such as preprint, article or news."`
	Author     []string `query:"author,explode" doc:"Only sources by this author: the whole name, or one part of it."`
	Year       []string `query:"year,explode" doc:"Only sources of this year."`
	Category   []string `query:"category,explode" doc:"Only sources in this category, such as cs.CL."`
	Retraction []string `query:"retraction,explode" doc:"Only sources with this: retracted, article_retracted, concern or none."`
	Status     []string `query:"status,explode" doc:"Only claims with this status."`
	Verdict    []string `query:"verdict,explode" doc:"Only claims and notes with this verdict by a person."`
	Stance     []string `query:"stance,explode" doc:"Only claims that a source takes this stance on, such as affirms or denies."`
	WordsOnly  bool     `query:"words_only" doc:"Go by the words alone, and not by their meaning."`
	Wait       int      `query:"wait" default:"2" minimum:"0" maximum:"600" doc:"The most seconds to wait for the index to take up earlier writes."`
}

func (in SearchQuery) search(limit int) operations.Search {
	return operations.Search{Words: in.Words, Source: in.Source, Collection: in.Collection, WordsOnly: in.WordsOnly, Limit: limit, Patience: time.Duration(in.Wait) * time.Second, Filters: search.Filters{
		search.FacetKind: in.Kind, search.FacetSourceKind: in.SourceKind, search.FacetAuthor: in.Author, search.FacetYear: in.Year,
		search.FacetCategory: in.Category, search.FacetRetraction: in.Retraction, search.FacetStatus: in.Status, search.FacetVerdict: in.Verdict,
		search.FacetStance: in.Stance,
	}}
}

type searchInput struct {
	SearchQuery
	PerSource int `query:"per_source" minimum:"0" maximum:"20" doc:"Group hits by source, and keep so many of each. The limit then counts sources."`
	Paging
}

type countsInput struct {
	SearchQuery
	Limit int `query:"limit" default:"20" minimum:"1" maximum:"500" doc:"The most values of each filter."`
}

func (a *api) searchRoutes() {
	handle(a, route{method: http.MethodGet, path: "/search", id: "search", summary: "Search sources, passages, claims and stewards' notes"},
		func(ctx context.Context, caller readings.Caller, in *searchInput) (operations.Results, error) {
			asked := in.search(in.Limit)
			asked.Cursor, asked.PerSource = in.Cursor, in.PerSource
			return a.Search(ctx, caller, asked)
		})
	handle(a, route{method: http.MethodGet, path: "/search/counts", id: "count-hits", summary: "Count a search's hits by each filter"},
		func(ctx context.Context, caller readings.Caller, in *countsInput) (operations.Counts, error) {
			return a.SearchCounts(ctx, caller, in.search(in.Limit))
		})
	handle(a, route{method: http.MethodPost, path: "/search/reindex", id: "reindex", summary: "Build the search index again", role: graph.RoleAdmin},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (operations.IndexSize, error) {
			return a.Reindex(ctx, caller)
		})
	handle(a, route{method: http.MethodPost, path: "/check", id: "check", summary: "Look for damage in the graph, the stored files and the index", role: graph.RoleAdmin},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (*verify.Report, error) {
			return a.Check(ctx, caller)
		})
}
