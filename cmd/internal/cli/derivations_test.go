package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stemma/graph"
	"stemma/readings/background"
)

func TestAFailedDerivationIsShownUntilARetrySucceeds(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.env["STEMMA_OFFLINE"] = "true"
		l.addFerns("Ferns in shade")
		store := l.openStore()
		g := graph.New(store, time.Now)
		source := firstOf(t, g, graph.SourcesByAdded, string(graph.SourceStored))[0]
		// The rules have to read a text that is gone, since they have no note of having read it.
		check(t, g.Update(t.Context(), "", func(tx *graph.Tx) error {
			for _, ledger := range firstOf(t, g, graph.Every[graph.Ledger]()) {
				tx.Delete(ledger)
			}
			tx.Put(source)
			tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}})
			return nil
		}))
		check(t, store.Close())
		text := filepath.Join(l.env["STEMMA_DATA"], "blobs", source.CurrentText[:2], source.CurrentText+".zst")
		check(t, os.Rename(text, text+".aside"))
		check(t, os.RemoveAll(filepath.Join(l.env["STEMMA_DATA"], "index")))

		ada := l.serve().admin()
		l.addFerns("Ferns in the sun") // this waits for the rules
		equal(t, "a failure is listed", get[background.Jobs](ada, "/jobs").Derivations.Count > 0, true)
		ada.open("/jobs").shows("#derivations", source.ID, "the stored file is missing", "will be tried again")
		checked := l.run("check")
		contains(t, checked.stdout, "derived\t"+string(source.Key))
		contains(t, checked.stderr, "stemma jobs retry --all")
		contains(t, l.run("jobs").stderr, "Failed derivations")
		ada.submit("/jobs/retry", url.Values{}).expect(http.StatusUnprocessableEntity)

		check(t, os.Rename(text+".aside", text))
		l.must("jobs", "retry", "--all")
		equal(t, "the failures", get[background.Jobs](ada, "/jobs").Derivations.Count, 0)
		contains(t, l.must("search", "tray"), "tray")
		equal(t, "the faults", strings.Join(l.faults(), "\n"), "")
	})
}
