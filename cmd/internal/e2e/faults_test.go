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
)

var kills = flag.Int("kills", 3, "how often TestKillsLoseNothing kills each server")

func TestKillsLoseNothing(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.env["STEMMA_OFFLINE"] = "true"
		process, ada := l.spawnServer()
		load, random := newTraffic(ada), rand.New(rand.NewPCG(9, 9))
		load.start()
		var resumed []time.Duration
		for kill := range *kills {
			time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
			process.Kill()
			killed := time.Now()
			// Every fourth is killed as it starts up and recovers.
			if process = l.spawn("serve"); kill%4 != 1 {
				l.await(process, "Stemma is at")
				load.awaitProgress()
				resumed = append(resumed, time.Since(killed))
			}
		}
		equal(t, "what a check takes for damage while others write", strings.Join(l.faults(), "\n"), "")
		load.requireCleanEnd(l)
		slices.Sort(resumed)
		t.Logf("%d kills; the next paper was done after %v at the median, and %v at most", *kills, resumed[len(resumed)/2], resumed[len(resumed)-1])
	})
}

func (u *user) status(path string) int {
	reply, _ := u.raw(http.MethodGet, path, "")
	return reply.StatusCode
}

func TestADatabaseRestartsUnderLoad(t *testing.T) {
	t.Parallel()
	postgres := testenv.OwnPostgres(t)
	l := newLab(t, testenv.Backend{PostgresURL: postgres.URL, Neo4jURI: testenv.Neo4j(t)})
	l.env["STEMMA_OFFLINE"] = "true"
	_, ada := l.spawnServer()
	load := newTraffic(ada)
	load.start()
	for _, database := range []struct {
		part   string
		server *testenv.Server
	}{{"jobs", postgres}, {"graph", testenv.HeldNeo4j(t)}} {
		load.awaitProgress()
		check(t, database.server.Crash(t.Context(), func() {
			reply, parts := ada.raw(http.MethodGet, "/readyz", "")
			equal(t, "readiness", reply.StatusCode, http.StatusServiceUnavailable)
			contains(t, parts, `"`+database.part+`":false`)
			equal(t, "health", ada.status("/healthz"), http.StatusOK)
			load.requireRefusal()
		}))
		back := time.Now()
		load.awaitProgress()
		t.Logf("%s: the next paper was done %v after it was back", database.part, time.Since(back))
		equal(t, "readiness", ada.status("/readyz"), http.StatusOK)
	}
	load.requireCleanEnd(l)
}
