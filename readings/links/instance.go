package readings

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/segment"
)

// settleInstance gives an accepted link its instance. One that a person marked keeps its claim and stance.
func (d *Desk) settleInstance(ctx context.Context, tx *graph.Tx, caller Caller, link, before *graph.Link, finding spot) (spot, error) {
	at, err := d.drawingInstance(ctx, tx, link, finding)
	if err != nil {
		return at, err
	}
	// A change may hold each record only once.
	if finding.instance != nil && finding.claim.Key == at.claim.Key {
		at.claim = finding.claim
	}
	if link.Instance = at.instance.Key; at.instance.Revision == 0 {
		link.KeepsInstance = true
		if at.follow(link, finding); finding.instance == nil {
			at.make(tx)
		} else {
			at.attach(tx)
		}
		return at, nil
	}
	read, shared, err := d.otherUses(ctx, link)
	if err != nil {
		return at, err
	}
	link.KeepsInstance = link.KeepsInstance || at.instance.Standing == graph.Suggested
	said, left := at.describe(), at
	switch {
	case read || shared || before.Standing == graph.Accepted && before.OnInstance == link.OnInstance && before.Relation == link.Relation:
	case link.KeepsInstance:
		at.follow(link, finding)
	case link.Relation.PassesOn() && link.Relation != graph.DerivesFrom && d.mayChangeInstance(ctx, caller, at) == nil:
		at.instance.Voice = graph.Reported
	}
	about := at.about()
	if at.claim != left.claim {
		about = append(about, left.claim.Key)
		if _, err := d.leave(ctx, tx, left); err != nil {
			return at, err
		}
	}
	if at.accept(tx); at.claim != left.claim || at.describe() != said {
		tx.Put(at.instance, at.claim)
		tx.Log(graph.Event{Kind: graph.EventInstanceEdited, Value: at.describe(), Previous: said, About: about})
	}
	return at, d.bringFollowers(ctx, tx, at.instance)
}

// drawingInstance finds the instance that stands for a link's sentence, or drafts one.
// A sentence that reports two findings is an instance of each one's claim.
func (d *Desk) drawingInstance(ctx context.Context, tx *graph.Tx, link *graph.Link, finding spot) (spot, error) {
	fits := func(at spot) bool { return finding.instance == nil || at.claim.Key == finding.claim.Key }
	if link.Instance != "" {
		at, err := d.spot(ctx, link.Instance)
		if err != nil || !link.KeepsInstance || fits(at) {
			return at, err
		}
		if _, shared, err := d.otherUses(ctx, link); err != nil || !shared {
			return at, err
		}
	}
	marked, err := d.spotsAt(ctx, link.Source, link.Quote)
	if err != nil {
		return spot{}, err
	}
	if i := slices.IndexFunc(marked, fits); i >= 0 {
		// Of two links that share an instance, the last to go takes it along.
		link.KeepsInstance, err = d.keptByAnother(ctx, marked[i].instance.Key)
		return marked[i], err
	}
	if i := slices.IndexFunc(marked, func(at spot) bool { return at.instance.Standing == graph.Suggested }); i >= 0 {
		return marked[i], nil
	}
	source, err := graph.Load[graph.Source](ctx, d.graph, link.Source)
	if err != nil {
		return spot{}, err
	}
	return draftSpot(tx, source, link.Quote, link.Anchors), nil
}

// follow makes an instance say what its link does.
func (s *spot) follow(link *graph.Link, finding spot) {
	stance := s.stance()
	if finding.instance != nil {
		s.claim, stance = finding.claim, finding.stance()
		switch {
		case link.Relation == graph.Disputes && stance == graph.Denies:
			stance = graph.Affirms
		case link.Relation == graph.Disputes:
			stance = graph.Denies
		case link.Relation == graph.UsesMethod || link.Relation == graph.RespondsTo:
			stance = graph.Mentions
		case stance == graph.Qualifies && link.Fidelity == graph.Strengthened:
			stance = graph.Affirms
		}
	}
	s.instance.Claim, s.instance.Stance, s.opposite = s.claim.Key, stance, false
	if s.instance.Voice = graph.Reported; link.Relation.Tests() {
		s.instance.Voice = graph.Own
	}
}

// releaseInstance dismisses the instance that is there only for a link's sake. It gives the claim of the link's instance, if any.
func (d *Desk) releaseInstance(ctx context.Context, tx *graph.Tx, link *graph.Link) (graph.Key, error) {
	if link.Instance == "" {
		return "", nil
	}
	at, err := d.spot(ctx, link.Instance)
	if err != nil {
		return "", err
	}
	read, shared, err := d.otherUses(ctx, link)
	if err != nil || read || shared || !link.KeepsInstance || at.instance.Standing == graph.Dismissed {
		return at.instance.Claim, err
	}
	return at.instance.Claim, d.dismiss(ctx, tx, at, "Its link was dismissed.")
}

