package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/alarms"
	"stemma/readings/sources"
)

type affectedInput struct {
	SourcePath
	Limit int `query:"limit" default:"500" minimum:"1" maximum:"20000" doc:"How many sources downstream to look at."`
}

func (a *api) correctionRoutes() {
	editCorrections(a, route{method: http.MethodPost, path: "/sources/{id}/corrections", id: "record-correction", summary: "Record that a work was retracted, withdrawn, questioned or corrected"}, a.Sources.RecordCorrection)
	editCorrections(a, route{method: http.MethodPost, path: "/sources/{id}/corrections/lift", id: "lift-correction", summary: "Take back a correction that a steward recorded"}, a.Sources.LiftCorrection)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/affected", id: "list-affected", summary: "List the sources that a source's corrections and overstated findings reach"},
		func(ctx context.Context, _ readings.Caller, in *affectedInput) (alarms.Affected, error) {
			return a.Alarms.Affected(ctx, in.ID, in.Limit)
		})
	edit(a, route{method: http.MethodPost, path: "/claims/{id}/alarms/weigh", id: "weigh-alarm", summary: "Say that you have looked into an alarm, and take it out of the queue"}, a.Alarms.WeighAlarm, a.Claims.Claim)
}

func editCorrections[In any](a *api, r route, do func(context.Context, readings.Caller, string, In) error) {
	r.role = graph.RoleSteward
	handle(a, r, func(ctx context.Context, caller readings.Caller, in *sourced[In]) (sources.Source, error) {
		err := do(ctx, caller, in.ID, in.Body)
		return after(ctx, err, in.ID, a.Sources.Source)
	})
}
