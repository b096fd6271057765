package neo4j

import (
	"fmt"
	"slices"

	"stemma/graph"
)

// state holds the nodes that a change touches, as they are under the log's lock.
// The change is checked against it, so that the write itself cannot be refused.
type state map[graph.Key]nodeState

type nodeState struct {
	revision int64
	counters map[string]int64
	// made says that this change makes the node, which therefore has no edges yet.
	made bool
}

// readState takes the nodes of lockAndRead: key, revision and a value for each counter's name.
func readState(rows []any, counters []string) state {
	nodes := make(state, len(rows))
	for _, row := range rows {
		fields, _ := row.([]any)
		key, _ := fields[0].(string)
		revision, _ := fields[1].(int64)
		values, _ := fields[2].([]any)
		node := nodeState{revision: revision, counters: map[string]int64{}}
		for i, name := range counters {
			if count, ok := values[i].(int64); ok {
				node.counters[name] = count
			}
		}
		nodes[graph.Key(key)] = node
	}
	return nodes
}

// plan plays a change through, and gives the parameters that write its nodes and edges.
func (s state) plan(change graph.Change) (parameters, error) {
	for _, node := range slices.Concat(change.Guards, change.Deletes) {
		if s[node.Key].revision != node.Revision {
			return nil, fmt.Errorf("%s: %w", node.Key, graph.ErrConflict)
		}
	}
	for _, node := range change.Deletes {
		delete(s, node.Key)
	}
	var creates, updates []parameters
	for _, node := range change.Puts {
		flat, err := s.put(node)
		switch {
		case err != nil:
			return nil, err
		case node.Revision == 0:
			creates = append(creates, parameters{"label": node.Key.Label(), "properties": flat})
		default:
			updates = append(updates, flat)
		}
	}
	link, err := s.link(distinct(change.Link))
	if err != nil {
		return nil, err
	}
	counters, err := s.increment(change.Increments)
	return parameters{"creates": creates, "updates": updates, "link": link, "counters": counters}, err
}

func (s state) put(node graph.Node) (properties, error) {
	stored := s[node.Key]
	if stored.revision != node.Revision {
		return nil, fmt.Errorf("%s: %w", node.Key, graph.ErrConflict)
	}
	flat, err := flatten(node.Data)
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", node.Key, err)
	}
	put := nodeState{revision: node.Revision + 1, counters: map[string]int64{}, made: node.Revision == 0}
	kind, _ := graph.KindOf(node.Key.Label())
	for _, name := range kind.Counters {
		count, set := stored.counters[name]
		if put.made {
			count, set = flat[name].(int64)
		}
		delete(flat, name)
		if set {
			flat[name], put.counters[name] = count, count
		}
	}
	s[node.Key] = put
	flat["key"], flat["revision"] = string(node.Key), put.revision
	addSortable(flat, kind.Label)
	flat[digestProperty] = digest(flat)
	return flat, nil
}

func (s state) link(edges []graph.Edge) ([]parameters, error) {
	var rows []parameters
	for _, edge := range edges {
		for _, end := range []graph.Key{edge.From, edge.To} {
			if s[end].revision == 0 {
				return nil, fmt.Errorf("an edge names %s: %w", end, graph.ErrNotFound)
			}
		}
		row := edgeParameter(edge)
		row["new"] = s[edge.From].made || s[edge.To].made
		rows = append(rows, row)
	}
	return rows, nil
}

// increment gives the running totals. They are written in order, so the last one stays.
func (s state) increment(increments []graph.Increment) ([]parameters, error) {
	var rows []parameters
	for _, increment := range increments {
		node, ok := s[increment.Key]
		if !ok {
			return nil, fmt.Errorf("an increment names %s: %w", increment.Key, graph.ErrNotFound)
		}
		node.counters[increment.Counter] += increment.By
		rows = append(rows, parameters{"key": increment.Key, "values": properties{increment.Counter: node.counters[increment.Counter]}})
	}
	return rows, nil
}
