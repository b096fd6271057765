package graph

import (
	"encoding/json"
	"fmt"
)

// Meta is embedded in every record. A record's JSON form is a stored format:
// add fields, never rename or remove one.
type Meta struct {
	Key Key `json:"-"`
	// Revision is the one that was read, or 0 for a new record.
	Revision int64 `json:"-"`

	storedEdges []Edge
}

func (m *Meta) meta() *Meta { return m }

// edges is shadowed by the records that assert some.
func (*Meta) edges() []Edge { return nil }

// to is an edge from the record to another node, or none if that is unset.
func (m *Meta) to(edgeType EdgeType, target Key) []Edge {
	return m.between(m.Key, edgeType, target)
}

func (m *Meta) between(from Key, edgeType EdgeType, to Key) []Edge {
	if from == "" || to == "" {
		return nil
	}
	return []Edge{{From: from, Type: edgeType, To: to, Via: m.Key}}
}

// Record is a pointer to one of this package's record types.
type Record interface {
	meta() *Meta
	label() Label
	// edges follow from the fields, so that the two cannot disagree.
	edges() []Edge
}

// recordPointer lets generic code make a T and treat it as a Record.
type recordPointer[T any] interface {
	*T
	Record
}

func decode[T any, P recordPointer[T]](node Node) (*T, error) {
	record := P(new(T))
	if err := fill(record, node); err != nil {
		return nil, err
	}
	return record, nil
}

func fill(record Record, node Node) error {
	if err := json.Unmarshal(node.Data, record); err != nil {
		return fmt.Errorf("read record %s: %w", node.Key, err)
	}
	meta := record.meta()
	meta.Key, meta.Revision = node.Key, node.Revision
	meta.storedEdges = record.edges()
	return nil
}
