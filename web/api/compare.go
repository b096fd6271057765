package api

import (
	"context"
	"net/http"

	"stemma/readings"
	"stemma/readings/assist/drift"
)

// Comparison names the result in the API's description.
type Comparison drift.Result

func (a *api) compareRoutes() {
	handle(a, route{method: http.MethodPost, path: "/compare", id: "compare", summary: "Mark how a restatement departs from its original, and suggest a fidelity; nothing is stored"},
		func(_ context.Context, _ readings.Caller, in *sent[drift.Texts]) (Comparison, error) {
			if err := drift.Check(in.Body.Original, in.Body.Restatement); err != nil {
				return Comparison{}, readings.Refuse(readings.ErrInvalid, "The field %v.", err)
			}
			return Comparison(drift.Compare(in.Body.Original, in.Body.Restatement)), nil
		})
}
