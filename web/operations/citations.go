package operations

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/sources"
	"stemma/segment"
)

// MaxFetchedReferences bounds what one request sets going.
const MaxFetchedReferences = 500

// FetchWork asks for a cited work by the id or address that its references give.
func (s *Site) FetchWork(ctx context.Context, caller readings.Caller, id string) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) {
		work, err := s.Graph.FindWork(ctx, id)
		if err != nil {
			return nil, err
		}
		if work.FetchRef() == "" {
			return nil, fmt.Errorf("%q %w: no reference gives an arXiv id, a DOI or a link for it; add its file", cmp.Or(work.Title, work.ID), intake.ErrBadRef)
		}
		return s.Pipeline.Intake.AddRef(ctx, caller.Key(), work.FetchRef())
	})
}

// FetchedReferences is what came of asking for a source's references.
type FetchedReferences struct {
	Items       []background.Submission `json:"items" nullable:"false"`
	Left        int                     `json:"left" doc:"Missing works that the limit kept out. Ask again for those."`
	Unfetchable int                     `json:"unfetchable" doc:"Missing works for which no reference gives an id or a usable link."`
}

// FetchReferences asks for up to limit of the works that a source cites and Stemma lacks.
func (s *Site) FetchReferences(ctx context.Context, caller readings.Caller, id string, limit int) (fetched FetchedReferences, err error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return fetched, err
	}
	if limit < 1 || limit > MaxFetchedReferences {
		return fetched, NewProblem(http.StatusUnprocessableEntity, fmt.Sprintf("The limit must be a number from 1 to %d.", MaxFetchedReferences))
	}
	missing, unfetchable, err := s.missingReferences(ctx, id)
	if err != nil {
		return fetched, err
	}
	if s.Offline && len(missing) > 0 {
		return fetched, fmt.Errorf("the references %w: they have to be fetched, and Stemma runs with --offline", intake.ErrBadRef)
	}
	var records []*graph.Submission
	for ; len(missing) > 0 && len(records) < limit; missing = missing[1:] {
		switch record, err := s.Pipeline.Intake.AddRef(ctx, caller.Key(), missing[0]); {
		case errors.Is(err, intake.ErrBadRef):
			unfetchable++
		case err != nil:
			return fetched, err
		default:
			records = append(records, record)
		}
	}
	items, err := s.showAll(ctx, records...)
	return FetchedReferences{Items: items, Left: len(missing), Unfetchable: unfetchable}, err
}

// missingReferences gives the ids and addresses of the works that a source cites and Stemma lacks, in the order to fetch them.
// What was asked for before comes last, so that asking again moves on, past failures too. What was removed is left out.
func (s *Site) missingReferences(ctx context.Context, id string) (refs []string, unfetchable int, err error) {
	if err := s.Followers.Derived.CatchUp(ctx); err != nil {
		return nil, 0, err
	}
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return nil, 0, err
	}
	citations, err := s.Sources.Bibliography(ctx, source)
	if err != nil {
		return nil, 0, err
	}
	slices.SortStableFunc(citations, func(a, b sources.Citation) int {
		return cmp.Or(fetchRank(a)-fetchRank(b), b.CitedBy-a.CitedBy, b.SentenceCount-a.SentenceCount)
	})
	for _, citation := range citations {
		if !citation.Stored && citation.FetchFrom == "" {
			unfetchable++
		} else if !citation.Stored && !slices.Contains(refs, citation.FetchFrom) {
			if removed, err := s.Graph.WasRemoved(ctx, citation.FetchFrom); err != nil {
				return nil, 0, err
			} else if !removed {
				refs = append(refs, citation.FetchFrom)
			}
		}
	}
	fresh, asked, err := s.Pipeline.Intake.Unasked(ctx, refs)
	return append(fresh, asked...), unfetchable, err
}

// fetchRank puts ids before links, which often lead to software or a home page.
func fetchRank(citation sources.Citation) int {
	if segment.IsWebAddress(citation.FetchFrom) {
		return 1
	}
	return 0
}
