package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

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

var writes = []string{insertChange, forgetChanges, deleteEdge, deleteNode, deleteEdgesAt, insertNode, updateNode, insertEdge, incrementCounter, redactEvent, insertEvent, insertHistory}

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
	if fresh, err := w.exec(ctx, insertChange, change.ID); err != nil || !fresh {
		return err
	}
	if _, err := w.exec(ctx, forgetChanges, graph.ChangesKept); err != nil {
		return err
	}
	for _, part := range []func() error{
		func() error { return each(ctx, change.Guards, w.guard) },
		func() error { return each(ctx, change.Unlink, w.unlink) },
		func() error { return each(ctx, change.Deletes, w.delete) },
		func() error { return each(ctx, change.Puts, w.put) },
		func() error { return w.link(ctx, change.Link) },
		func() error { return each(ctx, change.Increments, w.increment) },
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

// exec reports whether the statement changed a row.
func (w *writer) exec(ctx context.Context, text string, args ...any) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	// These statements are short, and watching a context would cost a goroutine for each.
	ctx = context.WithoutCancel(ctx)
	result, err := w.tx.StmtContext(ctx, w.prepared[text]).ExecContext(ctx, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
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

const (
	insertNode = `INSERT OR IGNORE INTO nodes VALUES (?, ?, 1, ?)`
	// The patch puts the stored counters back, and removes those that the stored node lacks.
	updateNode = `UPDATE nodes SET revision = revision + 1,
		data = json_patch(?, (SELECT json_group_object(value, json_extract(data, '$.' || value)) FROM json_each(?) WHERE value IS NOT NULL))
		WHERE key = ? AND revision = ?`
)

func (w *writer) put(ctx context.Context, node graph.Node) error {
	kind, _ := graph.KindOf(node.Key.Label())
	write := bind(insertNode, node.Key, kind.Label, string(node.Data))
	if node.Revision != 0 {
		write = bind(updateNode, string(node.Data), list(kind.Counters), node.Key, node.Revision)
	}
	written, err := w.exec(ctx, write.text, write.args...)
	if err == nil && !written {
		return fmt.Errorf("%s: %w", node.Key, graph.ErrConflict)
	}
	return err
}

const (
	selectMissing = `SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.key = value) LIMIT 1`
	insertEdge    = `INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?)`
)

func (w *writer) link(ctx context.Context, edges []graph.Edge) error {
	if len(edges) == 0 {
		return nil
	}
	ends := make([]graph.Key, 0, 2*len(edges))
	for _, edge := range edges {
		ends = append(ends, edge.From, edge.To)
	}
	missing, err := collect(ctx, w.tx, bind(selectMissing, list(ends)), single[graph.Key])
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		return fmt.Errorf("an edge names %s: %w", missing[0], graph.ErrNotFound)
	}
	return each(ctx, edges, func(ctx context.Context, edge graph.Edge) error {
		_, err := w.exec(ctx, insertEdge, edge.From, edge.Type, edge.To, edge.Via)
		return err
	})
}

const incrementCounter = `UPDATE nodes SET data = json_set(data, ?1, coalesce(json_extract(data, ?1), 0) + ?2) WHERE key = ?3`

func (w *writer) increment(ctx context.Context, increment graph.Increment) error {
	found, err := w.exec(ctx, incrementCounter, "$."+increment.Counter, increment.By, increment.Key)
	if err == nil && !found {
		return fmt.Errorf("an increment names %s: %w", increment.Key, graph.ErrNotFound)
	}
	return err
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
