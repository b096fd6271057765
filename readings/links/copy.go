package readings

import (
	"context"

	"stemma/graph"
)

// ReverseCopy accepts a suggested copy the other way round: the source that was taken for the original is the copy.
// An accepted copy is not turned, so a request that is sent twice does not turn it back.
func (d *Desk) ReverseCopy(ctx context.Context, caller Caller, key graph.Key) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		link, err := graph.Load[graph.Link](ctx, d.graph, key)
		switch {
		case err != nil:
			return err
		case !link.Whole():
			return Refuse(ErrInvalid, "Only a copy can be turned round. This link starts at a sentence.")
		case link.Standing == graph.Accepted:
			return Refuse(ErrStale, "This copy has been accepted already. Reject it first, and then turn it round.")
		}
		link.Source, link.On, link.OnInstance = link.On, link.Source, ""
		return d.decideLink(ctx, tx, caller, link, LinkEdit{})
	})
}
