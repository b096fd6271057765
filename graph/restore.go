package graph

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Decode reads a node as the record that its key names.
func Decode(node Node) (Record, error) {
	kind, known := KindOf(node.Key.Label())
	if !known {
		return nil, invalid("%q is not the key of any kind of record", node.Key)
	}
	record, _ := reflect.TypeAssert[Record](reflect.New(reflect.TypeOf(kind.record).Elem()))
	return record, fill(record, node)
}

// EdgesOf gives the edges that a record asserts.
func EdgesOf(record Record) []Edge { return record.edges() }

// Counts gives what an edge adds to counters.
func (e Edge) Counts() []Increment {
	if e.Type == EdgeCites {
		return []Increment{{Key: e.To, Counter: CounterCited, By: 1}}
	}
	return nil
}

// Uncounted gives the node with its counters at zero, so that its edges can count them up again.
func (n Node) Uncounted() (Node, error) {
	kind, _ := KindOf(n.Key.Label())
	if len(kind.Counters) == 0 {
		return n, nil
	}
	fields := map[string]json.RawMessage{}
	err := json.Unmarshal(n.Data, &fields)
	if err != nil || fields == nil {
		return n, fmt.Errorf("read record %s: %w", n.Key, ErrInvalid)
	}
	for _, counter := range kind.Counters {
		fields[counter] = json.RawMessage("0")
	}
	n.Data, err = json.Marshal(fields)
	return n, err
}
