package neo4j_test

import (
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
)

func TestOpeningDeletesTheIDsOfOldChanges(t *testing.T) {
	uri := testenv.Neo4j(t)
	store := open(t, uri)
	must(t, store.Apply(t.Context(), graph.Change{ID: "recent", Events: []graph.Event{{}}}))
	store.Cypher(t, "UNWIND range(1, 50) AS n CREATE (:AppliedChange {id: toString(n)})")
	if kept := open(t, uri).Cypher(t, "MATCH (n:AppliedChange) RETURN n.id"); len(kept) != 1 || kept[0][0] != "recent" {
		t.Errorf("the ids are %v, want only the recent one", kept)
	}
}
