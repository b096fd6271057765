package api

import (
	"net/http"
)

func (a *api) readingRoutes() {
	get(a, route{path: "/readings/{id}", id: "get-reading", summary: "Get a reading"}, a.Instances.Reading)
	create(a, route{path: "/instances/{id}/readings", id: "record-reading", summary: "Record or revise your reading of an instance"},
		a.Instances.RecordReading, a.Instances.Reading)
	edit(a, route{method: http.MethodPost, path: "/readings/{id}/withdraw", id: "withdraw-reading", summary: "Withdraw your reading, with a reason"}, a.Instances.WithdrawReading, a.Instances.Reading)
	editBare(a, route{method: http.MethodPost, path: "/readings/{id}/accept", id: "accept-reading", summary: "Accept a model's reading"}, a.Instances.AcceptReading, a.Instances.Reading)
	editWithGrounds(a, route{method: http.MethodPost, path: "/readings/{id}/dismiss", id: "dismiss-reading", summary: "Dismiss a model's reading"}, a.Instances.DismissReading, a.Instances.Reading)
}
