package e2e

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
)

var kills = flag.Int("kills", 3, "how often TestKillsLoseNothing kills each server")

func TestKillsLoseNothing(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Env["STEMMA_OFFLINE"] = "true"
		process, ada := spawnServer(l)
		load, random := newTraffic(ada), rand.New(rand.NewPCG(9, 9))
		load.start()
		var resumed []time.Duration
		for kill := range *kills {
			time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
			process.Kill()
			killed := time.Now()
			// Every fourth is killed as it starts up and recovers.
			if process = spawn(l, "serve"); kill%4 != 1 {
				await(l, process, "Stemma is at")
				load.awaitProgress()
				resumed = append(resumed, time.Since(killed))
			}
		}
		expect.Equal(t, "what a check takes for damage while others write", strings.Join(l.Faults(), "\n"), "")
		load.requireCleanEnd(l)
		slices.Sort(resumed)
		t.Logf("%d kills; the next paper was done after %v at the median, and %v at most", *kills, resumed[len(resumed)/2], resumed[len(resumed)-1])
	})
}

func TestADatabaseRestartsUnderLoad(t *testing.T) {
	t.Parallel()
	postgres := testenv.OwnPostgres(t)
	l := lab.New(t, testenv.Backend{PostgresURL: postgres.URL, Neo4jURI: testenv.Neo4j(t)})
	l.Env["STEMMA_OFFLINE"] = "true"
	_, ada := spawnServer(l)
	load := newTraffic(ada)
	load.start()
	for _, database := range []struct {
		part   string
		server *testenv.Server
	}{{"jobs", postgres}, {"graph", testenv.HeldNeo4j(t)}} {
		load.awaitProgress()
		expect.NoError(t, database.server.Crash(t.Context(), func() {
			reply, parts := ada.Raw(http.MethodGet, "/readyz", "")
			expect.Equal(t, "readiness", reply.StatusCode, http.StatusServiceUnavailable)
			expect.Contains(t, parts, `"`+database.part+`":false`)
			expect.Equal(t, "health", status(ada, "/healthz"), http.StatusOK)
			load.requireRefusal()
		}))
		back := time.Now()
		load.awaitProgress()
		t.Logf("%s: the next paper was done %v after it was back", database.part, time.Since(back))
		expect.Equal(t, "readiness", status(ada, "/readyz"), http.StatusOK)
	}
	load.requireCleanEnd(l)
}
