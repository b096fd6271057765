// Package recorded keeps the models' answers on disk, so that a measurement can be run again, or with other
// thresholds, without paying for the models twice.
package recorded

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	_ "modernc.org/sqlite" // The driver.

	"stemma/readings/assist/model"
)

// IDs name the models. An answer is reused only under the id that it was recorded with.
type IDs struct{ Embed, Rank, Entail string }

// Reader answers from its record, and asks the models only for what is missing.
// Several goroutines and processes can share one record.
type Reader struct {
	models model.Reader
	ids    IDs
	db     *sql.DB
}

const createTable = `CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, answer BLOB NOT NULL)`

// Open opens the record in the user's cache.
func Open(models model.Reader, ids IDs) (*Reader, error) {
	return OpenFile(filepath.Join(xdg.CacheHome, "stemma-measure", "answers.db"), models, ids)
}

// OpenFile opens the record at path, and makes it if it is not there.
func OpenFile(path string, models model.Reader, ids IDs) (*Reader, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, fmt.Errorf("open the recorded answers: %w", err)
	}
	db, err := sql.Open("sqlite", path+"?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)")
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(context.Background(), createTable); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return &Reader{models: models, ids: ids, db: db}, nil
}

// Close closes the record. The models stay open.
func (r *Reader) Close() error { return r.db.Close() }

// Embed gives each text's vector.
func (r *Reader) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	keyOf := func(text string) key { return newKey("embed", r.ids.Embed, text) }
	return answer(ctx, r.db, texts, keyOf, r.models.Embed)
}

// Rank scores each text against the query.
func (r *Reader) Rank(ctx context.Context, query string, texts []string) ([]float32, error) {
	keyOf := func(text string) key { return newKey("rank", r.ids.Rank, query, text) }
	return answer(ctx, r.db, texts, keyOf, func(ctx context.Context, texts []string) ([]float32, error) {
		return r.models.Rank(ctx, query, texts)
	})
}

// Entail says how far each premise entails its hypothesis.
func (r *Reader) Entail(ctx context.Context, pairs []model.Pair) ([]model.Entailment, error) {
	keyOf := func(p model.Pair) key { return newKey("entail", r.ids.Entail, p.Premise, p.Hypothesis) }
	return answer(ctx, r.db, pairs, keyOf, r.models.Entail)
}
