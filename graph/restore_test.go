package graph_test

import (
	"encoding/json"
	"testing"

	"stemma/graph"
)

func TestEveryKindOfRecordCanBeRestored(t *testing.T) {
	for _, kind := range graph.Kinds() {
		if _, err := graph.Decode(graph.Node{Key: graph.NewKey(kind.Label), Data: json.RawMessage("{}")}); err != nil {
			t.Errorf("add %s to recordTypes: %v", kind.Label, err)
		}
	}
}
