package instances

import (
	"cmp"
	"context"
	"strings"

	"stemma/graph"
	"stemma/readings"
)

// InstanceEdit changes what an instance says. What is left out stays.
type InstanceEdit struct {
	Stance     graph.Stance    `json:"stance,omitempty"`
	Conditions *string         `json:"conditions,omitempty"`
	Voice      graph.Voice     `json:"voice,omitempty"`
	Claim      string          `json:"claim,omitempty" doc:"Another claim to attach it to."`
	Place      *readings.Place `json:"place,omitempty" doc:"Where the current text holds a quote that was not found."`
	Revision   string          `json:"revision,omitempty" doc:"The instance's revision that you started from."`
}

// InstanceRevision is the state that an edit of an instance starts from.
func InstanceRevision(instance *graph.Instance, standing *graph.Claim) string {
	return readings.Revision(string(instance.Stance), instance.Conditions, string(instance.Voice), string(standing.Key))
}

// EditInstance changes an instance, and so accepts it.
func (s Service) EditInstance(ctx context.Context, caller readings.Caller, key graph.Key, edit InstanceEdit) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		at, err := Load(ctx, s.Graph, key)
		if err != nil {
			return err
		}
		if err := MayChangeInstance(ctx, s.Graph, caller, at); err != nil {
			return err
		}
		before, about := at.Describe(), at.About()
		if err := readings.Unchanged(edit.Revision, InstanceRevision(at.Instance, at.Claim), "Someone changed this instance in the meantime. It now says: %s.", before); err != nil {
			return err
		}
		if edit.Revision != "" && at.Instance.Standing == graph.Dismissed {
			return readings.Refuse(readings.ErrStale, "This instance has been dismissed. Nothing was saved; restore it, and send this again.")
		}
		moved, err := s.moveToClaim(ctx, tx, &at, edit.Claim)
		if err != nil {
			return err
		}
		if err := s.restate(ctx, at, edit); err != nil {
			return err
		}
		if moved || at.Describe() != before {
			err = s.refuseIfJudged(ctx, at)
		} else if edit.Place != nil {
			err = s.refuseIfDisputed(ctx, key)
		}
		if err == nil && at.Instance.Voice == graph.Reported {
			err = s.refuseIfRead(ctx, key, "marked as reported")
		}
		if err != nil {
			return err
		}
		if err := BringFollowers(ctx, s.Library, tx, at.Instance); err != nil {
			return err
		}
		at.Accept(tx)
		if moved {
			about = append(at.About(), about[1])
		}
		confirms := edit.Place != nil || at.Instance.SentenceChanged(at.Source)
		if confirms {
			at.Instance.Confirmed = at.Source.CurrentText
		}
		if after := at.Describe(); moved || after != before || confirms {
			tx.Put(at.Instance)
			tx.Log(graph.Event{Kind: graph.EventInstanceEdited, Value: after, Previous: before, About: about})
		}
		return nil
	})
}

func (s Service) restate(ctx context.Context, at Loaded, edit InstanceEdit) error {
	var in readings.Input
	if edit.Stance != "" {
		if at.Instance.Stance = readings.OneOf(&in, "stance", edit.Stance, graph.Stances()); at.opposite {
			at.Instance.Stance = edit.Stance.Reversed()
		}
	}
	if edit.Conditions != nil {
		at.Instance.Conditions = in.Line("conditions", *edit.Conditions)
	}
	at.Instance.Voice = readings.OneOf(&in, "voice", cmp.Or(edit.Voice, at.Instance.Voice), graph.Voices())
	if err := in.Err(); err != nil {
		return err
	}
	if edit.Place == nil {
		return nil
	}
	if _, found := at.Instance.AnchorIn(at.Source.CurrentText); found {
		return readings.Invalid("place", "This instance has its place in the text. Mark the other words as an instance of their own.")
	}
	_, anchors, err := s.AnchorPlace(ctx, at.Source, *edit.Place)
	if err != nil {
		return err
	} else if len(anchors) == 0 {
		return readings.Invalid("quote", "The text does not hold these words either.")
	}
	at.Instance.Requote(anchors[0])
	return nil
}

// BringFollowers makes an instance's restatements say what it now says.
func BringFollowers(ctx context.Context, lib readings.Library, tx *graph.Tx, lead *graph.Instance) error {
	followers, err := loadFollowers(ctx, lib, lead)
	for _, follower := range followers {
		if follower.Claim != lead.Claim || follower.Stance != lead.Stance || follower.Voice != lead.Voice {
			follower.Claim, follower.Stance, follower.Voice = lead.Claim, lead.Stance, lead.Voice
			tx.Put(follower)
		}
	}
	return err
}

// moveToClaim attaches an instance to another claim, if one is named. Its readings keep the wording that they judged.
func (s Service) moveToClaim(ctx context.Context, tx *graph.Tx, at *Loaded, named string) (bool, error) {
	if named == "" {
		return false, nil
	}
	claim, err := readings.NamedClaim(ctx, s.Graph, "claim", named)
	if err != nil || claim.Key == at.Claim.Key {
		return false, err
	}
	if read, err := IsRead(ctx, s.Graph, at.Instance.Key); err != nil {
		return false, err
	} else if read {
		MarkOutdated(tx, at.Claim)
		MarkOutdated(tx, claim)
	}
	if _, err := LeaveClaim(ctx, s.Library, tx, *at); err != nil {
		return false, err
	}
	claim.Standing = graph.Accepted
	at.Instance.Stance, at.Instance.Claim = at.stance(), claim.Key
	at.Claim, at.opposite = claim, false
	tx.Put(claim)
	return true, nil
}

// Describe says in words what an edit can change, for the history.
func (at Loaded) Describe() string {
	parts := []string{string(at.stance())}
	if at.Instance.Voice == graph.Reported {
		parts = append(parts, "reported")
	}
	if at.Instance.Conditions != "" {
		parts = append(parts, "holds when "+at.Instance.Conditions)
	}
	return strings.Join(parts, ", ")
}
