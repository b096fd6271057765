package lineage

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/view"
)

// Route says which ties between sources a walk follows.
type Route struct {
	// Citations follows bibliographies, in place of lineage links.
	Citations bool
	// Suggested follows suggested links too.
	Suggested bool
}

func (r Route) types() []graph.EdgeType {
	switch {
	case r.Citations:
		return []graph.EdgeType{graph.EdgeCites}
	case r.Suggested:
		return []graph.EdgeType{graph.EdgeDrawsOn, graph.EdgeMayDrawOn}
	}
	return []graph.EdgeType{graph.EdgeDrawsOn}
}

// Walk is what can be reached from a source. Each source stands once, so cycles and diamonds add nothing.
type Walk struct {
	Sources   []WalkStep `json:"sources" nullable:"false" doc:"The nearest first, beginning with the source itself."`
	Ties      []Tie      `json:"ties" nullable:"false" doc:"The links or citations among those sources."`
	Truncated bool       `json:"truncated" doc:"A limit left out sources or ties."`
}

// WalkStep is one source of a walk.
type WalkStep struct {
	view.SourceName
	Depth  int    `json:"depth"`
	Parent string `json:"parent,omitempty" doc:"The id of the source by which it was reached."`
	Cited  bool   `json:"only_cited,omitempty" doc:"It is known only from bibliographies."`
}

// Tie is a link or a citation, from the source that draws or cites.
type Tie struct {
	Source   string             `json:"source"`
	On       string             `json:"on"`
	Link     graph.Key          `json:"link,omitempty" doc:"Absent, as what follows is, for a citation."`
	Relation graph.LinkRelation `json:"relation,omitempty"`
	Fidelity graph.Fidelity     `json:"fidelity,omitempty"`
	Standing graph.Standing     `json:"standing,omitempty"`
}

// Limits of a walk.
const (
	MaxWalkDepth = 50
	maxWalkTies  = 10_000
	// pathSources bounds each of the walks by which a path is sought.
	pathSources = 5000
)

// Walk goes upstream (graph.Out) or downstream (graph.In) from a source, to at most limit others.
func (s Service) Walk(ctx context.Context, id string, direction graph.Direction, route Route, depth, limit int) (Walk, error) {
	source, err := s.Graph.FindWork(ctx, id)
	if err != nil {
		return Walk{}, err
	}
	walk, err := s.walkFrom(ctx, source.Key, direction, route, depth, limit)
	if err != nil {
		return Walk{}, err
	}
	return s.showWalk(ctx, walk)
}

func (s Service) walkFrom(ctx context.Context, from graph.Key, direction graph.Direction, route Route, depth, limit int) (graph.Walk, error) {
	return s.Graph.Store().Walk(ctx, graph.WalkQuery{From: []graph.Key{from}, Direction: direction, Types: route.types(), MaxDepth: depth, MaxNodes: limit + 1})
}

func (s Service) showWalk(ctx context.Context, walk graph.Walk) (Walk, error) {
	if len(walk.Edges) > maxWalkTies {
		walk.Edges, walk.Truncated = walk.Edges[:maxWalkTies], true
	}
	reading := boundedRead{graph: s.Graph}
	sources := boundedLoad[graph.Source](ctx, &reading, walk.Keys())
	links := boundedLoad[graph.Link](ctx, &reading, graph.Vias(walk.Edges))
	if reading.err != nil {
		return Walk{}, reading.err
	}
	return Walk{
		Truncated: walk.Truncated,
		Sources: view.Each(walk.Steps, func(step graph.Step) WalkStep {
			shown := WalkStep{SourceName: view.SourceNameOf(sources[step.Key]), Depth: step.Depth, Cited: sources[step.Key].State == graph.SourceCited}
			if parent := sources[step.Parent]; parent != nil {
				shown.Parent = parent.ID
			}
			return shown
		}),
		Ties: view.Each(walk.Edges, func(edge graph.Edge) Tie {
			tie := Tie{Source: sources[edge.From].ID, On: sources[edge.To].ID}
			if link := links[edge.Via]; link != nil {
				tie.Link, tie.Relation, tie.Fidelity, tie.Standing = link.Key, link.Relation, link.Stands(), link.Standing
			}
			return tie
		}),
	}, nil
}

