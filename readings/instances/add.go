// Package instances is about the places where sources take a stance on claims, and stewards' readings of them.
package instances

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// Service edits and shows instances and their readings.
type Service struct{ readings.Library }

// NewInstance marks a place in a source as an instance of a claim.
type NewInstance struct {
	readings.Place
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
func (s Service) AddInstance(ctx context.Context, caller readings.Caller, sourceID string, sent NewInstance) (key graph.Key, err error) {
	err = s.AsSteward(ctx, caller, func(tx *graph.Tx) error {
		at, err := s.draftInstance(ctx, tx, caller, sourceID, sent)
		if err != nil {
			return err
		}
		twin, err := s.twinOf(ctx, at)
		if err != nil {
			return err
		}
		comment := at.Instance.Comment
		if twin.Instance == nil {
			at.Create(tx)
		} else if at = twin; !caller.Account.Model {
			if err := s.acceptOrRestore(ctx, tx, at); err != nil {
				return err
			}
			if err := at.addComment(tx, comment); err != nil {
				return err
			}
		}
		if key = at.Instance.Key; sent.Reading != nil {
			_, err = s.recordReading(ctx, tx, caller, at, *sent.Reading)
		}
		return err
	})
	return key, err
}

func (s Service) draftInstance(ctx context.Context, tx *graph.Tx, caller readings.Caller, sourceID string, sent NewInstance) (at Loaded, err error) {
	if at.Source, err = s.Graph.FindSource(ctx, sourceID); err != nil {
		return at, err
	}
	var in readings.Input
	origin := graph.Origin{Account: tx.Actor}
	at.Instance = &graph.Instance{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: at.Source.Key,
		Stance:     readings.OneOf(&in, "stance", cmp.Or(sent.Stance, graph.Affirms), graph.Stances()),
		Voice:      readings.OneOf(&in, "voice", cmp.Or(sent.Voice, graph.Own), graph.Voices()),
		Conditions: in.Line("conditions", sent.Conditions),
		Comment:    in.Note("comment", sent.Comment),
		Standing:   caller.Standing(), Origin: origin, Created: tx.Now,
	}
	if at.Instance.Quote, at.Instance.Anchors, err = s.AnchorPlace(ctx, at.Source, sent.Place); err != nil {
		return at, err
	}
	if sent.Claim != "" {
		if at.Claim, err = readings.NamedClaim(ctx, s.Graph, "claim", sent.Claim); err != nil {
			return at, err
		}
	} else {
		at.Claim = &graph.Claim{
			Meta:     graph.Meta{Key: graph.NewKey(graph.LabelClaim)},
			Wording:  in.Line("wording", cmp.Or(in.Line("wording", sent.Wording), at.Instance.Quote)),
			Standing: caller.Standing(), Origin: origin, Status: graph.Unassessed, Created: tx.Now,
		}
		if !caller.Account.Model {
			at.Claim.Steward = tx.Actor
		}
	}
	at.Instance.Claim = at.Claim.Key
	return at, in.Err()
}

// Create writes a drafted instance, and its claim if that is new too.
func (at Loaded) Create(tx *graph.Tx) {
	if at.Claim.Revision == 0 {
		tx.Log(graph.Event{Kind: graph.EventClaimMade, Value: at.Claim.Wording, About: []graph.Key{at.Claim.Key}})
	}
	at.Attach(tx)
}

// Attach writes a drafted instance of a claim that is stored, or that this change has made.
func (at Loaded) Attach(tx *graph.Tx) {
	if at.Claim.Standing != graph.Accepted {
		at.Claim.Standing = at.Instance.Standing
	}
	// Putting the source makes the same request, sent twice at once, meet its twin.
	tx.Put(at.Instance, at.Claim, at.Source)
	tx.Log(graph.Event{Kind: graph.EventInstanceMade, Value: string(at.Instance.Stance), About: at.About()})
}

// addComment keeps what the instance has, and adds the paragraphs that it lacks.
func (at Loaded) addComment(tx *graph.Tx, comment string) error {
	var fresh []string
	for paragraph := range strings.SplitSeq(comment, "\n\n") {
		if !strings.Contains(at.Instance.Comment, paragraph) {
			fresh = append(fresh, paragraph)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	var in readings.Input
	at.Instance.Comment = in.Note("comment", at.Instance.Comment+"\n\n"+strings.Join(fresh, "\n\n"))
	tx.Put(at.Instance)
	tx.Log(graph.Event{Kind: graph.EventInstanceCommented, About: at.About()})
	return in.Err()
}

// twinOf finds the instance that already says all that a draft does, or none.
func (s Service) twinOf(ctx context.Context, draft Loaded) (Loaded, error) {
	instances, err := graph.InstancesBySource.All(ctx, s.Graph, string(draft.Source.Key))
	if err != nil {
		return Loaded{}, err
	}
	place, _ := draft.Instance.AnchorIn(draft.Source.CurrentText)
	for _, other := range instances {
		otherPlace, _ := other.AnchorIn(draft.Source.CurrentText)
		if otherPlace != place || place == (segment.Anchor{}) && other.Quote != draft.Instance.Quote {
			continue
		}
		twin, err := Load(ctx, s.Graph, other.Key)
		if err != nil {
			return Loaded{}, err
		}
		sameClaim := twin.Claim.Key == draft.Claim.Key || draft.Claim.Revision == 0 && twin.Claim.Wording == draft.Claim.Wording
		if sameClaim && twin.stance() == draft.Instance.Stance && other.Conditions == draft.Instance.Conditions && other.Voice == draft.Instance.Voice {
			return twin, nil
		}
	}
	return Loaded{}, nil
}

// stance is the instance's stance towards the claim that stands.
func (at Loaded) stance() graph.Stance {
	if at.opposite {
		return at.Instance.Stance.Reversed()
	}
	return at.Instance.Stance
}

// LeaveClaim dismisses the claim that an instance is leaving, if nothing else keeps it. It gives the restatements that leave too.
func LeaveClaim(ctx context.Context, lib readings.Library, tx *graph.Tx, at Loaded) ([]*graph.Instance, error) {
	followers, err := loadFollowers(ctx, lib, at.Instance)
	if err != nil {
		return nil, err
	}
	family, _, err := lib.Graph.Beneath(ctx, []graph.Key{at.Claim.Key})
	if err != nil {
		return nil, err
	}
	leaving := append(graph.RecordKeys(followers), at.Instance.Key)
	edges, err := lib.Graph.Store().Edges(ctx, graph.EdgeQuery{Nodes: family, Direction: graph.In, Types: []graph.EdgeType{graph.EdgeInstanceOf}, Limit: len(leaving) + 1})
	hasOthers := slices.ContainsFunc(edges, func(edge graph.Edge) bool { return !slices.Contains(leaving, edge.From) })
	if !hasOthers && at.Claim.Steward == "" && at.Claim.Assessment == "" {
		at.Claim.Standing = graph.Dismissed
	}
	tx.Put(at.Claim)
	return followers, err
}

// loadFollowers lists the restatements of an instance that no one has decided on or read.
func loadFollowers(ctx context.Context, lib readings.Library, lead *graph.Instance) (followers []*graph.Instance, err error) {
	instances, err := graph.InstancesBySource.All(ctx, lib.Graph, string(lead.Source))
	for _, instance := range instances {
		if !instance.Follows() || instance.Restates != lead.Key {
			continue
		}
		if read, err := IsRead(ctx, lib.Graph, instance.Key); err != nil {
			return nil, err
		} else if !read {
			followers = append(followers, instance)
		}
	}
	return followers, err
}

// MayChangeInstance leaves an accepted instance to whoever marked it and whoever may edit its claim.
func MayChangeInstance(ctx context.Context, g *graph.Graph, caller readings.Caller, at Loaded) error {
	if at.Instance.Standing != graph.Accepted || at.Instance.Origin.Account == caller.Key() {
		return nil
	}
	return readings.MayEdit(ctx, g, caller, at.Claim)
}

func (s Service) refuseIfRead(ctx context.Context, instance graph.Key, change string) error {
	read, err := IsRead(ctx, s.Graph, instance)
	if read {
		return readings.Refuse(readings.ErrInvalid, "This instance has readings, so it cannot be %s until they are withdrawn.", change)
	}
	return err
}
