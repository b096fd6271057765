// Package view holds the shapes that the subjects' views share, and decides what a caller may see of a text.
// Stored records never go out as they are, so that the two formats can change apart. The JSON names are the API's.
package view

import (
	"stemma/graph"
	"stemma/readings"
	"stemma/segment/tex"
)

// List is one page of a list.
type List[T any] struct {
	Items []T    `json:"items" nullable:"false"`
	Next  string `json:"next" doc:"The cursor of the next page; empty on the last."`
}

// Person is an account as others see it.
type Person struct {
	Handle string `json:"handle"`
	Name   string `json:"name"`
	Model  bool   `json:"model,omitempty" doc:"The account is a model, and its work counts as suggestions."`
	Sample bool   `json:"sample,omitempty"`
	// Away is set for an account that cannot look after a claim now, which frees its claims for others.
	Away bool `json:"-"`
}

// PersonOf gives nil for no account.
func PersonOf(account *graph.Account) *Person {
	if account == nil {
		return nil
	}
	return &Person{Handle: account.Handle, Name: account.Name, Model: account.Model, Sample: account.Sample, Away: !readings.CanSteward(account)}
}

// Origin is the person or the program that made a record.
type Origin struct {
	Person  *Person `json:"person,omitempty"`
	Program string  `json:"program,omitempty"`
}

// Each maps a list, and never gives nil, which JSON would show as null.
func Each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// ClaimSummary is a claim as margins and lists show it.
type ClaimSummary struct {
	ID           graph.Key      `json:"id"`
	Wording      string         `json:"wording" doc:"Maths stands between \\( and \\), as TeX."`
	PlainWording string         `json:"plain_wording,omitempty" doc:"The wording with its TeX as plain text; absent if it has none."`
	NeedsContext bool           `json:"needs_context,omitempty" doc:"The extracted wording leans on words outside it, and wants rewording."`
	Kept         bool           `json:"kept,omitempty" doc:"It was kept from a question, and new sources are checked against it."`
	Status       graph.Status   `json:"status"`
	Outdated     bool           `json:"outdated,omitempty" doc:"The readings have changed since the assessment."`
	Dispute      graph.Key      `json:"dispute,omitempty" doc:"The open dispute of its assessment."`
	Standing     graph.Standing `json:"standing"`
	Origin       Origin         `json:"origin"`
	Steward      *Person        `json:"steward,omitempty"`
	Revision     string         `json:"revision" doc:"Send it with a rewording or an assessment, to be told of a conflicting one."`
}

// ClaimSummary shows a claim.
func (lookup Lookup) ClaimSummary(claim *graph.Claim) ClaimSummary {
	summary := ClaimSummary{
		ID: claim.Key, Wording: lookup.Wording(claim.Wording), Status: claim.Status, Outdated: claim.Outdated, Dispute: claim.Dispute, Standing: claim.Standing,
		Origin: lookup.Origin(claim.Origin), Steward: lookup.Person(claim.Steward), Revision: readings.ClaimRevision(claim), NeedsContext: claim.NeedsContext,
		Kept: claim.IsKept(),
	}
	if plain := tex.Readable(summary.Wording); plain != summary.Wording {
		summary.PlainWording = plain
	}
	return summary
}

// Contest says what disputes have made of a reading, an assessment or a link.
type Contest struct {
	Dispute graph.Key     `json:"dispute,omitempty" doc:"The open dispute of it."`
	Settled graph.Key     `json:"settled,omitempty" doc:"The dispute whose ruling holds for it."`
	Ruled   graph.Holding `json:"ruled,omitempty" doc:"The verdict that counts by that ruling; absent after a draw."`
}

// ContestOf shows a record's mark.
func ContestOf(mark graph.Contested) Contest {
	return Contest{Dispute: mark.Dispute, Settled: mark.Settled, Ruled: mark.Ruled}
}

// gravestCorrection leaves out those of a source's journal article.
func gravestCorrection(source *graph.Source) graph.CorrectionKind {
	for _, correction := range source.Corrections {
		if correction.Of == "" {
			return correction.Kind
		}
	}
	return ""
}

// SourceName is enough of a source to link to it.
type SourceName struct {
	ID         string               `json:"id"`
	Title      string               `json:"title" doc:"For reading, with any TeX as plain text. The facts have it as it was given."`
	Sample     bool                 `json:"sample,omitempty" doc:"One of the demo's invented papers."`
	Correction graph.CorrectionKind `json:"correction,omitempty" doc:"The gravest kind of correction that the work has had."`
}

// SourceNameOf names a source.
func SourceNameOf(source *graph.Source) SourceName {
	name := SourceName{ID: source.ID, Title: tex.Readable(source.Title), Sample: source.Sample, Correction: gravestCorrection(source)}
	if name.Title == "" {
		name.Title = source.ID
	}
	return name
}

// TrueFirst compares for a sort that puts true before false.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
