package claims

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

// NewRelation says how a claim bears on another.
type NewRelation struct {
	Kind graph.RelationKind `json:"kind" doc:"requires, supports, contradicts, specifies (is narrower than), defines or assumes."`
	To   string             `json:"to" doc:"The other claim's id."`
}

// Relate records that a claim bears on another. Saying it again changes nothing.
func (s Service) Relate(ctx context.Context, caller readings.Caller, from graph.Key, sent NewRelation) error {
	return s.OnClaim(ctx, caller, from, func(tx *graph.Tx, claim *graph.Claim) error {
		var in readings.Input
		if readings.OneOf(&in, "kind", sent.Kind, graph.RelationKinds()); in.Err() != nil {
			return in.Err()
		}
		other, err := readings.NamedClaim(ctx, s.Graph, "to", sent.To)
		if err != nil {
			return err
		}
		if other.Key == claim.Key {
			return readings.Invalid("to", "A claim cannot be related to itself.")
		}
		key := graph.KeyOf(graph.LabelRelation, string(claim.Key), string(sent.Kind), string(other.Key))
		relation, err := graph.LoadOrNew[graph.Relation](ctx, s.Graph, key)
		if err != nil || relation.Revision > 0 && !relation.Removed {
			return err
		}
		relation.From, relation.Kind, relation.To = claim.Key, sent.Kind, other.Key
		relation.By, relation.Created, relation.Removed = tx.Actor, tx.Now, false
		logRelation(tx, graph.EventClaimsRelated, relation)
		return nil
	})
}

// Unrelate removes a relation. Its author may, or whoever may edit either claim.
func (s Service) Unrelate(ctx context.Context, caller readings.Caller, key graph.Key) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, relation *graph.Relation) error {
		if relation.Removed {
			return nil
		}
		claims, err := graph.LoadClaims(ctx, s.Graph, []graph.Key{relation.From, relation.To})
		if err != nil {
			return err
		}
		from, _ := claims.Standing(relation.From)
		to, _ := claims.Standing(relation.To)
		if relation.By != tx.Actor {
			if err := s.mayEditEither(ctx, caller, to, from); err != nil {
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
