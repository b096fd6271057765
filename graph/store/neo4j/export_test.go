package neo4j

import (
	"reflect"
	"strings"
	"testing"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/graph"
)

var ListStatement = listStatement

func HotStatements() map[string]statement {
	types := []graph.EdgeType{graph.EdgeCites}
	return map[string]statement{
		"write": {text: write},
		"lock":  {text: lockAndRead}, "remove": {text: remove},
		"get": {text: matchNodes}, "existing": {text: matchExisting},
		"count":   countStatement(graph.Query{Index: graph.SourcesByAdded.Index, Equal: []string{"stored"}}),
		"edges":   {text: routed(matchEdges, graph.In, types)},
		"next":    {text: routed(matchNext, graph.In, types)},
		"among":   {text: routed(matchAmong, graph.Out, types)},
		"events":  eventsStatement(graph.EventQuery{Limit: 1}),
		"history": eventsStatement(graph.EventQuery{About: []graph.Key{"src_a"}, Descending: true, Limit: 1}),
	}
}

// Cypher gives the rows of any query.
func (s *Store) Cypher(t *testing.T, text string) [][]any {
	t.Helper()
	rows, err := s.query(t.Context(), statement{text: text})
	if err != nil {
		t.Fatal(err)
	}
	return mapped(rows, func(row *bolt.Record) []any { return row.Values })
}

// Plan names the operators that would run a statement.
func (s *Store) Plan(t *testing.T, query statement) string {
	t.Helper()
	result, err := bolt.ExecuteQuery(t.Context(), s.driver, "EXPLAIN "+query.text, query.sent(), bolt.EagerResultTransformer)
	if err != nil {
		t.Fatal(err)
	}
	// The driver's Children gives the last child in the place of each, so the tree beneath is read.
	return operators(reflect.ValueOf(result.Summary.Plan()).Elem().FieldByName("plan").Elem())
}

func operators(plan reflect.Value) string {
	var children []string
	for _, child := range plan.FieldByName("Children").Seq2() {
		children = append(children, operators(child))
	}
	return strings.TrimSuffix(plan.FieldByName("Operator").String(), "@neo4j") + "(" + strings.Join(children, ", ") + ")"
}

var Explain = explain
