package cli_test

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/blevesearch/bleve/v2"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/graph/blob"
)

func firstOf[T any](t *testing.T, g *graph.Graph, listing graph.Listing[T], equal ...string) []*T {
	t.Helper()
	page, err := listing.Page(t.Context(), g, graph.Paging{Limit: 50}, equal...)
	expect.NoError(t, err)
	return page.Items
}

func TestCheckFindsPlantedDamage(t *testing.T) {
	testenv.Long(t, "tries every kind of damage")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Serve("--demo").Stop()
		expect.Equal(t, "faults in the demo", strings.Join(l.Faults(), "\n"), "")

		store := l.OpenStore()
		g := graph.New(store, time.Now)
		plant := func(change graph.Change) {
			change.ID = rand.Text()
			expect.NoError(t, store.Apply(t.Context(), change))
		}
		sources := firstOf(t, g, graph.SourcesByAdded, string(graph.SourceStored))
		instances, readings := firstOf(t, g, graph.Every[graph.Instance]()), firstOf(t, g, graph.Every[graph.Reading]())
		aliases, claims := firstOf(t, g, graph.Every[graph.Alias]()), firstOf(t, g, graph.Every[graph.Claim]())
		claim := claims[slices.IndexFunc(claims, (*graph.Claim).Stands)]
		instances[0].Anchors[0].Start++
		shifted, err := json.Marshal(instances[0])
		expect.NoError(t, err)
		plant(graph.Change{
			Unlink:     graph.EdgesOf(aliases[0]),
			Link:       []graph.Edge{{From: instances[1].Key, Type: graph.EdgeReads, To: claim.Key, Via: aliases[1].Key}},
			Deletes:    []graph.Expected{{Key: readings[0].Key, Revision: readings[0].Revision}},
			Puts:       []graph.Node{{Key: instances[0].Key, Revision: instances[0].Revision, Data: shifted}, {Key: "asm_broken", Data: []byte(`{"claim": 7}`)}},
			Increments: []graph.Increment{{Key: sources[0].Key, Counter: graph.CounterCited, By: 70}},
		})
		expect.NoError(t, store.Close())
		if l.Env["STEMMA_NEO4J"] != "" {
			testenv.Cypher(t, "MATCH (e:Event {seq: 2}) DELETE e")
		} else {
			db, err := sql.Open("sqlite", filepath.Join(l.Env["STEMMA_DATA"], "graph.db"))
			expect.NoError(t, err)
			_, err = db.ExecContext(t.Context(), "DELETE FROM events WHERE seq = 2")
			expect.NoError(t, err)
			expect.NoError(t, db.Close())
		}
		blobOf := func(hash string) string { return filepath.Join(l.Env["STEMMA_DATA"], "blobs", hash[:2], hash+".zst") }
		expect.NoError(t, os.Remove(blobOf(sources[0].Texts[0].Copy)))
		expect.NoError(t, os.WriteFile(blobOf(sources[1].Texts[0].Copy), []byte("rot"), 0o600))
		for name, id := range map[string]string{"claims": string(claim.Key), "texts": string(sources[2].Key) + "/" + lastPassage(l, sources[2])} {
			index, err := bleve.Open(filepath.Join(l.Env["STEMMA_DATA"], "index", name))
			expect.NoError(t, err)
			expect.NoError(t, index.Delete(id))
			expect.NoError(t, index.Close())
		}

		faults := l.Faults()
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
		l.Must("reindex")
		if told := l.Run("check"); strings.Contains(told.Stdout, "index\t") || !strings.Contains(told.Stderr, "import a backup") {
			t.Errorf("after a reindex:\n%s%s", told.Stdout, told.Stderr)
		}
	})
}

func lastPassage(l *lab.Lab, source *graph.Source) string {
	blobs, err := blob.New(blob.Folder(filepath.Join(l.Env["STEMMA_DATA"], "blobs")))
	expect.NoError(l.T, err)
	text, err := blobs.Text(l.T.Context(), source.CurrentText)
	expect.NoError(l.T, err)
	return text.Passages[len(text.Passages)-1].ID
}
