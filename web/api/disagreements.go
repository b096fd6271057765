package api

import (
	"context"
	"net/http"
	"time"

	"stemma/readings"
	"stemma/readings/disagreements"
)

type othersInput struct {
	KeyPath
	Collection string `query:"collection" doc:"Only the sources of the collection with this name or id."`
}

type disagreementsInput struct {
	Collection string `query:"collection" doc:"Only the sources of the collection with this name or id."`
	Wait       int    `query:"wait" default:"2" minimum:"0" maximum:"60" doc:"The most seconds to wait for the suggestions to be worked out."`
}

func (a *api) disagreementRoutes() {
	handle(a, route{method: http.MethodGet, path: "/claims/{id}/others", id: "who-else", summary: "See which other sources speak to a claim, judged by its general wording"},
		func(ctx context.Context, caller readings.Caller, in *othersInput) (EvidenceTable, error) {
			q, err := a.Questions.QuestionOn(ctx, in.ID)
			if err != nil {
				return EvidenceTable{}, err
			}
			answer, err := a.WhoElse(ctx, caller, q, in.Collection, nil)
			return evidenceTableOf(answer), err
		})
	handle(a, route{method: http.MethodGet, path: "/disagreements", id: "list-disagreements", summary: "List where the sources disagree, with both passages"},
		func(ctx context.Context, _ readings.Caller, in *disagreementsInput) (disagreements.Disagreements, error) {
			return a.WhereTheyDisagree(ctx, in.Collection, time.Duration(in.Wait)*time.Second)
		})
}
