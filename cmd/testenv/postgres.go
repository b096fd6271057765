package testenv

import (
	"context"
	"crypto/rand"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Its arguments are the folder of the programs, the data folder, the port and whether to sync.
const postgresScript = `[ -d "$2" ] || "$1/initdb" -D "$2" -U stemma -A trust -E UTF8 --no-locale --no-sync &&
exec "$1/postgres" -D "$2" -h 127.0.0.1 -p "$3" -k "" -c dynamic_shared_memory_type=mmap -c max_connections=200 -c fsync="$4"`

// StartPostgres starts an empty PostgreSQL with durable commits.
func StartPostgres(ctx context.Context) (*Server, error) { return startPostgres(ctx, "on") }

// startQuickPostgres does not wait for the disk. Its commits outlast a crash of the server, though not of the machine.
func startQuickPostgres(ctx context.Context) (*Server, error) { return startPostgres(ctx, "off") }

func startPostgres(ctx context.Context, fsync string) (*Server, error) {
	programs, err := findPostgres()
	if err != nil {
		return nil, err
	}
	server, err := newServer("postgres")
	if err != nil {
		return nil, err
	}
	server.URL = postgresURL(server, "postgres")
	return server, server.start(ctx, launch{
		command:      []string{"sh", "-c", postgresScript, "sh", programs, filepath.Join(server.folder, "data"), server.port(), fsync},
		stopSignal:   "QUIT",
		unprivileged: true,
		probe:        func(ctx context.Context) error { return execSQL(ctx, server, "SELECT 1") },
	})
}

// findPostgres also looks where Debian keeps the server's programs, off PATH.
func findPostgres() (string, error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb), nil
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	return "", errors.New("there is no initdb on PATH or under /usr/lib/postgresql")
}

// Postgres gives the URL of a fresh database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	server := sharedPostgres.get(t)
	name := "test_" + strings.ToLower(rand.Text())
	if err := execSQL(t.Context(), server, "CREATE DATABASE "+name); err != nil {
		t.Fatalf("make a database: %v", err)
	}
	t.Cleanup(func() {
		if err := execSQL(context.Background(), server, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("drop the database: %v", err)
		}
	})
	return postgresURL(server, name)
}

// OwnPostgres gives a server that no other test uses, and stops it when the test ends.
func OwnPostgres(t testing.TB) *Server {
	t.Helper()
	own := &lazyServer{name: sharedPostgres.name, start: StartPostgres}
	t.Cleanup(own.stop)
	return own.get(t)
}

func postgresURL(server *Server, database string) string {
	return "postgres://stemma@" + server.address + "/" + database + "?sslmode=disable"
}

func execSQL(ctx context.Context, server *Server, statement string) error {
	conn, err := pgx.Connect(ctx, server.URL)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