// otherUses reports whether a link's instance has been read, and whether another accepted link starts or ends at it.
func (d *Desk) otherUses(ctx context.Context, link *graph.Link) (read, shared bool, err error) {
	others, err := graph.Asserting[graph.Link](ctx, d.graph, []graph.Key{link.Instance}, graph.EdgeMadeBy, graph.EdgeRestates)
	if err != nil {
		return false, false, err
	}
	read, err = d.isRead(ctx, link.Instance)
	return read, slices.ContainsFunc(others, func(other *graph.Link) bool { return other.Key != link.Key && other.Standing == graph.Accepted }), err
}

func (d *Desk) keptByAnother(ctx context.Context, instance graph.Key) (bool, error) {
	links, err := graph.Asserting[graph.Link](ctx, d.graph, []graph.Key{instance}, graph.EdgeMadeBy)
	return slices.ContainsFunc(links, func(link *graph.Link) bool { return link.KeepsInstance }), err
}

// refuseIfLinked keeps an instance on the page while an accepted link starts at it.
func (d *Desk) refuseIfLinked(ctx context.Context, instance graph.Key) error {
	links, err := graph.Asserting[graph.Link](ctx, d.graph, []graph.Key{instance}, graph.EdgeMadeBy)
	if slices.ContainsFunc(links, func(link *graph.Link) bool { return link.Standing == graph.Accepted }) {
		return Refuse(ErrInvalid, "This instance draws on another source. Dismiss that link first.")
	}
	return err
}

// quotedFinding finds the instance at some words of a source that is drawn on, or drafts one.
func (d *Desk) quotedFinding(ctx context.Context, tx *graph.Tx, on graph.Key, place Place) (spot, error) {
	source, err := d.graph.FindSource(ctx, string(on))
	if err != nil {
		return spot{}, err
	}
	quote, anchors, err := d.anchor(ctx, source, place)
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		refusal.Field = "on_quote"
	}
	if err != nil {
		return spot{}, err
	}
	if len(anchors) == 0 {
		return spot{}, Invalid("on_quote", "The source that is drawn on does not hold the words “%s”. Quote it exactly, or name no finding.", segment.Shorten(quote, 80))
	}
	marked, err := d.spotsAt(ctx, source.Key, quote)
	if err != nil || len(marked) == 0 {
		return draftSpot(tx, source, quote, anchors), err
	}
	return marked[0], nil
}

// spotsAt lists a source's instances of one sentence, oldest first, without the dismissed ones.
func (d *Desk) spotsAt(ctx context.Context, source graph.Key, quote string) (spots []spot, err error) {
	instances, err := graph.InstancesBySource.All(ctx, d.graph, string(source))
	for _, instance := range instances {
		if instance.Standing != graph.Dismissed && graph.SameSentence(instance.Quote, quote) {
			at, err := d.spot(ctx, instance.Key)
			if err != nil {
				return nil, err
			}
			spots = append(spots, at)
		}
	}
	return spots, err
}

// spotIn reads an instance that a request names, which must be in the given source.
func (d *Desk) spotIn(ctx context.Context, field string, key, source graph.Key) (spot, error) {
	at, err := d.spot(ctx, key)
	if errors.Is(err, graph.ErrNotFound) || err == nil && at.source.Key != source {
		return at, Invalid(field, "%q is no instance in that source.", key)
	}
	return at, err
}

// draftSpot drafts an instance, of a new claim in its own words that no one looks after yet.
func draftSpot(tx *graph.Tx, source *graph.Source, quote string, anchors []segment.Anchor) spot {
	origin := graph.Origin{Account: tx.Actor}
	claim := &graph.Claim{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: segment.Shorten(strings.Join(strings.Fields(quote), " "), MaxLine),
		Standing: graph.Accepted, Origin: origin, Status: graph.Unassessed, Created: tx.Now,
	}
	return spot{source: source, claim: claim, instance: &graph.Instance{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: source.Key, Claim: claim.Key, Stance: graph.Affirms, Voice: graph.Own,
		Quote: quote, Anchors: slices.Clone(anchors), Standing: graph.Accepted, Origin: origin, Created: tx.Now,
	}}
}

// vouch writes a drafted instance, or accepts a stored one.
func (s spot) vouch(tx *graph.Tx) {
	if s.instance.Revision == 0 {
		s.make(tx)
	}
	s.accept(tx)
}

func placeOf(at segment.Anchor) Place {
	return Place{Quote: at.Exact, Prefix: at.Prefix, Suffix: at.Suffix, Text: at.Text, Passage: at.Passage, Start: at.Start, End: at.End, EndPassage: at.EndPassage}
}

// idInPageAddress gives the id in the address of a source's page, or "".
func idInPageAddress(written string) string {
	address, err := url.Parse(written)
	if err != nil {
		return ""
	}
	_, id, _ := strings.Cut(address.Path, "/sources/")
	return id
}
