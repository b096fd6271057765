package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings/questions"
	"stemma/readings/view"
	"stemma/search"
)

// QuestionIndex lets questions use the search index, which package readings may not import.
type QuestionIndex struct{ *search.Index }

// Speaking gives the sources whose texts speak to some prose, the best first.
func (x QuestionIndex) Speaking(ctx context.Context, s questions.Search) ([]*graph.Source, error) {
	best, _, err := x.BestSources(ctx, search.Statement{Words: s.Words, Among: s.Among, OpenOnly: s.OpenOnly, Limit: s.Limit, PerSource: 1})
	return view.Each(best, func(found search.SourceSentences) *graph.Source { return found.Source }), err
}
