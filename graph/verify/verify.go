// Package verify looks for damage in a graph and its blobs. It only reads, and others may write meanwhile.
package verify

import (
	"context"
	"fmt"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
)

// Part says where a fault lies, and so how it is mended.
type Part string

// The parts of an installation.
const (
	PartGraph   Part = "graph"
	PartBlobs   Part = "blobs"
	PartAnchors Part = "anchors"
	PartDerived Part = "derived"
	PartIndex   Part = "index"
)

// Fault is one piece of damage. It quotes no record, since some are private.
type Fault struct {
	Part    Part      `json:"part" enum:"graph,blobs,anchors,index,derived"`
	Record  graph.Key `json:"record,omitempty"`
	Problem string    `json:"problem"`
}

// MaxListed bounds the faults that a report names.
const MaxListed = 1000

// Report says how much was checked, and what is wrong.
type Report struct {
	Records int `json:"records"`
	Edges   int `json:"edges"`
	Events  int `json:"events"`
	Blobs   int `json:"blobs"`
	Anchors int `json:"anchors"`
	// Found counts the faults, of which Faults lists the first.
	Found  int     `json:"found"`
	Faults []Fault `json:"faults"`
}

// Add notes faults.
func (r *Report) Add(faults ...Fault) {
	r.Found += len(faults)
	r.Faults = append(r.Faults, faults[:min(len(faults), MaxListed-len(r.Faults))]...)
}

// Check looks at some records of one kind, as they are now.
type Check func(ctx context.Context, keys []graph.Key) ([]Fault, error)

const pageSize = 500

type verifier struct {
	graph  *graph.Graph
	blobs  *blob.Store
	report *Report
	edges  balance
}

// Run reads every record, edge, event and named blob. Further is a check of what lies outside this package.
func Run(ctx context.Context, g *graph.Graph, blobs *blob.Store, further Check) (*Report, error) {
	a := &verifier{graph: g, blobs: blobs, report: &Report{Faults: []Fault{}}, edges: newBalance()}
	for _, kind := range graph.Kinds() {
		if err := graph.EachPageOfNodes(ctx, a.graph.Store(), kind.Label, pageSize, func(nodes []graph.Node) error { return a.checkPage(ctx, nodes, further) }); err != nil {
			return nil, fmt.Errorf("check the %s records: %w", kind.Label, err)
		}
	}
	if err := a.checkEdges(ctx); err != nil {
		return nil, fmt.Errorf("check the edges: %w", err)
	}
	if err := a.checkLog(ctx); err != nil {
		return nil, fmt.Errorf("check the event log: %w", err)
	}
	return a.report, nil
}

func keysOf(nodes []graph.Node) []graph.Key {
	return graph.Keys(nodes, func(node graph.Node) graph.Key { return node.Key })
}

func (a *verifier) checkPage(ctx context.Context, nodes []graph.Node, further Check) error {
	var readable []graph.Key
	for _, node := range nodes {
		a.report.Records++
		record, err := graph.Decode(node)
		if err != nil {
			a.report.Add(Fault{PartGraph, node.Key, "the record cannot be read"})
			continue
		}
		readable = append(readable, node.Key)
		a.edges.assert(graph.EdgesOf(record))
		if err := a.checkContent(ctx, node.Key, record); err != nil {
			return err
		}
	}
	if err := a.eachEdge(ctx, keysOf(nodes), a.weigh); err != nil {
		return err
	}
	if err := a.confirm(ctx, readable, a.checkCounters); err != nil {
		return err
	}
	return a.confirm(ctx, readable, further)
}

// confirm reports what a check finds each of three times. What it finds less often was a write under way.
func (a *verifier) confirm(ctx context.Context, keys []graph.Key, check Check) error {
	faults, err := check(ctx, keys)
	for again := 0; again < 2 && err == nil && len(faults) > 0; again++ {
		var still []Fault
		still, err = check(ctx, graph.Keys(faults, func(fault Fault) graph.Key { return fault.Record }))
		faults = slices.DeleteFunc(faults, func(fault Fault) bool { return !slices.Contains(still, fault) })
	}
	a.report.Add(faults...)
	return err
}

func (a *verifier) checkCounters(ctx context.Context, keys []graph.Key) (faults []Fault, err error) {
	sources, err := graph.LoadAll[graph.Source](ctx, a.graph, keys)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	citers, err := a.graph.Store().CountEdges(ctx, graph.EdgeQuery{Nodes: keys, Direction: graph.In, Types: []graph.EdgeType{graph.EdgeCites}})
	for i, count := range citers {
		if source := sources[keys[i]]; source != nil && source.Cited != int64(count) {
			faults = append(faults, Fault{PartGraph, source.Key, fmt.Sprintf("it is counted as cited %d times, and has %d citations", source.Cited, count)})
		}
	}
	return faults, err
}
