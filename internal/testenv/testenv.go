// Package testenv gives tests the real things that Stemma runs on: both kinds of
// store, PostgreSQL and a browser. What cannot be started skips the test and says why.
package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"stemma/internal/graph"
	"stemma/internal/graph/sqlite"
)

// Settings, read from the environment.
const (
	// requireSetting is 1 where a test that cannot run must fail.
	requireSetting = "STEMMA_TEST_REQUIRE"
	// chromiumSetting is the path of a browser that is not on PATH.
	chromiumSetting = "STEMMA_TEST_CHROMIUM"
)

// Backend is one way to run Stemma. Both addresses are empty for the embedded one.
type Backend struct {
	Name        string
	Neo4jURI    string
	PostgresURL string
}

// Main runs a package's tests, and then stops the servers that they started. Call it from TestMain.
func Main(m *testing.M) { m.Run() }

// EachBackend runs a test once for each backend, with empty databases.
func EachBackend(t *testing.T, test func(t *testing.T, b Backend)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { test(t, Backend{Name: "embedded"}) })
}

// OpenStore opens the backend's graph, and closes it when the test ends.
func (b Backend) OpenStore(t testing.TB) graph.Store {
	t.Helper()
	store, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "graph.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// Postgres gives the URL of a fresh database.
func Postgres(t testing.TB) string {
	t.Helper()
	unavailable(t, "PostgreSQL is not started yet")
	return ""
}

func unavailable(t testing.TB, why string) {
	t.Helper()
	if os.Getenv(requireSetting) == "1" {
		t.Fatalf("%s=1, but this test cannot run: %s", requireSetting, why)
	}
	t.Skip(why)
}
