package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stemma/graph"
)

// Apply implements graph.Store.
func (s *Store) Apply(ctx context.Context, change graph.Change) error {
	if err := change.Validate(); err != nil {
		return err
	}
	// These are prepared ahead, while the one connection is free.
	writer := &writer{prepared: map[string]*sql.Stmt{}}
	for _, text := range writes {
		prepared, err := s.writer.prepare(ctx, text)
		if err != nil {
			return explain(err)
		}
		writer.prepared[text] = prepared
	}
	// The driver may commit and still report a cancellation, so only the statements watch the context.
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return explain(err)
	}
	defer conn.Close()
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // does nothing after a commit
	writer.tx = tx
	if err := writer.apply(ctx, change); err != nil {
		return explain(err)
	}
	return explain(tx.Commit())
}

var writes = []string{insertChange, forgetChanges, deleteEdge, deleteNode, deleteEdgesAt, insertNodes, updateNode, insertEdge, incrementCounters, redactEvent, insertEvent, insertHistory}

// writer carries out one change.
type writer struct {
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
}

const (
	insertChange  = `INSERT OR IGNORE INTO changes (id) VALUES (?)`
	forgetChanges = `DELETE FROM changes WHERE number <= (SELECT max(number) FROM changes) - ?`
)

func (w *writer) apply(ctx context.Context, change graph.Change) error {
	if added, err := w.exec(ctx, insertChange, change.ID); err != nil || added == 0 {
		return err
	}
	if _, err := w.exec(ctx, forgetChanges, graph.ChangesKept); err != nil {
		return err
	}
	for _, part := range []func() error{
		func() error { return each(ctx, change.Guards, w.guard) },
		func() error { return each(ctx, change.Unlink, w.unlink) },
		func() error { return each(ctx, change.Deletes, w.delete) },
		func() error { return w.put(ctx, change.Puts) },
		func() error { return w.link(ctx, change.Link) },
		func() error { return w.increment(ctx, change.Increments) },
		func() error { return each(ctx, change.Redactions, w.redact) },
		func() error { return each(ctx, change.Events, w.record) },
	} {
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}

func each[T any](ctx context.Context, items []T, write func(context.Context, T) error) error {
	for _, item := range items {
		if err := write(ctx, item); err != nil {
			return err
		}
	}
	return nil
}

// exec gives the number of rows that the statement changed.
func (w *writer) exec(ctx context.Context, text string, args ...any) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	// These statements are short, and watching a context would cost a goroutine for each.
	ctx = context.WithoutCancel(ctx)
	result, err := w.tx.StmtContext(ctx, w.prepared[text]).ExecContext(ctx, args...)
	if err != nil {
		return 0, err
	}
	rows, err := result.RowsAffected()
	return int(rows), err
}

const selectRevision = `SELECT coalesce((SELECT revision FROM nodes WHERE key = ?), 0)`

func (w *writer) guard(ctx context.Context, node graph.Expected) error {
	var revision int64
	if err := w.tx.QueryRowContext(ctx, selectRevision, node.Key).Scan(&revision); err != nil {
		return err
	}
	if revision != node.Revision {
		return fmt.Errorf("%s: %w", node.Key, graph.ErrConflict)
	}
	return nil
}

const deleteEdge = `DELETE FROM edges WHERE from_key = ? AND type = ? AND to_key = ? AND via = ?`

func (w *writer) unlink(ctx context.Context, edge graph.Edge) error {
	_, err := w.exec(ctx, deleteEdge, edge.From, edge.Type, edge.To, edge.Via)
	return err
}

const (
	deleteNode    = `DELETE FROM nodes WHERE key = ?`
	deleteEdgesAt = `DELETE FROM edges WHERE from_key = ?1 OR to_key = ?1`
)

func (w *writer) delete(ctx context.Context, node graph.Expected) error {
	if err := w.guard(ctx, node); err != nil {
		return err
	}
	if _, err := w.exec(ctx, deleteNode, node.Key); err != nil {
		return err
	}
	_, err := w.exec(ctx, deleteEdgesAt, node.Key)
	return err
}

// A statement that writes nodes opens every index, which costs more than the writing. So one statement takes many nodes.
const (
	insertNodes = `INSERT OR IGNORE INTO nodes SELECT key, ?, 1, value FROM json_each(?)`
	// The patch puts the stored counters back, and removes those that the stored node lacks.
	updateNode = `UPDATE nodes SET revision = revision + 1,
		data = json_patch(?, (SELECT json_group_object(value, json_extract(data, '$.' || value)) FROM json_each(?) WHERE value IS NOT NULL))
		WHERE key = ? AND revision = ?`
	incrementCounters = `UPDATE nodes SET data = json_set(data, ?1, coalesce(json_extract(data, ?1), 0) + amount.value)
		FROM json_each(?2) AS amount WHERE nodes.key = amount.key`
)

