package disagreements

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/readings/assist/disagree"
	"stemma/readings/view"
)

// comparedText is all that a search depends on of one source.
type comparedText struct {
	source graph.Key
	hash   string
	// work is the same for sources with one title, which are taken for twins even before they are linked.
	work  string
	whole bool
}

// searchOf gives the search of these sources, which it starts if there is none.
func (s *Service) searchOf(scope graph.Key, sources []*graph.Source, limited bool) *run {
	var texts []comparedText
	for _, source := range sources {
		if source.CurrentText != "" {
			whole := view.TextVisibility(limited, source, source.CurrentText).Whole
			texts = append(texts, comparedText{source.Key, source.CurrentText, cmp.Or(graph.Letters(source.Title), string(source.Key)), whole})
		}
	}
	return s.runs.ensure(runKey{scope, limited}, texts, s.Ready != nil && s.Ready(), s.search)
}

// search counts reading the texts as one half of the work, and judging as the other.
func (s *Service) search(ctx context.Context, texts []comparedText, progress func(percent int)) (disagree.Result, error) {
	const half = 50
	papers := make([]disagree.Paper, len(texts))
	for i, compared := range texts {
		text, err := s.Blobs.Text(ctx, compared.hash)
		if errors.Is(err, blob.ErrMissing) || errors.Is(err, blob.ErrDamaged) {
			continue // It was removed meanwhile, or is for `check` to report.
		} else if err := cmp.Or(err, ctx.Err()); err != nil {
			return disagree.Result{}, fmt.Errorf("find disagreements: %w", err)
		}
		papers[i] = disagree.Paper{Work: compared.work, Findings: disagree.FindingsOf(text, compared.whole)}
		progress(half * (i + 1) / len(texts))
	}
	// More are kept than are listed, since twins and dismissed sentences drop out on reading.
	return disagree.Find(ctx, s.Reader, papers, disagree.MostJudged, func(done, of int) { progress(half + half*done/of) })
}
