package neo4j

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/graph"
)

// A read takes no lock, so the log's node is written first. Its lock lasts until the
// commit, which puts changes in one order and keeps what is read here true.
const lockAndRead = `MATCH (log:EventLog {name: 'stemma'}) USING INDEX log:EventLog(name)
	SET log.change = $in.id
	WITH log
	CALL (log) {
		UNWIND $in.keys AS key
		MATCH (n:Record {key: key}) USING INDEX n:Record(key)
		RETURN collect([key, n.revision, [counter IN $in.counters | n[counter]]]) AS nodes
	}
	OPTIONAL MATCH (applied:AppliedChange {id: $in.id}) USING INDEX applied:AppliedChange(id)
	RETURN log.seq, applied IS NOT NULL, nodes`

// Removals are rare, and apart from additions both plans are quicker to make.
// In both, "*1..1" keeps a plan made on a small graph from scanning every relationship.
const remove = `CALL () {
		UNWIND $in.unlink AS edge
		MATCH (a:Record {key: edge.from}) USING INDEX a:Record(key)
		MATCH (b:Record {key: edge.to}) USING INDEX b:Record(key)
		MATCH (a)-[rs*1..1]->(b) WITH edge, rs[0] AS r WHERE type(r) = edge.type AND r.via = edge.via
		DELETE r
	}
	CALL () {
		UNWIND $in.deletes AS key
		MATCH (n:Record {key: key}) USING INDEX n:Record(key)
		DETACH DELETE n
	}`

const redact = `UNWIND $in.redactions AS redaction
	MATCH (e:Event {seq: redaction.seq}) USING INDEX e:Event(seq)
	REMOVE e.value, e.previous, e.reason, e.value_json, e.previous_json, e.reason_json
	SET e += redaction.words`

// The ids of changes go round a ring of slots, so each takes the place of the oldest.
const write = `MATCH (log:EventLog {name: 'stemma'}) USING INDEX log:EventLog(name)
	SET log.seq = $in.seq, log.slot = (coalesce(log.slot, 0) + 1) % $in.slots
	MERGE (applied:AppliedChange {slot: log.slot})
	SET applied.id = $in.id
	WITH 1 AS once
	CALL () {
		UNWIND $in.creates AS node
		CREATE (n:Record:$(node.label)) SET n = node.properties
	}
	CALL () {
		UNWIND $in.updates AS node
		MATCH (n:Record {key: node.key}) USING INDEX n:Record(key)
		SET n = node
	}
	CALL () {
		UNWIND $in.link AS edge
		MATCH (a:Record {key: edge.from}) USING INDEX a:Record(key)
		MATCH (b:Record {key: edge.to}) USING INDEX b:Record(key)
		WITH a, b, edge WHERE edge.new OR NOT EXISTS { (a)-[rs*1..1]->(b) WHERE type(rs[0]) = edge.type AND rs[0].via = edge.via }
		CREATE (a)-[:$(edge.type) {via: edge.via}]->(b)
	}
	CALL () {
		UNWIND $in.counters AS node
		MATCH (n:Record {key: node.key}) USING INDEX n:Record(key)
		SET n += node.values
	}
	CALL () {
		UNWIND $in.events AS event
		CREATE (e:Event) SET e = event
	}
	CALL () {
		UNWIND $in.history AS entry
		CREATE (:EventAbout {about: entry.about, seq: entry.seq})
	}`

// Apply implements graph.Store.
func (s *Store) Apply(ctx context.Context, change graph.Change) error {
	if err := change.Validate(); err != nil {
		return err
	}
	var seq int64
	err := s.transact(ctx, func(ctx context.Context, tx bolt.ManagedTransaction) (err error) {
		seq, err = apply(ctx, tx, change)
		return err
	})
	if err == nil {
		s.settle(seq)
	}
	return err
}

// apply returns the number of the log's last event.
func apply(ctx context.Context, tx bolt.ManagedTransaction, change graph.Change) (int64, error) {
	counters := counterNames()
	rows, err := run(ctx, tx, statement{lockAndRead, parameters{"id": change.ID, "keys": touched(change), "counters": counters}})
	if err != nil {
		return 0, err
	}
	if len(rows) == 0 {
		return 0, fmt.Errorf("%w: the database was emptied after Stemma opened it", graph.ErrUnavailable)
	}
	seq := column[int64](rows[0], 0)
	if applied := column[bool](rows[0], 1); applied {
		return seq, nil
	}
	nodes := readState(column[[]any](rows[0], 2), counters)
	writes, err := nodes.plan(change)
	if err != nil {
		return 0, err
	}
	if writes["events"], writes["history"], err = numbered(change.Events, seq); err != nil {
		return 0, err
	}
	seq += int64(len(change.Events))
	writes["id"], writes["seq"], writes["slots"] = change.ID, seq, graph.ChangesKept
	if len(change.Unlink)+len(change.Deletes) > 0 {
		removals := parameters{"unlink": mapped(distinct(change.Unlink), edgeParameter), "deletes": graph.Keys(change.Deletes, expectedKey)}
		if _, err := run(ctx, tx, statement{remove, removals}); err != nil {
			return 0, err
		}
	}
	if err := redactEvents(ctx, tx, change.Redactions); err != nil {
		return 0, err
	}
	_, err = run(ctx, tx, statement{write, writes})
	return seq, err
}

func redactEvents(ctx context.Context, tx bolt.ManagedTransaction, redactions []graph.Redaction) error {
	if len(redactions) == 0 {
		return nil
	}
	var rows []parameters
	for _, redaction := range redactions {
		words, err := flatten(redaction.Words())
		if err != nil {
			return fmt.Errorf("encode a redaction: %w", err)
		}
		rows = append(rows, parameters{"seq": redaction.Seq, "words": words})
	}
	_, err := run(ctx, tx, statement{redact, parameters{"redactions": rows}})
	return err
}

func expectedKey(node graph.Expected) graph.Key { return node.Key }

func touched(change graph.Change) []graph.Key {
	return distinct(slices.Concat(
		graph.Keys(slices.Concat(change.Guards, change.Deletes), expectedKey),
		graph.Keys(change.Puts, func(node graph.Node) graph.Key { return node.Key }),
		graph.Keys(change.Link, func(edge graph.Edge) graph.Key { return edge.From }),
		graph.Keys(change.Link, func(edge graph.Edge) graph.Key { return edge.To }),
		graph.Keys(change.Increments, func(increment graph.Increment) graph.Key { return increment.Key }),
	))
}

func counterNames() []string {
	var names []string
	for _, kind := range graph.Kinds() {
		names = append(names, kind.Counters...)
	}
	return names
}

// distinct keeps the first of equal items.
func distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}

func edgeParameter(edge graph.Edge) parameters {
	return parameters{"from": edge.From, "type": edge.Type, "to": edge.To, "via": edge.Via}
}

func numbered(events []graph.Event, last int64) (nodes, history []properties, err error) {
	for i, event := range events {
		event.Seq = last + int64(i) + 1
		data, err := json.Marshal(event)
		if err != nil {
			return nil, nil, fmt.Errorf("encode an event: %w", err)
		}
		flat, err := flatten(data)
		if err != nil {
			return nil, nil, fmt.Errorf("encode an event: %w", err)
		}
		nodes = append(nodes, flat)
		for _, key := range distinct(event.About) {
			history = append(history, properties{"about": key, "seq": event.Seq})
		}
	}
	return nodes, history, nil
}
