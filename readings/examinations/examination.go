// Package examinations is about closer checks of a source: requests for a review, examinations, their coverage and their findings.
package examinations

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stemma/graph"
	"stemma/graph/notes"
	"stemma/readings"
	"stemma/segment"
)

// Service records and shows examinations.
type Service struct{ readings.Library }

// Commission asks for an examination of what a claim rests on.
type Commission struct {
	Source   string        `json:"source" doc:"Any id of a source that holds an instance of the claim."`
	Brief    string        `json:"brief" doc:"Markdown."`
	Facets   []graph.Facet `json:"facets" doc:"At least one of statistics, data, method, reasoning, code and citations."`
	Examiner string        `json:"examiner,omitempty" doc:"A steward's handle. Without one, you examine."`
}

// CommissionExamination opens an examination for a claim that the caller looks after.
func (s Service) CommissionExamination(ctx context.Context, caller readings.Caller, claimKey graph.Key, sent Commission) (graph.Key, error) {
	key := graph.NewKey(graph.LabelExamination)
	return key, s.OnClaim(ctx, caller, claimKey, func(tx *graph.Tx, claim *graph.Claim) error {
		if claim.Steward != tx.Actor {
			return readings.Refuse(readings.ErrForbidden, "Only the claim's steward commissions an examination for it. Anyone with an account can request a review of the source.")
		}
		var in readings.Input
		examination := &graph.Examination{
			Meta: graph.Meta{Key: key}, Claim: claim.Key, By: tx.Actor, State: graph.ExaminationOpen, Created: tx.Now,
			Brief: in.Required("brief", in.Note("brief", sent.Brief)), Facets: requireFacets(&in, sent.Facets),
		}
		sourceID, handle := in.Required("source", in.Line("source", sent.Source)), in.Line("examiner", sent.Examiner)
		if err := in.Err(); err != nil {
			return err
		}
		source, err := s.sourceHolding(ctx, sourceID, claim.Key)
		if err != nil {
			return err
		}
		examiner, err := s.examiner(ctx, caller, handle)
		if err != nil {
			return err
		}
		examination.Source, examination.Steward = source, examiner.Key
		tx.Guard(claim)
		tx.Put(examination)
		tx.Log(graph.Event{
			Kind: graph.EventExaminationCommissioned, About: append(aboutExamination(examination), examiner.Key),
			Value: FacetWords(examination.Facets),
		})
		return nil
	})
}

// sourceHolding finds a source, which must hold an instance of the claim or of one merged into it.
func (s Service) sourceHolding(ctx context.Context, id string, claim graph.Key) (graph.Key, error) {
	source, err := s.Graph.FindSource(ctx, id)
	if errors.Is(err, graph.ErrNotFound) {
		return "", readings.Invalid("source", "There is no source %q.", id)
	} else if err != nil {
		return "", err
	}
	instances, err := readings.InstancesOf(ctx, s.Graph, claim)
	if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(instances, func(instance *graph.Instance) bool { return instance.Source == source.Key }) {
		return "", readings.Invalid("source", "%s holds no instance of this claim. Attach a quote from it first, or request a review of it.", source.ID)
	}
	return source.Key, nil
}

// examiner finds the person with a handle, or the caller where there is none.
func (s Service) examiner(ctx context.Context, caller readings.Caller, handle string) (*graph.Account, error) {
	if handle == "" {
		return caller.Account, nil
	}
	account, err := s.Graph.FindAccount(ctx, handle)
	switch {
	case errors.Is(err, graph.ErrNotFound):
		return nil, readings.Invalid("examiner", "No account has the handle %q.", handle)
	case err != nil:
		return nil, err
	case account.Model:
		return nil, readings.Invalid("examiner", "%s is a model, and a person examines.", account.Name)
	case !readings.CanSteward(account):
		return nil, readings.Invalid("examiner", "%s is not a steward who can sign in.", account.Name)
	}
	return account, nil
}

// CloseExamination ends an examination with a summary, and so meets the request that it was opened for.
func (s Service) CloseExamination(ctx context.Context, caller readings.Caller, key graph.Key, summary string) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error { return s.finishExamination(ctx, tx, caller, key, summary) })
}

