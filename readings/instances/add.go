package readings

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/segment"
)

// NewInstance marks a place in a source as an instance of a claim.
type NewInstance struct {
	Place
	Claim      string       `json:"claim,omitempty" doc:"The id of an existing claim. Without it, a new claim is made."`
	Wording    string       `json:"wording,omitempty" doc:"The new claim's wording; the quote by default."`
	Stance     graph.Stance `json:"stance,omitempty" doc:"affirms (the default), denies, qualifies, poses or mentions."`
	Conditions string       `json:"conditions,omitempty" doc:"When the source holds it to be so."`
	Voice      graph.Voice  `json:"voice,omitempty" doc:"own (the default), or reported from another source."`
	Comment    string       `json:"comment,omitempty" doc:"A remark that is no verdict, as Markdown."`
	Reading    *NewReading  `json:"reading,omitempty" doc:"Your reading of it, recorded in the same step."`
}

// AddInstance marks a place in a source. A person who makes a new claim becomes its steward.
// A quote that the text does not hold is kept, as not found.
func (d *Desk) AddInstance(ctx context.Context, caller Caller, sourceID string, sent NewInstance) (key graph.Key, err error) {
	err = d.asSteward(ctx, caller, func(tx *graph.Tx) error {
		at, err := d.draftInstance(ctx, tx, caller, sourceID, sent)
		if err != nil {
			return err
		}
		twin, err := d.twinOf(ctx, at)
		if err != nil {
			return err
		}
		comment := at.instance.Comment
		if twin.instance == nil {
			at.make(tx)
		} else if at = twin; !caller.Account.Model {
			if err := d.acceptOrRestore(ctx, tx, at); err != nil {
				return err
			}
			if err := at.addComment(tx, comment); err != nil {
				return err
			}
		}
		if key = at.instance.Key; sent.Reading != nil {
			_, err = d.read(ctx, tx, caller, at, *sent.Reading)
		}
		return err
	})
	return key, err
}

func (d *Desk) draftInstance(ctx context.Context, tx *graph.Tx, caller Caller, sourceID string, sent NewInstance) (at spot, err error) {
	if at.source, err = d.graph.FindSource(ctx, sourceID); err != nil {
		return at, err
	}
	var in Input
	origin := graph.Origin{Account: tx.Actor}
	at.instance = &graph.Instance{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: at.source.Key,
		Stance:     OneOf(&in, "stance", cmp.Or(sent.Stance, graph.Affirms), graph.Stances()),
		Voice:      OneOf(&in, "voice", cmp.Or(sent.Voice, graph.Own), graph.Voices()),
		Conditions: in.Line("conditions", sent.Conditions),
		Comment:    in.Note("comment", sent.Comment),
		Standing:   caller.standing(), Origin: origin, Created: tx.Now,
	}
	if at.instance.Quote, at.instance.Anchors, err = d.anchor(ctx, at.source, sent.Place); err != nil {
		return at, err
	}
	if sent.Claim != "" {
		if at.claim, err = d.namedClaim(ctx, "claim", sent.Claim); err != nil {
			return at, err
		}
	} else {
		at.claim = &graph.Claim{
			Meta:     graph.Meta{Key: graph.NewKey(graph.LabelClaim)},
			Wording:  in.Line("wording", cmp.Or(in.Line("wording", sent.Wording), at.instance.Quote)),
			Standing: caller.standing(), Origin: origin, Status: graph.Unassessed, Created: tx.Now,
		}
		if !caller.Account.Model {
			at.claim.Steward = tx.Actor
		}
	}
	at.instance.Claim = at.claim.Key
	return at, in.Err()
}

// make writes a drafted instance, and its claim if that is new too.
func (s spot) make(tx *graph.Tx) {
	if s.claim.Revision == 0 {
		tx.Log(graph.Event{Kind: graph.EventClaimMade, Value: s.claim.Wording, About: []graph.Key{s.claim.Key}})
	}
	s.attach(tx)
}

// attach writes a drafted instance of a claim that is stored, or that this change has made.
func (s spot) attach(tx *graph.Tx) {
	if s.claim.Standing != graph.Accepted {
		s.claim.Standing = s.instance.Standing
	}
	// Putting the source makes the same request, sent twice at once, meet its twin.
	tx.Put(s.instance, s.claim, s.source)
	tx.Log(graph.Event{Kind: graph.EventInstanceMade, Value: string(s.instance.Stance), About: s.about()})
}

