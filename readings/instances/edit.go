package readings

import (
	"cmp"
	"context"
	"strings"

	"stemma/graph"
)

// InstanceEdit changes what an instance says. What is left out stays.
type InstanceEdit struct {
	Stance     graph.Stance `json:"stance,omitempty"`
	Conditions *string      `json:"conditions,omitempty"`
	Voice      graph.Voice  `json:"voice,omitempty"`
	Claim      string       `json:"claim,omitempty" doc:"Another claim to attach it to."`
	Place      *Place       `json:"place,omitempty" doc:"Where the current text holds a quote that was not found."`
	Revision   string       `json:"revision,omitempty" doc:"The instance's revision that you started from."`
}

// InstanceRevision is the state that an edit of an instance starts from.
func InstanceRevision(instance *graph.Instance, standing *graph.Claim) string {
	return Revision(string(instance.Stance), instance.Conditions, string(instance.Voice), string(standing.Key))
}

// EditInstance changes an instance, and so accepts it.
func (d *Desk) EditInstance(ctx context.Context, caller Caller, key graph.Key, edit InstanceEdit) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		at, err := d.spot(ctx, key)
		if err != nil {
			return err
		}
		if err := d.mayChangeInstance(ctx, caller, at); err != nil {
			return err
		}
		before, about := at.describe(), at.about()
		if err := unchanged(edit.Revision, InstanceRevision(at.instance, at.claim), "Someone changed this instance in the meantime. It now says: %s.", before); err != nil {
			return err
		}
		if edit.Revision != "" && at.instance.Standing == graph.Dismissed {
			return Refuse(ErrStale, "This instance has been dismissed. Nothing was saved; restore it, and send this again.")
		}
		moved, err := d.move(ctx, tx, &at, edit.Claim)
		if err != nil {
			return err
		}
		if err := d.restate(ctx, at, edit); err != nil {
			return err
		}
		if moved || at.describe() != before {
			err = d.refuseIfJudged(ctx, at)
		} else if edit.Place != nil {
			err = d.refuseIfDisputed(ctx, key)
		}
		if err == nil && at.instance.Voice == graph.Reported {
			err = d.refuseIfRead(ctx, key, "marked as reported")
		}
		if err != nil {
			return err
		}
		if err := d.bringFollowers(ctx, tx, at.instance); err != nil {
			return err
		}
		at.accept(tx)
		if moved {
			about = append(at.about(), about[1])
		}
		if after := at.describe(); moved || after != before || edit.Place != nil {
			tx.Put(at.instance)
			tx.Log(graph.Event{Kind: graph.EventInstanceEdited, Value: after, Previous: before, About: about})
		}
		return nil
	})
}

func (d *Desk) restate(ctx context.Context, at spot, edit InstanceEdit) error {
	var in Input
	if edit.Stance != "" {
		if at.instance.Stance = OneOf(&in, "stance", edit.Stance, graph.Stances()); at.opposite {
			at.instance.Stance = edit.Stance.Reversed()
		}
	}
	if edit.Conditions != nil {
		at.instance.Conditions = in.Line("conditions", *edit.Conditions)
	}
	at.instance.Voice = OneOf(&in, "voice", cmp.Or(edit.Voice, at.instance.Voice), graph.Voices())
	if err := in.Err(); err != nil {
		return err
	}
	if edit.Place == nil {
		return nil
	}
	if _, found := at.instance.AnchorIn(at.source.CurrentText); found {
		return Invalid("place", "This instance has its place in the text. Mark the other words as an instance of their own.")
	}
	_, anchors, err := d.anchor(ctx, at.source, *edit.Place)
	if err != nil {
		return err
	} else if len(anchors) == 0 {
		return Invalid("quote", "The text does not hold these words either.")
	}
	at.instance.Requote(anchors[0])
	return nil
}

// bringFollowers makes an instance's restatements say what it now says.
func (d *Desk) bringFollowers(ctx context.Context, tx *graph.Tx, lead *graph.Instance) error {
	followers, err := d.followers(ctx, lead)
	for _, follower := range followers {
		if follower.Claim != lead.Claim || follower.Stance != lead.Stance || follower.Voice != lead.Voice {
			follower.Claim, follower.Stance, follower.Voice = lead.Claim, lead.Stance, lead.Voice
			tx.Put(follower)
		}
	}
	return err
}

// move attaches an instance to another claim, if one is named. Its readings keep the wording that they judged.
func (d *Desk) move(ctx context.Context, tx *graph.Tx, at *spot, named string) (bool, error) {
	if named == "" {
		return false, nil
	}
	claim, err := d.namedClaim(ctx, "claim", named)
	if err != nil || claim.Key == at.claim.Key {
		return false, err
	}
	if read, err := d.isRead(ctx, at.instance.Key); err != nil {
		return false, err
	} else if read {
		readingsChanged(tx, at.claim)
		readingsChanged(tx, claim)
	}
	if _, err := d.leave(ctx, tx, *at); err != nil {
		return false, err
	}
	claim.Standing = graph.Accepted
	at.instance.Stance, at.instance.Claim = at.stance(), claim.Key
	at.claim, at.opposite = claim, false
	tx.Put(claim)
	return true, nil
}

// describe says in words what an edit can change, for the history.
func (s spot) describe() string {
	parts := []string{string(s.stance())}
	if s.instance.Voice == graph.Reported {
		parts = append(parts, "reported")
	}
	if s.instance.Conditions != "" {
		parts = append(parts, "holds when "+s.instance.Conditions)
	}
	return strings.Join(parts, ", ")
}
