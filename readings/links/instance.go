package links

import (
	"context"
	"errors"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/segment"
)

// settleInstance gives an accepted link its instance. One that a person marked keeps its claim and stance.
func (s Service) settleInstance(ctx context.Context, tx *graph.Tx, caller readings.Caller, link, before *graph.Link, finding instances.Loaded) (instances.Loaded, error) {
	at, err := s.drawingInstance(ctx, tx, link, finding)
	if err != nil {
		return at, err
	}
	// A change may hold each record only once.
	if finding.Instance != nil && finding.Claim.Key == at.Claim.Key {
		at.Claim = finding.Claim
	}
	if link.Instance = at.Instance.Key; at.Instance.Revision == 0 {
		link.KeepsInstance = true
		if at.FollowLink(link, finding); finding.Instance == nil {
			at.Create(tx)
		} else {
			at.Attach(tx)
		}
		return at, nil
	}
	read, shared, err := s.otherUses(ctx, link)
	if err != nil {
		return at, err
	}
	link.KeepsInstance = link.KeepsInstance || at.Instance.Standing == graph.Suggested
	said, left := at.Describe(), at
	switch {
	case read || shared || before.Standing == graph.Accepted && before.OnInstance == link.OnInstance && before.Relation == link.Relation:
	case link.KeepsInstance:
		at.FollowLink(link, finding)
	case link.Relation.PassesOn() && link.Relation != graph.DerivesFrom && instances.MayChangeInstance(ctx, s.Graph, caller, at) == nil:
		at.Instance.Voice = graph.Reported
	}
	about := at.About()
	if at.Claim != left.Claim {
		about = append(about, left.Claim.Key)
		if _, err := instances.LeaveClaim(ctx, s.Library, tx, left); err != nil {
			return at, err
		}
	}
	if at.Accept(tx); at.Claim != left.Claim || at.Describe() != said {
		tx.Put(at.Instance, at.Claim)
		tx.Log(graph.Event{Kind: graph.EventInstanceEdited, Value: at.Describe(), Previous: said, About: about})
	}
	return at, instances.BringFollowers(ctx, s.Library, tx, at.Instance)
}

// drawingInstance finds the instance that stands for a link's sentence, or drafts one.
// A sentence that reports two findings is an instance of each one's claim.
func (s Service) drawingInstance(ctx context.Context, tx *graph.Tx, link *graph.Link, finding instances.Loaded) (instances.Loaded, error) {
	fits := func(at instances.Loaded) bool { return finding.Instance == nil || at.Claim.Key == finding.Claim.Key }
	if link.Instance != "" {
		at, err := instances.Load(ctx, s.Graph, link.Instance)
		if err != nil || !link.KeepsInstance || fits(at) {
			return at, err
		}
		if _, shared, err := s.otherUses(ctx, link); err != nil || !shared {
			return at, err
		}
	}
	marked, err := s.instancesAt(ctx, link.Source, link.Quote)
	if err != nil {
		return instances.Loaded{}, err
	}
	if i := slices.IndexFunc(marked, fits); i >= 0 {
		// Of two links that share an instance, the last to go takes it along.
		link.KeepsInstance, err = s.keptByAnother(ctx, marked[i].Instance.Key)
		return marked[i], err
	}
	if i := slices.IndexFunc(marked, func(at instances.Loaded) bool { return at.Instance.Standing == graph.Suggested }); i >= 0 {
		return marked[i], nil
	}
	source, err := graph.Load[graph.Source](ctx, s.Graph, link.Source)
	if err != nil {
		return instances.Loaded{}, err
	}
	return draftInstance(tx, source, link.Quote, link.Anchors), nil
}

// releaseInstance dismisses the instance that is there only for a link's sake. It gives the claim of the link's instance, if any.
func (s Service) releaseInstance(ctx context.Context, tx *graph.Tx, link *graph.Link) (graph.Key, error) {
	if link.Instance == "" {
		return "", nil
	}
	at, err := instances.Load(ctx, s.Graph, link.Instance)
	if err != nil {
		return "", err
	}
	read, shared, err := s.otherUses(ctx, link)
	if err != nil || read || shared || !link.KeepsInstance || at.Instance.Standing == graph.Dismissed {
		return at.Instance.Claim, err
	}
	return at.Instance.Claim, instances.Dismiss(ctx, s.Library, tx, at, "Its link was dismissed.")
}

