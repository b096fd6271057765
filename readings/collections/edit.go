package collections

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Naming gives a collection its name.
type Naming struct {
	Name string `json:"name" doc:"At most 100 characters. Names that differ only in case or spacing are one name." example:"Multi-agent debate"`
}

// change runs one change by a steward, or by the owner of the data folder.
func (s Service) change(ctx context.Context, caller readings.Caller, edit func(*graph.Tx) error) error {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	return s.Graph.Update(ctx, caller.Key(), edit)
}

// Ensure gives the collection with this name or id, and makes it if there is none.
func (s Service) Ensure(ctx context.Context, caller readings.Caller, field, nameOrID string) (record *graph.Collection, err error) {
	err = s.change(ctx, caller, func(tx *graph.Tx) error {
		if record, err = s.lookUp(ctx, nameOrID); err != nil || record != nil {
			return err
		}
		name, err := cleanName(field, nameOrID)
		if err != nil {
			return err
		}
		record = &graph.Collection{Meta: graph.Meta{Key: graph.NewKey(graph.LabelCollection)}, Name: name, By: tx.Actor, Created: tx.Now}
		tx.Put(record, &graph.CollectionName{Meta: graph.Meta{Key: nameKey(name)}, Collection: record.Key})
		logEvent(tx, graph.EventCollectionMade, record)
		return nil
	})
	return record, err
}

// Make gives the collection of a name, which it makes if there is none.
func (s Service) Make(ctx context.Context, caller readings.Caller, sent Naming) (Collection, error) {
	record, err := s.Ensure(ctx, caller, "name", sent.Name)
	if err != nil {
		return Collection{}, err
	}
	return s.Collection(ctx, string(record.Key))
}

// edit changes one collection, and shows it.
func (s Service) edit(ctx context.Context, caller readings.Caller, nameOrID string, edit func(*graph.Tx, *graph.Collection) error) (Collection, error) {
	var record *graph.Collection
	if err := s.change(ctx, caller, func(tx *graph.Tx) (err error) {
		if record, err = s.Find(ctx, nameOrID); err != nil {
			return err
		}
		return edit(tx, record)
	}); err != nil {
		return Collection{}, err
	}
	return s.Collection(ctx, string(record.Key))
}

// Rename gives a collection a name that no other has.
func (s Service) Rename(ctx context.Context, caller readings.Caller, nameOrID string, sent Naming) (Collection, error) {
	return s.edit(ctx, caller, nameOrID, func(tx *graph.Tx, record *graph.Collection) error {
		name, err := cleanName("name", sent.Name)
		if err != nil || name == record.Name {
			return err
		}
		was, is := nameKey(record.Name), nameKey(name)
		held, err := graph.LoadAll[graph.CollectionName](ctx, s.Graph, graph.Distinct([]graph.Key{was, is}))
		switch {
		case err != nil:
			return err
		case was == is:
		case held[is] != nil:
			return readings.Invalid("name", "There is a collection named “%s” already.", name)
		default:
			if held[was] != nil {
				tx.Delete(held[was])
			}
			tx.Put(&graph.CollectionName{Meta: graph.Meta{Key: is}, Collection: record.Key})
		}
		tx.Log(graph.Event{Kind: graph.EventCollectionRenamed, About: []graph.Key{record.Key}, Value: name, Previous: record.Name})
		record.Name = name
		tx.Put(record)
		return nil
	})
}

// Follow says whether a collection bears on the caller's queue.
func (s Service) Follow(ctx context.Context, caller readings.Caller, nameOrID string, follow bool) (Collection, error) {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return Collection{}, err
	}
	return s.edit(ctx, caller, nameOrID, func(tx *graph.Tx, record *graph.Collection) error {
		if record.FollowedBy(tx.Actor) == follow {
			return nil
		}
		joins, leaves, kind := &record.Followers, &record.Unfollowers, graph.EventCollectionFollowed
		if !follow {
			joins, leaves, kind = leaves, joins, graph.EventCollectionUnfollowed
		}
		*joins = append(*joins, tx.Actor)
		*leaves = slices.DeleteFunc(*leaves, func(account graph.Key) bool { return account == tx.Actor })
		tx.Put(record)
		logEvent(tx, kind, record)
		return nil
	})
}

// Delete deletes a collection. Its sources stay in the library.
func (s Service) Delete(ctx context.Context, caller readings.Caller, nameOrID string) error {
	remove := func(tx *graph.Tx) error {
		record, err := s.Find(ctx, nameOrID)
		if err != nil {
			return err
		}
		memberships, err := graph.MembershipsByCollection.All(ctx, s.Graph, string(record.Key))
		if err != nil {
			return err
		}
		for _, membership := range memberships {
			tx.Delete(membership)
		}
		name, err := graph.Find[graph.CollectionName](ctx, s.Graph, nameKey(record.Name))
		if name != nil {
			tx.Delete(name)
		}
		tx.Delete(record)
		logEvent(tx, graph.EventCollectionDeleted, record)
		return err
	}
	if caller.Owner {
		return s.change(ctx, caller, remove)
	}
	return s.AsPerson(ctx, caller, remove)
}

func logEvent(tx *graph.Tx, kind graph.EventKind, record *graph.Collection) {
	tx.Log(graph.Event{Kind: kind, About: []graph.Key{record.Key}, Value: record.Name})
}
