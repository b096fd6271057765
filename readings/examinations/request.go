package examinations

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"stemma/graph"
	"stemma/readings"
)

// NewRequest asks for a review of a document.
type NewRequest struct {
	Brief  string        `json:"brief" doc:"Markdown."`
	Facets []graph.Facet `json:"facets,omitempty" doc:"Any of statistics, data, method, reasoning, code and citations."`
}

// RequestReview asks the stewards to review a source. Anyone with an account may.
func (s Service) RequestReview(ctx context.Context, caller readings.Caller, sourceID string, sent NewRequest) (graph.Key, error) {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return "", err
	}
	key := graph.NewKey(graph.LabelRequest)
	return key, s.Graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		source, err := s.Graph.FindSource(ctx, sourceID)
		if err != nil {
			return err
		}
		if source.CurrentText == "" {
			return readings.Invalid("source", "%s has no stored text to review. Add the document first.", source.ID)
		}
		var in readings.Input
		putRequest(tx, &graph.Request{
			Meta: graph.Meta{Key: key}, Source: source.Key, By: tx.Actor, State: graph.RequestOpen, Created: tx.Now,
			Brief: in.Required("brief", in.Note("brief", sent.Brief)), Facets: checkFacets(&in, sent.Facets),
		}, graph.EventReviewRequested, "")
		return in.Err()
	})
}

// TakeUpRequest opens an examination by the caller, and returns its key.
func (s Service) TakeUpRequest(ctx context.Context, caller readings.Caller, requestKey graph.Key, facets []graph.Facet) (graph.Key, error) {
	key := graph.NewKey(graph.LabelExamination)
	return key, readings.Edit(ctx, s.Library, caller, requestKey, func(tx *graph.Tx, request *graph.Request) error {
		if request.State != graph.RequestOpen {
			return s.requestAnswered(ctx, request)
		}
		var in readings.Input
		tx.Put(&graph.Examination{
			Meta: graph.Meta{Key: key}, Source: request.Source, Request: request.Key, Steward: tx.Actor, By: request.By,
			Brief: request.Brief, Facets: checkFacets(&in, FacetsToExamine(facets, request.Facets)), State: graph.ExaminationOpen, Created: tx.Now,
		})
		request.State, request.Steward, request.Examination = graph.RequestTaken, tx.Actor, key
		putRequest(tx, request, graph.EventRequestTakenUp, "")
		return in.Err()
	})
}

// FacetsToExamine gives those that a steward chose, or else those that were asked for, or else all.
func FacetsToExamine(chosen, asked []graph.Facet) []graph.Facet {
	switch {
	case len(chosen) > 0:
		return chosen
	case len(asked) > 0:
		return asked
	}
	return graph.Facets()
}

// RequestAnswer meets a request in one of two ways.
type RequestAnswer struct {
	Summary     string    `json:"summary,omitempty" doc:"Markdown. Closes the examination that you opened for the request."`
	Examination graph.Key `json:"examination,omitempty" doc:"In place of a summary, a closed examination of the source that answers the request."`
}

// MeetRequest closes the request's own examination with a summary, or points to one that is already closed.
func (s Service) MeetRequest(ctx context.Context, caller readings.Caller, key graph.Key, sent RequestAnswer) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		request, err := s.requestToAnswer(ctx, caller, key)
		switch {
		case err != nil:
			return err
		case sent.Examination != "" && sent.Summary != "":
			return readings.Invalid("summary", "Give a summary or a closed examination, not both.")
		case sent.Examination != "":
			return s.meetWith(ctx, tx, request, sent.Examination)
		case request.State == graph.RequestOpen:
			return readings.Invalid("examination", "Take the request up first, or name a closed examination that answers it.")
		}
		return s.finishExamination(ctx, tx, caller, request.Examination, sent.Summary)
	})
}

