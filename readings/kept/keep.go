// Package kept is about questions that were kept as claims: keeping one, the rows that the program suggests for it,
// and people's decisions on those rows, which always win.
package kept

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/questions"
	"stemma/readings/view"
	"stemma/segment"
)

// Service keeps questions, shows their tables and takes decisions on their rows.
type Service struct{ readings.Library }

// Keeping is what makes a claim of a question.
type Keeping struct {
	// Table is one that this Stemma worked out, and never comes from a client. At is when the asking began.
	Table questions.Table
	At    graph.Time
	// Collection is the one that was asked, or empty for the whole library.
	Collection graph.Key
	// Steward looks after the claim, if nobody does yet. It may be nil.
	Steward *graph.Account
	// Similar are claims that may have the statement as their wording.
	Similar []graph.Key
}

// Keepable refuses a question that no claim can stand for.
func Keepable(table questions.Table) error {
	if table.Open {
		return readings.Invalid("statement", "Only a question that yes or no can answer is kept. Give a statement, such as “Exercise improves sleep.”")
	}
	return nil
}

// Keep gives the claim that has a table's statement, which it makes if there is none, and suggests the rows as its instances.
func (s Service) Keep(ctx context.Context, caller readings.Caller, sent Keeping) (key graph.Key, err error) {
	if err := Keepable(sent.Table); err != nil {
		return "", err
	}
	err = s.AsSteward(ctx, caller, func(tx *graph.Tx) error {
		claim, err := s.claimWorded(ctx, sent)
		if err != nil {
			return err
		}
		if claim == nil {
			claim = &graph.Claim{
				Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: sent.Table.Statement,
				Standing: graph.Suggested, Origin: graph.Origin{Account: tx.Actor}, Status: graph.Unassessed, Created: tx.Now,
			}
			tx.Log(graph.Event{Kind: graph.EventClaimMade, Value: claim.Wording, About: []graph.Key{claim.Key}})
		}
		question, err := Load(ctx, s.Graph, claim)
		if err != nil {
			return err
		}
		key = question.Standing.Key
		// Anyone may start the checks, which only suggest. Which sources they cover is then for the steward to say.
		if claim.IsKept() && readings.MayEdit(ctx, s.Graph, personBehind(caller, sent), question.Standing) != nil {
			return nil
		}
		question.markKept(tx, caller, sent)
		return question.suggestRows(ctx, tx, sent.Table)
	})
	return key, err
}

// personBehind is the caller, or the person whose assistant calls.
func personBehind(caller readings.Caller, sent Keeping) readings.Caller {
	if sent.Steward != nil {
		return readings.Caller{Account: sent.Steward}
	}
	return caller
}

// claimWorded finds a kept claim with the statement, or else one that a person has accepted. It gives nil if there is none.
func (s Service) claimWorded(ctx context.Context, sent Keeping) (*graph.Claim, error) {
	claims, err := graph.KeptClaims.All(ctx, s.Graph)
	if err != nil {
		return nil, err
	}
	similar, err := graph.LoadAll[graph.Claim](ctx, s.Graph, sent.Similar)
	if err != nil {
		return nil, err
	}
	for _, key := range sent.Similar {
		if claim := similar[key]; claim.Stands() && claim.Standing == graph.Accepted {
			claims = append(claims, claim)
		}
	}
	statement := fold(sent.Table.Statement)
	for _, claim := range claims {
		if fold(claim.Wording) == statement {
			return claim, nil
		}
	}
	return nil, nil //nolint:nilnil // a statement that is new is no error
}

var keyboards = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-", "—", "-")

// fold gives one spelling for statements that differ only in how they were typed. Signs stay: "<" is not ">".
func fold(statement string) string {
	words := strings.Fields(strings.ToLower(norm.NFKC.String(statement)))
	return strings.TrimRight(keyboards.Replace(strings.Join(words, " ")), ".!? ")
}

func (q *Question) markKept(tx *graph.Tx, caller readings.Caller, sent Keeping) {
	claim, standing := q.Claim, q.Standing
	changed := !claim.IsKept()
	switch {
	case changed:
		claim.KeptQuestion = graph.KeptQuestion{Question: sent.Table.Question, Kept: sent.At}
		if sent.Collection != "" {
			claim.Collections = []graph.Key{sent.Collection}
		}
	case len(claim.Collections) == 0 || slices.Contains(claim.Collections, sent.Collection):
	case sent.Collection == "":
		claim.Collections, changed = nil, true
	default:
		claim.Collections, changed = append(claim.Collections, sent.Collection), true
	}
	if standing.Standing != graph.Accepted && standing.Standing != caller.Standing() {
		standing.Standing, changed = caller.Standing(), true
	}
	if standing.Steward == "" && readings.CanSteward(sent.Steward) {
		standing.Steward, changed = sent.Steward.Key, true
	}
	if changed {
		tx.Put(claim, standing)
		tx.Log(graph.Event{Kind: graph.EventQuestionKept, Value: sent.Table.Question, About: []graph.Key{claim.Key}})
	}
}

func (q *Question) suggestRows(ctx context.Context, tx *graph.Tx, table questions.Table) error {
	sources, err := graph.LoadAll[graph.Source](ctx, q.graph, graph.Keys(table.Rows, func(row questions.Row) graph.Key { return row.Key }))
	if err != nil {
		return err
	}
	for i, row := range table.Rows {
		if source := sources[row.Key]; source != nil && !row.Pending && !row.Decided {
			found := questions.Finding{
				Stance: row.Stance, Conditions: row.Conditions, ByWords: table.ByWords,
				Anchors: view.Each(row.Quotes, func(quote questions.Quote) segment.Anchor { return quote.Anchor }),
			}
			if err := q.Suggest(ctx, tx, Suggestion{Source: source, Finding: found, Wording: q.Claim.Wording, order: i}); err != nil {
				return err
			}
		}
	}
	return nil
}