// Path is a shortest chain by which one of two sources draws on the other.
type Path struct {
	Found     bool       `json:"found"`
	Sources   []WalkStep `json:"sources" nullable:"false" doc:"From the one that draws or cites to the one upstream, whichever was named first."`
	Ties      []Tie      `json:"ties" nullable:"false" doc:"Those between neighbours on the path."`
	Truncated bool       `json:"truncated" doc:"The search met its limit, so there may be a path that it missed."`
}

// Path finds how one source leads upstream to another, or else how the other leads to it.
func (s Service) Path(ctx context.Context, id, otherID string, route Route) (Path, error) {
	source, err := s.Graph.FindWork(ctx, id)
	if err != nil {
		return Path{}, err
	}
	other, err := s.Graph.FindWork(ctx, otherID)
	if err != nil {
		return Path{}, err
	}
	path, err := s.pathUp(ctx, source.Key, other.Key, route)
	if missed := path.Truncated; err == nil && len(path.Steps) == 0 {
		path, err = s.pathUp(ctx, other.Key, source.Key, route)
		path.Truncated = path.Truncated || missed && len(path.Steps) == 0
	}
	if err != nil {
		return Path{}, err
	}
	shown, err := s.showWalk(ctx, path)
	return Path{Found: len(path.Steps) > 0, Sources: shown.Sources, Ties: shown.Ties, Truncated: shown.Truncated}, err
}

// pathUp walks upstream. If that walk is cut short of its goal, one downstream from the goal may still meet it.
func (s Service) pathUp(ctx context.Context, from, to graph.Key, route Route) (graph.Walk, error) {
	up, err := s.walkFrom(ctx, from, graph.Out, route, MaxWalkDepth, pathSources)
	above, down := stepsByKey(up), graph.Walk{Steps: []graph.Step{{Key: to}}}
	if _, reached := above[to]; err == nil && !reached && up.Truncated {
		down, err = s.walkFrom(ctx, to, graph.In, route, MaxWalkDepth, pathSources)
	}
	var meeting graph.Step
	for _, step := range down.Steps {
		if met, ok := above[step.Key]; ok && (meeting.Key == "" || met.Depth+step.Depth < above[meeting.Key].Depth+meeting.Depth) {
			meeting = step
		}
	}
	if meeting.Key == "" {
		return graph.Walk{Truncated: down.Truncated}, err
	}
	keys := backToStart(above, meeting.Key)
	slices.Reverse(keys)
	return chain(append(keys, backToStart(stepsByKey(down), meeting.Key)[1:]...), slices.Concat(up.Edges, down.Edges)), err
}

func stepsByKey(walk graph.Walk) map[graph.Key]graph.Step {
	steps := make(map[graph.Key]graph.Step, len(walk.Steps))
	for _, step := range walk.Steps {
		steps[step.Key] = step
	}
	return steps
}

func backToStart(steps map[graph.Key]graph.Step, from graph.Key) (keys []graph.Key) {
	for key := from; key != ""; key = steps[key].Parent {
		keys = append(keys, key)
	}
	return keys
}

// chain makes a walk of some nodes in a row, with those of the edges that lead from each to the next.
func chain(keys []graph.Key, edges []graph.Edge) (path graph.Walk) {
	var parent graph.Key
	for depth, key := range keys {
		path.Steps = append(path.Steps, graph.Step{Key: key, Depth: depth, Parent: parent})
		for _, edge := range edges {
			if edge.From == parent && edge.To == key && !slices.Contains(path.Edges, edge) {
				path.Edges = append(path.Edges, edge)
			}
		}
		parent = key
	}
	return path
}
