package api

import (
	"context"
	"net/http"
	"time"

	"stemma/readings"
	"stemma/readings/history"
)

type eventsInput struct {
	Cursor string `query:"cursor" doc:"The next of the page before, or the seq of the last event that you have. Without it, the log is read from its start."`
	Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"500"`
	Wait   int    `query:"wait" minimum:"0" maximum:"60" doc:"Seconds to wait for an event, if there is none yet."`
}

func (a *api) eventRoutes() {
	handle(a, route{method: http.MethodGet, path: "/events", id: "follow-events", summary: "Follow the event log, in the order of commits"},
		func(ctx context.Context, _ readings.Caller, in *eventsInput) (history.Events, error) {
			return a.History.EventsAfter(ctx, in.Cursor, in.Limit, time.Duration(in.Wait)*time.Second)
		})
}
