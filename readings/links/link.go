// Package links is about single links, by which a sentence or a whole source draws on another source.
package links

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
)

// Service records and shows links.
type Service struct{ readings.Library }

// NewLink says that an instance, or a sentence, draws on another source.
type NewLink struct {
	readings.Place
	Instance   graph.Key          `json:"instance,omitempty" doc:"An instance in this source that draws, in place of a quote."`
	On         string             `json:"on,omitempty" doc:"Any id or address of the source that is drawn on. It may be left out with on_instance."`
	OnInstance graph.Key          `json:"on_instance,omitempty" doc:"The finding there that is drawn on."`
	OnQuote    string             `json:"on_quote,omitempty" doc:"That finding's words, in place of on_instance. They become an instance."`
	Relation   graph.LinkRelation `json:"relation" doc:"repeats, summarises, derives_from, reanalyzes, republishes, cites_as_evidence, uses_method, confirms, disputes or responds_to."`
	Fidelity   graph.Fidelity     `json:"fidelity" doc:"faithful, strengthened, weakened, distorted, misattributed or unclear."`
	Reason     string             `json:"reason,omitempty" doc:"Markdown."`
	Revision   string             `json:"revision,omitempty" doc:"To replace a person's decision on the same sentence and source, that link's revision."`
}

// LinkEdit changes what a link says. What is left out stays.
type LinkEdit struct {
	OnInstance *graph.Key         `json:"on_instance,omitempty" doc:"The finding that is drawn on, or empty for none."`
	OnQuote    string             `json:"on_quote,omitempty" doc:"That finding's words, in place of on_instance. They become an instance."`
	Relation   graph.LinkRelation `json:"relation,omitempty"`
	Fidelity   graph.Fidelity     `json:"fidelity,omitempty"`
	Reason     *string            `json:"reason,omitempty" doc:"Markdown."`
	Revision   string             `json:"revision,omitempty" doc:"The link's revision that you started from."`
}

// LinkAnswer accepts or dismisses a link as it is.
type LinkAnswer struct {
	Reason   string `json:"reason,omitempty" doc:"Why you dismiss it; or, if you accept it, a reason in place of the suggested one."`
	Revision string `json:"revision,omitempty" doc:"The link's revision that you started from."`
}

// LinkRevision is the state that a decision on a link starts from.
func LinkRevision(link *graph.Link) string {
	return readings.Revision(string(link.Standing), describeLink(link), link.Reason, string(link.OnInstance))
}

// RecordLink records a link from a source. A sentence has one link to each source, so a suggestion
// for the same pair is decided by it. A model's link stays a suggestion, and makes no instance.
func (s Service) RecordLink(ctx context.Context, caller readings.Caller, sourceID string, sent NewLink) (key graph.Key, err error) {
	err = s.AsSteward(ctx, caller, func(tx *graph.Tx) error {
		link, err := s.draftLink(ctx, tx, sourceID, sent)
		if err != nil {
			return err
		}
		var in readings.Input
		edit := LinkEdit{
			Relation: readings.OneOf(&in, "relation", sent.Relation, graph.LinkRelations()), Fidelity: readings.OneOf(&in, "fidelity", sent.Fidelity, graph.Fidelities()),
			OnQuote: sent.OnQuote, Reason: &sent.Reason, Revision: sent.Revision,
		}
		if in.Err() != nil {
			return in.Err()
		}
		// With no finding named, a decided link keeps its own, so that the same request can be sent twice.
		if sent.OnInstance != "" || link.Standing == graph.Suggested {
			edit.OnInstance = &sent.OnInstance
		}
		if key = link.Key; caller.Account.Model {
			return s.suggestLink(ctx, tx, link, edit)
		}
		if link.Standing != graph.Suggested {
			edit.Revision = cmp.Or(edit.Revision, noRevision)
		}
		return s.decideLink(ctx, tx, caller, link, edit)
	})
	return key, err
}

// noRevision stands for a request that knew of no link, and so conflicts with any that a person has decided.
const noRevision = "none"

// draftLink gives the link that the sentence has to the source already, or else a new one that says nothing yet.
func (s Service) draftLink(ctx context.Context, tx *graph.Tx, sourceID string, sent NewLink) (*graph.Link, error) {
	source, err := s.Graph.FindSource(ctx, sourceID)
	if err != nil {
		return nil, err
	}
	on, err := s.drawnOn(ctx, sent)
	if err != nil {
		return nil, err
	}
	if on.Key == source.Key {
		return nil, readings.Invalid("on", "A source cannot draw on itself. Name the other source.")
	}
	draft := &graph.Link{Source: source.Key, On: on.Key, Instance: sent.Instance, Standing: graph.Suggested, Origin: graph.Origin{Account: tx.Actor}, Created: tx.Now}
	if sent.Instance == "" {
		draft.Quote, draft.Anchors, err = s.AnchorPlace(ctx, source, sent.Place)
	} else {
		var at instances.Loaded
		if at, err = s.loadInstanceIn(ctx, "instance", sent.Instance, source.Key); err == nil {
			draft.Quote, draft.Anchors = at.Instance.Quote, at.Instance.Anchors
		}
	}
	if err != nil {
		return nil, err
	}
	draft.Key = source.FreeKey(graph.LinkKey(source.Key, on.Key, draft.Quote))
	links, err := graph.LinksBySource.All(ctx, s.Graph, string(source.Key))
	for _, link := range links {
		if link.Key == draft.Key || link.On == on.Key && (graph.SameSentence(link.Quote, draft.Quote) || within(draft, link, source.CurrentText)) {
			if link.Standing != graph.Accepted && sent.Instance != "" && sent.Instance != link.Instance {
				link.Instance, link.KeepsInstance = sent.Instance, false
			}
			return link, nil
		}
	}
	return draft, err
}

