// Command servers runs a throw-away Neo4j and PostgreSQL until it is interrupted,
// and prints the flags that point Stemma at them. Given a command, such as
// `go test ./...`, it runs that instead, with one Neo4j for all its tests to share.
package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"stemma/cmd/testenv"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if len(os.Args) > 1 {
		return runWithNeo4j(ctx, os.Args[1], os.Args[2:])
	}
	postgres, err := testenv.StartPostgres(ctx)
	if err != nil {
		return fmt.Errorf("start PostgreSQL: %w", err)
	}
	defer postgres.Stop()
	neo4j, err := testenv.StartNeo4j(ctx)
	if err != nil {
		return fmt.Errorf("start Neo4j: %w", err)
	}
	defer neo4j.Stop()
	fmt.Printf("--neo4j '%s' --postgres '%s'\n", neo4j.URL, postgres.URL)
	fmt.Fprintln(os.Stderr, "Ctrl-C stops both servers and removes their data.")
	<-ctx.Done()
	return nil
}

func runWithNeo4j(ctx context.Context, program string, args []string) error {
	neo4j, setting, err := testenv.LendNeo4j(ctx)
	if err != nil {
		return fmt.Errorf("start Neo4j: %w", err)
	}
	defer neo4j.Stop()
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), setting), os.Stdout, os.Stderr
	return command.Run()
}
