package claims

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/alarms"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// ClaimSummaries reads the claims that stand for some keys, each once, in that order.
func (s Service) ClaimSummaries(ctx context.Context, keys []graph.Key) ([]view.ClaimSummary, error) {
	lookup, err := view.LoadLookup(ctx, s.Library, keys)
	summaries := []view.ClaimSummary{}
	for _, key := range keys {
		claim, _ := lookup.Claims.Standing(key)
		if claim != nil && !slices.ContainsFunc(summaries, func(seen view.ClaimSummary) bool { return seen.ID == claim.Key }) {
			summaries = append(summaries, lookup.ClaimSummary(claim))
		}
	}
	return summaries, err
}

// Claim is a claim with all that bears on it, its duplicates' part included.
type Claim struct {
	view.ClaimSummary
	Assessments []Assessment         `json:"assessments" nullable:"false" doc:"The latest first."`
	Instances   []instances.Instance `json:"instances" nullable:"false"`
	Totals      instances.Totals     `json:"totals"`
	Alarms      alarms.Alarms        `json:"alarms" doc:"The corrections and overstated findings that it rests on."`
	Duplicates  []Duplicate          `json:"duplicates" nullable:"false" doc:"The claims that were merged into this one."`
	Matches     []Match              `json:"matches" nullable:"false" doc:"Claims that may say the same or the opposite, and wait for a person's answer."`
	Relations   []Relation           `json:"relations" nullable:"false"`
	Narrower    Narrower             `json:"narrower"`
}

// Assessment is a steward's answer to whether a claim is true.
type Assessment struct {
	ID      graph.Key    `json:"id"`
	Current bool         `json:"current"`
	Steward *view.Person `json:"steward"`
	Status  graph.Status `json:"status"`
	view.Contest
	Reasoning string     `json:"reasoning" doc:"Markdown."`
	Wording   string     `json:"wording" doc:"The wording that was assessed."`
	Created   graph.Time `json:"created"`
}

// ShowAssessment shows an assessment of a claim.
func ShowAssessment(lookup view.Lookup, record *graph.Assessment, claim *graph.Claim) Assessment {
	return Assessment{
		ID: record.Key, Current: record.Key == claim.Assessment, Steward: lookup.Person(record.Steward), Status: record.Status,
		Contest: view.ContestOf(record.Contested), Reasoning: record.Reasoning, Wording: lookup.Wording(record.Wording), Created: record.Created,
	}
}

// Duplicate is a claim that was merged into another.
type Duplicate struct {
	view.ClaimSummary
	Opposite bool   `json:"opposite,omitempty" doc:"It is worded as the denial."`
	MergedBy string `json:"merged_by,omitempty" doc:"The program that merged it, if no person did."`
}

// Claim reads the claim that stands for a key.
func (s Service) Claim(ctx context.Context, key graph.Key) (claim Claim, err error) {
	family, err := readings.ClaimFamily(ctx, s.Graph, key)
	if err != nil {
		return claim, err
	}
	assessments, err := graph.Asserting[graph.Assessment](ctx, s.Graph, family, graph.EdgeAssesses)
	if err != nil {
		return claim, err
	}
	lookup, err := view.LoadLookup(ctx, s.Library, slices.Concat(family, graph.Keys(assessments, func(a *graph.Assessment) graph.Key { return a.Steward })))
	if err != nil {
		return claim, err
	}
	record := lookup.Claims[family[0]]
	claim.ClaimSummary = lookup.ClaimSummary(record)
	claim.Duplicates = view.Each(family[1:], func(key graph.Key) Duplicate {
		_, opposite := lookup.Claims.Standing(key)
		return Duplicate{ClaimSummary: lookup.ClaimSummary(lookup.Claims[key]), Opposite: opposite, MergedBy: lookup.Claims[key].MergedBy}
	})
	slices.SortFunc(assessments, func(a, b *graph.Assessment) int { return cmp.Compare(b.Created, a.Created) })
	claim.Assessments = view.Each(assessments, func(a *graph.Assessment) Assessment { return ShowAssessment(lookup, a, record) })
	if claim.Instances, err = s.shownInstances(ctx, family); err != nil {
		return claim, err
	}
	claim.Totals = instances.TotalsOf(claim.Instances)
	if claim.Alarms, err = alarms.OnClaim(ctx, s.Library, record); err != nil {
		return claim, err
	}
	if claim.Matches, err = s.openMatches(ctx, record.Key); err != nil {
		return claim, err
	}
	if claim.Relations, err = s.relations(ctx, family); err != nil {
		return claim, err
	}
	claim.Narrower, err = s.narrower(ctx, family, claim.Instances)
	return claim, err
}

// shownInstances lists the instances of some claims, oldest first, without the dismissed ones.
func (s Service) shownInstances(ctx context.Context, claims []graph.Key) ([]instances.Instance, error) {
	records, err := graph.Asserting[graph.Instance](ctx, s.Graph, claims, graph.EdgeInstanceOf)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(records, func(a, b *graph.Instance) int { return cmp.Compare(a.Created, b.Created) })
	return instances.Show(ctx, s.Library, records)
}

// Stewards lists the people who can look after a claim, by name.
func (s Service) Stewards(ctx context.Context) (people []view.Person, err error) {
	for _, role := range []graph.Role{graph.RoleSteward, graph.RoleAdmin} {
		accounts, err := graph.AccountsByRole.All(ctx, s.Graph, string(role))
		if err != nil {
			return nil, err
		}
		for _, account := range accounts {
			if readings.CanSteward(account) {
				people = append(people, *view.PersonOf(account))
			}
		}
	}
	slices.SortFunc(people, func(a, b view.Person) int { return strings.Compare(a.Name, b.Name) })
	return people, nil
}