// within reports whether a draft's words are a part of a link's sentence.
func within(draft, link *graph.Link, text string) bool {
	part, found := draft.AnchorIn(text)
	whole, _ := link.AnchorIn(text)
	return found && part.EndPassage == "" && part.Passage == whole.Passage && whole.Start <= part.Start && part.End <= whole.End
}

// drawnOn finds the source that a new link names: by an id, an address, the link to its page, or one of its instances.
func (s Service) drawnOn(ctx context.Context, sent NewLink) (*graph.Source, error) {
	named := strings.TrimSpace(sent.On)
	if named == "" {
		finding, err := graph.Load[graph.Instance](ctx, s.Graph, sent.OnInstance)
		if errors.Is(err, graph.ErrNotFound) {
			return nil, readings.Invalid("on", "Name the source that is drawn on.")
		} else if err != nil {
			return nil, err
		}
		named = string(finding.Source)
	}
	source, err := readings.NamedSource(ctx, s.Graph, named)
	if errors.Is(err, graph.ErrNotFound) {
		return nil, readings.Invalid("on", "Stemma has no source %q. Choose one that it has, or add that one first.", named)
	}
	return source, err
}

// AcceptLink vouches for a suggested link, or restores a dismissed one. Its sentence becomes an instance.
func (s Service) AcceptLink(ctx context.Context, caller readings.Caller, key graph.Key, answer LinkAnswer) error {
	edit := LinkEdit{Revision: answer.Revision}
	if answer.Reason != "" {
		edit.Reason = &answer.Reason
	}
	return s.EditLink(ctx, caller, key, edit)
}

// EditLink changes a link, and so accepts it.
func (s Service) EditLink(ctx context.Context, caller readings.Caller, key graph.Key, edit LinkEdit) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, link *graph.Link) error {
		return s.decideLink(ctx, tx, caller, link, edit)
	})
}

// DismissLink sets a link aside, with the instance that is there only for its sake. It is not suggested again.
func (s Service) DismissLink(ctx context.Context, caller readings.Caller, key graph.Key, answer LinkAnswer) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, link *graph.Link) error {
		if link.Standing == graph.Dismissed {
			return nil
		}
		var in readings.Input
		event := graph.Event{Kind: graph.EventLinkDismissed, Value: describeLink(link), Reason: in.Line("reason", answer.Reason)}
		if err := cmp.Or(in.Err(), s.mayChangeLink(ctx, caller, link), linkUnchanged(answer.Revision, link), instances.EndLapsedRuling(ctx, s.Library, link)); err != nil {
			return err
		} else if link.Ruled != "" {
			return readings.Refuse(readings.ErrInvalid, "A ruling made this link “%s”, so it stays while the sources say these words. Dispute it to change that.", link.Ruled)
		}
		claim, err := s.releaseInstance(ctx, tx, link)
		link.Standing, link.Steward, link.Decided = graph.Dismissed, tx.Actor, tx.Now
		putLink(tx, link, event, claim)
		return err
	})
}

func (s Service) decideLink(ctx context.Context, tx *graph.Tx, caller readings.Caller, link *graph.Link, edit LinkEdit) error {
	before := *link
	if err := instances.EndLapsedRuling(ctx, s.Library, link); err != nil {
		return err
	}
	finding, err := s.restateLink(ctx, tx, link, edit)
	if err != nil {
		return err
	}
	if finding.Instance != nil {
		link.OnInstance, link.OnAnchor = finding.Instance.Key, nil
	}
	if link.Ruled != "" && link.OnInstance != before.OnInstance {
		return readings.Invalid("on_instance", "A ruling made this link “%s” as it is, so it cannot be pointed at another finding.", link.Ruled)
	}
	outdated, err := s.needsAnotherLook(ctx, &before, finding.Instance)
	if err != nil {
		return err
	}
	// A request that is sent twice, because its answer was lost, is one decision. On changed words it is a new one.
	if link.Standing = graph.Accepted; LinkRevision(link) == LinkRevision(&before) && !outdated {
		return nil
	}
	if err := cmp.Or(s.mayChangeLink(ctx, caller, &before), linkUnchanged(edit.Revision, &before)); err != nil {
		return err
	}
	if finding.Instance != nil {
		finding.Vouch(tx)
	}
	var claim graph.Key
	if !link.Whole() {
		at, err := s.settleInstance(ctx, tx, caller, link, &before, finding)
		if err != nil {
			return err
		}
		claim = at.Instance.Claim
	}
	event := graph.Event{Kind: graph.EventLinkAccepted, Value: describeLink(link), Reason: link.Reason}
	if link.Revision == 0 {
		event.Kind = graph.EventLinkRecorded
	} else if before.Standing == graph.Accepted {
		event.Kind = graph.EventLinkChanged
	}
	if link.Revision > 0 && describeLink(&before) != event.Value {
		event.Previous = describeLink(&before)
	}
	link.Steward, link.Decided = tx.Actor, tx.Now
	putLink(tx, link, event, claim)
	return nil
}

