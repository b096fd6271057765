package graph

import (
	"cmp"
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

// to is an edge from the record to each of the other nodes that is set.
func (m *Meta) to(edgeType EdgeType, targets ...Key) (edges []Edge) {
	for _, target := range targets {
		edges = append(edges, m.between(m.Key, edgeType, target)...)
	}
	return edges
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

	// edges follow from the fields, so that the two cannot disagree.
	edges() []Edge
}

// RecordPointer lets generic code make a T and treat it as a Record.
type RecordPointer[T any] interface {
	*T
	Record
}

func decode[T any, P RecordPointer[T]](node Node) (*T, error) {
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

// dated is a record that knows when it was made.
type dated interface {
	Record
	created() Time
}

func (i *Instance) created() Time { return i.Created }
func (r *Reading) created() Time  { return r.Created }
func (f *Finding) created() Time  { return f.Created }
func (l *Link) created() Time     { return l.Created }

// ByAge compares for a sort that puts the oldest record first.
func ByAge[R dated](a, b R) int {
	return cmp.Or(cmp.Compare(a.created(), b.created()), cmp.Compare(a.meta().Key, b.meta().Key))
}
