package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"stemma/graph"
)

const postgresNow = `CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)`

var postgresClock = jobClock{now: `now()`, leaseAgo: fmt.Sprintf(`now() - interval '%.0f seconds'`, lease.Seconds())}

// Processes that start together take turns to migrate. The lock ends with its connection.
const lockMigrations = `SELECT pg_advisory_lock(hashtext('stemma jobs'))`

func openPostgres(ctx context.Context, config Config, workers *river.Config) (*Queue, error) {
	settings, err := pgxpool.ParseConfig(config.PostgresURL)
	if err != nil {
		return nil, fmt.Errorf("read the PostgreSQL address: %w", err)
	}
	settings.ConnConfig.ConnectTimeout = cmp.Or(settings.ConnConfig.ConnectTimeout, 10*time.Second)
	pool, err := pgxpool.NewWithConfig(ctx, settings)
	if err != nil {
		return nil, err
	}
	db := stdlib.OpenDBFromPool(pool)
	client, err := river.NewClient(riverpgxv5.New(pool), workers)
	if err == nil {
		err = migratePostgres(ctx, pool, db, config)
	}
	if err != nil {
		defer pool.Close()
		return nil, errors.Join(err, db.Close())
	}
	return &Queue{river: client, clock: postgresClock, Turns: newTurns(db, postgresNow), db: db, closePool: pool.Close}, nil
}

func migratePostgres(ctx context.Context, pool *pgxpool.Pool, db *sql.DB, config Config) (err error) {
	lock, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return fmt.Errorf("PostgreSQL: %w: %w", graph.ErrUnavailable, err)
	}
	defer func() { err = errors.Join(err, lock.Close(ctx)) }()
	if _, err := lock.Exec(ctx, lockMigrations); err != nil {
		return fmt.Errorf("lock the schema: %w", err)
	}
	return migrate(ctx, riverpgxv5.New(pool), db, goose.DialectPostgres, config.riverLog())
}
