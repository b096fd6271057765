package view

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
	"stemma/segment/tex"
)

// ClaimSummary is a claim as margins and lists show it.
type ClaimSummary struct {
	ID           graph.Key      `json:"id"`
	Wording      string         `json:"wording" doc:"Maths stands between \\( and \\), as TeX."`
	PlainWording string         `json:"plain_wording,omitempty" doc:"The wording with its TeX as plain text; absent if it has none."`
	NeedsContext bool           `json:"needs_context,omitempty" doc:"The extracted wording leans on words outside it, and wants rewording."`
	Status       graph.Status   `json:"status"`
	Outdated     bool           `json:"outdated,omitempty" doc:"The readings have changed since the assessment."`
	Dispute      graph.Key      `json:"dispute,omitempty" doc:"The open dispute of its assessment."`
	Standing     graph.Standing `json:"standing"`
	Origin       Origin         `json:"origin"`
	Steward      *Person        `json:"steward,omitempty"`
	Revision     string         `json:"revision" doc:"Send it with a rewording or an assessment, to be told of a conflicting one."`
}

func (rel related) claimSummary(claim *graph.Claim) ClaimSummary {
	summary := ClaimSummary{
		ID: claim.Key, Wording: rel.wording(claim.Wording), Status: claim.Status, Outdated: claim.Outdated, Dispute: claim.Dispute, Standing: claim.Standing,
		Origin: rel.origin(claim.Origin), Steward: rel.person(claim.Steward), Revision: readings.ClaimRevision(claim), NeedsContext: claim.NeedsContext,
	}
	if plain := tex.Readable(summary.Wording); plain != summary.Wording {
		summary.PlainWording = plain
	}
	return summary
}

// ClaimSummaries reads the claims that stand for some keys, each once, in that order.
func (r *Reader) ClaimSummaries(ctx context.Context, keys []graph.Key) ([]ClaimSummary, error) {
	rel, err := r.relate(ctx, keys)
	summaries := []ClaimSummary{}
	for _, key := range keys {
		claim, _ := rel.claims.Standing(key)
		if claim != nil && !slices.ContainsFunc(summaries, func(seen ClaimSummary) bool { return seen.ID == claim.Key }) {
			summaries = append(summaries, rel.claimSummary(claim))
		}
	}
	return summaries, err
}

// Claim is a claim with all that bears on it, its duplicates' part included.
type Claim struct {
	ClaimSummary
	Assessments []Assessment `json:"assessments" nullable:"false" doc:"The latest first."`
	Instances   []Instance   `json:"instances" nullable:"false"`
	Totals      Totals       `json:"totals"`
	Alarms      Alarms       `json:"alarms" doc:"The corrections and overstated findings that it rests on."`
	Duplicates  []Duplicate  `json:"duplicates" nullable:"false" doc:"The claims that were merged into this one."`
	Matches     []Match      `json:"matches" nullable:"false" doc:"Claims that may say the same or the opposite, and wait for a person's answer."`
	Relations   []Relation   `json:"relations" nullable:"false"`
	Narrower    Narrower     `json:"narrower"`
}

// Assessment is a steward's answer to whether a claim is true.
type Assessment struct {
	ID      graph.Key    `json:"id"`
	Current bool         `json:"current"`
	Steward *Person      `json:"steward"`
	Status  graph.Status `json:"status"`
	Contest
	Reasoning string     `json:"reasoning" doc:"Markdown."`
	Wording   string     `json:"wording" doc:"The wording that was assessed."`
	Created   graph.Time `json:"created"`
}

func (rel related) assessment(record *graph.Assessment, claim *graph.Claim) Assessment {
	return Assessment{
		ID: record.Key, Current: record.Key == claim.Assessment, Steward: rel.person(record.Steward), Status: record.Status,
		Contest: contestOf(record.Contested), Reasoning: record.Reasoning, Wording: rel.wording(record.Wording), Created: record.Created,
	}
}

// Duplicate is a claim that was merged into another.
type Duplicate struct {
	ClaimSummary
	Opposite bool   `json:"opposite,omitempty" doc:"It is worded as the denial."`
	MergedBy string `json:"merged_by,omitempty" doc:"The program that merged it, if no person did."`
}

// family lists a claim's own key and those of the claims merged into it.
func (r *Reader) family(ctx context.Context, key graph.Key) ([]graph.Key, error) {
	claim, err := r.graph.FindClaim(ctx, key)
	if err != nil {
		return nil, err
	}
	keys, _, err := r.graph.Beneath(ctx, []graph.Key{claim.Key})
	return keys, err
}

// Claim reads the claim that stands for a key.
func (r *Reader) Claim(ctx context.Context, key graph.Key) (claim Claim, err error) {
	family, err := r.family(ctx, key)
	if err != nil {
		return claim, err
	}
	assessments, err := graph.Asserting[graph.Assessment](ctx, r.graph, family, graph.EdgeAssesses)
	if err != nil {
		return claim, err
	}
	rel, err := r.relate(ctx, slices.Concat(family, graph.Keys(assessments, func(a *graph.Assessment) graph.Key { return a.Steward })))
	if err != nil {
		return claim, err
	}
	record := rel.claims[family[0]]
	claim.ClaimSummary = rel.claimSummary(record)
	claim.Duplicates = each(family[1:], func(key graph.Key) Duplicate {
		_, opposite := rel.claims.Standing(key)
		return Duplicate{ClaimSummary: rel.claimSummary(rel.claims[key]), Opposite: opposite, MergedBy: rel.claims[key].MergedBy}
	})
	slices.SortFunc(assessments, func(a, b *graph.Assessment) int { return cmp.Compare(b.Created, a.Created) })
	claim.Assessments = each(assessments, func(a *graph.Assessment) Assessment { return rel.assessment(a, record) })
	if claim.Instances, err = r.instancesOf(ctx, family); err != nil {
		return claim, err
	}
	claim.Totals = total(claim.Instances)
	if claim.Alarms, err = r.claimAlarms(ctx, record); err != nil {
		return claim, err
	}
	if claim.Matches, err = r.openMatches(ctx, record.Key); err != nil {
		return claim, err
	}
	if claim.Relations, err = r.relations(ctx, family); err != nil {
		return claim, err
	}
	claim.Narrower, err = r.narrower(ctx, family, claim.Instances)
	return claim, err
}

// instancesOf lists the instances of some claims, oldest first, without the dismissed ones.
func (r *Reader) instancesOf(ctx context.Context, claims []graph.Key) ([]Instance, error) {
	records, err := graph.Asserting[graph.Instance](ctx, r.graph, claims, graph.EdgeInstanceOf)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(records, func(a, b *graph.Instance) int { return cmp.Compare(a.Created, b.Created) })
	return r.withReadings(ctx, records)
}

const maxTextsForMaths = 8

// MathsPassages reads the passages from which a page can draw the maths of some instances, by instance.
func (r *Reader) MathsPassages(ctx context.Context, instances []Instance) (map[graph.Key]segment.Passage, error) {
	passages := map[graph.Key]segment.Passage{}
	for _, instance := range instances {
		hasMaths := strings.ContainsAny(instance.Quote+instance.Claim.Wording, `\^_`)
		if !hasMaths || instance.Anchor == nil || len(passages) == maxTextsForMaths {
			continue
		}
		text, err := r.Text(ctx, instance.Source.ID)
		if err != nil {
			return nil, err
		}
		for _, passage := range text.Passages {
			if passage.ID == instance.Anchor.Passage && text.Summary.Hash == instance.Anchor.Text {
				passages[instance.ID] = passage
			}
		}
	}
	return passages, nil
}
