package view

import (
	"context"

	"stemma/graph"
)

// Reviews are a source's requests, examinations and findings, oldest first.
type Reviews struct {
	Requests     []Request     `json:"requests" nullable:"false"`
	Examinations []Examination `json:"examinations" nullable:"false"`
	Findings     []Finding     `json:"findings" nullable:"false" doc:"Those that have not been withdrawn."`
	Totals       ReviewTotals  `json:"totals"`
}

// ReviewTotals sum up a source's reviews and examinations.
type ReviewTotals struct {
	Reviews          int `json:"reviews" doc:"Examinations that have met a request."`
	Waiting          int `json:"waiting" doc:"Requests that no one has taken up."`
	UnderWay         int `json:"under_way" doc:"Requests that a steward has taken up."`
	Declined         int `json:"declined"`
	OpenExaminations int `json:"open_examinations"`
	CitingClaims     int `json:"citing_claims" doc:"Claims with a person's current reading that cites a finding which stands."`
}

// Request asks for a review of a document.
type Request struct {
	ID          graph.Key          `json:"id"`
	Source      SourceName         `json:"source"`
	By          *Person            `json:"by"`
	Brief       string             `json:"brief"`
	Facets      []graph.Facet      `json:"facets" nullable:"false"`
	State       graph.RequestState `json:"state"`
	Steward     *Person            `json:"steward,omitempty" doc:"Who took it up, met it or declined it."`
	Examination graph.Key          `json:"examination,omitempty" doc:"The one that is under way, or that met it."`
	Reason      string             `json:"reason,omitempty" doc:"Why it was declined."`
	Created     graph.Time         `json:"created"`
}

// Request reads one request.
func (r *Reader) Request(ctx context.Context, key graph.Key) (Request, error) {
	record, err := graph.Load[graph.Request](ctx, r.graph, key)
	if err != nil {
		return Request{}, err
	}
	rel, err := r.relate(ctx, []graph.Key{record.Source, record.By, record.Steward})
	if err != nil {
		return Request{}, err
	}
	return rel.reviewRequest(record), nil
}

func (rel related) reviewRequest(record *graph.Request) Request {
	return Request{
		ID: record.Key, Source: sourceName(rel.sources[record.Source]), By: rel.person(record.By),
		Brief: record.Brief, Facets: append([]graph.Facet{}, record.Facets...), State: record.State,
		Steward: rel.person(record.Steward), Examination: record.Examination, Reason: record.Reason, Created: record.Created,
	}
}

// SourceReviews reads a source's requests, examinations and findings.
func (r *Reader) SourceReviews(ctx context.Context, id string) (Reviews, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return Reviews{}, err
	}
	return r.reviews(ctx, source)
}

func (r *Reader) reviews(ctx context.Context, source *graph.Source) (Reviews, error) {
	requests, err := graph.RequestsBySource.All(ctx, r.graph, string(source.Key))
	if err != nil {
		return Reviews{}, err
	}
	examinations, err := graph.ExaminationsBySource.All(ctx, r.graph, string(source.Key))
	if err != nil {
		return Reviews{}, err
	}
	var named []graph.Key
	for _, request := range requests {
		named = append(named, request.Source, request.By, request.Steward)
	}
	work, err := r.loadExamined(ctx, examinations, named...)
	if err != nil {
		return Reviews{}, err
	}
	reviews := Reviews{Requests: each(requests, work.reviewRequest), Examinations: each(examinations, work.examination), Findings: []Finding{}}
	for _, examination := range reviews.Examinations {
		reviews.Findings = append(reviews.Findings, examination.Findings...)
	}
	reviews.Totals = reviews.total()
	return reviews, nil
}

func (r Reviews) total() ReviewTotals {
	states, answers, claims := map[graph.RequestState]int{}, map[graph.Key]bool{}, map[graph.Key]bool{}
	for _, request := range r.Requests {
		if states[request.State]++; request.State == graph.RequestMet {
			answers[request.Examination] = true
		}
	}
	for _, finding := range r.Findings {
		for _, citing := range finding.CitedBy {
			if citing.State == graph.ReadingCurrent && citing.Standing == graph.Accepted {
				claims[citing.Claim.ID] = true
			}
		}
	}
	totals := ReviewTotals{
		Reviews: len(answers), CitingClaims: len(claims),
		Waiting: states[graph.RequestOpen], UnderWay: states[graph.RequestTaken], Declined: states[graph.RequestDeclined],
	}
	for _, examination := range r.Examinations {
		if examination.State == graph.ExaminationOpen {
			totals.OpenExaminations++
		}
	}
	return totals
}
