package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // registers the driver
)

// A commit that a power cut undoes is made good by the sweep, so commits need not wait for the disk.
const sqliteOptions = "?_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)"

const sqliteNow = `CAST(unixepoch('subsec') * 1000 AS integer)`

var sqliteClock = jobClock{now: `datetime('now', 'subsec')`, leaseAgo: fmt.Sprintf(`datetime('now', 'subsec', '-%.0f seconds')`, lease.Seconds())}

// No other process has the file, so whatever is held was held by one that died. Its attempts stay counted.
const releaseLeftovers = `
	UPDATE river_job SET state = 'available' WHERE state = 'running';
	DELETE FROM river_leader;
	UPDATE host_turn SET held_until = 0`

func openSQLite(ctx context.Context, config Config, workers *river.Config) (_ *Queue, err error) {
	if config.File == "" {
		return nil, errors.New("neither a file nor a PostgreSQL address is given")
	}
	if err := os.MkdirAll(filepath.Dir(config.File), 0o700); err != nil {
		return nil, err
	}
	path := url.URL{Path: filepath.ToSlash(config.File)}
	db, err := sql.Open("sqlite", "file:"+path.EscapedPath()+sqliteOptions)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", config.File, errors.Join(err, db.Close()))
		}
	}()
	db.SetMaxOpenConns(1)
	if err := checkFile(ctx, db); err != nil {
		return nil, err
	}
	driver := riversqlite.New(db)
	if err := migrate(ctx, driver, db, goose.DialectSQLite3, config.riverLog()); err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, releaseLeftovers); err != nil {
		return nil, fmt.Errorf("release unfinished jobs: %w", err)
	}
	client, err := river.NewClient(driver, workers)
	if err != nil {
		return nil, err
	}
	return &Queue{river: client, clock: sqliteClock, Turns: newTurns(db, sqliteNow), db: db}, nil
}
