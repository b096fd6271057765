package graph

import (
	"encoding/json"
	"testing"
)

func TestEveryKindDecodesToItsOwnRecord(t *testing.T) {
	for _, kind := range Kinds() {
		if record, err := Decode(Node{Key: NewKey(kind.Label), Data: json.RawMessage("{}")}); err != nil || labelOf(record) != kind.Label {
			t.Errorf("a %s decodes to %T, %v", kind.Label, record, err)
		}
	}
}
