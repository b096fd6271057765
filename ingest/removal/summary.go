package removal

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Summary says what goes with a source.
type Summary struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Merged []string `json:"merged" nullable:"false" doc:"The ids of the sources that were merged into it, and go with it."`

	Texts        int `json:"texts" doc:"Each goes with its stored copy, unless another source has the same."`
	Instances    int `json:"instances"`
	Claims       int `json:"claims" doc:"Those that no other source states."`
	Assessments  int `json:"assessments" doc:"Of those claims."`
	Readings     int `json:"readings" doc:"Revised and withdrawn ones too."`
	Links        int `json:"links" doc:"Lineage links from it and to it."`
	Disputes     int `json:"disputes"`
	Requests     int `json:"requests"`
	Examinations int `json:"examinations"`
	Findings     int `json:"findings"`

	Reworded int `json:"reworded_claims" doc:"Claims in its words that other sources state. They stay, in other words."`
	CitedBy  int `json:"cited_by" doc:"The sources that cite it. They stay."`

	Refusal string `json:"refusal,omitempty" doc:"Why the caller may not remove it."`
}

// Count is how many records of one kind go. Noun is in the singular.
type Count struct {
	Noun string
	N    int
}

// Counts lists the kinds of record of which any go.
func (s Summary) Counts() []Count {
	return slices.DeleteFunc([]Count{
		{"text", s.Texts}, {"instance", s.Instances}, {"claim", s.Claims}, {"assessment", s.Assessments}, {"reading", s.Readings},
		{"lineage link", s.Links}, {"dispute", s.Disputes}, {"review request", s.Requests}, {"examination", s.Examinations}, {"finding", s.Findings},
	}, func(count Count) bool { return count.N == 0 })
}

func (p *plan) summary() Summary {
	gone := map[graph.Label]int{}
	for key := range p.gone {
		gone[key.Label()]++
	}
	source := p.sources[0]
	s := Summary{
		ID: source.ID, Title: source.Title, Merged: []string{}, Texts: len(source.Texts), Instances: gone[graph.LabelInstance],
		Claims: gone[graph.LabelClaim], Assessments: gone[graph.LabelAssessment], Readings: gone[graph.LabelReading],
		Links: gone[graph.LabelLink], Disputes: gone[graph.LabelDispute], Requests: gone[graph.LabelRequest],
		Examinations: gone[graph.LabelExamination], Findings: gone[graph.LabelFinding], Reworded: len(p.reworded), CitedBy: int(source.Cited),
	}
	for _, merged := range p.sources[1:] {
		s.Merged = append(s.Merged, merged.ID)
	}
	return s
}

// refusal says why the caller may not remove the source, or "". An admin may, and so may the person who added
// it, while no other person has worked on it or on anything that would go or change with it.
func (p *plan) refusal(ctx context.Context, caller readings.Caller) (string, error) {
	switch {
	case caller.Account != nil && caller.Account.Model:
		return "Only a person can remove a source.", nil
	case caller.Is(graph.RoleAdmin):
		return "", nil
	}
	about := slices.Concat(p.sourceKeys(), slices.Collect(maps.Keys(p.gone)), p.reworded)
	events, err := p.graph.EventsAbout(ctx, about...)
	if err != nil {
		return "", err
	}
	// adders has who brought each of the sources. A steward must not become the adder by merging or detaching.
	adders := map[graph.Key]graph.Key{}
	var actors []graph.Key
	for _, event := range events {
		switch subject := event.Subject(graph.LabelSource); {
		case event.Kind == graph.EventSourceRemoved && subject == p.sources[0].Key:
			actors = nil // what was done before went with that removal
			continue
		case event.Kind == graph.EventSourceAdded:
			adders[subject] = event.Actor
		case event.Kind == graph.EventTextDetached:
			if adders[event.About[len(event.About)-1]], err = p.attacherOf(ctx, subject, event.Value); err != nil {
				return "", err
			}
		}
		actors = append(actors, event.Actor)
	}
	adder := caller.Key()
	if slices.ContainsFunc(p.sources, func(source *graph.Source) bool { return adders[source.Key] != adder }) {
		return "Only an admin, or the person who added it, can remove a source.", nil
	}
	accounts, err := graph.LoadAll[graph.Account](ctx, p.graph, actors)
	for _, actor := range actors {
		if other := accounts[actor]; other != nil && actor != adder && !other.Model {
			return fmt.Sprintf("%s has worked on this source, so only an admin can remove it.", other.Name), err
		}
	}
	return "", err
}

// attacherOf says who brought a text to a source.
func (p *plan) attacherOf(ctx context.Context, source graph.Key, text string) (attacher graph.Key, err error) {
	err = p.graph.EachEvent(ctx, []graph.Key{source}, func(event graph.Event) {
		if event.Kind == graph.EventTextDivided && event.Value == text {
			attacher = event.Actor
		}
	})
	return attacher, err
}
