package cli_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/background"
)

func TestAFailedDerivationIsShownUntilARetrySucceeds(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Env["STEMMA_OFFLINE"] = "true"
		l.AddFerns("Ferns in shade")
		store := l.OpenStore()
		g := graph.New(store, time.Now)
		source := firstOf(t, g, graph.SourcesByAdded, string(graph.SourceStored))[0]
		// The rules have to read a text that is gone, since they have no note of having read it.
		expect.NoError(t, g.Update(t.Context(), "", func(tx *graph.Tx) error {
			for _, ledger := range firstOf(t, g, graph.Every[graph.Ledger]()) {
				tx.Delete(ledger)
			}
			tx.Put(source)
			tx.Log(graph.Event{Kind: graph.EventTextDivided, About: []graph.Key{source.Key}})
			return nil
		}))
		expect.NoError(t, store.Close())
		text := filepath.Join(l.Env["STEMMA_DATA"], "blobs", source.CurrentText[:2], source.CurrentText+".zst")
		expect.NoError(t, os.Rename(text, text+".aside"))
		expect.NoError(t, os.RemoveAll(filepath.Join(l.Env["STEMMA_DATA"], "index")))

		ada := l.Serve().Admin()
		l.AddFerns("Ferns in the sun") // this waits for the rules
		expect.Equal(t, "a failure is listed", lab.Get[background.Jobs](ada, "/jobs").Derivations.Count > 0, true)
		ada.Open("/jobs").Shows("#derivations", source.ID, "the stored file is missing", "will be tried again")
		checked := l.Run("check")
		expect.Contains(t, checked.Stdout, "derived\t"+string(source.Key))
		expect.Contains(t, checked.Stderr, "stemma jobs retry --all")
		expect.Contains(t, l.Run("jobs").Stderr, "Failed derivations")
		ada.Submit("/jobs/retry", url.Values{}).Expect(http.StatusUnprocessableEntity)

		expect.NoError(t, os.Rename(text+".aside", text))
		l.Must("jobs", "retry", "--all")
		expect.Equal(t, "the failures", lab.Get[background.Jobs](ada, "/jobs").Derivations.Count, 0)
		expect.Contains(t, l.Must("search", "tray"), "tray")
		expect.Equal(t, "the faults", strings.Join(l.Faults(), "\n"), "")
	})
}
