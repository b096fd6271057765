package sqlite_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/store/sqlite"
	"stemma/graph/store/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Opener { return testenv.Embedded(t).OpenStore })
}

func TestNewerDataIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "graph.db")
	store, err := sqlite.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	if err := errors.Join(err, db.Close(), store.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := sqlite.Open(t.Context(), path); !errors.Is(err, graph.ErrNewerData) || !strings.Contains(err.Error(), "version 999") {
		t.Errorf("got %v, want ErrNewerData with the version", err)
	}
}

func TestOddFileName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my graph #1 100% é.db")
	store, err := sqlite.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}

func TestUnusableFile(t *testing.T) {
	other := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(other, []byte(strings.Repeat("not a database\n", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{other, filepath.Join(t.TempDir(), "absent", "graph.db")} {
		if _, err := sqlite.Open(t.Context(), path); !errors.Is(err, graph.ErrUnavailable) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want ErrUnavailable with the path", err)
		}
	}
}
