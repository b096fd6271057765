package testenv

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const (
	neo4jUser     = "neo4j"
	neo4jPassword = "only-for-tests"
)

// StartNeo4j starts an empty Neo4j. The first start on a machine fetches it with Maven.
func StartNeo4j(ctx context.Context) (*Server, error) { return startNeo4j(ctx, quickJava) }

// StartLargeNeo4j starts one that is set up as for daily use: with room for a library, and the JVM's full compiler.
func StartLargeNeo4j(ctx context.Context) (*Server, error) {
	return startNeo4j(ctx, largeJava)
}

func startNeo4j(ctx context.Context, tuning []string) (*Server, error) {
	install, err := installNeo4j(ctx)
	if err != nil {
		return nil, err
	}
	classPath, err := install.classPath()
	if err != nil {
		return nil, err
	}
	server, err := newServer("neo4j")
	if err != nil {
		return nil, err
	}
	server.URL = neo4jURI(server.address)
	home := filepath.Join(server.folder, "home")
	if err := os.CopyFS(home, os.DirFS(install.path("home"))); err != nil {
		server.Stop()
		return nil, err
	}
	command := javaCommand(classPath, tuning, "-XX:SharedArchiveFile="+install.path("classes.jsa"), "-Djava.io.tmpdir="+server.folder, "Server", home, server.port())
	return server, server.start(ctx, neo4jLaunch(server, command))
}

func neo4jLaunch(server *Server, command []string) launch {
	return launch{command: command, stopSignal: "KILL", probe: func(ctx context.Context) error {
		_, err := runCypher(ctx, server, "MATCH (n) RETURN count(n)")
		return err
	}}
}

// HeldNeo4j gives the server that the test holds.
func HeldNeo4j(t testing.TB) *Server { return sharedNeo4j.get(t) }

func neo4jURI(address string) string {
	return (&url.URL{Scheme: "bolt", User: url.UserPassword(neo4jUser, neo4jPassword), Host: address}).String()
}

// emptyNeo4j keeps the indexes, which are slow to make, and with them the cached plans.
func emptyNeo4j(ctx context.Context, server *Server) error {
	_, err := runCypher(ctx, server, "MATCH (n) DETACH DELETE n")
	return err
}

// Cypher gives the rows of a query on the Neo4j that the test holds.
func Cypher(t testing.TB, query string) []*neo4j.Record {
	t.Helper()
	rows, err := runCypher(t.Context(), sharedNeo4j.get(t), query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return rows
}

func runCypher(ctx context.Context, server *Server, query string) ([]*neo4j.Record, error) {
	driver, err := neo4j.NewDriverWithContext("bolt://"+server.address, neo4j.BasicAuth(neo4jUser, neo4jPassword, ""))
	if err != nil {
		return nil, err
	}
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{})
	defer session.Close(ctx)
	result, err := session.Run(ctx, query, nil)
	if err != nil {
		return nil, err
	}
	return result.Collect(ctx)
}
