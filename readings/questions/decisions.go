package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/assist/stance"
	"stemma/readings/view"
)

// decisions are the instances of the claim that has a statement's very wording.
type decisions struct {
	// kept is that claim, if a person has accepted it.
	kept     graph.Key
	bySource map[graph.Key][]recorded
}

// recorded is an instance, with its stance towards the statement as it was asked.
type recorded struct {
	*graph.Instance
	stance graph.Stance
}

// sameWording overlooks only case and the final stop, since a sign or a decimal point can change what is claimed.
func sameWording(a, b string) bool {
	return strings.EqualFold(strings.TrimRight(a, ". "), strings.TrimRight(b, ". "))
}

func (s Service) decisionsOn(ctx context.Context, statement string) (decisions, error) {
	const mostSimilar = 10
	d := decisions{bySource: map[graph.Key][]recorded{}}
	similar, err := s.Index.SimilarClaims(ctx, statement, mostSimilar)
	if err != nil || len(similar) == 0 {
		return d, err
	}
	family, _, err := s.Graph.Beneath(ctx, similar)
	if err != nil {
		return d, err
	}
	family = graph.Distinct(append(similar, family...))
	claims, err := graph.LoadClaims(ctx, s.Graph, family)
	if err != nil {
		return d, err
	}
	// It is true for a standing claim that is worded as the statement's denial.
	denials := map[graph.Key]bool{}
	for _, key := range family {
		if claim := claims[key]; claim == nil || !sameWording(claim.Wording, statement) {
			continue
		}
		if standing, opposite := claims.Standing(key); standing.Stands() {
			if denials[standing.Key] = opposite; standing.Standing == graph.Accepted {
				d.kept = cmp.Or(d.kept, standing.Key)
			}
		}
	}
	for _, key := range family {
		standing, _ := claims.Standing(key)
		if standing == nil {
			continue
		}
		denial, same := denials[standing.Key]
		if !same {
			continue
		}
		all, err := graph.InstancesByClaim.All(ctx, s.Graph, string(key))
		if err != nil {
			return d, err
		}
		for _, instance := range all {
			if instance.Lapsed {
				continue // the program took it back, and no person
			}
			_, side := claims.Stated(instance)
			if denial {
				side = side.Reversed()
			}
			d.bySource[instance.Source] = append(d.bySource[instance.Source], recorded{instance, side})
		}
	}
	return d, nil
}

// accepted gives the instances that people accepted as a source's own finding.
func (d decisions) accepted(source graph.Key) []recorded {
	return slices.DeleteFunc(slices.Clone(d.bySource[source]), func(r recorded) bool { return r.Standing != graph.Accepted || r.Voice != graph.Own })
}

func (d decisions) has(source graph.Key) bool { return len(d.accepted(source)) > 0 }

// rulesOut reports whether people dismissed all that was recorded of a source, or found it to be someone else's result.
func (d decisions) rulesOut(source graph.Key) bool {
	all := d.bySource[source]
	return len(all) > 0 && !d.has(source) && !slices.ContainsFunc(all, func(r recorded) bool { return r.Standing == graph.Suggested })
}

// fill puts people's decision in a row, and reports whether there is one.
func (d decisions) fill(row *Row, p *paper, limited bool) bool {
	accepted := d.accepted(p.source.Key)
	if len(accepted) == 0 {
		if at := slices.IndexFunc(d.bySource[p.source.Key], func(r recorded) bool { return r.Standing == graph.Suggested }); at >= 0 {
			row.Instance = d.bySource[p.source.Key][at].Key
		}
		return false
	}
	row.Instance, row.Decided, row.Confidence, row.AbstractOnly, row.Quotes = accepted[0].Key, true, 1, false, []Quote{}
	sides := map[graph.Stance]bool{}
	for _, r := range accepted {
		sides[r.stance], row.Conditions = true, cmp.Or(row.Conditions, r.Conditions)
		if anchor, found := r.AnchorIn(p.source.CurrentText); found {
			row.Quotes = append(row.Quotes, p.quote(anchor))
		} else {
			row.Quotes = append(row.Quotes, Quote{Text: view.QuoteVisibility(limited, p.source, r.Quote, r.Anchors).Quote(r.Quote)})
		}
	}
	switch {
	case sides[graph.Qualifies] || sides[graph.Affirms] && sides[graph.Denies]:
		row.Stance = stance.Mixed
	case sides[graph.Affirms]:
		row.Stance = stance.Affirms
	case sides[graph.Denies]:
		row.Stance = stance.Denies
	default:
		row.Stance = stance.Unsure
	}
	return true
}
