package ui

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/web/operations"
)

// decideTicked takes the queue's form for many suggestions. If any is left, it shows the queue again and says why.
func (p pages) decideTicked(ctx context.Context, r request) error {
	sent := operations.Decisions{Action: operations.Action(r.FormValue("action"))}
	for _, value := range r.Request().PostForm["ticked"] {
		id, revision, _ := strings.Cut(value, " ")
		sent.Items = append(sent.Items, operations.Suggestion{ID: graph.Key(id), Revision: revision})
	}
	decided, err := p.Decide(ctx, r.caller, sent)
	outcome, status := decisionOutcome{Decided: decided, Action: sent.Action}, http.StatusConflict
	switch {
	case errors.Is(err, readings.ErrInvalid):
		outcome.Refusal, status = err.Error(), http.StatusUnprocessableEntity
	case err != nil:
		return err
	case len(decided.Failed) == 0:
		return r.goTo(r.Request().URL.RequestURI())
	}
	page, err := p.queuePage(ctx, r, outcome)
	if err != nil {
		return err
	}
	return render(r, status, page)
}

// decisionOutcome is what became of that form. It is empty on a page that was only opened.
type decisionOutcome struct {
	operations.Decided
	Action  operations.Action
	Refusal string
}

func (o decisionOutcome) failed(key graph.Key) bool {
	return slices.ContainsFunc(o.Failed, func(failure operations.FailedDecision) bool { return failure.ID == key })
}

// suggestion gives what ticking the entry decides on. Its ID is empty if there is nothing to accept or dismiss.
func (e queueEntry) suggestion() operations.Suggestion {
	switch {
	case e.Match != nil:
		return operations.Suggestion{ID: e.Subject}
	case e.Link != nil && e.Link.Standing == graph.Suggested:
		return operations.Suggestion{ID: e.Subject, Revision: e.Link.Revision}
	case e.Instance != nil && e.Instance.Standing == graph.Suggested:
		return operations.Suggestion{ID: e.Subject, Revision: e.Instance.DecisionRevision}
	}
	for _, task := range e.All {
		if task.Reason == graph.ReasonSuggestedReading {
			return operations.Suggestion{ID: task.Cause}
		}
	}
	return operations.Suggestion{}
}

// withoutTicks gives this page's address as it is when nothing is ticked.
func withoutTicks(ctx context.Context) string { return tickAll(ctx, "") }

// tickAll is hereWith that stays on the same page of the queue.
func tickAll(ctx context.Context, value string) string {
	address := here(ctx)
	query := address.Query()
	if query.Del("tick"); value != "" {
		query.Set("tick", value)
	}
	address.RawQuery = query.Encode()
	return address.RequestURI()
}
