package e2e

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/blevesearch/bleve/v2"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/verify"
)

func firstOf[T any](t *testing.T, g *graph.Graph, listing graph.Listing[T], equal ...string) []*T {
	t.Helper()
	page, err := listing.Page(t.Context(), g, graph.Paging{Limit: 50}, equal...)
	check(t, err)
	return page.Items
}

func (l *lab) faults() (faults []string) {
	l.t.Helper()
	done := l.run("check", "--json")
	var report verify.Report
	if err := json.Unmarshal([]byte(done.stdout), &report); err != nil {
		l.t.Fatalf("no report: %s", done.stderr)
	}
	for _, fault := range report.Faults {
		faults = append(faults, fmt.Sprint(fault.Part, " ", fault.Record, " ", fault.Problem))
	}
	equal(l.t, "the exit code", done.code, min(len(faults), 1))
	return faults
}

func TestCheckFindsPlantedDamage(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.serve("--demo").stop()
		equal(t, "faults in the demo", strings.Join(l.faults(), "\n"), "")

		store := l.openStore()
		g := graph.New(store, time.Now)
		plant := func(change graph.Change) {
			change.ID = rand.Text()
			check(t, store.Apply(t.Context(), change))
		}
		sources := firstOf(t, g, graph.SourcesByAdded, string(graph.SourceStored))
		instances, readings := firstOf(t, g, graph.Every[graph.Instance]()), firstOf(t, g, graph.Every[graph.Reading]())
		aliases, claims := firstOf(t, g, graph.Every[graph.Alias]()), firstOf(t, g, graph.Every[graph.Claim]())
		claim := claims[slices.IndexFunc(claims, (*graph.Claim).Stands)]
		instances[0].Anchors[0].Start++
		shifted, err := json.Marshal(instances[0])
		check(t, err)
		plant(graph.Change{
			Unlink:     graph.EdgesOf(aliases[0]),
			Link:       []graph.Edge{{From: instances[1].Key, Type: graph.EdgeReads, To: claim.Key, Via: aliases[1].Key}},
			Deletes:    []graph.Expected{{Key: readings[0].Key, Revision: readings[0].Revision}},
			Puts:       []graph.Node{{Key: instances[0].Key, Revision: instances[0].Revision, Data: shifted}, {Key: "asm_broken", Data: []byte(`{"claim": 7}`)}},
			Increments: []graph.Increment{{Key: sources[0].Key, Counter: graph.CounterCited, By: 70}},
		})
		check(t, store.Close())
		if l.env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(t, "MATCH (e:Event {seq: 2}) DELETE e")
		} else {
			db, err := sql.Open("sqlite", filepath.Join(l.env["STEMMA_DATA"], "graph.db"))
			check(t, err)
			_, err = db.ExecContext(t.Context(), "DELETE FROM events WHERE seq = 2")
			check(t, err)
			check(t, db.Close())
		}
		blobOf := func(hash string) string { return filepath.Join(l.env["STEMMA_DATA"], "blobs", hash[:2], hash+".zst") }
		check(t, os.Remove(blobOf(sources[0].Texts[0].Copy)))
		check(t, os.WriteFile(blobOf(sources[1].Texts[0].Copy), []byte("rot"), 0o600))
		for name, id := range map[string]string{"claims": string(claim.Key), "texts": string(sources[2].Key) + "/" + l.lastPassage(sources[2])} {
			index, err := bleve.Open(filepath.Join(l.env["STEMMA_DATA"], "index", name))
			check(t, err)
			check(t, index.Delete(id))
			check(t, index.Close())
		}

		faults := l.faults()
		planted := [][2]string{
			{"graph " + string(aliases[0].Key), "is missing"},
			{"graph " + string(aliases[1].Key), "should not be there"},
			{"graph " + string(readings[0].Key), "is gone"},
			{"graph asm_broken", "cannot be read"},
			{"graph " + string(sources[0].Key), "counted as cited"},
			{"graph", "events between 1 and 3"},
			{"anchors " + string(instances[0].Key), "quote does not stand"},
			{"blobs " + string(sources[0].Key), "is missing"},
			{"blobs " + string(sources[1].Key), "is damaged"},
			{"index " + string(claim.Key), "does not hold the claim"},
			{"index " + string(sources[2].Key), "passages"},
		}
		for _, damage := range planted {
			if !slices.ContainsFunc(faults, func(fault string) bool {
				return strings.HasPrefix(fault, damage[0]) && strings.Contains(fault, damage[1])
			}) {
				t.Errorf("%q is not among:\n%s", damage, strings.Join(faults, "\n"))
			}
		}
		l.must("reindex")
		if told := l.run("check"); strings.Contains(told.stdout, "index\t") || !strings.Contains(told.stderr, "import a backup") {
			t.Errorf("after a reindex:\n%s%s", told.stdout, told.stderr)
		}
	})
}

func (l *lab) lastPassage(source *graph.Source) string {
	blobs, err := blob.New(blob.Folder(filepath.Join(l.env["STEMMA_DATA"], "blobs")))
	check(l.t, err)
	text, err := blobs.Text(l.t.Context(), source.CurrentText)
	check(l.t, err)
	return text.Passages[len(text.Passages)-1].ID
}
