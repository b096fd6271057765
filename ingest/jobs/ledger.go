package jobs

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Ledger counts the tokens that a model uses each day, and keeps its replies, for all workers and processes.
type Ledger struct{ db *sql.DB }

// Ledger gives the database's ledger.
func (q *Queue) Ledger() *Ledger { return &Ledger{db: q.db} }

func dayOf(at time.Time) string { return at.UTC().Format(time.DateOnly) }

const reserveTokens = `
	INSERT INTO model_budget (day, tokens) VALUES ($1, $2)
	ON CONFLICT (day) DO UPDATE SET tokens = model_budget.tokens + excluded.tokens
	WHERE model_budget.tokens + excluded.tokens <= $3`

// Reserve counts tokens against a day, unless that would take it past the budget.
func (l *Ledger) Reserve(ctx context.Context, day time.Time, tokens, budget int64) (bool, error) {
	if tokens > budget {
		return false, nil
	}
	result, err := l.db.ExecContext(ctx, reserveTokens, dayOf(day), tokens, budget)
	if err != nil {
		return false, outage("reserve tokens", err)
	}
	rows, err := result.RowsAffected()
	return rows == 1, outage("reserve tokens", err)
}

const settleTokens = `UPDATE model_budget SET tokens = tokens + $2 WHERE day = $1`

// Settle replaces a reservation by what was used.
func (l *Ledger) Settle(ctx context.Context, day time.Time, reserved, used int64) error {
	if _, err := l.db.ExecContext(ctx, settleTokens, dayOf(day), used-reserved); err != nil {
		return outage("count tokens", err)
	}
	return nil
}

const readTokens = `SELECT tokens FROM model_budget WHERE day = $1`

// Spent gives a day's tokens, with those that are reserved.
func (l *Ledger) Spent(ctx context.Context, day time.Time) (tokens int64, err error) {
	if err := l.db.QueryRowContext(ctx, readTokens, dayOf(day)).Scan(&tokens); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return 0, outage("read the tokens used", err)
	}
	return tokens, nil
}

const readReply = `SELECT reply FROM model_reply WHERE request = $1`

// Reply gives what was kept for a request, or "".
func (l *Ledger) Reply(ctx context.Context, request string) (reply string, err error) {
	if err := l.db.QueryRowContext(ctx, readReply, request).Scan(&reply); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", outage("read a kept reply", err)
	}
	return reply, nil
}

const (
	keepReply = `
		INSERT INTO model_reply (request, reply, day) VALUES ($1, $2, $3)
		ON CONFLICT (request) DO UPDATE SET reply = excluded.reply, day = excluded.day`
	pruneReplies = `DELETE FROM model_reply WHERE day < $1`
	replyDays    = 90
)

// Keep stores a reply, and forgets those that are old.
func (l *Ledger) Keep(ctx context.Context, day time.Time, request, reply string) error {
	_, err := l.db.ExecContext(ctx, keepReply, request, reply, dayOf(day))
	if err == nil {
		_, err = l.db.ExecContext(ctx, pruneReplies, dayOf(day.AddDate(0, 0, -replyDays)))
	}
	if err != nil {
		return outage("keep a reply", err)
	}
	return nil
}
