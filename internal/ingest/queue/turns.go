package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
)

// Turns lets one request at a time go to a host, across all workers and processes.
// It reads the database's clock, so that machines need not agree on the time.
type Turns struct {
	db *sql.DB
	// now is the SQL for the time in milliseconds. It stands in for NOW in the queries.
	now string

	lines lines
	// pruned is when this process last dropped unused rows, in seconds since 1970.
	pruned atomic.Int64
}

// HostState says when a host can next be asked, and how it has fared.
type HostState struct {
	// Held says that a request is under way. Wait is then the least that is left.
	Held bool
	Wait time.Duration
	// Failures counts the requests in a row that the host has failed. The last did so at FailedAt, with Problem.
	Failures int
	FailedAt time.Time
	Problem  string
}

// Turn is the right to send requests to a host.
type Turn struct {
	// Failures is the host's count when the turn began.
	Failures int

	host      string
	heldUntil int64
}

const readHost = `SELECT held_until > NOW, next_at - NOW, failures, failed_at, problem FROM host_turn WHERE host = $1`

// State reads a host's row. A host that was never asked is free.
func (t *Turns) State(ctx context.Context, host string) (HostState, error) {
	var state HostState
	var wait, failedAt int64
	err := t.db.QueryRowContext(ctx, t.timed(readHost), host).Scan(&state.Held, &wait, &state.Failures, &failedAt, &state.Problem)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return HostState{}, fmt.Errorf("read the turn at %s: %w", host, err)
	}
	state.Wait, state.FailedAt = time.Duration(max(wait, 0))*time.Millisecond, time.UnixMilli(failedAt)
	return state, nil
}

const takeTurn = `
	INSERT INTO host_turn (host, next_at, held_until) VALUES ($1, NOW + $2, NOW + $3)
	ON CONFLICT (host) DO UPDATE SET next_at = excluded.next_at, held_until = excluded.held_until
	WHERE host_turn.next_at <= NOW AND host_turn.held_until <= NOW
	RETURNING held_until, failures`

// Take takes the turn if it is free. Should its holder die, the turn is free again after hold, and gap at the least.
func (t *Turns) Take(ctx context.Context, host string, gap, hold time.Duration) (turn Turn, taken bool, err error) {
	if err := t.prune(ctx); err != nil {
		return Turn{}, false, err
	}
	turn.host = host
	err = t.db.QueryRowContext(ctx, t.timed(takeTurn), host, milliseconds(gap), milliseconds(hold)).Scan(&turn.heldUntil, &turn.Failures)
	if errors.Is(err, sql.ErrNoRows) {
		return Turn{}, false, nil
	} else if err != nil {
		return Turn{}, false, fmt.Errorf("take the turn at %s: %w", host, err)
	}
	return turn, true, nil
}

const releaseTurn = `
	UPDATE host_turn SET held_until = 0, next_at = NOW + $3, problem = $4,
		failures  = CASE WHEN $4 = '' THEN 0 ELSE failures + 1 END,
		failed_at = CASE WHEN $4 = '' THEN 0 ELSE NOW END
	WHERE host = $1 AND held_until = $2`

// Release ends a turn, and keeps the next from starting for pause. A problem counts as a failure of the host.
func (t *Turns) Release(ctx context.Context, turn Turn, pause time.Duration, problem string) error {
	if _, err := t.db.ExecContext(ctx, t.timed(releaseTurn), turn.host, turn.heldUntil, milliseconds(pause), problem); err != nil {
		return fmt.Errorf("release the turn at %s: %w", turn.host, err)
	}
	return nil
}

const (
	pruneHosts = `DELETE FROM host_turn WHERE next_at < NOW - $1 AND held_until < NOW`
	pruneEvery = time.Hour
	keepHosts  = 24 * time.Hour
)

// prune forgets the hosts that have long been free. Only Take adds rows, so only Take need call it.
func (t *Turns) prune(ctx context.Context) error {
	last, now := t.pruned.Load(), time.Now()
	if now.Sub(time.Unix(last, 0)) < pruneEvery || !t.pruned.CompareAndSwap(last, now.Unix()) {
		return nil
	}
	if _, err := t.db.ExecContext(ctx, t.timed(pruneHosts), keepHosts.Milliseconds()); err != nil {
		return fmt.Errorf("forget unused hosts: %w", err)
	}
	return nil
}

func (t *Turns) timed(query string) string { return strings.ReplaceAll(query, "NOW", t.now) }

// milliseconds adds one for what the clock's rounding can take off a pause.
func milliseconds(d time.Duration) int64 { return d.Milliseconds() + 1 }
