package graph

import (
	"context"
)

// Cursor says how far a follower has read the event log. Each of its changes puts it, so they take turns.
type Cursor struct {
	Meta
	Log string `json:"log"`
	Seq int64  `json:"seq"`
	// Rules is the version of the rules by which records were derived.
	Rules int `json:"rules"`
	// Tasks is the queue's count of them, so that showing the size of a long queue does not read it.
	Tasks TaskCounts `json:"tasks,omitempty"`
}

// QueueCursor names the cursor of the work queue.
const QueueCursor = "queue"

// QueueCursorKey gives the key of the queue's cursor.
func QueueCursorKey() Key { return KeyOf(LabelCursor, QueueCursor) }

// LoadCursor reads a follower's cursor. It goes back to the start of a log that it does not know.
func LoadCursor(ctx context.Context, g *Graph, name, log string) (*Cursor, error) {
	cursor, err := LoadOrNew[Cursor](ctx, g, KeyOf(LabelCursor, name))
	if err == nil && cursor.Log != log {
		cursor.Log, cursor.Seq = log, 0
	}
	return cursor, err
}

// IsAtEnd reports whether one version of a follower has taken in the whole log. A nil cursor has not.
func (c *Cursor) IsAtEnd(ctx context.Context, g *Graph, version int) (bool, error) {
	if c == nil || c.Seq == 0 || c.Rules != version {
		return false, nil
	}
	page, err := g.store.Events(ctx, EventQuery{After: c.Seq, Limit: 1, Probe: true})
	return err == nil && page.Log == c.Log && len(page.Events) == 0, err
}
