package testenv

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// lentSetting names a Neo4j that was started for the whole run: its address, a space and its folder.
const lentSetting = "STEMMA_TEST_LENT_NEO4J"

// LendNeo4j starts a server for all the packages of a run, and gives the setting through which their tests find it.
// Without it each package starts its own, which costs more than most packages' tests.
func LendNeo4j(ctx context.Context) (server *Server, setting string, err error) {
	if server, err = startNeo4j(ctx, lastingJava); err != nil {
		return nil, "", err
	}
	return server, lentSetting + "=" + server.address + " " + server.folder, nil
}

func borrowOrStartNeo4j(ctx context.Context) (*Server, error) {
	address, folder, lent := strings.Cut(os.Getenv(lentSetting), " ")
	if !lent {
		return StartNeo4j(ctx)
	}
	server := &Server{URL: neo4jURI(address), address: address, folder: folder, borrowed: true}
	server.how = neo4jLaunch(server, nil)
	return server, nil
}

// neo4jTurn lines up the tests of one package, so that only one of them waits for the file's lock.
var neo4jTurn sync.Mutex

// takeTurn makes the server the test's alone until it ends, because Neo4j Community has one database.
func takeTurn(t testing.TB, server *Server) {
	neo4jTurn.Lock()
	t.Cleanup(neo4jTurn.Unlock)
	turn := flock.New(filepath.Join(server.folder, "turn"))
	if err := turn.Lock(); err != nil {
		t.Fatalf("wait for Neo4j: %v", err)
	}
	t.Cleanup(func() { _ = turn.Close() })
}
