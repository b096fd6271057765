package neo4j

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"stemma/internal/graph"
)

const (
	// patience is how long the server may take to accept a connection.
	patience = 5 * time.Second
	// slowCall is how long a call runs before the server is asked whether it is still there.
	slowCall = 3 * time.Second
)

// watch runs a call, and ends it if the server falls silent. A fixed deadline
// could not tell that from a large change or a long walk.
func (s *Store) watch(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(slowCall, func() {
		for s.answers(ctx) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(slowCall):
			}
		}
		cancel(fmt.Errorf("%w: Neo4j does not answer", graph.ErrUnavailable))
	})
	defer timer.Stop()
	err := call(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return explain(err)
}

func (s *Store) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return s.driver.VerifyConnectivity(ctx) == nil
}

// explain marks the faults of the network and the server as graph.ErrUnavailable.
func explain(err error) error {
	_, lost := errors.AsType[*bolt.ConnectivityError](err)
	_, triedInVain := errors.AsType[*bolt.TransactionExecutionLimit](err)
	if lost || triedInVain {
		return fmt.Errorf("%w: %w", graph.ErrUnavailable, err)
	}
	fault, ok := errors.AsType[*bolt.Neo4jError](err)
	switch {
	case !ok:
		return err
	case fault.HasSecurityCode():
		return fmt.Errorf("%w: Neo4j refused the user or the password in its address: %w", graph.ErrUnavailable, err)
	case fault.Classification() != "ClientError", fault.Category() == "Transaction", fault.Category() == "Database", strings.Contains(fault.Code, "ReadOnly"):
		return fmt.Errorf("%w: %w", graph.ErrUnavailable, err)
	}
	return err
}
