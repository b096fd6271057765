// Package sqlite holds the graph in one file, for a Stemma that needs no server.
package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"sync"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"stemma/graph"
)

// Store is a graph.Store in SQLite.
type Store struct {
	// writer has one connection, so that changes queue in Go and not on the file's lock.
	writer, readers *pool
	log             string
}

var _ graph.Store = (*Store)(nil)

const (
	commonOptions = "_pragma=busy_timeout(10000)&_pragma=temp_store(MEMORY)"
	// secure_delete overwrites what a change deletes or replaces, so that what was removed does not linger in the file.
	writerOptions = commonOptions + "&_pragma=secure_delete(1)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=cache_size(-32000)&_txlock=immediate"
	readerOptions = commonOptions + "&_pragma=query_only(1)&_pragma=cache_size(-16000)"
)

// Open opens the graph in a file, and makes the file if its folder has none.
func Open(ctx context.Context, path string) (*Store, error) {
	writer, writerErr := openPool(path, writerOptions, 1)
	readers, readersErr := openPool(path, readerOptions, max(4, runtime.GOMAXPROCS(0)))
	if err := errors.Join(writerErr, readersErr); err != nil {
		return nil, fmt.Errorf("open the graph in %s: %w", path, err)
	}
	store := &Store{writer: writer, readers: readers}
	if err := store.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open the graph in %s: %w", path, explain(err)), store.Close())
	}
	return store, nil
}

// pool prepares each statement once, since with so many indexes that costs more than most take to run.
type pool struct {
	*sql.DB
	statements sync.Map
}

func (p *pool) prepare(ctx context.Context, text string) (*sql.Stmt, error) {
	prepared, known := p.statements.Load(text)
	if !known {
		fresh, err := p.PrepareContext(ctx, text)
		if err != nil {
			return nil, err
		}
		if prepared, known = p.statements.LoadOrStore(text, fresh); known {
			defer fresh.Close()
		}
	}
	return prepared.(*sql.Stmt), nil
}

// QueryContext takes one of the few texts that this package writes.
func (p *pool) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	prepared, err := p.prepare(ctx, text)
	if err != nil {
		return nil, err
	}
	return prepared.QueryContext(ctx, args...)
}

func openPool(path, options string, size int) (*pool, error) {
	// Escaped, because a folder's name may hold "?", "#" or "%".
	name := url.URL{Scheme: "file", Opaque: url.PathEscape(filepath.ToSlash(filepath.Clean(path))), RawQuery: options}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return &pool{DB: db}, nil
}

// Close closes the writer last, which folds the write-ahead log into the file.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

// explain marks the faults of the file or the disk as graph.ErrUnavailable.
func explain(err error) error {
	if fault, ok := errors.AsType[*driver.Error](err); ok {
		const primaryCode = 0xff
		switch fault.Code() & primaryCode {
		case codes.SQLITE_BUSY, codes.SQLITE_LOCKED, codes.SQLITE_READONLY, codes.SQLITE_IOERR, codes.SQLITE_FULL,
			codes.SQLITE_CANTOPEN, codes.SQLITE_NOMEM, codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB,
			codes.SQLITE_PERM, codes.SQLITE_PROTOCOL, codes.SQLITE_NOLFS, codes.SQLITE_SCHEMA:
			return fmt.Errorf("%w: %w", graph.ErrUnavailable, err)
		}
	}
	return err
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// statement is SQL with its arguments.
type statement struct {
	text string
	args []any
}

func bind(text string, args ...any) statement { return statement{text: text, args: args} }

// collect reads every row. Columns points at the parts of an item that a row fills.
func collect[T any](ctx context.Context, db querier, query statement, columns func(*T) []any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query.text, query.args...)
	if err != nil {
		return nil, explain(err)
	}
	defer rows.Close()
	var items []T
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, explain(err)
		}
		items = append(items, item)
	}
	return items, explain(rows.Err())
}

func single[T any](value *T) []any { return []any{value} }

// list passes any number of strings as one argument, for json_each.
func list[T ~string](values []T) string {
	encoded, _ := json.Marshal(values) //nolint:errchkjson // strings always encode
	return string(encoded)
}
