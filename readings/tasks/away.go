package tasks

import (
	"context"
	"slices"

	"stemma/graph"
)

// away holds the accounts that cannot open a queue: the disabled, and those that are stewards no more.
type away map[graph.Key]bool

func awayAmong(ctx context.Context, g *graph.Graph, keys []graph.Key) (away, error) {
	accounts, err := graph.LoadAll[graph.Account](ctx, g, labelled(keys, graph.LabelAccount))
	gone := away{}
	for key, account := range accounts {
		gone[key] = account.Disabled || !account.Role.AtLeast(graph.RoleSteward)
	}
	return gone, err
}

// handOn gives anyone the work of those who are away. A dispute's stays, since only a party can move, and its deadline ends the wait.
func (n needs) handOn(ctx context.Context, g *graph.Graph) error {
	var assignees []graph.Key
	for _, needed := range n {
		assignees = append(assignees, graph.Keys(needed, func(need need) graph.Key { return graph.Key(need.For) })...)
	}
	gone, err := awayAmong(ctx, g, assignees)
	for subject, needed := range n {
		var kept []need
		for _, next := range needed {
			if gone[graph.Key(next.For)] && next.Kind != graph.TaskDispute {
				next.For = graph.Anyone
			}
			if !slices.ContainsFunc(kept, func(other need) bool { return sameWork(&other.Task, &next.Task) }) {
				kept = append(kept, next)
			}
		}
		n[subject] = kept
	}
	return err
}

// workOf lists the claims, readings and examinations of some accounts, whose tasks move when an account leaves or comes back.
func workOf(ctx context.Context, g *graph.Graph, accounts []graph.Key) ([]graph.Key, error) {
	stewarded, err := g.AllEdges(ctx, accounts, graph.Out, graph.EdgeStewardOf)
	if err != nil {
		return nil, err
	}
	written, err := leadingTo(ctx, g, accounts, graph.EdgeBy)
	claims := graph.Keys(stewarded, func(edge graph.Edge) graph.Key { return edge.To })
	return append(claims, labelled(written, graph.LabelReading, graph.LabelExamination)...), err
}

// vacated gives a claim without its steward, if they are away.
func (a away) vacated(claim *graph.Claim) *graph.Claim {
	if !a[claim.Steward] {
		return claim
	}
	free := *claim
	free.Steward = ""
	return &free
}

// relieved reports a reading by one who is away, of an instance that someone else has read since. That look is all that others can give it.
func (a away) relieved(reading *graph.Reading, current []*graph.Reading) bool {
	return a[reading.Steward] && reading.Counts() && slices.ContainsFunc(current, func(other *graph.Reading) bool {
		return !a[other.Steward] && other.Counts() && other.Created >= reading.Created
	})
}
