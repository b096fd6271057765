package questions

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/assist/general"
	"stemma/readings/assist/glossary"
	"stemma/readings/view"
	"stemma/segment/tex"
)

// ClaimQuestion asks who else speaks to a claim.
type ClaimQuestion struct {
	Claim view.ClaimSummary
	// Wording is the claim's general wording. It is empty if the claim cannot be understood without its source.
	Wording string
	// holders are the sources that already have an instance of it, with their versions and copies.
	holders []graph.Key
}

// QuestionOn words a claim so that other sources can be judged by it. It uses no model.
func (s Service) QuestionOn(ctx context.Context, key graph.Key) (ClaimQuestion, error) {
	claim, err := s.Graph.FindClaim(ctx, key)
	if err != nil {
		return ClaimQuestion{}, err
	}
	instances, err := readings.InstancesOf(ctx, s.Graph, claim.Key)
	if err != nil {
		return ClaimQuestion{}, err
	}
	slices.SortFunc(instances, graph.ByAge)
	held := graph.Keys(instances, func(i *graph.Instance) graph.Key { return i.Source })
	lookup, err := view.LoadLookup(ctx, s.Library, append(slices.Clone(held), claim.Key))
	if err != nil {
		return ClaimQuestion{}, err
	}
	q := ClaimQuestion{Claim: lookup.ClaimSummary(claim), holders: held}
	var names *glossary.Glossary
	if len(instances) > 0 {
		// The wording came from the first instance's source, and so did any names in it.
		source := lookup.Sources[instances[0].Source]
		if names, err = s.namesIn(ctx, source); err != nil {
			return q, err
		}
		same, err := s.SameWork(ctx, source)
		if err != nil {
			return q, err
		}
		q.holders = append(q.holders, same...)
	}
	if q.Wording = general.Wording(q.Claim.Wording, names); !claim.NeedsContext {
		q.Wording = cmp.Or(q.Wording, tex.Readable(q.Claim.Wording))
	}
	if understood, refusal := Understand(Question{Text: q.Wording}); refusal != nil || understood.Open {
		q.Wording = ""
	}
	return q, nil
}

func (s Service) namesIn(ctx context.Context, source *graph.Source) (*glossary.Glossary, error) {
	if source.CurrentText == "" {
		return &glossary.Glossary{}, nil
	}
	text, err := s.Blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return nil, err
	}
	return (&paper{source: source, text: text, seen: view.TextVisibility(s.Limited(ctx), source, source.CurrentText)}).glossary(), nil
}

// Rows is how many rows to ask for. It leaves room for those that Others drops.
func (q ClaimQuestion) Rows() int { return min(DefaultRows+len(graph.Distinct(q.holders)), MostRows) }

// Others leaves out of the question's table the works that already hold the claim.
func (q ClaimQuestion) Others(t Table) Table {
	t.Rows = slices.DeleteFunc(append([]Row{}, t.Rows...), func(row Row) bool { return slices.Contains(q.holders, row.Key) })
	t.Split = SplitOf(t.Rows)
	return t
}

// SameWork gives keys of which two sources share one if they are versions or copies of one work.
func (s Service) SameWork(ctx context.Context, source *graph.Source) ([]graph.Key, error) {
	same, _, err := s.sameWork(ctx, source)
	return same, err
}
