package graph

import "context"

// Index declares one way to list the nodes of a label. Stores make the missing
// ones when they open. A node is in an index only if it has all the index's fields.
type Index struct {
	Name  string
	Label Label
	// Equal names top-level string fields, all of which a query gives.
	Equal []string
	// Sort names a top-level field. Without one, nodes are listed by key.
	Sort string
	// Numeric says that Sort holds whole numbers, not strings.
	Numeric bool
}

// Query asks for a part of an index.
type Query struct {
	Index Index
	// Equal holds a value for each of Index.Equal.
	Equal []string
	// After is the last position of the page before, or nil.
	After *Position
	// Descending reverses the order of both the sort field and the key.
	Descending bool
	Limit      int
}

// Position is a place in an index: the sort value, in Text or Number, and the key.
type Position struct {
	Text   string `json:"t,omitempty"`
	Number int64  `json:"n,omitempty"`
	Key    Key    `json:"k"`
}

// Direction says which way edges are followed.
type Direction string

// The directions. The near end of an edge is From going out, and To coming in.
const (
	Out Direction = "out"
	In  Direction = "in"
)

// EdgeQuery asks for the edges of many nodes.
type EdgeQuery struct {
	Nodes     []Key
	Direction Direction
	// Types holds at least one type.
	Types []EdgeType
	// After is the last edge of the page before, or nil.
	After *Edge
	Limit int
}

// WalkQuery asks for what can be reached from some nodes.
type WalkQuery struct {
	From      []Key
	Direction Direction
	// Types holds at least one type.
	Types    []EdgeType
	MaxDepth int
	// MaxNodes counts the starting nodes too.
	MaxNodes int
}

// Walk is what a WalkQuery reached.
type Walk struct {
	// Steps are ordered by depth, then key. Starting nodes that exist have depth 0.
	Steps []Step
	// Edges are all those of the asked types among the steps, ordered by From, type, To and Via.
	Edges []Edge
	// Truncated says that a limit kept out a node that can be reached.
	Truncated bool
}

// Keys lists the nodes that the walk reached.
func (w Walk) Keys() []Key { return Keys(w.Steps, func(step Step) Key { return step.Key }) }

// Step is one node of a walk. Parent is the least key of the depth before that leads to it.
type Step struct {
	Key    Key
	Depth  int
	Parent Key
}

// EventQuery asks for a part of the log.
type EventQuery struct {
	// About, if it is not empty, keeps the events that are about any of these nodes.
	About []Key
	// After keeps the events that follow this number in the order asked for; 0 starts at the beginning of that order.
	After      int64
	Descending bool
	Limit      int
	// Probe says that the reader asks only whether there is such an event, and not what it wrote, so its commit may be under way.
	Probe bool
}

// EventPage is a part of the log.
type EventPage struct {
	// Log is made at random when a store is first opened, and tells one graph's log from another's.
	Log    string
	Events []Event
}

// LogEnd names a store's log, and gives the number of its last event, which is 0 if it has none.
func LogEnd(ctx context.Context, store Store) (log string, last int64, err error) {
	page, err := Client{store}.Events(ctx, EventQuery{Descending: true, Limit: 1})
	if len(page.Events) > 0 {
		last = page.Events[0].Seq
	}
	return page.Log, last, err
}

// EachPageOfNodes hands over all the nodes that have a label, by key.
func EachPageOfNodes(ctx context.Context, store Store, label Label, size int, visit func([]Node) error) error {
	query := Query{Index: ByKey(label), Limit: size}
	for {
		nodes, err := Client{store}.List(ctx, query)
		if err != nil || len(nodes) == 0 {
			return err
		}
		if err := visit(nodes); err != nil {
			return err
		}
		query.After = &Position{Key: nodes[len(nodes)-1].Key}
	}
}
