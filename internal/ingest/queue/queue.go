// Package queue keeps River's jobs, and the turns that hosts give, in SQLite or PostgreSQL.
package queue

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// JobTimeout bounds one attempt. On PostgreSQL it is also how long a killed process's job lies before another takes it.
const JobTimeout = 90 * time.Second

// Client is the part of River's client that is the same on both databases.
type Client interface {
	Start(ctx context.Context) error
	Stop(ctx context.Context) error
	InsertMany(ctx context.Context, params []river.InsertManyParams) ([]*rivertype.JobInsertResult, error)
	JobList(ctx context.Context, params *river.JobListParams) (*river.JobListResult, error)
}

// Config says where the jobs lie, and who works on them.
type Config struct {
	// File is used unless PostgresURL is set. The caller must be the only process that has it open.
	File, PostgresURL string
	Workers           *river.Workers
	Queues            map[string]river.QueueConfig
	Periodic          []*river.PeriodicJob
	Log               *slog.Logger
}

// Queue is an open job database.
type Queue struct {
	Client
	Turns *Turns

	db        *sql.DB
	closePool func()
}

// Open brings the schema up to date. One from a newer Stemma gives graph.ErrNewerData.
func Open(ctx context.Context, config Config) (*Queue, error) {
	if config.PostgresURL != "" {
		return openPostgres(ctx, config)
	}
	return openSQLite(ctx, config)
}

// Close stops the workers and closes the database. A job that is cut short keeps its attempt.
func (q *Queue) Close(ctx context.Context) error {
	err := errors.Join(q.Stop(ctx), q.db.Close())
	if q.closePool != nil {
		q.closePool()
	}
	return err
}

func (c Config) river() *river.Config {
	return &river.Config{
		Workers:      c.Workers,
		Queues:       c.Queues,
		PeriodicJobs: c.Periodic,
		Logger:       c.riverLog(),
		// The default cooldown holds a worker to ten jobs a second.
		FetchCooldown: 5 * time.Millisecond,
		// Only polling finds a job whose snooze has ended.
		FetchPollInterval:    200 * time.Millisecond,
		JobTimeout:           JobTimeout,
		RescueStuckJobsAfter: JobTimeout,
		SoftStopTimeout:      500 * time.Millisecond,
	}
}

func (c Config) riverLog() *slog.Logger { return slog.New(warningsOnly{c.Log.Handler()}) }

// warningsOnly keeps River's running commentary out of the program's log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
