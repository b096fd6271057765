package operations

import (
	"context"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disagreements"
	"stemma/readings/questions"
)

// WhereTheyDisagree lists the disagreements in a collection, or in the whole library if none is named.
func (s *Site) WhereTheyDisagree(ctx context.Context, collection string, patience time.Duration) (disagreements.Disagreements, error) {
	var scope graph.Key
	if collection != "" {
		found, err := s.Collections.Find(ctx, collection)
		if err != nil {
			return disagreements.Disagreements{}, err
		}
		scope = found.Key
	}
	among, err := s.Collections.Sources(ctx, string(scope))
	if err != nil {
		return disagreements.Disagreements{}, err
	}
	return s.Disagreements.List(ctx, scope, among, patience)
}

// WhoElse asks a claim's general wording of the sources that do not hold the claim. It is limited and remembered as Ask is.
func (s *Site) WhoElse(ctx context.Context, caller readings.Caller, q questions.ClaimQuestion, collection string, progress func(Answer)) (Answer, error) {
	if q.Wording == "" {
		return Answer{}, readings.Invalid("claim", "This claim is no short statement that stands without its source, so other sources cannot be judged by it. Reword it, or ask it in your own words.")
	}
	others := func(answer Answer) Answer {
		answer.Table = q.Others(answer.Table)
		return answer
	}
	var report func(Answer)
	if progress != nil {
		report = func(answer Answer) { progress(others(answer)) }
	}
	answer, err := s.Ask(ctx, caller, Asking{Question: q.Wording, Collection: collection, Limit: q.Rows(), Patience: SearchPatience}, report)
	return others(answer), err
}
