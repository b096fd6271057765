package sqlite

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stemma/graph"
)

func open(t *testing.T) *Store {
	t.Helper()
	store, err := Open(t.Context(), filepath.Join(t.TempDir(), "graph.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func plan(t *testing.T, store *Store, query statement) string {
	t.Helper()
	var unused int
	lines, err := collect(t.Context(), store.writer, bind("EXPLAIN QUERY PLAN "+query.text, query.args...),
		func(line *string) []any { return []any{&unused, &unused, &unused, line} })
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(lines, "\n")
}

func TestPagesSeekAndDoNotSort(t *testing.T) {
	store := open(t)
	for _, index := range graph.Indexes() {
		for _, descending := range []bool{false, true} {
			query := graph.Query{Index: index, Equal: index.Equal, Descending: descending, Limit: 10}
			first := plan(t, store, listStatement(query))
			query.After = &graph.Position{Key: "src_a"}
			later := plan(t, store, listStatement(query))
			beyond, _ := order(descending)
			if strings.Contains(first+later, "TEMP B-TREE") || strings.Contains(later, "SCAN nodes") || !strings.Contains(later, "key"+beyond+"?") {
				t.Errorf("%s, descending %t:\n%s\n\n%s", index.Name, descending, first, later)
			}
		}
	}
}

func TestNoTableIsScanned(t *testing.T) {
	store := open(t)
	queries := []statement{
		bind(selectNodes, ""), bind(selectExisting, ""), bind(selectMissing, ""), bind(selectAmong, "", ""), bind(deleteEdgesAt, ""), bind(incrementCounters, "", ""),
		eventsStatement(graph.EventQuery{}), eventsStatement(graph.EventQuery{About: []graph.Key{"src_a"}, Descending: true}),
	}
	for _, direction := range []graph.Direction{graph.Out, graph.In} {
		queries = append(queries,
			bind(oriented(selectEdges, direction), "", "", "", "", "", "", 1),
			bind(oriented(countEdges, direction), "", ""),
			bind(oriented(selectNext, direction), "", "", "", 1))
	}
	scan := regexp.MustCompile(`SCAN (nodes|edges|events|history)|AUTOMATIC`)
	for _, query := range queries {
		if got := plan(t, store, query); scan.MatchString(got) || !strings.Contains(got, "SEARCH") {
			t.Errorf("%s\n%s", query.text, got)
		}
	}
}

func TestCommitsAreDurable(t *testing.T) {
	var mode string
	var synchronous int
	err := open(t).writer.QueryRowContext(t.Context(), `SELECT * FROM pragma_journal_mode, pragma_synchronous`).Scan(&mode, &synchronous)
	if err != nil || mode != "wal" || synchronous != 2 {
		t.Errorf("got journal %q, synchronous %d, error %v; want wal and 2 (FULL)", mode, synchronous, err)
	}
}

func TestFullDiskIsUnavailableUntilThereIsRoom(t *testing.T) {
	store := open(t)
	large := json.RawMessage(`{"title":"` + strings.Repeat("x", 1<<20) + `"}`)
	change := graph.Change{ID: "large", Puts: []graph.Node{{Key: "src_a", Data: large}}}
	for _, test := range []struct {
		pages int
		want  error
	}{{1, graph.ErrUnavailable}, {100000, nil}} {
		if _, err := store.writer.ExecContext(t.Context(), fmt.Sprintf("PRAGMA max_page_count = %d", test.pages)); err != nil {
			t.Fatal(err)
		}
		if err := store.Apply(t.Context(), change); !errors.Is(err, test.want) {
			t.Errorf("with %d pages: got %v, want %v", test.pages, err, test.want)
		}
	}
}
