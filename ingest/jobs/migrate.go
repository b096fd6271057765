package jobs

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivermigrate"

	"stemma/graph"
)

// Each migration is written so that both databases can run it.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings Stemma's tables and then River's up to date.
func migrate[Tx any](ctx context.Context, driver riverdriver.Driver[Tx], db *sql.DB, dialect goose.Dialect, log *slog.Logger) error {
	if err := migrateOwn(ctx, db, dialect); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	if err := migrateRiver(ctx, driver, db, log); err != nil {
		return fmt.Errorf("migrate River: %w", err)
	}
	return nil
}

func migrateOwn(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName("stemma_jobs_version"))
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return newerSchema(found, known)
	}
	_, err = provider.Up(ctx)
	return err
}

const riverVersion = `SELECT max(version) FROM river_migration WHERE line = 'main'`

func migrateRiver[Tx any](ctx context.Context, driver riverdriver.Driver[Tx], db *sql.DB, log *slog.Logger) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: log})
	if err != nil {
		return err
	}
	// A newer schema has every step that this one knows, so migrating leaves it untouched.
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	var found int64
	if err := db.QueryRowContext(ctx, riverVersion).Scan(&found); err != nil {
		return err
	}
	versions := migrator.AllVersions()
	if known := int64(versions[len(versions)-1].Version); found > known {
		return newerSchema(found, known)
	}
	return nil
}

func newerSchema(found, known int64) error {
	return fmt.Errorf("%w: its schema is version %d, and this Stemma knows %d", graph.ErrNewerData, found, known)
}