func (s Service) finishExamination(ctx context.Context, tx *graph.Tx, caller readings.Caller, key graph.Key, typed string) error {
	examination, err := graph.Load[graph.Examination](ctx, s.Graph, key)
	if err != nil {
		return err
	}
	if may, err := s.mayFinish(ctx, caller, examination.Steward); err != nil {
		return err
	} else if !may {
		return readings.Refuse(readings.ErrForbidden, "Only the examiner, or an admin, can do this.")
	}
	var in readings.Input
	summary := in.Required("summary", in.Note("summary", typed))
	if err := cmp.Or(stillOpen(examination), in.Err()); err != nil {
		return err
	}
	closeExamination(tx, examination, graph.Closing{Summary: summary})
	request, err := s.servedRequest(ctx, examination)
	if request != nil {
		request.State = graph.RequestMet
		putRequest(tx, request, graph.EventRequestMet, "")
	}
	return err
}

func closeExamination(tx *graph.Tx, examination *graph.Examination, closing graph.Closing) {
	closing.By, closing.At = tx.Actor, tx.Now
	examination.State, examination.Closings = graph.ExaminationClosed, append(examination.Closings, closing)
	tx.Put(examination)
	tx.Log(graph.Event{Kind: graph.EventExaminationClosed, Value: excerpt(closing.Summary), About: aboutExamination(examination)})
}

// ReopenExamination lets work on a closed examination go on. The request that it was opened for is under way again.
func (s Service) ReopenExamination(ctx context.Context, caller readings.Caller, key graph.Key, sent readings.Grounds) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		examination, err := s.managedExamination(ctx, caller, key)
		if err != nil {
			return err
		}
		if examination.State == graph.ExaminationOpen {
			return readings.Refuse(readings.ErrStale, "This examination is already open.")
		}
		var in readings.Input
		event := graph.Event{Kind: graph.EventExaminationReopened, Reason: in.Line("reason", sent.Reason), About: aboutExamination(examination)}
		if err := in.Err(); err != nil {
			return err
		}
		examination.State = graph.ExaminationOpen
		tx.Put(examination)
		tx.Log(event)
		request, err := s.servedRequest(ctx, examination)
		if request != nil {
			request.State, request.Steward = graph.RequestTaken, examination.Steward
			tx.Put(request)
		}
		return err
	})
}

// mayFinish leaves open work to its steward and to admins, or to anyone once that steward is away.
func (s Service) mayFinish(ctx context.Context, caller readings.Caller, steward graph.Key) (bool, error) {
	if steward == caller.Key() || caller.Is(graph.RoleAdmin) {
		return true, nil
	}
	account, err := graph.Load[graph.Account](ctx, s.Graph, steward)
	return err == nil && !readings.CanSteward(account), err
}

// managedExamination loads an examination that the caller may reopen, or withdraw findings from: their own, or any as an admin.
func (s Service) managedExamination(ctx context.Context, caller readings.Caller, key graph.Key) (*graph.Examination, error) {
	examination, err := graph.Load[graph.Examination](ctx, s.Graph, key)
	if err == nil && examination.Steward != caller.Key() && !caller.Is(graph.RoleAdmin) {
		return nil, readings.Refuse(readings.ErrForbidden, "Only the examiner, or an admin, can do this.")
	}
	return examination, err
}

// examinationInHand loads an open examination of the caller's own, with its source.
func (s Service) examinationInHand(ctx context.Context, caller readings.Caller, key graph.Key) (*graph.Examination, *graph.Source, error) {
	examination, err := graph.Load[graph.Examination](ctx, s.Graph, key)
	if err != nil {
		return nil, nil, err
	}
	if examination.Steward != caller.Key() {
		return nil, nil, readings.Refuse(readings.ErrForbidden, "Only the examiner records an examination's coverage and findings.")
	}
	if err := stillOpen(examination); err != nil {
		return nil, nil, err
	}
	source, err := graph.Load[graph.Source](ctx, s.Graph, examination.Source)
	return examination, source, err
}

func stillOpen(examination *graph.Examination) error {
	if examination.State != graph.ExaminationOpen {
		return readings.Refuse(readings.ErrStale, "This examination has been closed. Nothing was saved; reopen it, and send this again.")
	}
	return nil
}

func aboutExamination(examination *graph.Examination, nearer ...graph.Key) []graph.Key {
	return append(nearer, examination.Key, examination.Claim, examination.Source)
}

const excerptLength = 120

// excerpt gives the start of a note, for a history to show.
func excerpt(markdown string) string { return segment.Shorten(notes.Plain(markdown), excerptLength) }
