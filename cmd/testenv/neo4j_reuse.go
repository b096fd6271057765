package testenv

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// reuseNeo4j takes over a server that an earlier package of the same `go test` run has finished with,
// or starts one that lasts for the run. Starting, indexing and planning cost more than most packages' tests.
func reuseNeo4j(ctx context.Context) (*Server, error) {
	// Only the go command passes this flag.
	if byGo := flag.Lookup("test.paniconexit0"); byGo == nil || byGo.Value.String() != "true" {
		return StartNeo4j(ctx)
	}
	run := os.Getppid()
	name := fmt.Sprint("neo4j-", run)
	notes, _ := filepath.Glob(filepath.Join(os.TempDir(), folderPrefix(name)+"*", addressFile))
	for _, note := range notes {
		address, err := os.ReadFile(note)
		server := &Server{address: string(address), folder: filepath.Dir(note), URL: neo4jURI(string(address))}
		if server.how = neo4jLaunch(server); err == nil && server.hold() == nil && emptyNeo4j(ctx, server) == nil {
			return server, nil
		}
	}
	server, err := startNeo4j(ctx, name, run, lastingJava)
	if err == nil {
		err = server.hold()
	}
	if err != nil {
		return nil, err
	}
	return server, os.WriteFile(filepath.Join(server.folder, addressFile), []byte(server.address), 0o600)
}

const addressFile = "address"

// hold makes a server this process's own, until the process ends.
func (s *Server) hold() error {
	s.held = flock.New(filepath.Join(s.folder, "lock"))
	if free, err := s.held.TryLock(); err != nil || free {
		return err
	}
	return errors.New("another test has the server")
}