// suggestLink writes a model's link. It may replace a program's suggestion or the model's own, and nothing else.
func (s Service) suggestLink(ctx context.Context, tx *graph.Tx, link *graph.Link, edit LinkEdit) error {
	if link.Standing != graph.Suggested || link.Origin.Account != "" && link.Origin.Account != tx.Actor {
		return readings.Refuse(readings.ErrStale, "This sentence has a link to that source already, which is %s: %s.", link.Standing, link.Key)
	}
	before := *link
	finding, err := s.restateLink(ctx, tx, link, edit)
	if err != nil {
		return err
	}
	if finding.Instance != nil && finding.Instance.Revision == 0 {
		link.OnInstance, link.OnAnchor = "", &finding.Instance.Anchors[0]
	} else if finding.Instance != nil {
		link.OnInstance = finding.Instance.Key
	}
	if link.Origin = (graph.Origin{Account: tx.Actor}); !reflect.DeepEqual(*link, before) {
		putLink(tx, link, graph.Event{Kind: graph.EventLinkSuggested, Value: describeLink(link), Reason: link.Reason}, "")
	}
	return nil
}

// restateLink applies an edit, and gives the finding that is then drawn on: a stored one, a draft, or none.
func (s Service) restateLink(ctx context.Context, tx *graph.Tx, link *graph.Link, edit LinkEdit) (instances.Loaded, error) {
	var in readings.Input
	fidelity := readings.OneOf(&in, "fidelity", cmp.Or(edit.Fidelity, link.Stands()), graph.Fidelities())
	if link.Ruled != "" {
		if fidelity != link.Stands() {
			in.Fail("fidelity", "A ruling made this link “%s”. Dispute it to change that.", link.Ruled)
		}
		fidelity = link.Fidelity
	}
	if edit.Reason != nil {
		link.Reason = in.Note("reason", *edit.Reason)
	} else if link.Standing == graph.Suggested && fidelity != link.Fidelity {
		// The suggestion's reason was one for another fidelity.
		link.Reason = ""
	}
	link.Fidelity, link.Relation = fidelity, readings.OneOf(&in, "relation", cmp.Or(edit.Relation, link.Relation), graph.LinkRelations())
	if edit.OnInstance != nil {
		link.OnInstance, link.OnAnchor = *edit.OnInstance, nil
	}
	quote := in.Note("on_quote", edit.OnQuote)
	switch {
	case in.Err() != nil:
		return instances.Loaded{}, in.Err()
	case quote != "":
		return s.quotedFinding(ctx, tx, link.On, readings.Place{Quote: quote})
	case link.OnInstance != "":
		return s.loadInstanceIn(ctx, "on_instance", link.OnInstance, link.On)
	case link.OnAnchor != nil:
		return s.quotedFinding(ctx, tx, link.On, placeOf(*link.OnAnchor))
	}
	return instances.Loaded{}, nil
}

// mayChangeLink leaves an accepted link to whoever decided on it and whoever may edit its claim.
func (s Service) mayChangeLink(ctx context.Context, caller readings.Caller, link *graph.Link) error {
	if err := readings.Undisputed(link.Dispute, "link"); err != nil {
		return err
	}
	if link.Standing != graph.Accepted || link.Steward == caller.Key() || link.Instance == "" {
		return nil
	}
	at, err := instances.Load(ctx, s.Graph, link.Instance)
	if err != nil {
		return err
	}
	return readings.MayEdit(ctx, s.Graph, caller, at.Claim)
}

func linkUnchanged(sent string, link *graph.Link) error {
	return readings.Unchanged(sent, LinkRevision(link), "This link was recorded or changed in the meantime. It is now %s, and says: %s.",
		link.Standing, strings.ReplaceAll(describeLink(link), "_", " "))
}

func describeLink(link *graph.Link) string {
	return string(link.Relation) + ", " + string(link.Stands())
}

func putLink(tx *graph.Tx, link *graph.Link, event graph.Event, claim graph.Key) {
	event.About = []graph.Key{link.Key, link.Instance, claim, link.Source, link.On}
	link.Rank()
	tx.Put(link)
	tx.Log(event)
}

// needsAnotherLook reports whether either sentence of a link has changed since it was judged. The finding may be nil.
func (s Service) needsAnotherLook(ctx context.Context, link *graph.Link, finding *graph.Instance) (bool, error) {
	sources, err := graph.LoadAll[graph.Source](ctx, s.Graph, []graph.Key{link.Source, link.On})
	source, on := sources[link.Source], sources[link.On]
	return source != nil && on != nil && link.QuoteChanged(source, on, finding), err
}