// addComment keeps what the instance has, and adds the paragraphs that it lacks.
func (s spot) addComment(tx *graph.Tx, comment string) error {
	var fresh []string
	for paragraph := range strings.SplitSeq(comment, "\n\n") {
		if !strings.Contains(s.instance.Comment, paragraph) {
			fresh = append(fresh, paragraph)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	var in Input
	s.instance.Comment = in.Note("comment", s.instance.Comment+"\n\n"+strings.Join(fresh, "\n\n"))
	tx.Put(s.instance)
	tx.Log(graph.Event{Kind: graph.EventInstanceCommented, About: s.about()})
	return in.Err()
}

// twinOf finds the instance that already says all that a draft does, or none.
func (d *Desk) twinOf(ctx context.Context, draft spot) (spot, error) {
	instances, err := graph.InstancesBySource.All(ctx, d.graph, string(draft.source.Key))
	if err != nil {
		return spot{}, err
	}
	place, _ := draft.instance.AnchorIn(draft.source.CurrentText)
	for _, other := range instances {
		otherPlace, _ := other.AnchorIn(draft.source.CurrentText)
		if otherPlace != place || place == (segment.Anchor{}) && other.Quote != draft.instance.Quote {
			continue
		}
		twin, err := d.spot(ctx, other.Key)
		if err != nil {
			return spot{}, err
		}
		sameClaim := twin.claim.Key == draft.claim.Key || draft.claim.Revision == 0 && twin.claim.Wording == draft.claim.Wording
		if sameClaim && twin.stance() == draft.instance.Stance && other.Conditions == draft.instance.Conditions && other.Voice == draft.instance.Voice {
			return twin, nil
		}
	}
	return spot{}, nil
}

// stance is the instance's stance towards the claim that stands.
func (s spot) stance() graph.Stance {
	if s.opposite {
		return s.instance.Stance.Reversed()
	}
	return s.instance.Stance
}

// leave dismisses the claim that an instance is leaving, if nothing else keeps it. It gives the restatements that leave too.
func (d *Desk) leave(ctx context.Context, tx *graph.Tx, at spot) ([]*graph.Instance, error) {
	followers, err := d.followers(ctx, at.instance)
	if err != nil {
		return nil, err
	}
	family, _, err := d.graph.Beneath(ctx, []graph.Key{at.claim.Key})
	if err != nil {
		return nil, err
	}
	leaving := append(graph.Keys(followers, func(follower *graph.Instance) graph.Key { return follower.Key }), at.instance.Key)
	edges, err := d.graph.Store().Edges(ctx, graph.EdgeQuery{Nodes: family, Direction: graph.In, Types: []graph.EdgeType{graph.EdgeInstanceOf}, Limit: len(leaving) + 1})
	hasOthers := slices.ContainsFunc(edges, func(edge graph.Edge) bool { return !slices.Contains(leaving, edge.From) })
	if !hasOthers && at.claim.Steward == "" && at.claim.Assessment == "" {
		at.claim.Standing = graph.Dismissed
	}
	tx.Put(at.claim)
	return followers, err
}

// followers lists the restatements of an instance that no one has decided on or read.
func (d *Desk) followers(ctx context.Context, lead *graph.Instance) (followers []*graph.Instance, err error) {
	instances, err := graph.InstancesBySource.All(ctx, d.graph, string(lead.Source))
	for _, instance := range instances {
		if !instance.Follows() || instance.Restates != lead.Key {
			continue
		}
		if read, err := d.isRead(ctx, instance.Key); err != nil {
			return nil, err
		} else if !read {
			followers = append(followers, instance)
		}
	}
	return followers, err
}

// mayChangeInstance leaves an accepted instance to whoever marked it and whoever may edit its claim.
func (d *Desk) mayChangeInstance(ctx context.Context, caller Caller, at spot) error {
	if at.instance.Standing != graph.Accepted || at.instance.Origin.Account == caller.Key() {
		return nil
	}
	return d.mayEdit(ctx, caller, at.claim)
}

func (d *Desk) refuseIfRead(ctx context.Context, instance graph.Key, change string) error {
	read, err := d.isRead(ctx, instance)
	if read {
		return Refuse(ErrInvalid, "This instance has readings, so it cannot be %s until they are withdrawn.", change)
	}
	return err
}
