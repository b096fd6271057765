package neo4j

import (
	"strings"
	"testing"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/internal/graph"
)

var ListStatement = listStatement

func HotStatements() map[string]statement {
	types := []graph.EdgeType{graph.EdgeCites}
	all := map[string]statement{
		"lock": {text: lockAndRead}, "remove": {text: remove},
		"get": {text: matchNodes}, "existing": {text: matchExisting},
		"count":   countStatement(graph.Query{Index: graph.SourcesByAdded.Index, Equal: []string{"stored"}}),
		"edges":   {text: routed(matchEdges, graph.In, types)},
		"next":    {text: routed(matchNext, graph.In, types)},
		"among":   {text: routed(matchAmong, graph.Out, types)},
		"events":  eventsStatement(graph.EventQuery{Limit: 1}),
		"history": eventsStatement(graph.EventQuery{About: []graph.Key{"src_a"}, Descending: true, Limit: 1}),
	}
	// The plan reported for the whole of write leaves out its first subqueries.
	for _, part := range strings.Split(write, "CALL ()")[1:] {
		if strings.Contains(part, "MATCH") {
			all[part] = statement{text: "CALL ()" + part}
		}
	}
	return all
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
	result, err := bolt.ExecuteQuery(t.Context(), s.driver, "EXPLAIN "+query.text, query.parameters, bolt.EagerResultTransformer)
	if err != nil {
		t.Fatal(err)
	}
	return operators(result.Summary.Plan())
}

func operators(plan bolt.Plan) string {
	return plan.Operator() + "(" + strings.Join(mapped(plan.Children(), operators), ", ") + ")"
}