// otherUses reports whether a link's instance has been read, and whether another accepted link starts or ends at it.
func (s Service) otherUses(ctx context.Context, link *graph.Link) (read, shared bool, err error) {
	others, err := graph.Asserting[graph.Link](ctx, s.Graph, []graph.Key{link.Instance}, graph.EdgeMadeBy, graph.EdgeRestates)
	if err != nil {
		return false, false, err
	}
	read, err = instances.IsRead(ctx, s.Graph, link.Instance)
	return read, slices.ContainsFunc(others, func(other *graph.Link) bool { return other.Key != link.Key && other.Standing == graph.Accepted }), err
}

func (s Service) keptByAnother(ctx context.Context, instance graph.Key) (bool, error) {
	links, err := graph.Asserting[graph.Link](ctx, s.Graph, []graph.Key{instance}, graph.EdgeMadeBy)
	return slices.ContainsFunc(links, func(link *graph.Link) bool { return link.KeepsInstance }), err
}

// quotedFinding finds the instance at some words of a source that is drawn on, or drafts one.
func (s Service) quotedFinding(ctx context.Context, tx *graph.Tx, on graph.Key, place readings.Place) (instances.Loaded, error) {
	source, err := s.Graph.FindSource(ctx, string(on))
	if err != nil {
		return instances.Loaded{}, err
	}
	quote, anchors, err := s.AnchorPlace(ctx, source, place)
	if refusal, ok := errors.AsType[*readings.Refusal](err); ok {
		refusal.Field = "on_quote"
	}
	if err != nil {
		return instances.Loaded{}, err
	}
	if len(anchors) == 0 {
		return instances.Loaded{}, readings.Invalid("on_quote", "The source that is drawn on does not hold the words “%s”. Quote it exactly, or name no finding.", segment.Shorten(quote, 80))
	}
	marked, err := s.instancesAt(ctx, source.Key, quote)
	if err != nil || len(marked) == 0 {
		return draftInstance(tx, source, quote, anchors), err
	}
	return marked[0], nil
}

// instancesAt lists a source's instances of one sentence, oldest first, without the dismissed ones.
func (s Service) instancesAt(ctx context.Context, source graph.Key, quote string) (spots []instances.Loaded, err error) {
	found, err := graph.InstancesBySource.All(ctx, s.Graph, string(source))
	for _, instance := range found {
		if instance.Standing != graph.Dismissed && graph.SameSentence(instance.Quote, quote) {
			at, err := instances.Load(ctx, s.Graph, instance.Key)
			if err != nil {
				return nil, err
			}
			spots = append(spots, at)
		}
	}
	return spots, err
}

// loadInstanceIn reads an instance that a request names, which must be in the given source.
func (s Service) loadInstanceIn(ctx context.Context, field string, key, source graph.Key) (instances.Loaded, error) {
	at, err := instances.Load(ctx, s.Graph, key)
	if errors.Is(err, graph.ErrNotFound) || err == nil && at.Source.Key != source {
		return at, readings.Invalid(field, "%q is no instance in that source.", key)
	}
	return at, err
}

// draftInstance drafts an instance, of a new claim in its own words that no one looks after yet.
func draftInstance(tx *graph.Tx, source *graph.Source, quote string, anchors []segment.Anchor) instances.Loaded {
	origin := graph.Origin{Account: tx.Actor}
	claim := &graph.Claim{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: segment.Shorten(strings.Join(strings.Fields(quote), " "), readings.MaxLine),
		Standing: graph.Accepted, Origin: origin, Status: graph.Unassessed, Created: tx.Now,
	}
	return instances.Loaded{Source: source, Claim: claim, Instance: &graph.Instance{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: source.Key, Claim: claim.Key, Stance: graph.Affirms, Voice: graph.Own,
		Quote: quote, Anchors: slices.Clone(anchors), Standing: graph.Accepted, Origin: origin, Created: tx.Now,
	}}
}

func placeOf(at segment.Anchor) readings.Place {
	return readings.Place{Quote: at.Exact, Prefix: at.Prefix, Suffix: at.Suffix, Text: at.Text, Passage: at.Passage, Start: at.Start, End: at.End, EndPassage: at.EndPassage}
}
