package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/riverqueue/river"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

var errDamaged = errors.New("the file is damaged")

// openOrRebuild starts a damaged file anew. The graph records all unfinished work, and the sweep queues it again.
func openOrRebuild(ctx context.Context, config Config, workers *river.Config) (*Queue, error) {
	q, err := openSQLite(ctx, config, workers)
	if !isDamaged(err) {
		return q, err
	}
	config.Log.WarnContext(ctx, "the job database is damaged, and will be built again", "error", err)
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(config.File + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return openSQLite(ctx, config, workers)
}

// isDamaged also counts SQLite's plain error, which a fixed statement gives only if a table is not as it should be.
func isDamaged(err error) bool {
	const primaryCode = 0xff
	fault, ok := errors.AsType[*driver.Error](err)
	return errors.Is(err, errDamaged) ||
		ok && slices.Contains([]int{codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB, codes.SQLITE_ERROR}, fault.Code()&primaryCode)
}

// checkFile finds the damage that opening would pass, and that would then fail every job.
func checkFile(ctx context.Context, db *sql.DB) error {
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%w: %s", errDamaged, verdict)
}