func (s Service) meetWith(ctx context.Context, tx *graph.Tx, request *graph.Request, key graph.Key) error {
	answer, err := graph.Load[graph.Examination](ctx, s.Graph, key)
	switch {
	case errors.Is(err, graph.ErrNotFound) || err == nil && answer.Source != request.Source:
		return readings.Invalid("examination", "This source has no examination %q.", key)
	case err != nil:
		return err
	case !answer.Finished():
		return readings.Invalid("examination", "That examination has not been finished, so it cannot meet a request.")
	}
	if err := s.releaseRequest(ctx, tx, request, "The request was met by another examination."); err != nil {
		return err
	}
	request.State, request.Steward, request.Examination = graph.RequestMet, tx.Actor, key
	tx.Guard(answer)
	putRequest(tx, request, graph.EventRequestMet, "")
	return nil
}

// DeclineRequest says why a review will not be done.
func (s Service) DeclineRequest(ctx context.Context, caller readings.Caller, key graph.Key, sent readings.Grounds) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		var in readings.Input
		reason := in.Required("reason", in.Line("reason", sent.Reason))
		request, err := s.requestToAnswer(ctx, caller, key)
		if err := cmp.Or(err, in.Err()); err != nil {
			return err
		}
		if err := s.releaseRequest(ctx, tx, request, "The request was declined. "+reason); err != nil {
			return err
		}
		request.State, request.Steward, request.Reason = graph.RequestDeclined, tx.Actor, reason
		putRequest(tx, request, graph.EventRequestDeclined, reason)
		return nil
	})
}

// GiveBackRequest leaves a request that was taken up for another steward to take.
func (s Service) GiveBackRequest(ctx context.Context, caller readings.Caller, key graph.Key, sent readings.Grounds) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		var in readings.Input
		reason := in.Line("reason", sent.Reason)
		request, err := s.requestToAnswer(ctx, caller, key)
		if err := cmp.Or(err, in.Err()); err != nil {
			return err
		}
		if request.State != graph.RequestTaken {
			return readings.Refuse(readings.ErrStale, "No one has this request, so there is nothing to give back.")
		}
		if err := s.releaseRequest(ctx, tx, request, strings.TrimSpace("The request was given back. "+reason)); err != nil {
			return err
		}
		request.State, request.Steward = graph.RequestOpen, ""
		putRequest(tx, request, graph.EventRequestGivenBack, reason)
		return nil
	})
}

// requestToAnswer loads a request that is open, or that is under way and the caller's to finish.
func (s Service) requestToAnswer(ctx context.Context, caller readings.Caller, key graph.Key) (*graph.Request, error) {
	request, err := graph.Load[graph.Request](ctx, s.Graph, key)
	if err != nil {
		return nil, err
	}
	if request.State == graph.RequestOpen {
		return request, nil
	}
	if may, err := s.mayFinish(ctx, caller, request.Steward); err != nil || may && request.State == graph.RequestTaken {
		return request, err
	}
	return nil, s.requestAnswered(ctx, request)
}

// requestAnswered tells a steward who got there first.
func (s Service) requestAnswered(ctx context.Context, request *graph.Request) error {
	steward, err := graph.Load[graph.Account](ctx, s.Graph, request.Steward)
	if err != nil {
		return err
	}
	return readings.Refuse(readings.ErrStale, "%s has already %s this request. Nothing was saved.", steward.Name, request.State)
}

// releaseRequest closes, unfinished, the examination under way for a request. Its coverage and findings stay.
func (s Service) releaseRequest(ctx context.Context, tx *graph.Tx, request *graph.Request, why string) error {
	if request.State != graph.RequestTaken {
		return nil
	}
	examination, err := graph.Load[graph.Examination](ctx, s.Graph, request.Examination)
	if err != nil {
		return err
	}
	closeExamination(tx, examination, graph.Closing{Summary: why, Unfinished: true})
	request.Examination = ""
	return nil
}

// servedRequest gives the request that an examination was opened for and still answers, or nil.
func (s Service) servedRequest(ctx context.Context, examination *graph.Examination) (served *graph.Request, err error) {
	request, err := graph.Find[graph.Request](ctx, s.Graph, examination.Request)
	if request != nil && request.Examination == examination.Key {
		served = request
	}
	return served, err
}

func putRequest(tx *graph.Tx, request *graph.Request, kind graph.EventKind, reason string) {
	tx.Put(request)
	tx.Log(graph.Event{Kind: kind, Value: excerpt(request.Brief), Reason: reason, About: []graph.Key{request.Key, request.Examination, request.Source}})
}
