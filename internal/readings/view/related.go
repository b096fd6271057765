package view

import (
	"context"

	"stemma/internal/graph"
)

// related holds the records that a view's main records name.
type related struct {
	sources  map[graph.Key]*graph.Source
	claims   map[graph.Key]*graph.Claim
	accounts map[graph.Key]*graph.Account
}

// relate loads the sources, claims and accounts among keys, and the accounts that those claims name.
func (r *Reader) relate(ctx context.Context, keys []graph.Key) (rel related, err error) {
	if rel.sources, err = graph.LoadAll[graph.Source](ctx, r.graph, keys); err != nil {
		return rel, err
	}
	if rel.claims, err = graph.LoadAll[graph.Claim](ctx, r.graph, keys); err != nil {
		return rel, err
	}
	for _, claim := range rel.claims {
		keys = append(keys, claim.Steward, claim.Origin.Account)
	}
	rel.accounts, err = graph.LoadAll[graph.Account](ctx, r.graph, keys)
	return rel, err
}

func (rel related) person(key graph.Key) *Person { return PersonOf(rel.accounts[key]) }

func (rel related) origin(origin graph.Origin) Origin {
	return Origin{Person: rel.person(origin.Account), Program: origin.Program}
}

const edgePage = 5000

// pointingAt loads the records that have an edge of this type to any of the nodes.
func (r *Reader) pointingAt(ctx context.Context, edgeType graph.EdgeType, nodes []graph.Key) ([]graph.Key, error) {
	query := graph.EdgeQuery{Nodes: nodes, Direction: graph.In, Types: []graph.EdgeType{edgeType}, Limit: edgePage}
	var keys []graph.Key
	for len(nodes) > 0 {
		edges, err := r.graph.Store().Edges(ctx, query)
		if err != nil {
			return nil, err
		}
		keys = append(keys, graph.Keys(edges, func(edge graph.Edge) graph.Key { return edge.From })...)
		if len(edges) < edgePage {
			break
		}
		query.After = &edges[len(edges)-1]
	}
	return keys, nil
}
