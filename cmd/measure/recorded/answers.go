package recorded

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// batchSize is how many inputs go to a model at once, and so the most that an interrupted run loses.
const batchSize = 128

const (
	selectAnswer = `SELECT answer FROM answers WHERE key = ?`
	insertAnswer = `INSERT OR IGNORE INTO answers (key, answer) VALUES (?, ?)`
)

type key [sha256.Size]byte

func newKey(parts ...string) key { return sha256.Sum256(fmt.Appendf(nil, "%q", parts)) }

// answer gives an answer for each input, computing and recording those that the record lacks, each once.
func answer[In, Out any](ctx context.Context, db *sql.DB, inputs []In, keyOf func(In) key,
	compute func(context.Context, []In) ([]Out, error),
) ([]Out, error) {
	known := make(map[key]Out, len(inputs))
	var missing []In
	for _, input := range inputs {
		k := keyOf(input)
		if _, seen := known[k]; seen {
			continue
		}
		out, err := load[Out](ctx, db, k)
		if errors.Is(err, sql.ErrNoRows) {
			missing = append(missing, input)
		} else if err != nil {
			return nil, fmt.Errorf("read a recorded answer: %w", err)
		}
		known[k] = out
	}
	for batch := range slices.Chunk(missing, batchSize) {
		outs, err := compute(ctx, batch)
		if err != nil {
			return nil, err
		}
		fresh := make(map[key]Out, len(batch))
		for i, input := range batch {
			k := keyOf(input)
			fresh[k], known[k] = outs[i], outs[i]
		}
		if err := save(ctx, db, fresh); err != nil {
			return nil, fmt.Errorf("record answers: %w", err)
		}
	}
	outs := make([]Out, len(inputs))
	for i, input := range inputs {
		outs[i] = known[keyOf(input)]
	}
	return outs, nil
}

func load[Out any](ctx context.Context, db *sql.DB, k key) (out Out, err error) {
	var stored []byte
	if err := db.QueryRowContext(ctx, selectAnswer, k[:]).Scan(&stored); err != nil {
		return out, err
	}
	err = json.Unmarshal(stored, &out)
	return out, err
}

func save[Out any](ctx context.Context, db *sql.DB, answers map[key]Out) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for k, out := range answers {
		stored, err := json.Marshal(out)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, insertAnswer, k[:], stored); err != nil {
			return err
		}
	}
	return tx.Commit()
}