func (w *writer) put(ctx context.Context, nodes []graph.Node) error {
	fresh := map[graph.Label][]graph.Node{}
	for _, node := range nodes {
		if label := node.Key.Label(); node.Revision == 0 {
			fresh[label] = append(fresh[label], node)
		} else if err := w.update(ctx, node); err != nil {
			return err
		}
	}
	for label, nodes := range fresh {
		if added, err := w.exec(ctx, insertNodes, label, dataByKey(nodes)); err != nil {
			return err
		} else if added < len(nodes) {
			return fmt.Errorf("a new %s: %w", label, graph.ErrConflict)
		}
	}
	return nil
}

// dataByKey writes a JSON object. Validate has seen that the data is JSON, and that no key needs escaping.
func dataByKey(nodes []graph.Node) string {
	var object strings.Builder
	separator := '{'
	for _, node := range nodes {
		fmt.Fprintf(&object, `%c"%s":%s`, separator, node.Key, node.Data)
		separator = ','
	}
	return object.String() + "}"
}

func (w *writer) update(ctx context.Context, node graph.Node) error {
	kind, _ := graph.KindOf(node.Key.Label())
	updated, err := w.exec(ctx, updateNode, string(node.Data), list(kind.Counters), node.Key, node.Revision)
	if err == nil && updated == 0 {
		return fmt.Errorf("%s: %w", node.Key, graph.ErrConflict)
	}
	return err
}

func (w *writer) increment(ctx context.Context, increments []graph.Increment) error {
	byCounter := map[string]map[graph.Key]int64{}
	for _, increment := range increments {
		if byCounter[increment.Counter] == nil {
			byCounter[increment.Counter] = map[graph.Key]int64{}
		}
		byCounter[increment.Counter][increment.Key] += increment.By
	}
	for counter, amounts := range byCounter {
		encoded, err := json.Marshal(amounts)
		if err != nil {
			return err
		}
		if updated, err := w.exec(ctx, incrementCounters, "$."+counter, string(encoded)); err != nil {
			return err
		} else if updated < len(amounts) {
			return w.require(ctx, "an increment", slices.Collect(maps.Keys(amounts)))
		}
	}
	return nil
}

const (
	selectMissing = `SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.key = value) LIMIT 1`
	insertEdge    = `INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?)`
)

// require fails unless the nodes exist.
func (w *writer) require(ctx context.Context, namedBy string, keys []graph.Key) error {
	missing, err := collect(ctx, w.tx, bind(selectMissing, list(keys)), single[graph.Key])
	if len(missing) > 0 {
		return fmt.Errorf("%s names %s: %w", namedBy, missing[0], graph.ErrNotFound)
	}
	return err
}

func (w *writer) link(ctx context.Context, edges []graph.Edge) error {
	if len(edges) == 0 {
		return nil
	}
	ends := make([]graph.Key, 0, 2*len(edges))
	for _, edge := range edges {
		ends = append(ends, edge.From, edge.To)
	}
	if err := w.require(ctx, "an edge", ends); err != nil {
		return err
	}
	return each(ctx, edges, func(ctx context.Context, edge graph.Edge) error {
		_, err := w.exec(ctx, insertEdge, edge.From, edge.Type, edge.To, edge.Via)
		return err
	})
}

const redactEvent = `UPDATE events SET data = json_patch(json_remove(data, '$.value', '$.previous', '$.reason'), ?) WHERE seq = ?`

func (w *writer) redact(ctx context.Context, redaction graph.Redaction) error {
	_, err := w.exec(ctx, redactEvent, string(redaction.Words()), redaction.Seq)
	return err
}

const (
	// A row's number is one more than the greatest, and no event is ever deleted, so there are no gaps.
	insertEvent   = `INSERT INTO events (data) VALUES (json_remove(?, '$.seq'))`
	insertHistory = `INSERT OR IGNORE INTO history VALUES (?, (SELECT max(seq) FROM events))`
)

func (w *writer) record(ctx context.Context, event graph.Event) error {
	data, err := json.Marshal(event)
	if err != nil {
		return fmt.Errorf("encode an event: %w", err)
	}
	if _, err := w.exec(ctx, insertEvent, string(data)); err != nil {
		return err
	}
	return each(ctx, event.About, func(ctx context.Context, key graph.Key) error {
		_, err := w.exec(ctx, insertHistory, key)
		return err
	})
}
