package readings

import (
	"context"
	"errors"

	"stemma/graph"
)

// NewRelation says how a claim bears on another.
type NewRelation struct {
	Kind graph.RelationKind `json:"kind" doc:"requires, supports, contradicts, specifies (is narrower than), defines or assumes."`
	To   string             `json:"to" doc:"The other claim's id."`
}

// Relate records that a claim bears on another. Saying it again changes nothing.
func (d *Desk) Relate(ctx context.Context, caller Caller, from graph.Key, sent NewRelation) error {
	return d.onClaim(ctx, caller, from, func(tx *graph.Tx, claim *graph.Claim) error {
		var in Input
		if OneOf(&in, "kind", sent.Kind, graph.RelationKinds()); in.Err() != nil {
			return in.Err()
		}
		other, err := d.namedClaim(ctx, "to", sent.To)
		if err != nil {
			return err
		}
		if other.Key == claim.Key {
			return Invalid("to", "A claim cannot be related to itself.")
		}
		key := graph.KeyOf(graph.LabelRelation, string(claim.Key), string(sent.Kind), string(other.Key))
		relation, err := graph.Load[graph.Relation](ctx, d.graph, key)
		switch {
		case errors.Is(err, graph.ErrNotFound):
			relation = &graph.Relation{Meta: graph.Meta{Key: key}, From: claim.Key, Kind: sent.Kind, To: other.Key}
		case err != nil || !relation.Removed:
			return err
		}
		relation.By, relation.Created, relation.Removed = tx.Actor, tx.Now, false
		logRelation(tx, graph.EventClaimsRelated, relation)
		return nil
	})
}

// Unrelate removes a relation. Its author may, or whoever may edit either claim.
func (d *Desk) Unrelate(ctx context.Context, caller Caller, key graph.Key) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		relation, err := graph.Load[graph.Relation](ctx, d.graph, key)
		if err != nil || relation.Removed {
			return err
		}
		claims, err := graph.LoadClaims(ctx, d.graph, []graph.Key{relation.From, relation.To})
		if err != nil {
			return err
		}
		from, _ := claims.Standing(relation.From)
		to, _ := claims.Standing(relation.To)
		if relation.By != tx.Actor && d.mayEdit(ctx, caller, to) != nil {
			if err := d.mayEdit(ctx, caller, from); err != nil {
				return err
			}
		}
		relation.Removed = true
		logRelation(tx, graph.EventRelationRemoved, relation)
		return nil
	})
}

func logRelation(tx *graph.Tx, kind graph.EventKind, relation *graph.Relation) {
	tx.Put(relation)
	tx.Log(graph.Event{Kind: kind, Value: string(relation.Kind), About: []graph.Key{relation.From, relation.To}})
}
