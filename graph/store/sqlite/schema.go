package sqlite

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pressly/goose/v3"

	"stemma/graph"
)

//go:embed migrations/*.sql
var migrations embed.FS

const selectLog = `SELECT id FROM log`

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer.DB, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("%w: its schema is version %d, and this program knows up to %d; upgrade Stemma", graph.ErrNewerData, stored, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	var script strings.Builder
	for _, index := range graph.Indexes() {
		script.WriteString(createIndex(index))
	}
	if _, err := s.writer.ExecContext(ctx, "BEGIN IMMEDIATE;"+script.String()+"COMMIT;"); err != nil {
		return err
	}
	return s.writer.QueryRowContext(ctx, selectLog).Scan(&s.log)
}

func createIndex(index graph.Index) string {
	var columns []string
	for _, name := range index.Equal {
		columns = append(columns, field(name))
	}
	if index.Sort != "" {
		columns = append(columns, field(index.Sort))
	}
	return fmt.Sprintf("CREATE INDEX IF NOT EXISTS %s ON nodes (%s) WHERE %s;",
		indexName(index), strings.Join(append(columns, "key"), ", "), membership(index))
}

func indexName(index graph.Index) string { return `"nodes_` + index.Name + `"` }

func field(name string) string { return "json_extract(data, '$." + name + "')" }

// membership is the condition of a partial index, which a query must repeat to use it.
func membership(index graph.Index) string {
	condition := "label = '" + string(index.Label) + "'"
	if index.Sort != "" {
		condition += " AND " + field(index.Sort) + " IS NOT NULL"
	}
	return condition
}
